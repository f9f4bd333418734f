"""What a Hero bot does differently when the fight goes in declared rounds."""

from functools import wraps

import attrs

from mush.bots.policy import Asked, Policy
from mush.engine.inputs import PASS, Order
from mush.rules.hero.attack_stats import is_attack
from mush.rules.hero.posed.words import NEAREST
from mush.rules.hero.rulebook import ABORT
from mush.rules.hero.view import View


def in_rounds(policy: Policy) -> Policy:
    """The same style, but that it always answers, and says what to do if its target is gone."""

    @wraps(policy)
    def decide(asked: Asked) -> Order | None:
        view: View = asked.view
        me = view.me
        # Mind Control gives its victim's orders.
        obeying = bool(getattr(me.conditions.get("controlled"), "verb", ""))
        if view.timed:
            return None if obeying else policy(asked)
        if obeying or not view.under_way or (order := policy(asked)) is None:
            return Order(me.id, PASS)
        if order.verb == ABORT:  # It is asked only when it has a Phase, so it has none to borrow.
            return Order(me.id, order.argument)
        if is_attack(me.derived.book, order.verb):
            return attrs.evolve(order, terms={**(order.terms or {}), NEAREST: "enemy"})
        return order

    return decide
