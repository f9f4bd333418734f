"""Every order of the mode, and every roll."""

from mush.engine.inputs import Order
from mush.rules.magnum import (
    aid,
    blasts,
    breaking,
    gear,
    locks,
    melee,
    moving,
    phases,
    shooting,
    stealth,
)
from mush.rules.magnum.actions import AT, Action

_MODULES = (shooting, melee, breaking, blasts, moving, locks, aid, gear, stealth, phases)

ACTIONS: tuple[Action, ...] = tuple(action for module in _MODULES for action in module.ACTIONS)
ROLLS: dict[str, tuple[int | None, int]] = {
    label: dice for module in _MODULES for label, dice in module.ROLLS.items()
}
_BY_FORM = {(action.verb.name, action.at): action for action in ACTIONS}


def action_for(order: Order) -> Action | None:
    at = AT in (order.terms or ())
    return _BY_FORM.get((order.verb, at)) or _BY_FORM.get((order.verb, not at))
