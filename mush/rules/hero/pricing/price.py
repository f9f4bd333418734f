"""Active cost, real cost and END, for a purchase alone or in a framework."""

import math
from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.catalog import Stat
from mush.rules.hero.pricing.bases import PER_DOUBLING, RECOVERY, base_cost
from mush.rules.hero.pricing.catalogue import Kind, kind_of
from mush.rules.hero.pricing.figures import QUARTER, ZERO, doublings, figure, levels_cost, rounded
from mush.rules.hero.pricing.values import modifier_kind, modifier_value, modifiers_of
from mush.rules.hero.purchase import (
    COMPOUND,
    ELEMENTAL_CONTROL,
    LIST,
    MULTIPOWER,
    POOL,
    Purchase,
    Section,
)

if TYPE_CHECKING:
    from mush.rules.hero.bought import Bought

POINTS_PER_END = 10
_FIXED_SLOT, _VARIABLE_SLOT = 10, 5  # What a Multipower divides a slot's cost by.
_WHOLES = (COMPOUND, "ENDURANCERESERVE")  # Their prices include their parts'.

Valued = list[tuple[Purchase, Fraction]]


@attrs.frozen
class Price:
    """The cost of a purchase, in character points.

    Only a modifier rounds a cost, so the exact figures may hold half a point.
    """

    base: Fraction  # With its adders, before any modifier.
    exact_active: Fraction
    exact_alone: Fraction  # Its real cost outside any framework.
    exact_real: Fraction
    end: int  # For each use or Phase, with the modifiers that change it.
    paid: Fraction = ZERO  # What it adds to a sheet's total, with its copies and without its slots.

    @property
    def active(self) -> int:
        return rounded(self.exact_active)

    @property
    def alone(self) -> int:
        """Its real cost outside any framework, which is what it takes of a pool."""
        return rounded(self.exact_alone)

    @property
    def real(self) -> int:
        """What its owner pays for one, as a slot if it is one."""
        return rounded(self.exact_real)

    def __str__(self) -> str:
        return f"{self.active} active points, real cost {self.real}, {self.end} END"


def price_of(bought: "Bought") -> Price:
    """A figure that makes no sense counts as 0, so this never raises."""
    purchase, holder = bought.purchase, bought.holder
    valued = [(modifier, modifier_value(modifier, bought)) for modifier in modifiers_of(bought)]
    price = _SPECIAL.get(purchase.xmlid, _usual)(bought, valued)
    if holder and holder.purchase.xmlid in _WHOLES:
        return price
    real = _in_place(bought, price, _limitations(valued))
    copies = max(math.floor(figure(purchase, "QUANTITY")), 1)
    more = min(Fraction(PER_DOUBLING * doublings(copies)), max(real, ZERO) * (copies - 1))
    return attrs.evolve(price, exact_real=real, paid=real + rounded(more))


def _advantages(valued: Iterable[tuple[Purchase, Fraction]]) -> Fraction:
    return sum((value for _, value in valued if value > 0), ZERO)


def _limitations(valued: Iterable[tuple[Purchase, Fraction]]) -> Fraction:
    return -sum((value for _, value in valued if value < 0), ZERO)


def _scaled(cost: Fraction, by: Fraction) -> Fraction:
    """Rounded if it changes, and never from something down to nothing."""
    return (
        cost
        if by == 1
        else Fraction(max(rounded(cost * by), 1) if cost > 0 else rounded(cost * by))
    )


def _limited(active: Fraction, valued: Valued) -> Fraction:
    return _scaled(active, 1 / (1 + _limitations(valued)))


def _usual(bought: "Bought", valued: Valued) -> Price:
    kind = kind_of(bought.purchase)
    base, under = base_cost(bought.purchase, kind), _underlying(bought, kind)
    active = _scaled(base + under, 1 + _advantages(valued)) - under
    tiring = [pair for pair in valued if pair[0].xmlid != "REDUCEDEND"]
    rebates = sum(min(adder.base or ZERO, ZERO) for adder in bought.purchase.adders)
    end = _end(bought, kind, _scaled(base - rebates, 1 + _advantages(tiring)), valued)
    real = _limited(active, valued)
    return Price(base, active, real, real, end)


def _underlying(bought: "Bought", kind: Kind) -> Fraction:
    """The cost of the owner's own characteristic, if a purchase's advantages cover that too."""
    purchase = bought.purchase
    if kind.section is not Section.CHARACTERISTICS or not purchase.flag("ADD_MODIFIERS_TO_BASE"):
        return ZERO
    if purchase.section is Section.CHARACTERISTICS:
        return levels_cost(kind, kind.free)
    if purchase.xmlid == "RUNNING":
        return levels_cost(kind, bought.stats.get(Stat.RUN, 0) * (2 if kind.edition == 6 else 1))
    stat = Stat.__members__.get(purchase.xmlid)
    return levels_cost(kind, bought.stats.get(stat, kind.free) if stat else kind.free)


