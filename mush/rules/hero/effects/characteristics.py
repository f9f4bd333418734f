"""The powers that raise or lower a characteristic."""

from math import ceil
from typing import TYPE_CHECKING, ClassVar

import attrs

from mush.engine.inputs import Json
from mush.rules.hero import health
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Stat, stat_range
from mush.rules.hero.damage import read_dice
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects import Hindrance, Power, Support, effect
from mush.rules.hero.events import Hindered, Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.tables import Tables
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _adjusted(fighter: Fighter, stat: Stat, points: int) -> DerivedStats:
    """The fighter's numbers with so many more points of Aid, or below zero of Drain."""
    totals = dict(fighter.derived.adjustments)
    totals[stat.value] = totals.get(stat.value, 0) + points
    return fighter.changed(adjustments={name: n for name, n in sorted(totals.items()) if n})


@effect("characteristic")
class Characteristic(Power):
    """Adds to a characteristic."""

    designer_ids = tuple("RUNNING" if stat is Stat.RUN else stat.value for stat in Stat)
    example: ClassVar[Json] = {"characteristic": "PD"}

    characteristic: Stat

    def modify_stats(self, stats: dict[Stat, int]) -> dict[Stat, int]:
        stat = self.characteristic
        return stats | {stat: min(stats[stat] + self.points, stat_range(stat)[1])}

    def describe(self, tables: Tables) -> str:
        return f"+{self.points} {self.characteristic}"


@effect("aid")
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
class Drain(Hindrance):
    """Lowers a characteristic for a while. It needs a touch unless it is ranged."""

    designer_ids = ("DRAIN",)
    example: ClassVar[Json] = {"characteristic": "STR"}

    characteristic: Stat

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        move = super().modify_attack(move, derived)
        if self.ranged:
            return move
        parts = {**move.ocv_parts, "levels": derived.ocv_levels(Reach.HAND, martial=False)}
        return attrs.evolve(move, reach=Reach.HAND, ocv_parts=parts)

    def on_hit(self, hit: Hit) -> None:
        fight, victim, stat = hit.fight, hit.victim, self.characteristic
        # Points past the bottom would do nothing but put off the recovery.
        above = max(victim.derived.stats[stat] - max(stat_range(stat)[0], 0), 0)
        points = min(hit.rolled[0], ceil(above * fight.book.tables.cost_of(stat)))
        after = _adjusted(victim, stat, -points)
        lost = victim.derived.stats[stat] - after.stats[stat]
        outcome = self.name if lost else "resisted"
        fight.emit(Hindered(hit.attacker.id, victim.id, outcome, lost, stat.value))
        health.refit(fight, victim, after)

    def describe(self, tables: Tables) -> str:
        taken = f"takes {self.dice(tables)} points' worth of {self.characteristic}"
        return f"{taken}, which comes back" + ", ranged" * self.ranged
