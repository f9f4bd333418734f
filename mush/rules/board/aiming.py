"""Where a fighter can aim and step, and what a blow would come to."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.inputs import Order
from mush.rules.board import blows
from mush.rules.board.fighter import Fighter
from mush.rules.board.pathing import Route, routes
from mush.rules.board.shape import cells_of
from mush.rules.board.tables import Action

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight

AT = "at"


class Blow(NamedTuple):
    to_hit: blows.Terms
    defence: blows.Terms
    harm: blows.Harm

    @property
    def totals(self) -> tuple[int, int]:
        return blows.total(self.to_hit), blows.total(self.defence)


def paths(
    fight: "BoardFight", fighter: Fighter, action: Action, shields: bool = True
) -> Mapping[int, Route]:
    """Every slot that the action's pathing gets to, whoever is in it."""
    if fighter.cell is None:
        return {}
    friends, far = fight.mask(fighter.half), 1 - fighter.half
    if action.aim == "friend":
        return {cell: Route((cell,), 0) for cell in cells_of(friends)}
    raised = fight.mask(far, shielding=True) if shields else 0
    return routes(fight.shape, action.pathing, fighter.cell, friends, fight.mask(far), raised)


def reach(fight: "BoardFight", fighter: Fighter, action: Action) -> list[int]:
    found = paths(fight, fighter, action)
    return [cell for cell in found if action.aim != "foe" or fight.at(cell)]


def steps(fight: "BoardFight", fighter: Fighter) -> list[int]:
    if fighter.cell is None:
        return []
    shape = fight.shape
    near = shape.halves[fighter.half] if fight.resting else shape.around[fighter.cell]
    return list(cells_of(near & ~fight.mask(fighter.half)))


def slot_named(order: Order) -> str:
    return (order.terms or {}).get(AT) or order.argument


def aim_of(fight: "BoardFight", fighter: Fighter, action: Action, order: Order) -> int | str:
    """The slot that is meant, or else a refusal. With no aim, it is the only fighter in reach."""
    if order.target is not None:
        if slot_named(order):
            return "two_aims"
        target = fight.fighters.get(order.target)
        if target is not None and not target.up:
            return "target_down"
        return "absent_target" if target is None or target.cell is None else target.cell
    if slot_named(order):
        cell = fight.shape.cell(slot_named(order))
        return "no_such_slot" if cell is None else cell
    occupied = [cell for cell in paths(fight, fighter, action) if fight.at(cell)]
    return occupied[0] if len(occupied) == 1 else "no_target" if occupied else "nobody_in_reach"


def obstacle(fight: "BoardFight", fighter: Fighter, action: Action, cell: int) -> str | None:
    there, own = fight.at(cell), fight.shape.half_of(cell) == fighter.half
    if own != (action.aim == "friend"):
        return "own_side" if own else "far_side"
    if there is None and action.aim != "slot":
        return "empty_slot"
    if cell not in paths(fight, fighter, action):
        unshielded = cell in paths(fight, fighter, action, shields=False)
        return "shielded" if unshielded else f"no_{action.pathing}_path"
    if action.heat - fighter.heat >= fighter.health:
        return "too_weak"
    if there and action.effect == "heal" and not action.surface:
        return "unhurt" if there.health == there.max_health else None
    return None


def blow(
    fight: "BoardFight", fighter: Fighter, action: Action, target: Fighter, route: Route
) -> Blow:
    book, underfoot = fight.book, fight.under(fighter)
    return Blow(
        blows.hit_terms(book, fighter, action, underfoot),
        blows.defence_terms(book, target, fight.under(target), route.passed.bit_count()),
        blows.harm_of(book, fighter, action, underfoot),
    )
