"""What a bot is, and how bots are asked for orders."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import attrs

from mush.engine.dice import Dice
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId, Order


@attrs.define
class Asked:
    """All that a bot gets: never the fight itself, nor its dice."""

    who: FighterId
    view: Any
    dice: Dice
    legal_orders: Callable[[], Sequence[Order]]


Policy = Callable[[Asked], Order | None]


def bot_dice(seed: int) -> Dice:
    """Dice for thinking, unrelated to those of the fight with this seed."""
    return Dice(~seed)


def bot_orders(fight: Fight, bots: Mapping[FighterId, Policy], dice: Dice) -> Iterator[Order]:
    """The orders of the bots whom the fight is waiting for. Apply them before the next tick."""
    for who in fight.waiting_for():
        if (policy := bots.get(who)) is not None:
            asked = Asked(who, fight.view(who), dice, lambda who=who: fight.legal_orders(who))  # type: ignore[misc]
            if (order := policy(asked)) is not None:
                yield order if order.automatic else attrs.evolve(order, automatic=True)
