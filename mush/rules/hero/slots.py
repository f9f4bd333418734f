"""What a Multipower or a Variable Power Pool has room for."""

from collections.abc import Mapping

from mush.rules.hero.bought import Bought
from mush.rules.hero.purchase import MULTIPOWER, POOL

Claims = Mapping[Bought, int | None]  # Slots in use, each with its active points if not all.


def slot_of(bought: Bought | None) -> Bought | None:
    """The slot that it is or is a part of, in a framework with limited room."""
    if bought is None or (framework := bought.framework) is None:
        return None
    if framework.purchase.xmlid not in (MULTIPOWER, POOL):
        return None
    while bought.holder is not None and bought.holder is not framework:
        if bought.holder.purchase.xmlid == "LIST":
            break
        bought = bought.holder
    return bought


def is_variable(slot: Bought) -> bool:
    """Whether it can be used at less than its whole size, and claim only that much."""
    assert slot.framework is not None
    return slot.framework.purchase.xmlid == POOL or not slot.purchase.flag("ULTRA_SLOT")


def size_of(framework: Bought) -> int:
    """The points of its reserve or pool."""
    purchase = framework.purchase
    return purchase.levels if purchase.xmlid == POOL else int(purchase.base or purchase.levels)


def most_active(framework: Bought) -> int:
    """The active points that one of its powers may have."""
    control = framework.purchase.adder("CONTROLCOST")
    return control.levels if control and control.levels else size_of(framework)


def active_in(slot: Bought) -> int:
    """Its active points, without the advantages that the whole reserve has paid for."""
    return int(Bought(slot.purchase, slot.stats).price.active)


def claim_of(slot: Bought, points: int | None = None) -> int:
    """The points that it takes up: active ones of a reserve, or real ones of a pool."""
    assert slot.framework is not None
    whole = max(active_in(slot), 1)
    points = min(points or whole, whole, most_active(slot.framework))
    if slot.framework.purchase.xmlid == MULTIPOWER:
        return points
    return max(int(slot.price.alone) * points // whole, 1)


def fit(framework: Bought, claims: Claims) -> bool:
    taken = sum(claim_of(slot, n) for slot, n in claims.items() if slot.framework is framework)
    return taken <= size_of(framework)
