"""What Aid, Drain and the like make of a sheet's characteristics and powers.

`DerivedStats.adjustments` has three kinds of key. "STR" holds points from the game's own
powers, "=STR" a change in the characteristic itself, and a power's key its change in active points.
"""

from collections.abc import Mapping
from fractions import Fraction

import attrs

from mush.rules.hero import loadout
from mush.rules.hero.bought import PART_DIE_ADDERS
from mush.rules.hero.catalog import Stat, stat_range
from mush.rules.hero.powers import Power
from mush.rules.hero.tables import Tables

EXACT = "="


def adjusted_stats(
    stats: dict[Stat, int], adjustments: Mapping[str, int], tables: Tables
) -> dict[Stat, int]:
    stats = dict(stats)
    for name, points in adjustments.items():
        if (stat := Stat.__members__.get(name.removeprefix(EXACT))) is not None:
            low, high = stat_range(stat)
            change = points if name.startswith(EXACT) else int(points / tables.cost_of(stat))
            stats[stat] = min(max(stats[stat] + change, low), high)
    return stats


def adjusted_powers(powers: dict[str, Power], adjustments: Mapping[str, int]) -> dict[str, Power]:
    """Without those that have nothing left."""
    if not adjustments:
        return powers
    left = ((k, _resized(p, adjustments[k]) if k in adjustments else p) for k, p in powers.items())
    return {key: power for key, power in left if power is not None}


def active_points(power: Power) -> int:
    return max(power.points if power.bought is None else int(power.bought.price.active), 1)


def _resized(power: Power, change: int) -> Power | None:
    """The power as if it had been bought with so many more active points, in whole levels."""
    share = Fraction(change, active_points(power))
    if share <= -1:
        return None
    if (bought := power.bought) is None:
        return attrs.evolve(power, amount=min(power.points + change, 1000), level=1)
    was = bought.purchase
    levels = was.levels + int(was.levels * share)
    if levels == was.levels:
        return power
    values = tuple(
        (key, str(int(n) + int(int(n) * share)) if key.endswith("LEVELS") and n.isdecimal() else n)
        for key, n in was.values
    )
    adders = tuple(a for a in was.adders if change > 0 or a.xmlid not in PART_DIE_ADDERS)
    purchase = attrs.evolve(was, levels=levels, values=values, adders=adders)
    entry = loadout.read(attrs.evolve(bought, purchase=purchase)).entry
    return entry if isinstance(entry, Power) else power if change > 0 else None
