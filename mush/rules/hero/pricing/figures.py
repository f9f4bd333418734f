"""The arithmetic that every price shares: rounding, levels and adders."""

import math
from fractions import Fraction

from mush.rules.hero.pricing.catalogue import Kind, line_for
from mush.rules.hero.purchase import Purchase

ZERO, QUARTER = Fraction(0), Fraction(1, 4)
_LARGEST = 10**9
_WHOLE_STEPS = ("FORCEFIELD", "REFLECTION", "ENDURANCERESERVE", "ENDURANCERESERVEREC")
_WHOLE_STEPS_ADDERS = ("INCREASEDMAX",)


def rounded(amount: Fraction) -> int:
    """To a whole point. Only the first decimal counts, and .5 goes the player's way."""
    whole = math.floor(abs(amount) + Fraction(2, 5))
    return whole if amount >= 0 else -whole


def doublings(count: Fraction | int) -> int:
    """How often 1 must be doubled to reach `count`."""
    return max(math.ceil(count) - 1, 0).bit_length()


def figure(written: Purchase, name: str) -> Fraction:
    """One of its `values` as a number. What is missing or is no number counts as 0."""
    try:
        number = float(written.text(name)[:32] or 0)
    except ValueError:
        return ZERO
    return Fraction(str(number)) if abs(number) <= _LARGEST else ZERO


def flat_cost(written: Purchase, kind: Kind) -> Fraction:
    """Its cost before levels: what its file says, or else the price list."""
    return (kind.cost or ZERO) if written.base is None else written.base


def levels_cost(kind: Kind, levels: Fraction | int) -> Fraction:
    """A part of a step costs its share, except for the few things that are sold by the step."""
    steps = Fraction(levels, kind.step)
    whole = kind.xmlid in _WHOLE_STEPS or kind.xmlid in _WHOLE_STEPS_ADDERS
    return (kind.each or ZERO) * (math.ceil(steps) if whole else steps)


def adder_cost(adder: Purchase, owner: Kind) -> Fraction:
    """With the adders inside it. The members of a group cost no more than the whole group."""
    kind = line_for(adder, owner.adders.get(adder.xmlid))
    inside, flat = adders_cost(adder, kind), flat_cost(adder, kind)
    if not adder.flag("SELECTED", True):
        return min(inside, flat) if flat > 0 else inside
    each, step = figure(adder, "LVLCOST"), figure(adder, "LVLVAL")
    if each and step > 0 and adder.xmlid not in _WHOLE_STEPS_ADDERS:
        return flat + inside + adder.levels * each / step
    return flat + inside + levels_cost(kind, adder.levels)


def adders_cost(written: Purchase, kind: Kind) -> Fraction:
    return sum((adder_cost(adder, kind) for adder in written.adders), ZERO)
