"""A finished fight, played again step by step without what was undone."""

import json
from collections.abc import Iterator
from functools import cache

from mush.engine.fight import Fight, Mode
from mush.engine.history import Entry, FightHistory, deeds, result_of
from mush.engine.input_log import DATA, SEED, UNDO, Replay
from mush.engine.inputs import FighterId
from mush.modes import mode_from_data
from mush.reports.account import moment_in, timed


class Playback:
    """The log says what happened. Playing it again adds the ground, for as long as both agree."""

    def __init__(self, history: FightHistory) -> None:
        self.history = history
        self._mode_for = cache(self._load)
        self.mode = self._mode_for(history.input_log.data)
        self.parted_at: int | None = None  # The moment from which today's rules play it otherwise.

    def _load(self, digest: str) -> Mode:
        return mode_from_data(self.history.input_log.mode, self.history.data[digest])

    def __iter__(self) -> Iterator[tuple[int, Entry, Fight | None]]:
        """Each step's moment, its entry in the log, and the fight as it left it."""
        input_log = self.history.input_log
        replay, faithful = Replay(input_log, self._mode_for), True
        steps = iter(input_log.in_force())
        for moment, entry in timed(self.history):
            if entry.undone or entry.step[0] in (UNDO, DATA):
                continue
            if entry.events and entry.step[0] != "tick":  # It may go on to a later round.
                moment = moment_in(entry.events[0].facts)
            if faithful:
                while (step := next(steps))[0] in (SEED, DATA):
                    replay.apply(step)
                if not (faithful := self._agrees(replay, entry)):
                    self.parted_at = moment or 1
            yield moment or 1, entry, replay.fight if faithful else None

    def _agrees(self, replay: Replay, entry: Entry) -> bool:
        try:
            events = replay.apply(entry.step)
        except Exception:
            input_log = self.history.input_log
            upgraded = self.mode.plugins_changed(input_log.data)
            if self.mode.version == input_log.rules and not upgraded:
                raise
            return False  # Newer rules may not take an older step at all.
        seen = result_of(0, entry.step, events, replay.fight)
        again = deeds(kept[0] for kept in json.loads(seen.written())[1]) if seen else []
        logged = deeds(event.facts for event in entry.events)
        return len(again) == len(logged) and all(
            old.items() <= new.items() for old, new in zip(logged, again, strict=True)
        )

    def sides(self) -> dict[FighterId, str]:
        """By fighter, the side that they were last on. One who is alone is their own side."""
        found: dict[FighterId, str] = {}
        for _, entry, fight in self:
            if fight is not None and entry.step[0] != "tick":
                found |= {who: fight.looks(who).side or who for who in fight.members()}
        return found
