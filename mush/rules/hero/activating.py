"""What using a purchase involves beyond its own effect: its slot, and its other parts."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import blows, events, raising, shifting, walls
from mush.rules.hero.actions import Action
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _source(fighter: Fighter, order: Order) -> str | None:
    """The key of the power that the order uses, which a maneuver may carry."""
    keys = (order.verb, *order.options, raising.raised_by(fighter.derived.book, order.verb))
    return next((key for key in keys if key in fighter.derived.powers), None)


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if (key := _source(fighter, order)) is None:
        return None
    aimed = not raising.raised_by(fighter.derived.book, order.verb)
    for part in fighter.derived.powers[key].hooks[Hooks.target_obstacle] if aimed else ():
        if reason := part.target_obstacle(fighter, fight.fighters.get(order.target or "")):
            return reason
    if key in fighter.derived.slots or key in fighter.derived.locks_out:
        return shifting.obstacle(fight, fighter, key, due=fighter.holds_phase(fight.now))
    return None


def make_room(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Shift points to the order's slot. False if changing a pool has used up the Phase."""
    key, derived = _source(fighter, order), fighter.derived
    if key is None or not (key in derived.slots or key in derived.locks_out):
        return True
    if fight.walled:
        walls.make_room(fight, fighter, key)
    slow = shifting.needs_changing(derived, key) and shifting.takes_a_phase(derived, key)
    if not shifting.make_room(fight, fighter, key, None, order):
        return False
    shifting.note_fresh(fight, fighter, key)
    return not slow


def _other_parts(fighter: Fighter, order: Order) -> list[AttackStats]:
    keys = fighter.derived.together(order.verb)[1:]
    moves = (move_for(fighter.derived, key) for key in keys)
    return [move for move in moves if isinstance(move, AttackStats) and fighter.can_use(move)]


def perform(fight: "HeroFight", fighter: Fighter, order: Order, action: Action) -> None:
    """Carry out the order. A compound's other attacks follow its first, on the same roll."""
    if not action.hostile or len(fighter.derived.together(order.verb)) == 1:
        action.perform(fight, fighter, order)
        return
    start, others = len(fight._events), _other_parts(fighter, order)
    action.perform(fight, fighter, order)
    first = next((e for e in fight._events[start:] if isinstance(e, events.Attacked)), None)
    if first is None:
        return
    same = {
        label: tuple(faces) for label, faces in first.rolls.items() if label in ("block", "hit")
    }
    for move in others:
        if move.end > fighter.end or order.target not in fight.fighters:
            continue
        fighter.end -= move.end
        if first.hit:
            part = Order(fighter.id, move.verb, order.target, dice=same)
            blows.land(fight, fighter, attrs.evolve(move, delayed=False), part)
