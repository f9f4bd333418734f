"""A seeded random fight in any mode. What only the mode knows comes from its cast."""

import copy
import importlib
import json
import random
from abc import ABC, abstractmethod
from pathlib import Path

from mush.engine.fight import FightKind
from mush.engine.input_log import InputLog
from mush.engine.inputs import TICK, EndSegment, Join, Leave, Proceed, Timeout

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
# Each mode has a cast of its own name. Any other is a variant, such as the mode on a map.
CASTS = sorted(path.stem.removeprefix("cast_") for path in Path(__file__).parent.glob("cast_*.py"))
_AT_THE_START = 4
_PLAYED = {}


class Cast(ABC):
    """Its rulings are stated afresh, so that the mode is not asked to check itself."""

    seeds = 8  # How many fights each property is tried on.
    steps = 350  # The most inputs in each.

    @abstractmethod
    def mode(self, rng):
        """The mode, under random options."""

    def arrangements(self, rng):
        """The `Arrange` inputs that come before anyone joins."""
        return []

    def switch(self, rng, fight):
        """An `Arrange` for the middle of a fight, if it has any."""
        return

    @abstractmethod
    def description(self, rng):
        """A random fighter, as `Mode.recruit` takes one."""

    @abstractmethod
    def edit(self, rng, fight, who):
        """A random `Edit`. Some must kill."""

    @abstractmethod
    def wild_order(self, rng, mode, who):
        """An order that a player might type, legal or not."""

    @abstractmethod
    def floors(self, status):
        """The least that each gauge may be."""

    def deeds(self, events):
        """Those of one input's events that someone who has just died could not cause."""
        return [event for event in events if hasattr(event, "hit")]


def cast_of(name):
    return importlib.import_module(f"tests.modes.cast_{name}").CAST


def through_json(value):
    return json.loads(json.dumps(value))


class RandomFight:
    """Iterating plays it, and yields each input with its events."""

    def __init__(self, name, seed, share=1):
        self.cast = cast_of(name)
        steps = round(self.cast.steps * share)
        self._key = name, seed, steps
        self._rng, self._steps = random.Random(seed), steps
        self.mode = self.cast.mode(self._rng)
        fight_kind = FightKind.LIVE if seed % 2 else FightKind.STAGED
        self.input_log = InputLog(
            self.mode.name, self.mode.version, self.mode.digest, seed, 1, fight_kind
        )
        self.fight = self.mode.start(seed, 1, fight_kind)
        self.opening = []  # The events that come before anyone joins.
        for arrangement in self.cast.arrangements(self._rng):
            self.input_log.add(arrangement)
            self.opening += self.fight.apply(arrangement)
        self.recruits = {
            who: self.mode.recruit(who, self.cast.description(self._rng), "test") for who in NAMES
        }
        self._outside = through_json(self.recruits)

    def __iter__(self):
        """Choosing the inputs is the slow part, so a fight once played through is kept."""
        if self._key in _PLAYED:
            for given in copy.deepcopy(_PLAYED[self._key]):
                self.input_log.add(given)
                yield given, self.fight.apply(given)
            return
        inputs = []
        for given, events in self._improvise():
            inputs.append(copy.deepcopy(given))
            yield given, events
        _PLAYED[self._key] = inputs

    def _improvise(self):
        for step in range(self._steps):
            if self.fight.over:
                return
            given = self._join() if step < _AT_THE_START else self._any_input()
            self.input_log.add(given)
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
        if roll < 0.04 and (switch := self.cast.switch(rng, fight)):
            return switch
        if roll < 0.35:
            return TICK if fight.timed else self._awaited()
        if roll < 0.36 and len(fight.members()) > 2:
            return Leave(who)
        if roll < 0.36:
            return TICK if fight.timed else Timeout()
        if roll < 0.38:
            going_on = EndSegment() if fight.timed else Timeout()
            return rng.choice([going_on, Proceed(who), Proceed(who, "not_here")])
        if roll < 0.42:
            return self.cast.edit(rng, fight, who)
        if roll < 0.7 and (legal := fight.legal_orders(who)):
            return rng.choice(legal)
        return self.cast.wild_order(rng, self.mode, who)

    def _awaited(self):
        """What moves an untimed fight along."""
        rng, waiting = self._rng, list(self.fight.waiting_for())
        legal = self.fight.legal_orders(rng.choice(waiting)) if waiting else ()
        return rng.choice(legal) if legal and rng.random() < 0.7 else Timeout()


def seed_count(name, share):
    return max(round(cast_of(name).seeds * share), 4)


def fights(name, share=1):
    """The cast's fights, or this share of them."""
    for seed in range(seed_count(name, share)):
        print("seed", seed)  # The last one shown is the one that failed.
        yield RandomFight(name, seed)
