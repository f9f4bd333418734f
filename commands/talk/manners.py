"""Who may speak, where, and to whom."""

import re
from typing import TYPE_CHECKING

from commands.core import words
from commands.core.call import DENIED, Refusal
from commands.core.verbs import did
from mush.text import plain
from mush.world import attributes, locks, permissions, sanctions
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_NAME = re.compile(r'"([^"]+)"|(\S+)')


def names_in(text: str) -> list[str]:
    """Split at spaces, except within double quotes."""
    return [quoted or bare for quoted, bare in _NAME.findall(plain(text))]


def require_voice(game: "Mush", speaker: Obj) -> None:
    gagged = "GAGGED" in speaker.flags or "GAGGED" in permissions.owner_of(game, speaker).flags
    if gagged and not speaker.is_wizard:
        raise Refusal("You are gagged, and cannot speak.")
    require_freedom(game, speaker)


def require_freedom(game: "Mush", speaker: Obj) -> None:
    """A shortcut, such as a channel's, is no command, so the shell has not tested for SLAVE."""
    require_unmuted(game, speaker)
    if permissions.is_bound_by(game, speaker, "SLAVE"):
        raise Refusal(DENIED)


def require_unmuted(game: "Mush", speaker: Obj) -> None:
    if muted := sanctions.why_silent(game, speaker):
        raise Refusal(muted)


def may_speak(game: "Mush", speaker: Obj, place: Obj) -> bool:
    """If not, the speaker is told."""
    require_voice(game, speaker)
    if game.mux and "AUDITORIUM" not in place.flags:  # TinyMUX's Speech lock counts only there.
        return True
    if locks.passes(game, speaker, place, "Speech") or is_loud(speaker):
        return True
    where = "here" if place.id == permissions.place_of(speaker) else "there"
    words = "Sorry, you may not speak in this place." if game.mux else f"You may not speak {where}!"
    lock_failed(game, speaker, place, "SPEECH", words)
    return False


def is_loud(speaker: Obj) -> bool:
    return speaker.is_wizard or "LOUD" in speaker.flags


def accepts(game: "Mush", speaker: Obj, target: Obj) -> bool:
    """Whether the target takes private messages from the speaker."""
    if speaker is target or permissions.has_power(speaker, "PEMIT_ALL"):
        return True
    if target.kind is Kind.PLAYER and "HAVEN" in target.flags:
        return False
    return locks.passes(game, speaker, target, "Page")


def lock_failed(game: "Mush", speaker: Obj, obj: Obj, lock: str, message: str | None) -> None:
    own, others, actions = (f"{lock}_LOCK`{kind}FAILURE" for kind in ("", "O", "A"))
    did(game, speaker, obj, (own, others, actions), message)


def modified(game: "Mush", speaker: Obj, text: str, sign: str) -> str:
    """The words after the speaker's SPEECHMOD, or without it if it would cut them."""
    if not attributes.inherits(game.world, speaker) and not speaker.may_have("SPEECHMOD"):
        return text
    if not (changed := game.evaluate_attribute(speaker, "SPEECHMOD", speaker, (text, sign))):
        return text
    if words.is_cut(game, changed, text):
        game.sessions.tell(speaker, "That is too long for your SPEECHMOD, so it goes without.")
        return text
    return changed


def posed(name: str, text: str) -> str | None:
    """The pose that text starting with : or ; asks for."""
    return name + " " * (text[0] == ":") + text[1:] if text.startswith((":", ";")) else None
