"""What a Hero bot of any style puts right before it fights on."""

from collections.abc import Iterable, Iterator

from mush.bots.hero.appraisal import appraise
from mush.engine.inputs import Order
from mush.rules.hero import reloading
from mush.rules.hero.view import View


def put_right(view: View) -> Order | None:
    """The order to break out of a globe or to reload, if one is needed."""
    me = view.me
    if me.conditions and "englobed" in me.conditions:
        wanted: Iterable[Order] = [Order(me.id, "escape")]
    elif me.used and me.derived.loadout.items:
        wanted = _reloads(view)
    else:
        return None
    return next(filter(view.can, wanted), None)


def _reloads(view: View) -> Iterator[Order]:
    """Of an empty power, if that takes one Phase and the bot has no other power to attack with."""
    me = view.me
    if not any(move.source for move in appraise(view).hardest):
        for key, charges in reloading.reloadable(me):
            order = Order(me.id, reloading.RELOAD, argument=key.rpartition(" ")[2])
            if charges.obstacle(me, key) and not reloading.delay(me, order, view.now)[1]:
                yield order
