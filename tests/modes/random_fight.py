"""A seeded random fight in any mode. What only the mode knows comes from its cast."""

import importlib
import json
import random
from abc import ABC, abstractmethod

from mush.engine.fight import Footing
from mush.engine.inputs import TICK, EndSegment, Join, Leave, Proceed
from mush.engine.record import Record

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
_AT_THE_START = 4


class Cast(ABC):
    """Its rulings are stated afresh, so that the mode is not asked to check itself."""

    @abstractmethod
    def mode(self, rng):
        """The mode, under random options."""

    @abstractmethod
    def description(self, rng):
        """A random fighter, as `Mode.recruit` takes one."""

    @abstractmethod
    def edit(self, rng, fight, who):
        """A random `Edit`. Some must kill, and none may move the fighter's Phases."""

    @abstractmethod
    def wild_order(self, rng, mode, who):
        """An order that a player might type, legal or not."""

    @abstractmethod
    def floors(self, status):
        """The least that each gauge may be."""

    @abstractmethod
    def actions(self, events):
        """For each Phase spent in one input's events: the event, and the Phase's moment."""

    @abstractmethod
    def has_phase(self, state, moment):
        """Whether a fighter who joined in this state is given a Phase at this moment."""

    @abstractmethod
    def is_recovery(self, event):
        """Whether this is the recovery that comes once a Turn."""


def through_json(value):
    return json.loads(json.dumps(value))


class RandomFight:
    """Iterating plays it, and yields each input with its events."""

    def __init__(self, mode_name, seed, steps=350):
        self.cast = importlib.import_module(f"tests.modes.cast_{mode_name}").CAST
        self._rng, self._steps = random.Random(seed), steps
        self.mode = self.cast.mode(self._rng)
        footing = Footing.LIVE if seed % 2 else Footing.STAGED
        self.record = Record(mode_name, self.mode.version, self.mode.digest, seed, 1, footing)
        self.fight = self.mode.start(seed, 1, footing)
        self.recruits = {
            who: self.mode.recruit(who, self.cast.description(self._rng), "test") for who in NAMES
        }
        self._outside = through_json(self.recruits)

    def __iter__(self):
        for step in range(self._steps):
            if self.fight.over:
                return
            given = self._join() if step < _AT_THE_START else self._any_input()
            self.record.add(given)
            events = self.fight.apply(given)
            self._outside |= {e.who: through_json(e.state) for e in events if e.type == "departed"}
            yield given, events

    def _join(self):
        return Join(self._outside.pop(self._rng.choice(list(self._outside))))

    def _any_input(self):
        rng, fight = self._rng, self.fight
        who, roll = rng.choice(list(fight.members())), rng.random()
        if roll < 0.02 and self._outside:
            return self._join()
        if roll < 0.35:
            return TICK
        if roll < 0.36:
            return Leave(who) if len(fight.members()) > 2 else TICK
        if roll < 0.38:
            return rng.choice([EndSegment(), Proceed(who), Proceed(who, "not_here")])
        if roll < 0.42:
            return self.cast.edit(rng, fight, who)
        if roll < 0.7 and (legal := fight.legal_orders(who)):
            return rng.choice(legal)
        return self.cast.wild_order(rng, self.mode, who)
