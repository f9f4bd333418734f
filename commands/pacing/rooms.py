"""How a room's builder chooses its way of fighting."""

from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from commands.grants.timed import parse_span
from mush.combat.room_rules import DEADLINE, LONGEST_DEADLINE, SHORTEST_DEADLINE
from mush.engine.inputs import MODE
from mush.modes import MODE_NAMES
from mush.names import pick
from mush.text import plain, span
from mush.world import permissions
from mush.world.objects import Kind, Obj


@command("@mode", "[[<room>=]<mode>]")
def set_mode(call: Call) -> None:
    """Show or set the mode in which fights begin in a room that you control.

    In hero mode they run on the clock. In posed mode they go in rounds, each of which waits for
    everyone's order. Any other mode is played in missions, which the room then offers.
    See also: @deadline, +round, +pace, @mission
    """
    room, typed = room_and_value(call)
    if typed:
        mode = pick(typed, {name: (name,) for name in MODE_NAMES}, "mode")
        if room.id in call.game.fighters.fights_going_on():
            raise Refusal("There is a fight there. +pace switches it, if its players agree.")
        store(call, room, MODE, None if mode == call.game.mode.name else mode, mode)
        call.game.room_setup.set_up_again(room.id)
    mode = room.data.get(MODE, call.game.mode.name)
    if call.game.room_rules.is_venue(room.id):
        call.tell(f"{room.name} is for missions in {mode} mode. @mission chooses which.")
    else:
        call.tell(f"Fights in {room.name} begin in {mode} mode.")


@command("@deadline", "[[<room>=]<time>]\n[<room>=]default")
def set_deadline(call: Call) -> None:
    """Show or set how long each round waits for orders, in a room that you control.

    It can be from a minute to 30 days. During a fight, only a wizard can change it.
      @deadline 10m
      @deadline here=1d 12h
    """
    room, typed = room_and_value(call)
    if typed:
        seconds = None if typed.lower() == "default" else seconds_of(typed, "A deadline")
        if room.id in call.game.fighters.fights_going_on() and not call.actor.is_wizard:
            raise Refusal("There is a fight there. Change the deadline when it is over.")
        store(call, room, DEADLINE, seconds, span(seconds) if seconds else "the default")
    call.tell(f"A round in {room.name} waits up to {span(call.game.turn_timer.deadline(room.id))}.")


def room_and_value(call: Call) -> tuple[Obj, str]:
    if call.raw_right is None:
        room, value = call.game.world.objects[permissions.place_of(call.actor)], call.left
    else:
        room, value = call.find(call.left or "here"), plain(call.right).strip()
    if room.kind is not Kind.ROOM:
        raise Refusal(f"{room.name} is not a room.")
    only_asks = not value and room.id == call.actor.location
    if not (only_asks or permissions.controls(call.game, call.actor, room)):
        raise Refusal(DENIED)
    return room, value


def seconds_of(text: str, what: str) -> int:
    """A typed time of a minute to 30 days. `what` begins the refusal of any other."""
    limits = f"from {span(SHORTEST_DEADLINE)} to {span(LONGEST_DEADLINE)}"
    wrong = Refusal(f"{what} is a time {limits}, such as 10m, 1h 30m or 2d.")
    try:
        seconds = parse_span(text).seconds
    except Refusal:
        raise wrong from None
    if not SHORTEST_DEADLINE <= seconds <= LONGEST_DEADLINE:
        raise wrong
    return seconds


def store(call: Call, room: Obj, key: str, value: object, said: str) -> None:
    if value is None:
        room.data.pop(key, None)
    else:
        room.data[key] = value
    call.game.world.save(room)
    if call.actor.is_wizard:
        call.game.audit(call.actor, room.name, f"{call.command.name}: Set {room.name} to {said}.")
