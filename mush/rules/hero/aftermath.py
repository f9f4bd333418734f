"""What follows from an attack's rolls: its harm, knockback, and what strikes back."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import endurance, events, health, motion
from mush.rules.hero.attack import roll_attack, roll_damage
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.catalog import Against
from mush.rules.hero.deflection import Deflection, classes_of
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects.prone import knock_down
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.meeting import normal_harm, passes_through, unsure_defences
from mush.rules.hero.tables import Rules
from mush.rules.hero.traits import traits_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_METRES_PER_DIE, _METRES_PER_DIE_OF_IMPACT = 4, 2
_POINTS_PER_CLASS = 5


def suffer(
    fight: "HeroFight",
    attacker: Fighter,
    move: AttackStats,
    victim: Fighter,
    rolled: events.Attacked,
    order: Order,
) -> None:
    """Apply an attack that has been rolled and told, whether or not it hit."""
    if not rolled.hit:
        if rolled.blocked and move.reach is not Reach.HAND:
            _reflect(fight, attacker, move, victim)
        return
    shields = _shields(victim.derived) if move.reach is Reach.HAND and victim.up else ()
    for shield in shields:
        _burn(fight, victim, shield, attacker)
    _take(fight, attacker, move, victim, rolled, order)


def _take(
    fight: "HeroFight",
    attacker: Fighter,
    move: AttackStats,
    victim: Fighter,
    rolled: events.Attacked,
    order: Order | None,
) -> None:
    if not isinstance(rolled, events.Struck):
        health.hurt(fight, victim, rolled.stun, rolled.body)
        return
    if len(rolled.harms) < 2:
        health.hurt(fight, victim, rolled.stun, rolled.body)
    else:
        health.hurt(fight, victim, rolled.stun, rolled.body, max(hit[0] for hit in rolled.harms))
    for key, power, _ in unsure_defences(victim.derived):
        parts = victim.defence(move.meets).parts
        if points := sum(part.total for part in parts if part.source is power):
            for part in power.hooks[Hooks.on_met]:
                for _, _, stun, body in rolled.harms:
                    part.on_met(victim, key, stun > points, body > points)
    if rolled.force is not None and rolled.force >= 0 and not victim.dead:
        _throw(fight, attacker, victim, rolled.force, rolled.knockback, order)


def _throw(
    fight: "HeroFight",
    attacker: Fighter,
    victim: Fighter,
    force: int,
    metres: int,
    order: Order | None,
) -> None:
    """`force` is the distance that does damage. Breakfall spares them a landing on open ground."""
    if not metres:
        knock_down(fight, victim, 0, order)
        return
    fight.emit(events.KnockedBack(victim.id, "flies", metres))
    pushed = motion.push(fight, victim, attacker, metres)
    if pushed.obstacle is not None:
        fight.emit(events.KnockedBack(victim.id, "slams", pushed.metres, pushed.obstacle))
        knock_down(fight, victim, None, order)
        dice = min(force // _METRES_PER_DIE_OF_IMPACT, pushed.toughness)
    else:
        dice, over = divmod(force, _METRES_PER_DIE)
        penalty = dice + (over > 0 and fight.book.options.rules is Rules.SIXTH)
        if not knock_down(fight, victim, -penalty, order):
            return
    if dice and not victim.dead:
        faces = fight.dice.roll(
            victim.id, "landing", dice, 6, order.dice if order else None, "landing"
        )
        if any(harm := normal_harm(victim, faces, Against.PHYSICAL)):
            fight.emit(events.Harmed(victim.id, *harm))
            health.hurt(fight, victim, *harm)


def _reflect(fight: "HeroFight", attacker: Fighter, move: AttackStats, victim: Fighter) -> None:
    """Send a deflected attack back, with its own roll to hit. One that does no damage is lost."""
    stance = victim.derived.book.maneuvers.get(victim.maneuver or "")
    if not isinstance(stance, Deflection) or move.hinders:
        return
    power = attacker.derived.powers.get(move.source or "")
    active = power.bought.price.active if power and power.bought else 0
    if (active or classes_of(move) * _POINTS_PER_CLASS) <= stance.reflects:
        parts, label = {"OCV": victim.derived.ocv}, f"reflected {move.label}"
        back = attrs.evolve(move, label=label, ocv_parts=parts, aim=None)
        fight.emit(rolled := roll_attack(fight.book, fight.dice, victim, back, attacker, None))
        _take(fight, victim, back, attacker, rolled, None)


def _shields(derived: DerivedStats) -> list[AttackStats]:
    """A sheet's Damage Shields."""
    if (found := derived.moves.get(_shields)) is None:
        keys = (key for key, power in derived.powers.items() if traits_of(power.hooks).shield)
        moves = (move_for(derived, key) for key in keys)
        found = derived.moves[_shields] = [m for m in moves if isinstance(m, AttackStats)]
    return found


def _burn(fight: "HeroFight", owner: Fighter, shield: AttackStats, victim: Fighter) -> None:
    """It needs no roll to hit, and costs its END each time that it strikes."""
    if (
        endurance.available(owner, shield.source) < shield.end
        or not owner.can_use(shield)
        or passes_through(owner, shield, victim)
    ):
        return
    endurance.pay(owner, shield.source, shield.end)
    for part in shield.hooks[Hooks.on_use]:
        part.on_use(owner, shield.source or "")
    rolled = events.Struck(owner.id, victim.id, shield.verb, shield.label, hit=True)
    rolled.damage = shield.damage
    roll_damage(fight.book, fight.dice, owner, shield, victim, rolled, 1, None)
    fight.emit(rolled)
    _take(fight, owner, shield, victim, rolled, None)
