"""What a bot is, and how bots are asked for orders."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any

import attrs

from mush import tasks
from mush.engine.dice import Dice
from mush.engine.events import Event, Refused
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId, Order

MOST_ORDERS = 60  # From one bot, in one wait.
MOST_AT_ONCE = 8  # From one bot, in one segment.


@attrs.define
class Asked:
    """All that a bot gets: never the fight itself, nor its dice."""

    who: FighterId
    view: Any
    dice: Dice
    legal_orders: Callable[[], Sequence[Order]]
    again: bool = False  # Set by a bot whose order costs no time, and which has another to give.


Policy = Callable[[Asked], Order | None]


def bot_dice(seed: int) -> Dice:
    """Dice for thinking, unrelated to those of the fight with this seed."""
    return Dice(~seed)


def ask(fight: Fight, who: FighterId, policy: Policy, dice: Dice) -> Order | None:
    return _answer(policy, _question(fight, who, dice))


def _question(fight: Fight, who: FighterId, dice: Dice) -> Asked:
    return Asked(who, fight.view(who), dice, lambda: fight.legal_orders(who))


def _answer(policy: Policy, asked: Asked) -> Order | None:
    order = policy(asked)
    return order if order is None or order.automatic else attrs.evolve(order, automatic=True)


def bot_orders(fight: Fight, bots: Mapping[FighterId, Policy], dice: Dice) -> Iterator[Order]:
    """The orders of the bots whom a timed fight is waiting for. Apply each as it comes."""
    for who in fight.waiting_for():
        if (policy := bots.get(who)) is None:
            continue
        tasks.check_segment()
        for _ in range(MOST_AT_ONCE):
            if order := _answer(policy, asked := _question(fight, who, dice)):
                yield order
            if not asked.again:
                break


class Prompter:
    """Says which bot an untimed fight should ask next. One with nothing to say is passed over."""

    def __init__(self) -> None:
        self._wait = -1
        self._asked: Counter[FighterId] = Counter()

    def next(self, fight: Fight, bots: Collection[FighterId]) -> FighterId | None:
        if fight.waits != self._wait:
            self._wait, self._asked = fight.waits, Counter()
        waiting = () if fight.over else fight.waiting_for()
        return next((w for w in waiting if w in bots and self._asked[w] < MOST_ORDERS), None)

    def answered(self, who: FighterId, events: Sequence[Event] | None) -> None:
        """With what came of the bot's order, or None if it gave none."""
        stuck = events is None or any(type(e) is Refused and e.who == who for e in events[:1])
        self._asked[who] += MOST_ORDERS if stuck else 1
