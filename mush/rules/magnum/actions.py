"""The shape of an order that a unit can be given. table.py lists them all."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeVar

import attrs

from mush.engine.inputs import Order
from mush.engine.shown import Preview
from mush.engine.verbs import Verb
from mush.ground.layout import Cell
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

T = TypeVar("T")
Rule = Callable[["MagnumFight", Unit, Order], T]

AT = "at"


def unhindered(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    return None


def free(fight: "MagnumFight", unit: Unit, order: Order) -> int:
    return 0


def _blank(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    return Preview()


def _none(fight: "MagnumFight", unit: Unit) -> Iterable[Order]:
    return ()


@attrs.frozen
class Action:
    """All but `perform` must depend only on what the unit's side knows."""

    verb: Verb
    kind: str  # attack, defence, move or other
    obstacle: Rule[str | None]  # The outcome of a refusal. Phase, state and AP are seen to.
    cost: Rule[int]  # AP, paid before `perform`.
    perform: Rule[None]
    preview: Rule[Preview] = _blank
    offers: Callable[["MagnumFight", Unit], Iterable[Order]] = _none  # Legal or not.
    options: tuple[str, ...] = ()
    aimed: bool = False  # The menu has an entry for it that still needs a tile.
    at: bool = False  # It is the form VERB AT TILE of a verb that has a plain form too.
    vetted: bool = False  # Its offers are all legal, which saves checking each.


def tile_of(fight: "MagnumFight", order: Order) -> Cell | None:
    return fight.field.layout.cell((order.terms or {}).get(AT) or order.argument)
