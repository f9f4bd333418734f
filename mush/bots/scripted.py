"""A bot for any mode that gives a list of orders, round and round."""

from collections.abc import Sequence
from itertools import cycle

from mush.bots.policy import Policy
from mush.engine.inputs import Order


def scripted(script: Sequence[Order]) -> Policy:
    """It keeps its place, so make one for each fight. A refused order is passed over."""
    orders = cycle(script)
    return lambda asked: next(orders, None)
