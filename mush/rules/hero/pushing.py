"""The options that make an attack larger: /push for END, and /boost for Boostable Charges."""

import copy
import re
from collections.abc import Callable

import attrs

from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.hooks import Gathered

OPTION = re.compile(r"push(10|[1-9])?|boost([1-4])?")
MOST_PUSHED, _BURNOUT_ROLL, _MOST_POINTS = 10, 15, 1000
CANNOT = "bad_option"

WorkOut = Callable[[DerivedStats], AttackStats | str]


def enlarged(derived: DerivedStats, option: str, work_out: WorkOut) -> AttackStats | str:
    """`work_out` gives the attack without the option, as any sheet would make it."""
    if isinstance(plain := work_out(derived), str):
        return plain
    if option.startswith("push"):
        return _pushed(derived, plain, int(option.removeprefix("push") or MOST_PUSHED), work_out)
    return _boosted(derived, plain, int(option.removeprefix("boost") or 1), work_out)


def _pushed(
    derived: DerivedStats, plain: AttackStats, points: int, work_out: WorkOut
) -> AttackStats | str:
    """STR if that adds anything, or else a power that costs its owner's own END."""
    ways = []
    if plain.reach is Reach.HAND:
        stronger = copy.copy(derived)
        stronger.stats = derived.stats | {Stat.STR: derived.stats[Stat.STR] + points}
        ways.append(stronger)
    key = plain.source or ""
    power = derived.powers.get(key)
    if power and power.end_for(derived.book.tables, power.points) and key not in derived.draws_on:
        price = power.bought and power.bought.price
        share = price.base / price.active if price and price.active else 1
        ways.append(_with_more(derived, key, int(points * share)))
    for move in map(work_out, ways):
        if isinstance(move, AttackStats) and move.dice != plain.dice:
            end = plain.end + points * (1 + plain.series.count(plain.verb))
            return attrs.evolve(move, label=f"pushed {move.label}", end=end)
    return CANNOT


def _boosted(
    derived: DerivedStats, plain: AttackStats, extra: int, work_out: WorkOut
) -> AttackStats | str:
    from mush.rules.hero.modifiers.special_charges import Boosted, SpecialCharges  # A cycle.

    own = (part for part in plain.hooks.parts if isinstance(part, SpecialCharges))
    if (charges := next(own, None)) is None or not charges.boostable:
        return CANNOT
    if (key := plain.source or "") not in derived.powers:
        return CANNOT
    move = work_out(_with_more(derived, key, extra * derived.book.tables.points_per_damage_class))
    if isinstance(move, str) or move.dice == plain.dice:
        return CANNOT
    boost = Boosted(roll=_BURNOUT_ROLL + 1 - extra, charges=charges, extra=extra)
    hooks = Gathered(*move.hooks.parts, boost)
    return attrs.evolve(move, label=f"boosted {move.label}", end=plain.end, hooks=hooks)


def _with_more(derived: DerivedStats, key: str, points: int) -> DerivedStats:
    """A stand-in for the sheet, good only for working out one attack."""
    larger, power = copy.copy(derived), derived.powers[key]
    amount = min(power.points + points, _MOST_POINTS)
    larger.powers = derived.powers | {key: attrs.evolve(power, amount=amount, level=1)}
    return larger
