"""Running the game."""

from collections.abc import Sequence
from datetime import UTC, datetime

from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.combat.consent import EXPLAINED, POLICY, RoomPolicy, policy_of
from mush.names import pick
from mush.settings import LONGEST_SEGMENT, SHORTEST_SEGMENT
from mush.text import table
from mush.world import permissions
from mush.world.base_game import AUDIT
from mush.world.objects import Kind, Obj
from mush.world.saved import JournalRow

_AUDIT_LINES, _MOST_AUDIT_LINES = 20, 500


@command("@segment", "[<seconds>]", wizard=True)
def segment(call: Call) -> None:
    """Show or change the length of a segment, for the whole game.

    The change outlasts a restart, unless the game.segment_seconds setting is changed too.
    """
    game = call.game
    if not call.text:
        call.tell(f"A segment lasts {game.segment_seconds:g} seconds.")
        return
    try:
        seconds = float(call.text)
    except ValueError:
        raise call.misused() from None
    if not SHORTEST_SEGMENT <= seconds <= LONGEST_SEGMENT:
        raise Refusal(f"A segment lasts from {SHORTEST_SEGMENT} to {LONGEST_SEGMENT} seconds.")
    change = f"from {game.segment_seconds:g} to {seconds:g} seconds."
    game.audit(call.actor, "", f"@segment: Changed the segment {change}")
    game.set_segment_seconds(seconds)
    game.sessions.announce_all(f"{call.actor.name} changes the length of a segment {change}")


def _require_own_and_empty(call: Call, room: Obj) -> None:
    game = call.game
    if room.kind is not Kind.ROOM or not permissions.controls(game, call.actor, room):
        raise Refusal(DENIED)
    inside = list(game.world.contents(room.id))
    for obj in inside:  # Those who are asleep or inside something count too.
        if obj.kind is Kind.PLAYER and obj.id != call.actor.owner:
            raise Refusal("You can change that only while no other player is here.")
        inside.extend(game.world.contents(obj.id))


@command("@combat", "[safe|consent|open|mock]")
def combat_policy(call: Call) -> None:
    """Show or set what kind of fighting this room allows. See also: help rooms

    Its owner can set it while no other player is in it, and a wizard at any time.
    """
    game = call.game
    room = game.world.objects[permissions.place_of(call.actor)]
    if call.text:
        policy = pick(call.text, {policy: (policy,) for policy in RoomPolicy}, "kind of room")
        if not call.actor.is_wizard:
            _require_own_and_empty(call, room)
        if room.id in game.fighters.fights_going_on():
            raise Refusal("There is a fight here. Change the room when it is over.")
        change = f"@combat: Changed {room.name} from {policy_of(room)} to {policy}."
        if call.actor.is_wizard:
            game.audit(call.actor, room.name, change)
        room.data[POLICY] = policy.value
        game.world.save(room)
        for obj in list(game.world.contents(room.id)):
            game.recovery.undo_mock(obj)
            if obj is not call.actor:
                game.sessions.announce(obj, EXPLAINED[policy])
        game.room_setup.set_up_again(room.id)
    call.tell(EXPLAINED[policy_of(room)])


@command("@audit", "[<count>] [<text>]", wizard=True, harmless=True)
def audit(call: Call) -> None:
    """Read the log of what staff have done: the latest entries, or those that hold some text."""
    first, _, rest = call.text.partition(" ")
    counted = first.isascii() and first.isdigit() and len(first) < 6
    limit = min(int(first), _MOST_AUDIT_LINES) if counted else _AUDIT_LINES
    search = (rest if counted else call.text).strip() or None

    def show(entries: Sequence[JournalRow]) -> None:
        rows = [
            (f"{datetime.fromtimestamp(entry.time, UTC):%Y-%m-%d %H:%M}", entry.actor, entry.text)
            for entry in reversed(entries)
        ]
        lines = table(["When (UTC)", "Who", "What"], rows, max_width=call.width)
        call.show(lines if rows else ["The audit log has no such entries."])

    call.later(lambda: call.game.services.read_journal(AUDIT, search=search, limit=limit), show)


@command("@reboot", "[<reason>]", wizard=True, harmless=True)
def reboot(call: Call) -> None:
    """Load new code, settings and data, while players stay connected and fights go on.

    They are tried first. If they do not load, you are told why, and play goes on as it was.
    """
    game, me = call.game, call.actor
    reason = f": {why}" if (why := call.words()) else "."
    if not game.paused:
        game.audit(me, "", f"@reboot: Asked for a reboot{reason}")
        call.tell("Checking that the new code loads.")
    game.services.reboot(
        f"{me.name} reboots the game{reason}", lambda why: game.sessions.announce(me, why)
    )


@command(
    "@shutdown",
    "[<reason>]\n/reboot [<reason>]",
    switches=("reboot", "panic", "paranoid"),
    wizard=True,
    harmless=True,
)
def shutdown(call: Call) -> None:
    """Save everything and stop the server. With /reboot, it is @reboot.

    PennMUSH's /panic and /paranoid stop it in the same way.
    """
    if "reboot" in call.switches:
        reboot(call)
        return
    reason = f": {why}" if (why := call.words()) else "."
    call.game.audit(call.actor, "", f"@shutdown: Shut the game down{reason}")
    call.game.sessions.announce_all(f"{call.actor.name} shuts the game down{reason}")
    call.game.services.shut_down()
