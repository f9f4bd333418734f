"""The powers that raise or lower a characteristic."""

from math import ceil
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat, stat_range
from mush.rules.hero.damage import read_dice
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects import Hindrance, Power, Support, effect
from mush.rules.hero.events import Hindered, Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.meeting import effect_through
from mush.rules.hero.purchase import Section
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import Exotic
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _adjusted(fighter: Fighter, stat: Stat, points: int) -> DerivedStats:
    """The fighter's numbers with so many more points of Aid, or below zero of Drain."""
    totals = dict(fighter.derived.adjustments)
    totals[stat.value] = totals.get(stat.value, 0) + points
    return fighter.changed(adjustments={name: n for name, n in sorted(totals.items()) if n})


def by_touch(move: AttackStats, derived: DerivedStats) -> AttackStats:
    """The attack, made hand to hand."""
    parts = {**move.ocv_parts, "levels": derived.ocv_levels(Reach.HAND, martial=False)}
    return attrs.evolve(move, reach=Reach.HAND, ocv_parts=parts)


def _figured(stats: dict[Stat, int]) -> dict[Stat, int]:
    """What the primary characteristics give the others in the 5th edition."""
    strength, con = max(stats[Stat.STR], 0), max(stats[Stat.CON], 0)
    return {
        Stat.PD: nearest(strength, 5),
        Stat.ED: nearest(con, 5),
        Stat.SPD: max(stats[Stat.DEX], 0) // 10,
        Stat.REC: nearest(strength, 5) + nearest(con, 5),
        Stat.END: 2 * con,
        Stat.STUN: stats[Stat.BODY] + nearest(strength, 2) + nearest(con, 2),
    }


@effect("characteristic")
@attrs.frozen(slots=False, kw_only=True)
class Characteristic(Power):
    """Adds to a characteristic."""

    designer_ids = tuple("RUNNING" if stat is Stat.RUN else stat.value for stat in Stat)
    example: ClassVar[Json] = {"characteristic": "PD"}

    designer_modifiers: ClassVar[tuple[str, ...]] = ("NOFIGURED",)

    characteristic: Stat
    sign: int = attrs.field(default=1, validator=between(-1, 1))  # At -1 it takes away.
    figured: bool = False  # Whether the 5th edition's figured characteristics follow it.
    reserved: bool = False  # Whether it is off until it is switched on.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        if purchase.section is Section.CHARACTERISTICS:  # The sheet's totals have these.
            return None
        stat = Stat.RUN if purchase.xmlid == "RUNNING" else Stat(purchase.xmlid)
        levels = purchase.levels
        if stat is Stat.RUN and purchase.edition == 6:
            levels = nearest(abs(levels), 2) * (1 if levels > 0 else -1)
        counted = purchase.flag("AFFECTS_PRIMARY", True) or purchase.flag("AFFECTS_TOTAL", True)
        return cls(
            label=bought.label,
            characteristic=stat,
            amount=max(abs(levels), 1),
            sign=(levels > 0) - (levels < 0),
            figured=purchase.edition == 5 and bought.modifier("NOFIGURED") is None,
            reserved=not counted,
        )

    def modify_stats(self, stats: dict[Stat, int]) -> dict[Stat, int]:
        stat = self.characteristic
        after = stats | {stat: stats[stat] + self.points * self.sign}
        if self.figured:
            was, now = _figured(stats), _figured(after)
            after |= {name: after[name] + now[name] - was[name] for name in now}
        ranges = ((name, stat_range(name)) for name in after if after[name] != stats[name])
        return stats | {name: min(max(after[name], low), high) for name, (low, high) in ranges}

    def describe(self, tables: Tables) -> str:
        return f"{self.points * self.sign:+} {self.characteristic}"


@effect("aid")
@attrs.frozen(slots=False, kw_only=True)
class Aid(Support):
    """Raises a characteristic for a while, by no more in all than its dice can roll."""

    designer_ids = ("AID",)
    example: ClassVar[Json] = {"characteristic": "STR"}

    characteristic: Stat

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        stat, dice, before = self.characteristic, self.dice(fight.book.tables), patient.derived
        total, _ = read_dice(dice, event.rolls["damage"])
        room = read_dice(dice, [6] * dice.count)[0] - before.adjustments.get(stat.value, 0)
        after = _adjusted(patient, stat, max(min(total, room), 0))
        event.characteristic, event.amount = stat.value, after.stats[stat] - before.stats[stat]
        if event.amount:
            event.outcome = self.name
        fight.emit(event)
        health.refit(fight, patient, after)
        return total >= room

    def describe(self, tables: Tables) -> str:
        return f"adds {self.dice(tables)} points' worth of {self.characteristic}, which fades"


@effect("drain")
@attrs.frozen(slots=False, kw_only=True)
class Drain(Hindrance):
    """Lowers a characteristic for a while. It needs a touch unless it is ranged."""

    designer_ids = ("DRAIN",)
    example: ClassVar[Json] = {"characteristic": "STR"}

    characteristic: Stat

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        move = super().modify_attack(move, derived)
        return move if self.ranged else by_touch(move, derived)

    def on_hit(self, hit: Hit) -> None:
        fight, victim, stat = hit.fight, hit.victim, self.characteristic
        # Points past the bottom would do nothing but put off the recovery.
        above = max(victim.derived.stats[stat] - max(stat_range(stat)[0], 0), 0)
        total = effect_through(hit, Exotic.POWER, hit.rolled[0])
        points = min(total, ceil(above * fight.book.tables.cost_of(stat)))
        after = _adjusted(victim, stat, -points)
        lost = victim.derived.stats[stat] - after.stats[stat]
        outcome = self.name if lost else "resisted"
        fight.emit(Hindered(hit.attacker.id, victim.id, outcome, lost, stat.value))
        health.refit(fight, victim, after)

    def describe(self, tables: Tables) -> str:
        taken = f"takes {self.dice(tables)} points' worth of {self.characteristic}"
        return f"{taken}, which comes back" + ", ranged" * self.ranged
