"""Finds where in its input log an undo takes a fight, and the fight as it was there."""

import attrs

from mush.combat.modes import GameModes
from mush.combat.room_fight import RoomFight
from mush.engine.count import segment_of, turn_of
from mush.engine.events import Clearance
from mush.engine.fight import Fight, Mode
from mush.engine.input_log import Replay, Step
from mush.engine.inputs import FighterId

MAX_STEPS = 10_000  # The clock waits for the replay.

_PLAY = ("order", "proceed", "tick", "timeout")
_RULINGS = ("join", "leave", "stop")  # When they follow a GM's remark.
_RULING_EDITS = ("harm", "modifier")


class Overruled(Exception):
    """Why it cannot be done, as a sentence for the GM. Nothing has changed."""


def stamp(moment: int) -> str:
    return f"{turn_of(moment)}.{segment_of(moment)}"


@attrs.frozen
class Point:
    keep: int  # How many of the steps in force.
    actors: tuple[FighterId, ...] = ()  # Those whose orders must not fire again.


class Past:
    """The steps of one fight that are in force, for one undo."""

    def __init__(self, room_fight: RoomFight, modes: GameModes) -> None:
        self.room_fight, self._modes = room_fight, modes
        self.steps = room_fight.input_log.in_force()
        if len(self.steps) > MAX_STEPS:
            raise Overruled(f"This fight is too long to undo: it has over {MAX_STEPS:,} steps.")

    def mode_for(self, digest: str) -> Mode:
        if digest == self.room_fight.mode.digest:
            return self.room_fight.mode
        if digest not in self._modes.past:
            raise Overruled("The rules changed in a restart during this fight, so it must stand.")
        return self._modes.past[digest]

    def _replay(self) -> Replay:
        if self.room_fight.input_log.rules != self.room_fight.mode.version:
            raise Overruled("The server was upgraded during this fight, so it must stand.")
        return Replay(self.room_fight.input_log, self.mode_for)

    def last_action(self) -> Point:
        """Just before the last thing that a fighter was seen to do, or that a GM did to one."""
        replay, found = self._replay(), None
        for at, step in enumerate(self.steps):
            events = replay.apply(step)
            if step[0] in _PLAY:
                seen = (e for e in events if e.clearance is Clearance.ONLOOKER and not e.passive)
                if actors := tuple(dict.fromkeys(e.who for e in seen if e.who)):
                    found = Point(at, actors)
            elif self._is_ruling(at):
                found = Point(at)
        if found is None:
            raise Overruled("There is nothing left to undo.")
        return found

    def _is_ruling(self, at: int) -> bool:
        step = self.steps[at]
        if step[0] == "edit":
            return step[1]["change"] in _RULING_EDITS
        return step[0] in _RULINGS and at > 0 and self.steps[at - 1][0] == "remark"

    def segment(self, moment: int) -> Point:
        """As that segment began, before anything typed in it. One that was skipped has the next."""
        start, now = self.room_fight.input_log.start, self.room_fight.fight.now
        if not start <= moment <= now:
            raise Overruled(f"This fight runs from {stamp(start)} to {stamp(now)}.")
        if moment == start:
            played = (at for at, step in enumerate(self.steps) if step[0] in _PLAY)
            return Point(next(played, len(self.steps)))
        replay = self._replay()
        for at, step in enumerate(self.steps):
            replay.apply(step)
            if replay.fight.now >= moment:
                return Point(at + 1)
        return Point(len(self.steps))

    def fight_after(self, undo: Step) -> Fight:
        undone = attrs.evolve(self.room_fight.input_log, steps=[*self.steps, undo])
        if (fight := self._replay().after(undone.in_force())).over:
            raise Overruled("The fight was already over by then. Go back a segment further.")
        return fight
