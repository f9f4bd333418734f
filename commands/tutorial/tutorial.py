"""Starting and leaving the tutorial."""

from functools import partial

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.practice import lessons_start_in_lobby, way_to_practice, word_for
from commands.core.registry import command
from commands.npcs.aggro import is_up
from commands.tutorial.lessons import Tutorials
from mush.combat.consent import RoomPolicy, policy_around
from mush.world.objects import Obj
from softcode_compat.frame import Frame


@command("+tutorial", "\n/stop", aliases=("tutorial",), switches=("stop",))
def tutorial(call: Call) -> None:
    """Learn to fight in five minutes, against a partner of your own. Start it in a mock room.

    Each step waits until you have done it. +tutorial repeats the step, and /stop or OUT ends it.
    If you lose your connection, the lesson waits a while for you.
    If no mock room is next to the room where players begin, start it there.
    """
    game, me, tutorials = call.game, call.actor, call.game.part(Tutorials)
    if call.session is None:
        raise Refusal("+tutorial must be typed, not run from code.")
    if "stop" in call.switches or call.text.lower() == "stop":
        if me not in tutorials.lessons:
            raise Refusal("You are not taking the tutorial.")
        tutorials.end(me, tutorials.script.stopped)
    elif me in tutorials.lessons:
        tutorials.prompt(me)
    elif refusal := _wrong_place(game, me):
        raise Refusal(refusal)
    elif game.fighters.fight_of(me):
        raise Refusal("You are in a fight. Leave the room and come back, then type +tutorial.")
    elif not is_up(game, me):
        raise Refusal("You are in no state for a lesson. Try again once you are on your feet.")
    else:
        tutorials.begin(me)


def _wrong_place(game: Mush, pupil: Obj) -> str | None:
    if policy_around(game, pupil) is RoomPolicy.MOCK:
        return None
    lobby = game.start_room
    if lessons_start_in_lobby(game):
        return None if pupil.location == lobby.id else f"The tutorial starts in {lobby.name}."
    way = way_to_practice(game)
    hint = f" From {lobby.name}, type: {word_for(way)}" if way else ""
    return f"The tutorial starts in a mock room.{hint}"


@extensions.UNMATCHED
def _overhear(game: Mush, frame: Frame, line: str) -> bool:
    """Two steps wait for a command. It goes on to run as usual."""
    tutorials = game.part(Tutorials)
    if (pupil := game.world.objects[frame.executor]) in tutorials.lessons:
        word = line.partition(" ")[0].partition("/")[0].lower()
        if word in ("+status", "status"):
            tutorials.did(pupil, "+status")
        elif word == "+odds":
            tutorials.aim(pupil)
            tutorials.did(pupil, "+odds")
    return False


@extensions.MOVED
def _moved(game: Mush, obj: Obj, came_from: int) -> None:
    tutorials = game.part(Tutorials)
    if (lesson := tutorials.lessons.get(obj)) and came_from == lesson.room:
        game.runner.defer(obj, partial(tutorials.supervise, obj))


@extensions.CONNECTED
def _back(game: Mush, player: Obj) -> None:
    game.part(Tutorials).prompt(player)


@extensions.DESTROYING
def _gone(game: Mush, obj: Obj) -> None:
    tutorials = game.part(Tutorials)
    tutorials.end(obj, tutorials.script.stopped)
