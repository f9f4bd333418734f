"""Keeps a flood of orders from growing an input log much faster than its fight moves on."""

import attrs

from mush.engine.events import is_refusal
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import CANCEL, Order

MOST_ORDERS = 1000  # That one fighter can give while the fight stands still.
_PER_SEGMENT, _PER_WAIT = 3, 30  # How many they get back as it moves on.
_POSE_CHARACTERS = 500  # These count as one more order.


@attrs.define
class OrderAllowance:
    """How many more orders one fighter may give. It never keeps them from taking their turn."""

    _spent: int = 0
    _earned: int = 0  # By the fight's count, when they last gave one.

    def admits(self, order: Order, fight: Fight, mode: Mode) -> bool:
        """Whether the order may go into the fight. If so, it has been counted."""
        earned = fight.now * _PER_SEGMENT + fight.waits * _PER_WAIT
        self._spent = max(0, self._spent - max(0, earned - self._earned))
        self._earned = earned
        if self._spent >= MOST_ORDERS:
            return _is_needed(order, fight, mode)
        self._spent += 1 + len(order.pose) // _POSE_CHARACTERS
        return True


def _is_needed(order: Order, fight: Fight, mode: Mode) -> bool:
    """Whether it takes back an order on the clock, or ends the fight's wait for its fighter."""
    if order.verb == CANCEL and fight.timed:
        status = fight.status(order.who)
        return bool(status.queued or status.standing)
    if order.who not in fight.waiting_for():
        return False
    trial = mode.restore(fight.snapshot())
    if is_refusal(trial.apply(order), order.who):
        return False
    return trial.over or trial.waits != fight.waits or order.who not in trial.waiting_for()
