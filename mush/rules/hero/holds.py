"""The maneuvers that are contests of STR: grabbing, disarming and escaping."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero import events, health
from mush.rules.hero.attack_stats import strength_dice
from mush.rules.hero.catalog import Damage, ManeuverEffect
from mush.rules.hero.conditions import Held, Holding
from mush.rules.hero.damage import DamageDice, read_dice
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def _muscle(fight: "HeroFight", who: Fighter, label: str, count: int, order: Order) -> int:
    """The BODY of a roll of STR, on which a contest is won."""
    faces = fight.dice.roll(who.id, label, count, 6, order.dice)
    return read_dice(DamageDice(Damage.NORMAL, count), faces)[1]


def _grab(hit: Hit) -> None:
    attacker, victim = hit.attacker, hit.victim
    if victim.up:
        health.untangle(hit.fight, victim)
        attacker.put(Holding(victim.id))
        attacker.hold_dice = hit.move.dice.count
        victim.put(Held(attacker.id))
    hit.report(victim.up)


def _disarm(hit: Hit) -> None:
    victim = hit.victim
    grip = _muscle(
        hit.fight, victim, "resist", strength_dice(victim.derived) * victim.up, hit.order
    )
    if took := victim.wielded is not None and hit.rolled[1] > grip:
        victim.put_away()
    hit.report(took)


ON_HIT: Mapping[str, Callable[[Hit], None]] = {
    ManeuverEffect.GRAB: _grab,
    ManeuverEffect.DISARM: _disarm,
}


def escape(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """Struggle against a grab, or else against the first other condition that restrains."""
    fighter.maneuver = order.verb
    count = strength_dice(fighter.derived, fighter.derived.book.maneuvers[order.verb])
    effort = _muscle(fight, fighter, "strength", count, order)
    if (holder := fight.fighters.get(fighter.held_by or "")) is None:
        next(held for held in fighter.conditions.values() if held.restrains).struggle(
            fighter, effort
        )
    elif effort >= _muscle(fight, holder, "resist", holder.hold_dice, order):
        health.untangle(fight, fighter)
    fight.emit(events.Freed(fighter.id, "struggling" if fighter.restrained else "escaped"))
    if not fighter.restrained and fighter.standing and fighter.standing.verb == order.verb:
        fighter.standing = None
