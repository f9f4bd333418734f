"""Making an attack: winding up, charges, areas, and applying what is rolled."""

from typing import TYPE_CHECKING

from mush.engine.dice import Dice
from mush.engine.inputs import Order
from mush.engine.verbs import in_capitals
from mush.rules.hero import aftermath, areas, endurance, events, health, holds, senses, using, walls
from mush.rules.hero.attack import as_loaded, roll_attack
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.effects.postures import dives_clear
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.physique import physique_of
from mush.rules.hero.span import span_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def move_of(fighter: Fighter, order: Order) -> AttackStats:
    move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
    assert isinstance(move, AttackStats), "the obstacle was not checked"
    return move


def attack(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    move = move_of(fighter, order)
    if (arena := fight.arena) is not None:
        fighter.maneuver = None
        if not arena.approach(fighter, order):
            fighter.end += endurance.own_share(fighter, move.source, move.end) * fighter.up
            return
        arena.struck_at = fight.now
    fighter.maneuver = order.verb if order.verb in fighter.derived.book.all_maneuvers else None
    fight.begin(fighter, fight.fighters.get(order.target or ""))
    if fighter.derived.draws_on:
        endurance.draw(fighter, move.source, move.end)
    if fighter.conditions and fighter.holding not in (None, order.target):
        _free_a_hand(fight, fighter, move)
    if move.delayed:
        fighter.winding, fighter.lands_at = order, fight.now + 1
        fighter.spend_phases_to(fighter.lands_at)
        fight.winding.add(fighter.id)
        fight.emit(events.WoundUp(fighter.id, order.target or "", move.label))
    else:
        land(fight, fighter, move, order)


def _free_a_hand(fight: "HeroFight", fighter: Fighter, move: AttackStats) -> None:
    """Extra Limbs keep a hold, unless the attack is another grab."""
    if move.hinders == ManeuverEffect.GRAB or not physique_of(fighter.derived).limbs:
        health.let_go(fight, fighter)


def land_delayed(fight: "HeroFight") -> None:
    """As a segment ends."""
    for fighter in fight.in_order(fight.winding):
        if (order := fighter.winding) is None or fighter.lands_at > fight.now:
            continue
        fighter.winding = None
        move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
        target = fight.fighters.get(order.target or "")
        made = move if isinstance(move, AttackStats) else None
        if target and fight.arena and not fight.arena.in_reach(fighter, made, target):
            target = None
        if isinstance(move, AttackStats) and target and not (target.dead or fighter.restrained):
            land(fight, fighter, move, order)
        else:
            label = move.label if isinstance(move, AttackStats) else in_capitals(order.verb).lower()
            fight.emit(events.Fizzled(fighter.id, label, "lost"))
    fight.winding = {f.id for f in fight.in_order(fight.winding) if f.winding is not None}


def land(fight: "HeroFight", fighter: Fighter, move: AttackStats, order: Order) -> None:
    if move.source:
        move = as_loaded(move, fighter)
        if not using.works(fight, fighter, move.source, move.hooks, move.label, order):
            return
    victims = [fight.fighters[order.target or ""]]
    if move.area and (span := span_of(move)).shape is not None:
        areas.land(fight, fighter, move, span, order, victims[0], strike)
        return
    for part in move.hooks[Hooks.bystanders]:
        victims = list(dict.fromkeys((*victims, *part.bystanders(fight, fighter, victims[0]))))
    if (arena := fight.arena) is None:
        for victim in victims:
            strike(fight, fighter, move, victim, order)
        return
    target, *others = victims
    move = arena.placed(move, fighter, target)
    bystanders = [other for other in others if arena.caught(target, other)]
    landed = strike(fight, fighter, move, target, order)
    arena.splashing = True
    try:
        for other in bystanders:
            # Dice of their own, so that catching someone unseen shifts none of the attacker's.
            strike(fight, fighter, move, other, order, f"splash {other.id}")
    finally:
        arena.splashing = False
    if landed:
        arena.lay_with(fighter, move, arena.cell_of(target))


def land_on_tile(
    fight: "HeroFight", fighter: Fighter, move: AttackStats, order: Order, cell: int
) -> None:
    """An attack with a shape, aimed at the ground of a map."""
    assert fight.arena is not None
    fight.arena.burst(fighter, fight.arena.placed_at(move, fighter, cell), order, cell, strike)


def strike(
    fight: "HeroFight",
    fighter: Fighter,
    move: AttackStats,
    victim: Fighter,
    order: Order,
    aside: str = "",
    dice: Dice | None = None,
) -> bool:
    if move.area and dives_clear(fight, victim, span_of(move).size, order.dice):
        return False
    move = senses.engage(fight, fighter, move, victim, order)
    dice = dice or fight.dice
    if not (fight.walled and (standing := walls.in_the_way(fight, fighter, move, victim))):
        rolled = roll_attack(fight.book, dice, fighter, move, victim, order.dice, aside)
    elif passed := walls.roll_through(fight, dice, fighter, move, victim, order, aside, standing):
        rolled = passed
    else:
        return False
    if rolled.hit and victim.conditions:
        hit = using.Hit(fight, fighter, victim, move, rolled, order)
        for event in [rolled, *(held.intercept(hit) for held in victim.conditions.values())]:
            if event is not None:
                fight.emit(event)
    else:
        fight.emit(rolled)
    aftermath.suffer(fight, fighter, move, victim, rolled, order)
    if rolled.hit:
        for part in victim.derived.hooks[Hooks.when_struck]:
            part.when_struck(using.Hit(fight, fighter, victim, move, rolled, order))
    elif move.source:
        for part in move.hooks[Hooks.on_miss]:
            part.on_miss(using.Hit(fight, fighter, victim, move, rolled, order))
    if rolled.blocked:
        holds.blocked(fight, victim, fighter, order)
    if rolled.hit and (move.hinders or move.hooks[Hooks.on_hit]):
        hit = using.Hit(fight, fighter, victim, move, rolled, order)
        if move.source is None:
            holds.ON_HIT[move.hinders or ""](hit)
        for part in move.hooks[Hooks.on_hit]:
            part.on_hit(hit)
        if fight.arena is not None and victim.blind:
            fight.arena.dazzle(victim)
    return rolled.hit
