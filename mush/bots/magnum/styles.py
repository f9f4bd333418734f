"""Magnum's bots. They remember nothing between orders: the side's view is their memory."""

from collections.abc import Mapping

from mush.bots.magnum import errands, raiding
from mush.bots.magnum.firefight import Firefight
from mush.bots.magnum.soldier import Soldier
from mush.bots.policy import Asked, Policy
from mush.engine.inputs import LEAVE, Order

_SENSELESS = ("drop", "callout", LEAVE)
_AT_ITS_SIDE = 6  # Tiles.


def at_random(asked: Asked) -> Order | None:
    orders = [order for order in asked.legal_orders() if order.verb not in _SENSELESS]
    return asked.dice.choose(asked.who, orders) if orders else None


def _is_found_out(soldier: Soldier) -> bool:
    """Whether it, or a friend at its side, has been noticed, so that it is time to fight."""
    view = soldier.view
    return view.noticed or any(soldier.tiles_to(cell) <= _AT_ITS_SIDE for cell in view.found_out)


def tactical(asked: Asked) -> Order:
    """The first of these that there is reason and AP for. What is left is kept for intercepts."""
    soldier = Soldier(asked.view)
    order = raiding.dash(soldier) or errands.flee_charges(soldier)
    order = order or errands.first_aid(soldier) or errands.load(soldier)
    if order is None and soldier.foes and soldier.goals and not _is_found_out(soldier):
        order = raiding.raid(soldier)
    if order is None and soldier.foes:
        order = Firefight(soldier).order()
    elif order is None:
        order = errands.treat_fallen(soldier) or errands.hunt(soldier) or errands.duty(soldier)
    return order or soldier.order("watch")


STYLES: Mapping[str, Policy] = {"random": at_random, "tactical": tactical}
HINT = "tactical"
