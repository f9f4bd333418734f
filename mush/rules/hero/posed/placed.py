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
    if (arena := fight.arena) is None:
        return 0, 0
    here, there = arena.cell_of(one), arena.cell_of(other)
    offsets = zip(arena.layout.xyz(here), arena.layout.xyz(there), strict=True)
    return arena.ground.distance(here, there), sum(abs(a - b) for a, b in offsets)


def turned_difficult(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Whether a path that was easy when it was declared is no longer."""
    if fight.arena is None or not fighter.easy or order.target is None:
        return False
    found = plans.plan(fight.arena, fighter, order)
    return isinstance(found, plans.Plan) and found.difficult


def move_only(fight: "HeroFight", fighter: Fighter, order: Order) -> Order | None:
    """The walk to an attack's tile, without the attack."""
    arena, tile = fight.arena, term(order, AT)
    if arena is None or tile is None or (goal := arena.layout.cell(tile)) is None:
        return None
    yards = plans.destinations(arena, fighter, MOVE).get(goal)
    gait = MOVE if yards is not None and yards <= plans.limits(arena, fighter, MOVE)[0] else SPRINT
    return Order(fighter.id, gait, argument=tile, automatic=order.automatic, dice=order.dice)


def pursuits(fight: "HeroFight", fighter: Fighter, order: Order) -> Iterator[Order]:
    """Ways to get at a target who cannot be attacked from here: a clear shot, or a chase."""
    arena, other = fight.arena, fight.fighters.get(order.target or "")
    if arena is None or other is None or (move := plans.move_of(fighter, order)) is None:
        return
    if aiming.by_hand(move):
        if chase := plans.chase(arena, fighter, attrs.evolve(order, repeat=True, terms=None)):
            yield chase
    elif arena.side_sees(fighter.team, other.id):
        for cell in plans.destinations(arena, fighter, MOVE):
            if arena.in_reach(fighter, move, other, cell):
                yield attrs.evolve(order, terms={AT: arena.layout.name_of(cell)})


def tell_watchers(fight: "HeroFight", event: Event, about: list[FighterId]) -> None:
    """Nobody's event, for those who can see at least one of these fighters."""
    if fight.arena is not None:
        watchers = [f.id for f in fight.roster if any(fight.sees(f.id, who) for who in about)]
        event.fog = [(watchers, {})] if len(watchers) < len(fight.roster) else None
    fight.emit(event)
