"""Picking up a focus that has been knocked away."""

from mush.bots.policy import Asked, Policy
from mush.engine.inputs import Order
from mush.rules.hero import equipping


def rearming(style: Policy) -> Policy:
    """The style, but for a Phase spent on each focus that is at hand and not in use."""

    def decide(asked: Asked) -> Order | None:
        me = asked.view.me
        if me.derived.absent and (wanted := list(equipping.conceivable(me))):
            for order in asked.legal_orders():
                if order in wanted:
                    return order
        return style(asked)

    return decide
