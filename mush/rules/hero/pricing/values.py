"""What an advantage or a limitation is worth."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.pricing.catalogue import Kind, common_modifiers, kind_of, line_for
from mush.rules.hero.pricing.figures import (
    QUARTER,
    ZERO,
    adder_cost,
    adders_cost,
    doublings,
    flat_cost,
    levels_cost,
)
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.bought import Bought

# These may repeat.
_CUSTOM = ("MODIFIER", "CUSTOMMODIFIER", "GENERIC_OBJECT", "LIMITEDPOWER", "CONDITIONALPOWER")
_CHARGE_STEPS = {"BOOSTABLE": 1, "RECOVERABLE": 2}  # Down the table of Charges.
_LASTING_CHARGES = ("CONTINUING", "FUEL", "BOOSTABLE", "RECOVERABLE")  # These may pass +1.


def modifiers_of(bought: "Bought") -> list[Purchase]:
    """Those that count toward its price: its own, and the ones that its holder shares.

    Of a limitation that both have, the greater counts.
    """
    counted = list(bought.purchase.modifiers)
    for shared in modifiers_of(bought.holder) if bought.holder else ():
        if shared.flag("PRIVATE") or "vpp" in modifier_kind(shared, bought).types:
            continue
        own = next((m for m in counted if m.xmlid == shared.xmlid and m.xmlid not in _CUSTOM), None)
        if own is None:
            counted.append(shared)
        elif (shared.base or 0) < min(own.base or 0, 0):
            counted[counted.index(own)] = shared
    return counted


def modifier_kind(modifier: Purchase, bought: "Bought") -> Kind:
    """Its line in the price list. A power's own version comes before the common one."""
    edition, xmlid = bought.purchase.edition, modifier.xmlid
    kind = (
        kind_of(bought.purchase).modifiers.get(xmlid)
        or common_modifiers(edition).get(xmlid)
        or common_modifiers(5 if edition == 6 else 6).get(xmlid)
    )
    return line_for(modifier, kind)


def modifier_value(modifier: Purchase, bought: "Bought") -> Fraction:
    """Above 0 for an advantage, and below for a limitation."""
    kind = modifier_kind(modifier, bought)
    value = _SPECIAL.get(modifier.xmlid, _usual)(modifier, kind, bought)
    if kind.least is not None:
        value = max(value, kind.least)
    return value if kind.most is None else min(value, kind.most)


def _usual(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """A modifier's own modifiers double it, as Throughout does, or halve it."""
    value = flat_cost(modifier, kind) + levels_cost(kind, modifier.levels)
    value += adders_cost(modifier, kind)
    for inner in modifier.modifiers:
        by = flat_cost(inner, line_for(inner, kind.modifiers.get(inner.xmlid)))
        value = value * (1 + by) if by >= 0 else _in_quarters(value / (1 - by))
    return value


def _in_quarters(value: Fraction) -> Fraction:
    """Rounded the player's way, but never to nothing."""
    return math.floor(value * 4) * QUARTER or QUARTER * (value > 0)


def _area(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """The 6th edition's levels are metres, and each doubling of them is a step."""
    if kind.each is None:
        return _usual(modifier, kind, bought)
    steps = max(doublings(Fraction(modifier.levels, kind.step)), 1)
    return steps * kind.each + adders_cost(modifier, kind)


def _explosion(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """Its levels are the hexes for each damage class lost, of which its shape gives some."""
    slower = attrs.evolve(modifier, levels=max(modifier.levels - kind.step, 0))
    return _usual(slower, attrs.evolve(kind, step=1), bought)


def _variable(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """A file gives its whole value. Without one, each level is a step."""
    return _usual(attrs.evolve(modifier, levels=0) if modifier.base else modifier, kind, bought)


def _autofire(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """It costs 1 more on an attack that passes by the usual defences."""
    unusual = bought.modifier("NND") or bought.modifier("AVLD")
    return _usual(modifier, kind, bought) + bool(unusual and not modifier.adder("ODDPOWER"))


def _reduced_end(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    return _usual(modifier, kind, bought) * (2 if bought.modifier("AUTOFIRE") else 1)


def _increased_end(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """It is worth half on a power that pays only to start, and less if it seldom applies."""
    value, costs = flat_cost(modifier, kind), bought.modifier("COSTSEND")
    value /= 1 + max(adders_cost(modifier, kind), ZERO)
    if bought.modifier("COSTSENDONLYTOACTIVATE") or (costs and costs.option == "ACTIVATE"):
        value /= 2
    return _in_quarters(value)


def _charges(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    value = flat_cost(modifier, kind)
    for adder in modifier.adders:
        steps = _charge_steps(adder, kind) if adder.base is None else 0
        if steps:
            value += (steps + (value <= -2)) * QUARTER  # The table's first step is a half.
        else:
            value += adder_cost(adder, kind)
    lasting = any(map(modifier.adder, _LASTING_CHARGES))
    return value if lasting else min(value, Fraction(1))


def _charge_steps(adder: Purchase, charges: Kind) -> int:
    if adder.xmlid == "CLIPS":
        return max(adder.levels, 1)
    if adder.xmlid == "CONTINUING" and (listed := charges.adders.get(adder.xmlid)):
        return (listed.option_of(adder) or listed).step
    return _CHARGE_STEPS.get(adder.xmlid, 0)


def _over_time(modifier: Purchase, kind: Kind, bought: "Bought") -> Fraction:
    """Meeting defences once doubles its increments. A lock out works on the time between."""
    value = flat_cost(modifier, kind)
    for adder in modifier.adders:
        part = adder_cost(adder, kind)
        if adder.xmlid == "INCREMENTS" and modifier.modifier("ONEDEFENSE"):
            part *= 2
        elif adder.xmlid == "TIMEBETWEEN" and modifier.modifier("LOCKOUT"):
            part = part * 2 if part < 0 else _in_quarters(part / 2)
        value += part
    return value


_SPECIAL: dict[str, Callable[[Purchase, Kind, "Bought"], Fraction]] = {
    "AOE": _area,
    "EXPLOSION": _explosion,
    "AUTOFIRE": _autofire,
    "REDUCEDEND": _reduced_end,
    "INCREASEDEND": _increased_end,
    "CHARGES": _charges,
    "VARIABLEADVANTAGE": _variable,
    "VARIABLELIMITATIONS": _variable,
    "DAMAGEOVERTIME": _over_time,
}
