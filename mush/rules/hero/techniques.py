"""What an attack needs to have come first, Multiple Attack, and SET, BRACE and DIVE."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import blows, events, free, rolls, standard
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.catalog import Element
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.effects import postures, prone
from mush.rules.hero.effects.presence import Awed
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order, move: AttackStats) -> str | None:
    """Why an attack with elements, or one of a series, cannot be made now."""
    if Element.FOLLOWS_GRAB in move.elements and (fighter.holding or "") != order.target:
        return "follows_grab"
    opening = fighter.condition(postures.Opening)
    if Element.FOLLOWS_BLOCK in move.elements and (opening is None or opening.on != order.target):
        return "follows_block"
    awed = fighter.condition(Awed)
    if awed and awed.hesitates and (move.whole_phase or Element.FULL_MOVE in move.elements):
        return "hesitating"
    if move.whole_phase and prone.needs_steps(fight, fighter, order):
        return "too_far_to_add"
    return None


def attack(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """One attack, or a series that a miss ends."""
    move = blows.move_of(fighter, order)
    if not move.series:
        blows.attack(fight, fighter, order)
        return
    since = len(fight.emitted)
    blows.attack(fight, fighter, order)
    for verb in move.series:
        made = (e for e in fight.emitted[since:] if isinstance(e, events.Attacked))
        target = fight.fighters.get(order.target or "")
        landed = any(event.hit and event.who == fighter.id for event in made)
        if not (landed and target and target.up and fighter.state == "ok"):
            break
        since, step = len(fight.emitted), attrs.evolve(order, verb=verb)
        following = move if verb == move.verb else _following(fighter, move, verb)
        if following is None or not _can_follow(fight, fighter, following, step, target):
            break
        blows.land(fight, fighter, following, step)
    if fighter.up:
        fighter.put(postures.Overextended())


def _following(fighter: Fighter, first: AttackStats, verb: str) -> AttackStats | None:
    if isinstance(move := move_for(fighter.derived, verb, (), fighter.wielded), str):
        return None
    return attrs.evolve(move, ocv_parts={**move.ocv_parts, "multiple": first.ocv_parts["multiple"]})


def _can_follow(
    fight: "HeroFight", fighter: Fighter, move: AttackStats, order: Order, target: Fighter
) -> bool:
    if fight.arena is not None and not fight.arena.in_reach(fighter, move, target):
        return False
    return fighter.can_use(move) and obstacle(fight, fighter, order, move) is None


def lapse(fighter: Fighter, order: Order | None) -> None:
    """End the postures that this action ends. No order is a Phase that goes on something else."""
    shooting = order is not None and order.verb == standard.SET
    if order is not None and is_attack(fighter.derived.book, order.verb):
        move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
        shooting = isinstance(move, AttackStats) and move.reach is Reach.RANGED
    for held in fighter.conditions.values():
        if isinstance(held, postures.Posture) and not (shooting and held.outlasts_shooting):
            fighter.lift(held.name)


def set_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if fighter.target is None:
        return "no_target"
    return "restrained" if fighter.restrained else None


def set_aim(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.maneuver = None
    fighter.put(postures.Aiming())
    fight.emit(postures.Maneuvered(fighter.id, standard.SET))


def dive(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.maneuver = None
    fighter.put(postures.Diving())
    fight.emit(postures.Maneuvered(fighter.id, standard.DIVE))
    prone.knock_down(fight, fighter, None)


def draw_fast(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """A Fast Draw roll gives back the Phase that DRAW has taken, once a Phase."""
    needs = rolls.skill_roll(fighter.derived, "FAST_DRAW") if fighter.derived.loadout.items else 0
    if not needs or free.done_this_phase(fight, fighter, order.verb):
        return
    free.do_this_phase(fight, fighter, order.verb)
    if rolls.succeeds(sum(fight.dice.roll(fighter.id, "skill", 3, 6, order.dice)), needs):
        fighter.spent, fighter.phase_at = fight.now - 1, fight.now
        fight.emit(postures.Maneuvered(fighter.id, "fast_draw"))


def _brace_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if fighter.condition(postures.Braced):
        return "already_braced"
    return set_obstacle(fight, fighter, order)


def _brace(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    fighter.put(postures.Braced())
    fight.emit(postures.Maneuvered(fighter.id, standard.BRACE))


free.FREE_ORDERS[standard.BRACE] = free.FreeOrder(_brace_obstacle, _brace)
