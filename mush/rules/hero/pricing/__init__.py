"""What a purchase costs."""

from fractions import Fraction
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.arithmetic import nearest

if TYPE_CHECKING:
    from mush.rules.hero.bought import Bought

_PER_LEVEL = {"HKA": 15, "RKA": 15, "EGOATTACK": 10}


@attrs.frozen
class Price:
    """The cost of a purchase, in character points."""

    base: Fraction  # With its adders, before any modifier.
    active: int
    real: int  # What its owner pays, as a slot if it is one.
    end: int  # For each use or Phase, with the modifiers that change it.


def price_of(bought: "Bought") -> Price:
    base = bought.dice_points(_PER_LEVEL.get(bought.purchase.xmlid, 5))
    return Price(Fraction(base), base, base, max(nearest(base, 10), 1))


def modifier_value(modifier: object, bought: "Bought") -> Fraction:
    """Above 0 for an advantage, and below for a limitation."""
    return getattr(modifier, "base", None) or Fraction(0)
