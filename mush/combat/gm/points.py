"""Finds where in its input log an undo takes a fight, and the fight as it was there."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

import attrs

from mush import tasks
from mush.combat.archive import Archive
from mush.combat.room_fight import RoomFight
from mush.combat.stored_log import opened
from mush.engine.count import segment_of, turn_of
from mush.engine.events import Clearance, Event
from mush.engine.fight import Fight, Mode
from mush.engine.input_log import Replay, Step
from mush.engine.inputs import FighterId

_PLAY = ("order", "proceed", "tick", "timeout")
_RULINGS = ("join", "leave", "stop")  # When they follow a GM's remark.
_RULING_EDITS = ("harm", "modifier")


class Overruled(Exception):
    """Why it cannot be done, as a sentence for the GM. Nothing has changed."""


def stamp(moment: int) -> str:
    return f"{turn_of(moment)}.{segment_of(moment)}"


def _actors(events: Iterable[Event]) -> tuple[FighterId, ...]:
    """Those who were seen to do something."""
    seen = (e for e in events if e.clearance is Clearance.ONLOOKER and not e.passive)
    return tuple(dict.fromkeys(e.who for e in seen if e.who))


def _replayed(replay: Replay, step: Step) -> Sequence[Event]:
    with tasks.on_a_copy():
        return replay.apply(step)


@attrs.frozen
class Point:
    """Where an undo goes back to."""

    keep: int  # How many of the steps in force.
    actors: tuple[FighterId, ...] = ()  # Those whose orders must not fire again.


class Past:
    """The steps and checkpoints of one fight that are in force, for one undo.

    The fight may go on while they are replayed. The undo takes back those steps too.
    """

    def __init__(self, room_fight: RoomFight, archive: Archive) -> None:
        self.room_fight, self._archive = room_fight, archive
        self.steps, self._checkpoints = room_fight.input_log.kept, room_fight.stored_log.checkpoints

    def mode_for(self, digest: str) -> Mode:
        mode = self._archive.mode_with(digest, self.room_fight.mode)
        if mode is not None and mode.plugins_changed(digest):
            raise Overruled("A plugin was upgraded during this fight, so it must stand.")
        if mode is None or mode.digest != digest:
            raise Overruled("The rules changed in a restart during this fight, so it must stand.")
        return mode

    def _replay(self, checkpoints: int) -> tuple[Replay, int]:
        """A replay from the last of this many checkpoints, and how many steps lie behind it."""
        input_log = self.room_fight.input_log
        checkpoint = self._checkpoints[checkpoints - 1] if checkpoints else None
        rules, snapshot = opened(checkpoint) if checkpoint else (input_log.rules, {})
        if rules != self.room_fight.mode.version:
            raise Overruled("That was before the server was upgraded, so it must stand.")
        if checkpoint is None:
            return Replay(input_log, self.mode_for), 0
        fight = self.mode_for(input_log.digest_at(checkpoint.kept)).restore(snapshot)
        return Replay(input_log, self.mode_for, fight), checkpoint.kept

    def last_action(self) -> Point:
        """Just before the last thing that a fighter was seen to do, or that a GM did to one."""
        stop, found = len(self.steps), None
        for checkpoints in range(len(self._checkpoints), -1, -1):
            replay, start = self._replay(checkpoints)
            for at in tasks.paced(range(start, stop)):
                events = _replayed(replay, step := self.steps[at])
                if step[0] in _PLAY:
                    if actors := _actors(events):
                        found = Point(at, actors)
                elif self._is_ruling(at):
                    found = Point(at)
            if found is not None:
                return found
            stop = start
        raise Overruled("There is nothing left to undo.")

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
        replay, first = self._replay(bisect_left(self._checkpoints, moment, key=lambda c: c.now))
        for at in tasks.paced(range(first, len(self.steps))):
            _replayed(replay, self.steps[at])
            if replay.fight.now >= moment:
                return Point(at + 1)
        return Point(len(self.steps))

    def fight_after(self, undo: Step) -> Fight:
        keep = undo[1]
        replay, first = self._replay(bisect_right(self._checkpoints, keep, key=lambda c: c.kept))
        for step in tasks.paced(self.steps[first:keep]):
            _replayed(replay, step)
        for step in self.room_fight.input_log.left_by(undo):
            replay.apply(step)
        if replay.fight.over:
            raise Overruled("The fight was already over by then. Go back a segment further.")
        return replay.fight
