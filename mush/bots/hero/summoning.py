"""A Hero bot's use of Summon and Duplication."""

from functools import wraps

from mush.bots.policy import Asked, Policy
from mush.engine.inputs import Order
from mush.rules.hero.effects.summon import CALLED, Summon
from mush.rules.hero.view import View


def summoning(style: Policy) -> Policy:
    """The same style, but that it first calls for help, and then not again for some Turns."""

    @wraps(style)
    def decide(asked: Asked) -> Order | None:
        view: View = asked.view
        me = view.me
        for key, power in me.derived.powers.items():
            if not isinstance(power, Summon) or (me.timers or {}).get(CALLED + key, 0) > view.now:
                continue
            if view.under_way and any(order.verb == key for order in asked.legal_orders()):
                return Order(me.id, key, me.id, automatic=True)
        return style(asked)

    return decide
