"""What rounds need of the ground. In an open room everyone is adjacent."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Event
from mush.engine.inputs import FighterId, Order
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming, plans
from mush.rules.hero.map.verbs import MOVE, SPRINT
from mush.rules.hero.posed.words import AT, term

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def distance(fight: "HeroFight", one: Fighter, other: Fighter) -> tuple[int, int]:
    """In tiles, and then so that a straight line counts as nearer than a diagonal."""
    if (board := fight.board) is None:
        return 0, 0
    here, there = board.cell_of(one), board.cell_of(other)
    offsets = zip(board.layout.xyz(here), board.layout.xyz(there), strict=True)
    return board.ground.distance(here, there), sum(abs(a - b) for a, b in offsets)


def turned_difficult(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Whether a path that was easy when it was declared is no longer."""
    if fight.board is None or not fighter.easy or order.target is None:
        return False
    found = plans.plan(fight.board, fighter, order)
    return isinstance(found, plans.Plan) and found.difficult


def move_only(fight: "HeroFight", fighter: Fighter, order: Order) -> Order | None:
    """The walk to an attack's tile, without the attack."""
    board, tile = fight.board, term(order, AT)
    if board is None or tile is None or (goal := board.layout.cell(tile)) is None:
        return None
    yards = plans.destinations(board, fighter, MOVE).get(goal)
    gait = MOVE if yards is not None and yards <= plans.limits(board, fighter, MOVE)[0] else SPRINT
    return Order(fighter.id, gait, argument=tile, automatic=order.automatic, dice=order.dice)


def pursuits(fight: "HeroFight", fighter: Fighter, order: Order) -> Iterator[Order]:
    """Ways to get at a target who cannot be attacked from here: a clear shot, or a chase."""
    board, other = fight.board, fight.fighters.get(order.target or "")
    if board is None or other is None or (move := plans.move_of(fighter, order)) is None:
        return
    if aiming.by_hand(move):
        if chase := plans.chase(board, fighter, attrs.evolve(order, repeat=True, terms=None)):
            yield chase
    elif board.side_sees(fighter.team, other.id):
        for cell in plans.destinations(board, fighter, MOVE):
            if board.in_reach(fighter, move, other, cell):
                yield attrs.evolve(order, terms={AT: board.layout.name_of(cell)})


def tell_watchers(fight: "HeroFight", event: Event, about: list[FighterId]) -> None:
    """Nobody's event, for those who can see at least one of these fighters."""
    if fight.board is not None:
        watchers = [f.id for f in fight.roster if any(fight.sees(f.id, who) for who in about)]
        event.fog = [(watchers, {})] if len(watchers) < len(fight.roster) else None
    fight.emit(event)
