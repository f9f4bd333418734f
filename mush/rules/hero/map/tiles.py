"""The tile that a map order is about."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.things import within_reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans, verbs

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def named(arena: "Arena", order: Order) -> Cell | str:
    return plans.tile_named(arena, order.argument or (order.terms or {}).get(verbs.AT, ""))


def beside(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := named(arena, order), str):
        return cell
    return (
        cell if within_reach(arena.known(fighter), arena.cell_of(fighter), cell) else "not_beside"
    )


def taken(arena: "Arena", fighter: Fighter, cell: Cell) -> bool:
    return cell != arena.cell_of(fighter) and cell in arena.ground.fog.blocked(fighter.team)
