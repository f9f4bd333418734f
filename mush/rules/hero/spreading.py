"""Spreading: a ranged power gives up damage to be easier to hit with."""

import re

import attrs

from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.damage import less_classes
from mush.rules.hero.derived_stats import DerivedStats, Reach

SPREAD = re.compile(r"spread([1-9]?)")


def spread(derived: DerivedStats, move: AttackStats, option: str) -> AttackStats | None:
    """The attack with /spread2 or the like: 1 OCV for each damage class. None if it cannot be."""
    asked = SPREAD.fullmatch(option)
    if not asked or move.source not in derived.loadout.items or move.reach is not Reach.RANGED:
        return None
    classes = int(asked[1] or 1)
    dice = less_classes(move.dice, classes)
    if not dice.count or "spread" in move.ocv_parts:
        return None
    parts = {**move.ocv_parts, "spread": classes}
    return attrs.evolve(move, label=f"spread {move.label}", ocv_parts=parts, dice=dice)
