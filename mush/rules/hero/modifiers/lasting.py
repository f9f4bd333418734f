"""The advantages that make an attack hit again with no new roll."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Json
from mush.rules.hero import endurance
from mush.rules.hero.adjusting.shares import turns_in
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import lasting
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Hit


class Repeats(Modifier):
    """A repeated hit is made without these, so that it does not begin again."""

    def fits(self, entry: Power | Weapon) -> bool:
        if not isinstance(entry, Power) or (entry.bought and entry.bought.modifier("AUTOFIRE")):
            return False
        return entry.is_attack and not getattr(entry, "kept_up", False)

    def begin(self, hit: Hit, end: int = lasting.UNPAID, every: int = 0, left: int = -1) -> None:
        move = hit.move
        run = lasting.Run(hit.attacker.id, move.source or "", move.label, True, end, every, left)
        if left and hit.victim.up:
            lasting.start(hit.fight, hit.victim, run)


@modifier("constant")
class Constant(Repeats):
    """Hits again on each of its user's Phases, for its END, until RELEASE or they are stunned."""

    designer_ids = ("CONTINUOUS",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return None if bought.modifier("DAMAGESHIELD") else cls()

    def on_hit(self, hit: Hit) -> None:
        parts = hit.move.hooks.parts
        if lasts := next(filter(None, (getattr(part, "lasts", 0) for part in parts)), 0):
            phases = lasts * hit.attacker.derived.speed // SEGMENTS_PER_TURN  # A Continuing Charge.
            self.begin(hit, left=max(phases, 1))
        elif not any(isinstance(part, Uncontrolled) for part in parts):
            self.begin(hit, end=hit.move.end)


@modifier("uncontrolled")
class Uncontrolled(Repeats):
    """Goes on by itself for a Turn of its user's Phases, or as many as their END pays for now."""

    designer_ids = ("UNCONTROLLED",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls() if bought.modifier("CONTINUOUS") else None

    def on_hit(self, hit: Hit) -> None:
        user, end = hit.attacker, hit.move.end
        phases = sum(endurance.pay(user, hit.move.source, end) for _ in range(user.derived.speed))
        self.begin(hit, left=phases)


@modifier("over_time")
@attrs.frozen(slots=False, kw_only=True)
class OverTime(Repeats):
    """Hits so many times in all, so many segments apart, whatever becomes of its user."""

    designer_ids = ("DAMAGEOVERTIME",)
    designer_adders = ("INCREMENTS", "TIMEBETWEEN")
    example: ClassVar[Json] = {"times": 3}

    times: int = attrs.field(validator=between(2, 65536))
    every: int = attrs.field(default=SEGMENTS_PER_TURN, validator=between(1, 86400))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        times, gap = written.adder("INCREMENTS"), written.adder("TIMEBETWEEN")
        if times is None or gap is None or not times.option.isdecimal():
            return None
        count, found, _ = gap.option.partition("SEGMENT")
        every = int(count or 1) if found else turns_in(gap.option) * SEGMENTS_PER_TURN
        typed = times.option_alias.strip()
        return cls(times=int(typed if typed.isdecimal() else times.option), every=every)

    def on_hit(self, hit: Hit) -> None:
        self.begin(hit, every=self.every, left=self.times - 1)
