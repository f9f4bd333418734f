"""Tiny Hero fights."""

import json
from fractions import Fraction

import attrs

from mush.datafile import structure
from mush.engine.count import moment_of
from mush.engine.fight import FightKind
from mush.engine.inputs import TICK, Edit, Join, Leave, Order
from mush.rules.hero.derived_stats import derive_stats
from mush.rules.hero.entries import as_written, read_entry
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import load_rulebook
from mush.rules.hero.tables import Options
from tests.statuses import status_in

BOOK = load_rulebook()


def like(key, **changes):
    """A shipped power or weapon, with these changes to its data."""
    shape = Power if key in BOOK.powers else Weapon
    return read_entry(as_written(BOOK.grantable[key]) | changes, shape, "test", key)


MODIFIED = attrs.evolve(
    BOOK,
    powers={
        **BOOK.powers,
        "lance": like("blast", armor_piercing=True, end="half"),
        "bomb": like("blast", area=True, charges=2, end="none"),
        "spur": like("claw", activation=11, charges=3),
        "net": like("snare", area=True),
        "flare": like("dazzle", area=True, activation=14),
        "salve": like("heal", charges=1),
        "vigour": like("bolster", characteristic="STUN"),
        "wither": like("sap", characteristic="BODY", ranged=True),
        "weary": like("sap", characteristic="END", area=True),
    },
    weapons={
        **BOOK.weapons,
        "derringer": like("phaser", charges=1),
        "prod": like("club", charges=1),
    },
)
HIT, MISS = (1, 1, 1), (6, 6, 6)
HEAD, ARM, CHEST, VITALS = (1, 1, 1), (1, 1, 5), (3, 3, 4), (4, 4, 5)
LIVE, OUT_OF_COMBAT = FightKind.LIVE, FightKind.OUT_OF_COMBAT


def buy(xmlid, levels=0, *modifiers, edition=6, adders=(), parts=(), **fields):
    """A purchase, a modifier or an adder. Keywords in capitals are its other attributes."""
    values = tuple((key, str(fields.pop(key))) for key in list(fields) if key.isupper())
    if "base" in fields:
        fields["base"] = Fraction(fields["base"])
    nested = {"modifiers": modifiers, "adders": adders, "parts": parts}
    nested = {key: tuple(_in_edition(p, edition) for p in held) for key, held in nested.items()}
    return Purchase(xmlid, edition, levels=levels, values=values, **nested, **fields)


def _in_edition(purchase, edition):
    nested = {key: getattr(purchase, key) for key in ("modifiers", "adders", "parts")}
    nested = {key: tuple(_in_edition(p, edition) for p in held) for key, held in nested.items()}
    return attrs.evolve(purchase, edition=edition, **nested)


def fighter(species="human", *grants, state=None, weapon=None, setting=None, side=None, **stats):
    """A description for `Arena`. `state` sets how they are doing, such as their current STUN.

    A grant is a name or a purchase.
    """
    names = tuple(grant for grant in grants if isinstance(grant, str))
    described = {"species": species, "grants": names, "stats": stats, "side": side}
    if purchases := [grant for grant in grants if isinstance(grant, Purchase)]:
        described["purchases"] = purchases
    return {**described, "weapon": weapon, "setting": setting, "state": state or {}}


def human(*grants, **rest):
    return fighter("human", *grants, **rest)


def blow(total, dice=3):
    """Forced rolls for a hit on the chest whose dice come to `total`."""
    faces = tuple((total + n) // dice for n in range(dice))
    return {"block": MISS, "hit": HIT, "location": CHEST, "damage": faces}


def of(events, kind):
    return [event for event in events if event.type == kind]


def outcomes(events, kind="refused"):
    return [event.outcome for event in of(events, kind)]


def through_json(value):
    return json.loads(json.dumps(value))


class Arena:
    """Ann and Bo are Humans unless described, and target each other. It starts at 1.1."""

    def __init__(
        self, *, fight_kind=FightKind.STAGED, now=1, seed=1, book=BOOK, options=None, **cast
    ):
        self.mode = HeroMode(
            attrs.evolve(book, options=structure(options, Options, "test")) if options else book
        )
        self.fight = self.mode.start(seed, now, fight_kind)
        self.log = []
        for who, described in {"Ann": human(), "Bo": human(), **cast}.items():
            if described is not None:
                self.add(who, described)

    def add(self, who, described):
        description = {key: value for key, value in described.items() if key != "state"}
        purchases = description.pop("purchases", ())
        state = self.mode.recruit(who, description, "test")
        if purchases:
            sheet = state["sheet"] | {"purchases": [p.to_json() for p in purchases]}
            sheet["edition"] = purchases[0].edition
            state |= Fighter.fresh(who, derive_stats(self.mode.book, sheet)).to_json()
        state |= {"target": {"Ann": "Bo", "Bo": "Ann"}.get(who), "acted_at": self.fight.now}
        return self.apply(Join(state | described["state"]))

    def __getitem__(self, who):
        return status_in(self.fight, who)

    def gauges(self, who):
        return tuple(self[who][name] for name in ("stun", "body", "end"))

    def apply(self, given):
        events = self.fight.apply(given)
        self.log += events
        return events

    def do(self, who, verb, target=None, *, argument="", options=(), repeat=False, **dice):
        return self.apply(Order(who, verb, target, argument, options, repeat, dice=dice or None))

    def attack(self, who, verb="strike", **rest):
        (attack,) = of(self.do(who, verb, **rest), "attack")
        return attack

    def tick(self, segments=1):
        return [event for _ in range(segments) for event in self.apply(TICK)]

    def to(self, turn, segment):
        return self.tick(moment_of(turn, segment) - self.fight.now)

    def refit(self, who, grants=None, **stats):
        sheet = self.fight.export(who)["sheet"]
        sheet["stats"] |= stats
        sheet["grants"] = sheet["grants"] if grants is None else grants
        return self.apply(Edit(who, "sheet", sheet))

    def restart(self):
        self.fight = self.mode.restore(through_json(self.fight.snapshot()))

    def hand_over(self, who, other):
        (departed,) = of(self.apply(Leave(who)), "departed")
        other.apply(Join(through_json(departed.state), other.fight.now - self.fight.now))

    def times(self, kind, who):
        return [(e.turn, e.segment) for e in of(self.log, kind) if e.who == who]
