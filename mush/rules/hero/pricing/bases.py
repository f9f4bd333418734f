"""What a purchase costs with its levels and adders, before any modifier."""

import math
from collections.abc import Callable
from fractions import Fraction

from mush.rules.hero.pricing.catalogue import Kind, kind_of
from mush.rules.hero.pricing.figures import (
    ZERO,
    adder_cost,
    adders_cost,
    doublings,
    figure,
    flat_cost,
    levels_cost,
    rounded,
)
from mush.rules.hero.purchase import Purchase, Section

PER_DOUBLING = 5  # Points for twice as many followers, duplicates or copies of a thing.
RECOVERY = "ENDURANCERESERVEREC"
_DEFENCES = ("PDLEVELS", "EDLEVELS", "MDLEVELS", "POWDLEVELS")
_CUSTOM_ADDERS = ("CUSTOMADDER", "ADDER", "GENERIC_OBJECT")
_CHEAPER_AFTER_ONE = ("ANIMAL_HANDLER", "NAVIGATION", "WEAPONSMITH")  # A further category is 1.
_WHOLE_SKILL = 3


def is_free(purchase: Purchase) -> bool:
    return purchase.flag("EVERYMAN") or purchase.flag("NATIVE_TONGUE")


def base_cost(purchase: Purchase, kind: Kind) -> Fraction:
    if is_free(purchase):
        return ZERO
    if kind.section is Section.COMPLICATIONS:
        return max(_usual(purchase, kind), ZERO)
    usual = _skill if kind.rolls and kind.section is Section.SKILLS else _usual
    cost = _SPECIAL.get(purchase.xmlid, usual)(purchase, kind)
    if kind.section is Section.CHARACTERISTICS or any(_is_rebate(a) for a in purchase.adders):
        return cost
    return max(cost, Fraction(1)) if kind.name and (cost or kind.each or kind.least) else cost


def _is_rebate(adder: Purchase) -> bool:
    return adder.xmlid in _CUSTOM_ADDERS and (adder.base or 0) < 0


def _usual(purchase: Purchase, kind: Kind) -> Fraction:
    flat = flat_cost(purchase, kind)
    if "sense_modifier" in kind.types:
        flat = flat or kind.cost or ZERO
    return flat + levels_cost(kind, purchase.levels) + adders_cost(purchase, kind)


def _skill(purchase: Purchase, kind: Kind) -> Fraction:
    """A skill with a roll. One that is bought by category has no cost of its own."""
    familiar = purchase.flag("FAMILIARITY")
    costs = [adder_cost(a, kind) for a in purchase.adders if a.xmlid not in _CUSTOM_ADDERS]
    custom = adders_cost(purchase, kind) - sum(costs)
    if familiar and kind.adders:
        costs = [max(cost - 1, Fraction(1)) for cost in costs if cost]
    elif purchase.xmlid in _CHEAPER_AFTER_ONE:
        costs[1:] = [min(cost, Fraction(1)) for cost in costs[1:]]
    flat: Fraction | int
    if purchase.flag("LEVELSONLY") or (costs and not (kind.cost or purchase.base)):
        flat = 0
    elif familiar:
        flat = 0 if costs else 1
    elif purchase.flag("PROFICIENCY"):
        flat = 2
    else:
        listed = kind.rolls.get(purchase.text("CHARACTERISTIC").upper(), kind.cost)
        flat = purchase.base or listed or _WHOLE_SKILL
    return flat + levels_cost(kind, purchase.levels) + sum(costs) + custom


def _custom(purchase: Purchase, kind: Kind) -> Fraction:
    """A file may give its cost twice: as itself and as its levels."""
    return (purchase.base or levels_cost(kind, purchase.levels)) + adders_cost(purchase, kind)


def _defence(purchase: Purchase, kind: Kind) -> Fraction:
    levels = max(sum(figure(purchase, name) for name in _DEFENCES), purchase.levels)
    return flat_cost(purchase, kind) + levels_cost(kind, levels) + adders_cost(purchase, kind)


def _wall(purchase: Purchase, kind: Kind) -> Fraction:
    """A hex of Force Wall is 2 points. A metre, half a metre of width or a BODY of Barrier is 1."""
    size = figure(purchase, "LENGTHLEVELS") + figure(purchase, "HEIGHTLEVELS")
    bulk = figure(purchase, "BODYLEVELS") + math.ceil(2 * figure(purchase, "WIDTHLEVELS"))
    return _defence(purchase, kind) + size * (1 if purchase.edition == 6 else 2) + bulk


def _reserve(purchase: Purchase, kind: Kind) -> Fraction:
    recoveries = [part for part in purchase.parts if part.xmlid == RECOVERY]
    return _usual(purchase, kind) + sum(_usual(part, kind_of(part)) for part in recoveries)


def _others(purchase: Purchase, kind: Kind) -> Fraction:
    """Followers, vehicles, bases and duplicates, by their own points and their number."""
    points = figure(purchase, "BASEPOINTS") or figure(purchase, "POINTS") or purchase.levels
    one = levels_cost(kind, points)
    whole = math.ceil(one) if purchase.xmlid == "DUPLICATION" else rounded(one)
    more = PER_DOUBLING * doublings(figure(purchase, "NUMBER"))
    return flat_cost(purchase, kind) + whole + more + adders_cost(purchase, kind)


def _reputation(purchase: Purchase, kind: Kind) -> Fraction:
    """Its adders give the cost of each level."""
    return max(adders_cost(purchase, kind), Fraction(1)) * max(purchase.levels, 1)


def _environment(purchase: Purchase, kind: Kind) -> Fraction:
    """In the 5th edition, one level of one combat effect comes with it."""
    if purchase.edition == 6:
        return _usual(purchase, kind)
    each = [adder_cost(a, kind) / a.levels for a in purchase.adders if a.levels > 0]
    return max(_usual(purchase, kind) - min(each, default=ZERO), kind.least or ZERO)


_SPECIAL: dict[str, Callable[[Purchase, Kind], Fraction]] = {
    **dict.fromkeys(("ARMOR", "FORCEFIELD", "DAMAGERESISTANCE"), _defence),
    **dict.fromkeys(("FOLLOWER", "VEHICLE_BASE", "DUPLICATION"), _others),
    **dict.fromkeys(("CUSTOMPOWER", "FIXEDLOCATION", "FLOATINGLOCATION"), _custom),
    "FORCEWALL": _wall,
    "ENDURANCERESERVE": _reserve,
    "REPUTATION": _reputation,
    "CHANGEENVIRONMENT": _environment,
}
