"""What players say of themselves."""

import re
from typing import Any

from commands.core import extensions, slots
from commands.core.call import Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from commands.core.records import Documents
from commands.core.registry import command
from commands.core.reporting import report
from commands.core.staff import require_duty, require_junior
from commands.profiles.where import place_known
from commands.talk.manners import require_voice
from mush.text import capital, duration, heading, plain, table
from mush.world.duties import Duty, duties_of
from mush.world.objects import Kind, Obj
from mush.world.online import is_hidden, sees_online
from mush.world.permissions import VISITOR

MOST_FIELDS, LONGEST_TEXT = 20, 2000

PROFILES = Documents("profiles", list[tuple[str, str]])  # Fields and texts, by the player's objid.

_FIELD = re.compile(r"\w[\w '-]{0,19}")
_FACTS = ("Alias", "Status", "Connected", "Last on", "Room")  # No field may pass for one of these.


def _fields(game: Mush, player: Obj) -> list[tuple[str, str]]:
    return PROFILES.of(game).get(player.objid) or []


def _facts(game: Mush, viewer: Obj, player: Obj) -> list[tuple[str, str]]:
    if duties_of(player):
        status = "staff"
    elif VISITOR in player.data:
        status = "guest"
    else:
        status = "" if slots.IS_APPROVED.ask(game, player) else "not yet approved"
    idle = last = room = ""
    if sees_online(game, viewer, player):
        typed_at = max(session.typed_at for session in game.sessions.online[player])
        idle = f"idle for {duration(max(game.steady.now() - typed_at, 0))}"
        room = place.title if (place := place_known(game, viewer, player)) else ""
    elif not is_hidden(player):
        last = player.text("LASTLOGOUT")
    texts = (player.text("ALIAS"), status, idle, last, room)
    return [(name, text) for name, text in zip(_FACTS, texts, strict=True) if text]


def _show(call: Call) -> None:
    game, me = call.game, call.actor
    player = find_player(game, me, plain(call.text) or "me")
    rows = _facts(game, me, player)
    if not slots.IGNORES.ask(game, me, player):
        rows += _fields(game, player)
    # A later paragraph gets a row of its own, so that it stays in its column.
    lines = [
        (name * (not at), paragraph)
        for name, text in rows
        for at, paragraph in enumerate(text.split("\n"))
    ]
    call.show([heading(player.name, call.width), *table([], lines, max_width=call.width)])
    if player is me and not _fields(game, me):
        call.tell("To tell others about yourself: +finger/set <field>=<text>")


def _set(call: Call) -> None:
    game, me, name = call.game, call.actor, " ".join(call.raw_left.split())
    if call.raw_right is None:
        raise call.misused()
    if me.kind is not Kind.PLAYER or VISITOR in me.data:
        raise Refusal("Only a player with a character of their own has a profile.")
    if not _FIELD.fullmatch(name):
        raise Refusal("A field's name is up to 20 letters, digits, spaces and hyphens.")
    if name.capitalize() in _FACTS:
        raise Refusal(f"The game fills in {name.capitalize()}. Choose another name.")
    name = capital(name)
    fields = {field.casefold(): (field, text) for field, text in _fields(game, me)}
    if text := call.right_words().strip():
        require_voice(game, me)
        if len(text) > LONGEST_TEXT:
            raise Refusal(f"A field may have {LONGEST_TEXT:,} characters, not {len(text):,}.")
        fields[name.casefold()] = (name, text)
    elif not fields.pop(name.casefold(), None):
        raise Refusal(f"Your profile has no {name}.")
    if len(fields) > MOST_FIELDS:
        raise Refusal(f"A profile has at most {MOST_FIELDS} fields. Clear one: +finger/set Name=")
    PROFILES.of(game)[me.objid] = list(fields.values())
    call.tell(f"Your profile's {name} is {'set' if text else 'cleared'}.")


def _clear(call: Call) -> None:
    game, me = call.game, call.actor
    if not call.text:
        raise call.misused()
    if (player := find_player(game, me, plain(call.text))) is me:
        call.tell("Cleared your profile.")
    else:
        require_duty(call, Duty.MODERATE)
        require_junior(game, me, player)
        report(call, player, f"Cleared {player.name}'s profile.", "clears your profile.")
    del PROFILES.of(game)[player.objid]


@command(
    "+finger",
    "[<name>]\n/set <field>=[<text>]\n/clear <name>",
    switches=("set", "clear"),
    prose=True,
)
def finger(call: Call) -> None:
    """Read a player's profile, or write your own: +finger/set Pronouns=she/her

    You choose the fields, and one with no text is removed. `/clear me` removes them all, and a
    moderator can clear anyone's.
    """
    if "set" in call.switches:
        _set(call)
    elif "clear" in call.switches:
        _clear(call)
    else:
        _show(call)


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    held["profile"] = dict(_fields(game, player))


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    if obj.kind is Kind.PLAYER:
        del PROFILES.of(game)[obj.objid]
