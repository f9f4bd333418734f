"""Getting to where an attack or a touch can be made."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.events import Refused
from mush.engine.inputs import Order
from mush.rules.hero.attack_stats import AttackStats, plain_attacks
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import elements, plans, walking
from mush.rules.hero.map.verbs import AT, CHARGE, LAY

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def best_attack(fighter: Fighter, by_hand: bool) -> AttackStats | None:
    """The most damaging one that has a charge left, of those that act on the body."""
    reaches = (Reach.HAND,) if by_hand else (Reach.HAND, Reach.RANGED)
    per_die = fighter.derived.book.tables.points_per_die
    moves = plain_attacks(fighter.derived, fighter.wielded)
    usable = [move for move in moves if move.reach in reaches and fighter.can_use(move)]
    if by_hand:  # A charge is risk enough without a maneuver that drops the guard.
        maneuvers = fighter.derived.book.maneuvers
        guarded = [m for m in usable if m.verb not in maneuvers or maneuvers[m.verb].dcv >= 0]
        usable = guarded or usable
    return max(usable, key=lambda m: (m.dice.count * per_die[m.dice.kind], m.ocv), default=None)


def normalise(arena: "Arena", fighter: Fighter, order: Order) -> Order:
    """CHARGE is the fighter's best hand attack, with /charge. An attack at a bare tile is a LAY."""
    bare = order.target is None and list(order.terms or ()) == [AT]
    if bare and elements.laying_move(fighter, order.verb):
        return attrs.evolve(order, verb=LAY, argument=order.verb)
    if order.verb != CHARGE or (move := best_attack(fighter, by_hand=True)) is None:
        return order
    return attrs.evolve(order, verb=move.verb, options=(*order.options, CHARGE))


def declare(arena: "Arena", fighter: Fighter, order: Order) -> None:
    """Note whether a queued order's path is easy, as the fighter was led to expect."""
    found = plans.plan(arena, fighter, order) if order.target else None
    fighter.easy = isinstance(found, plans.Plan) and not found.difficult


def obstacle(arena: "Arena", fighter: Fighter, order: Order) -> str | None:
    found = plans.plan(arena, fighter, order)
    if isinstance(found, str):
        return None if plans.chase(arena, fighter, order) else found
    if fighter.easy and order is fighter.queued and found.difficult:
        return "path_difficult"
    return None


def perform(arena: "Arena", fighter: Fighter, order: Order) -> bool:
    """Walk up, and say whether the blow or the touch can follow."""
    found = plans.plan(arena, fighter, order)
    if isinstance(found, plans.Plan) and not found.steps:
        return True
    if isinstance(found, plans.Plan):
        fighter.charged = found.gait == CHARGE
        if not walking.walk(arena, fighter, found, order.dice) or fighter.stunned:
            return False
        other, move = arena.fight.fighters.get(order.target or ""), plans.move_of(fighter, order)
        if other is None or not arena.may_aim(fighter, other.id):
            found = "not_in_view"
        elif arena.in_reach(fighter, move, other):
            return True
        else:
            found = plans.OUT_OF_REACH
    arena.fight.emit(Refused(fighter.id, found, order.verb, order.target))
    return False
