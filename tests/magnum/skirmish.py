"""A small firefight whose dice can be fixed by label."""

from functools import cache

from mush.engine.dice import Dice
from mush.engine.events import visible_fields
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, SETUP, Arrange, Join, Order, Timeout
from mush.ground.layout import read_layout
from mush.modes import load_mode

OPEN = ["." * 12] * 3
mode = cache(lambda: load_mode("magnum"))


class FixedDice(Dice):
    def __init__(self, seed, fixed):
        super().__init__(seed)
        self.fixed = fixed

    def roll(self, who, label, count, sides=6, forced=None, aside=""):
        if label in self.fixed and label not in (forced or ()):
            forced = {label: [self.fixed[label]] * count}
        return super().roll(who, label, count, sides, forced, aside)


def red(place, **more):
    return {"side": "red", "place": place, "weapon": "carbine", **more}


def blue(place, **more):
    return red(place, **more) | {"side": "blue"}


class Skirmish:
    def __init__(self, tiles=OPEN, setup=None, seed=1, fixed=None, **units):
        self.fight = fight = mode().start(seed, 1, FightKind.STAGED)
        self.fixed = {"intercept": 100} if fixed is None else fixed
        fight.dice = FixedDice(seed, self.fixed)
        fight.apply(Arrange(MAP, read_layout({"levels": [{"tiles": tiles}]}).table))
        fight.apply(Arrange(SETUP, setup or {}))
        for who, description in units.items():
            fight.apply(Join(mode().recruit(who, description, "test")))

    def __getitem__(self, who):
        return self.fight.units[who]

    def do(self, who, verb, subject="", *options, **dice):
        aimed = {"target": subject} if verb == "shoot" else {"argument": subject}
        return self.fight.apply(Order(who, verb, options=options, dice=dice or None, **aimed))

    def wait(self, phases=1):
        return [event for _ in range(phases) for event in self.fight.apply(Timeout())]


def told(events, viewer):
    known = (visible_fields(event, event.clearance_of(viewer), str, viewer) for event in events)
    return [fact for fact in known if fact]


def kinds(events):
    return [f"{e.type}.{e.outcome}" if hasattr(e, "outcome") else e.type for e in events]