def _end(bought: "Bought", kind: Kind, active: Fraction, valued: Valued) -> int:
    named = {modifier.xmlid: modifier for modifier, _ in valued}
    costs, reduced = named.get("COSTSEND"), named.get("REDUCEDEND")
    uses_end = bought.purchase.flag("END", kind.uses_end) and "CHARGES" not in named
    if active <= 0 or not (costs or uses_end):
        return 0
    end = max(rounded(active / POINTS_PER_END), 1)
    if reduced and reduced.option != "HALFEND" and reduced.base != QUARTER:
        return 0
    if reduced or (costs and costs.option == "HALFEND"):
        end = max(end // 2, 1)
    if increased := named.get("INCREASEDEND"):
        times = modifier_kind(increased, bought).option_of(increased)
        end *= times.step if times else 2
    return end


def _naked(bought: "Bought", valued: Valued) -> Price:
    """Its levels are the points that its advantages go on. Its private modifiers are its own."""
    purchase = bought.purchase
    own = [
        (modifier, value)
        for modifier, value in valued
        # A limitation that comes from the price list, and not from a file, is always its own.
        if modifier.flag("PRIVATE", value < 0 and modifier.base is None)
        or modifier not in purchase.modifiers
    ]
    points = Fraction(max(purchase.levels, 0))
    base = _scaled(points, 1 + _advantages(p for p in valued if p not in own)) - points
    active = _scaled(base, 1 + _advantages(own))
    real = _limited(active, own)
    ends = [pair for pair in valued if pair in own or pair[0].xmlid == "REDUCEDEND"]
    return Price(base, active, real, real, _end(bought, kind_of(purchase), base, ends))


def _reserve(bought: "Bought", valued: Valued) -> Price:
    """A limitation on its Recovery lowers the cost of the Recovery alone."""
    price = _usual(bought, valued)
    apart = [p.price for p in bought.parts if p.purchase.xmlid == RECOVERY and p.purchase.modifiers]
    if not apart:
        return price
    store = _scaled(price.base - sum(part.base for part in apart), 1 + _advantages(valued))
    real = _limited(store, valued) + sum(part.exact_alone for part in apart)
    return Price(price.base, store + sum(p.exact_active for p in apart), real, real, price.end)


def _compound(bought: "Bought", valued: Valued) -> Price:
    parts = [part.price for part in bought.parts]
    base = sum((part.base for part in parts), ZERO)
    active = sum((part.exact_active for part in parts), ZERO)
    real = sum((part.exact_alone for part in parts), ZERO)
    return Price(base, active, real, real, sum(part.end for part in parts))


def _pool(bought: "Bought", valued: Valued) -> Price:
    """Modifiers change only its control cost, which is half of the pool or of its CONTROLCOST."""
    pool, limit = Fraction(max(bought.purchase.levels, 0)), bought.purchase.adder("CONTROLCOST")
    control = (
        Fraction(math.ceil(Fraction(limit.levels, 2))) if limit and limit.levels > 0 else pool / 2
    )
    active = Fraction(rounded(control * (1 + _advantages(valued))))
    real = pool + _limited(active, valued)
    return Price(pool + control, pool + active, real, real, 0)


def _list(bought: "Bought", valued: Valued) -> Price:
    """A list is only a heading. Its members pay for themselves."""
    return Price(ZERO, ZERO, ZERO, ZERO, 0)


def _in_place(bought: "Bought", price: Price, limitations: Fraction) -> Fraction:
    """Its real cost in its framework, or under its skill enhancer."""
    alone, framework = price.exact_alone, bought.framework
    if framework is None or alone <= 0:
        enhanced = bought.holder and "enhancer" in kind_of(bought.holder.purchase).types
        return max(alone - 1, Fraction(1)) if enhanced and alone > 0 else alone
    if framework.purchase.xmlid == MULTIPOWER:
        share = _FIXED_SLOT if bought.purchase.flag("ULTRA_SLOT") else _VARIABLE_SLOT
        return _scaled(alone, Fraction(1, share))
    if framework.purchase.xmlid == ELEMENTAL_CONTROL:
        return _in_control(bought, price, limitations, framework.purchase.base or ZERO)
    return ZERO


def _in_control(bought: "Bought", price: Price, limitations: Fraction, saved: Fraction) -> Fraction:
    """A slot pays for what passes the control, and no less than the control again."""
    owed = max(price.exact_active - saved, saved)
    if bought.purchase.xmlid != COMPOUND or price.exact_active <= 0:
        return Fraction(rounded(owed / (1 + limitations)))
    shares = (part.price.exact_active / price.exact_active for part in bought.parts)
    limits = (
        _limitations((m, modifier_value(m, part)) for m in modifiers_of(part))
        for part in bought.parts
    )
    return Fraction(sum(rounded(owed * s / (1 + n)) for s, n in zip(shares, limits, strict=True)))


_SPECIAL = {
    "NAKEDMODIFIER": _naked,
    "ENDURANCERESERVE": _reserve,
    COMPOUND: _compound,
    POOL: _pool,
    LIST: _list,
}
