"""Blocks that meet attacks from a distance."""

import attrs

from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Against, Damage, Maneuver
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.traits import traits_of


@attrs.frozen
class Deflection(Maneuver):
    """A block against ranged attacks, in place of hand-to-hand ones."""

    physical_only: bool = False
    most_classes: int | None = None  # The largest attack that it can turn.
    end: int = 0  # What taking it up costs.
    reflects: int = 0  # The most active points that it sends back.

    def meets(self, move: AttackStats) -> bool:
        if move.reach is Reach.HAND or (self.physical_only and move.against is Against.ENERGY):
            return False
        if self.most_classes is not None and classes_of(move) > self.most_classes:
            return False
        return traits_of(move.hooks).deflectable or not (move.area or move.reach is Reach.MENTAL)


def classes_of(move: AttackStats) -> int:
    """The damage classes of its dice alone."""
    per_die = {Damage.NORMAL: 1, Damage.MENTAL: 2, Damage.KILLING: 3}[move.dice.kind]
    return move.dice.whole * per_die + move.dice.half * (per_die + 1) // 2
