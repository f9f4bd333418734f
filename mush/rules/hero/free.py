"""Orders that cost no Phase, and the limit of once a Phase."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

ONCE_A_PHASE = "once_a_phase"


@attrs.frozen
class FreeOrder:
    """An order that is carried out as soon as it is typed, by one who is awake and not stunned."""

    obstacle: Callable[["HeroFight", Fighter, Order], str | None]
    perform: Callable[["HeroFight", Fighter, Order], None]
    # Those for menus and bots. Any with an obstacle are left out.
    conceivable: Callable[["HeroFight", Fighter], Iterable[Order]] = lambda fight, fighter: ()
    # Whether this one takes a Phase after all, and is queued as other orders are.
    takes_time: Callable[[Fighter, Order], bool] = lambda fighter, order: False


FREE_ORDERS: dict[str, FreeOrder] = {}  # By verb.


def free_order(fighter: Fighter, verb: str) -> FreeOrder | None:
    """The free order with this verb. A game's own entry of that name comes first."""
    if verb in FREE_ORDERS and verb not in fighter.derived.book.grantable:
        return FREE_ORDERS[verb]
    return None


def conceivable_free_orders(fight: "HeroFight", fighter: Fighter) -> Iterable[Order]:
    for verb, kind in FREE_ORDERS.items():
        if free_order(fighter, verb):
            yield from kind.conceivable(fight, fighter)


def done_this_phase(fight: "HeroFight", fighter: Fighter, what: str) -> bool:
    """Whether `do_this_phase` has noted it since the fighter's last Phase began."""
    return fighter.timers is not None and fighter.timers.get(f"free {what}", 0) > fight.now


def do_this_phase(fight: "HeroFight", fighter: Fighter, what: str) -> None:
    timers = {
        name: until
        for name, until in (fighter.timers or {}).items()
        if until > fight.now or not name.startswith("free ")
    }
    fighter.timers = timers | {f"free {what}": fighter.phase_after(fight.now)}
