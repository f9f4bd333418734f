"""What using a purchase involves beyond its own effect: its slot, and its other parts."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import blows, endurance, events, raising, shifting, using, walls
from mush.rules.hero.actions import Action
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.modifiers import linked
from mush.rules.hero.powers import Power

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _source(fighter: Fighter, order: Order) -> str | None:
    """The key of the power that the order uses, which a maneuver may carry."""
    keys = (order.verb, *order.options, raising.raised_by(fighter.derived.book, order.verb))
    named = (*keys, *(f"attack {option}" for option in order.options))
    return next((key for key in named if key in fighter.derived.powers), None)


def _outruns_reserve(fighter: Fighter, order: Order, key: str) -> bool:
    derived, power = fighter.derived, fighter.derived.powers[key]
    if is_attack(derived.book, order.verb):
        end = blows.move_of(fighter, order).end
    else:
        end = power.end_for(derived.book.tables, power.points)
    return end > endurance.available(fighter, key)


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if (key := _source(fighter, order)) is None:
        return None
    aimed = not raising.raised_by(fighter.derived.book, order.verb)
    for part in fighter.derived.powers[key].hooks[Hooks.target_obstacle] if aimed else ():
        if reason := part.target_obstacle(fighter, fight.fighters.get(order.target or "")):
            return reason
    if key in fighter.derived.draws_on and _outruns_reserve(fighter, order, key):
        return "reserve_empty"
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


def perform(fight: "HeroFight", fighter: Fighter, order: Order, action: Action) -> None:
    """Carry out the order, with the parts of its compound and the powers that are Linked to it."""
    derived = fighter.derived
    if not derived.loadout.items or (key := _source(fighter, order)) is None:
        action.perform(fight, fighter, order)
        return
    others = using.followers(fighter, key)
    lesser = [k for k, partner in derived.needs.items() if partner == key or partner in others]
    for other in lesser:
        linked.allow(fighter, other)
    start = len(fight.emitted)
    action.perform(fight, fighter, order)
    if others and action.hostile:
        attacks = (e for e in fight.emitted[start:] if isinstance(e, events.Attacked))
        if first := next((e for e in attacks if e.who == fighter.id), None):
            _follow(fight, fighter, order, key, first)
    for other in lesser:
        if other in others:
            linked.allow(fighter, other, False)


def _follow(
    fight: "HeroFight", fighter: Fighter, order: Order, lead: str, first: events.Attacked
) -> None:
    """The other attacks, on the first's roll to hit."""
    derived = fighter.derived
    same = {name: tuple(faces) for name, faces in first.rolls.items() if name in ("block", "hit")}
    for key in using.followers(fighter, lead):
        move = move_for(derived, key)
        if not (isinstance(move, AttackStats) and fighter.up and fighter.can_use(move)):
            continue
        if order.target not in fight.fighters or not endurance.pay(fighter, key, move.end):
            continue
        hooks = (
            _not_yet_rolled(derived.powers[lead], move)
            if key in derived.together(lead)
            else move.hooks
        )
        part = Order(fighter.id, move.verb, order.target, dice=same)
        if first.hit:
            blows.land(fight, fighter, attrs.evolve(move, delayed=False, hooks=hooks), part)
        else:
            using.works(fight, fighter, key, hooks, move.label, part)


def _not_yet_rolled(lead: Power, move: AttackStats) -> Gathered:
    """A compound makes each kind of roll, and suffers a side effect, once for all its parts."""
    hooks = lead.hooks
    made = {x for p in (*hooks[Hooks.attempt], *hooks[Hooks.after_attempt]) for x in p.designer_ids}
    return Gathered(*(part for part in move.hooks.parts if made.isdisjoint(part.designer_ids)))
