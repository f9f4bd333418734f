"""Text that objects can hear. All speech and emits go through here; combat lines never do."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from commands.core import patterns
from mush.text import plain
from mush.world import locks
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def notify(game: "Mush", target: Obj, text: str, speaker: Obj, tagged: bool = False) -> None:
    """`tagged` names the speaker to players set NOSPOOF: for text that does not show its source."""
    game.runner.count_output(target, text)
    game.post.tell(target, _tag(game, target, speaker) + text if tagged else text)
    if target.hears:
        _hear(game, target, text, speaker, in_private=True)


def notify_room(
    game: "Mush",
    place: int,
    text: str,
    speaker: Obj,
    but: Collection[Obj] = (),
    tagged: bool = False,
) -> None:
    """The place itself, and all in it."""
    game.runner.count_output(None, text)
    game.referee.recaps.overhear(place, text, but)
    if tagged:
        players = {session.player for session in game.post.sessions_in(place)}
        wary = {obj for obj in players if obj and "NOSPOOF" in obj.flags and obj not in but}
        for obj in wary:
            game.post.tell(obj, _tag(game, obj, speaker) + text)
        game.post.tell_room(place, text, wary.union(but))
    else:
        game.post.tell_room(place, text, but)
    if listeners := game.world.attentive(place):
        for obj in [obj for obj in listeners if obj.hears and obj not in but]:
            _hear(game, obj, text, speaker, in_private=False)
    if (holder := game.world.objects.get(place)) and holder not in but:
        if holder in game.post.online:
            game.post.tell(holder, _tag(game, holder, speaker) + text if tagged else text)
        if holder.hears:
            _hear(game, holder, text, speaker, in_private=False, from_inside=True)


def _tag(game: "Mush", hearer: Obj, speaker: Obj) -> str:
    paranoid = "PARANOID" in hearer.flags
    if "NOSPOOF" not in hearer.flags or (hearer is speaker and not paranoid):
        return ""
    if not (paranoid or game.mux):
        return f"[{speaker.title}:] "
    owner = game.world.get(speaker.owner) or speaker
    if owner is speaker:
        return f"[{speaker.title}({speaker.ref})] "
    if game.mux:
        return f"[{speaker.title}({speaker.ref}){{{owner.name}}}] "
    return f"[{owner.name}({owner.ref})'s {speaker.title}({speaker.ref})] "


def _hear(
    game: "Mush", obj: Obj, text: str, speaker: Obj, in_private: bool, from_inside: bool = False
) -> None:
    owner = game.world.get(obj.owner)
    if "PUPPET" in obj.flags and owner and (in_private or owner.location != obj.location):
        game.post.tell(owner, f"{obj.name}> {text}")
    heard = plain(text)
    if "MONITOR" in obj.flags:
        for hit in patterns.hits(game, obj, patterns.LISTEN, heard):
            flags = hit.pattern.flags
            wanted = "aahear" in flags or (speaker is obj) == ("amhear" in flags)
            if wanted and locks.passes(game, speaker, obj, "Listen"):
                patterns.run(game, hit, speaker)
    if (listen := obj.attributes.get("LISTEN")) is None:
        return
    fitted = game.runner.on_account(
        obj, lambda: patterns.fit(game, obj, listen.value, listen.flags, heard)
    )
    if fitted and locks.passes(game, speaker, obj, "Listen"):
        for name in ("AMHEAR" if speaker is obj else "AHEAR", "AAHEAR"):
            game.runner.trigger(obj, name, speaker, fitted[0])
        if not from_inside:
            prefix = game.evaluate_attribute(obj, "INPREFIX", speaker, (text,))
            game.post.tell_room(obj.id, f"{prefix} {text}" if prefix else text)
