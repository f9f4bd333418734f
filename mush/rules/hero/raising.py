"""The orders that raise a barrier, and that get out of one or of a hold."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero import endurance, events, health, using, walls
from mush.rules.hero.effects.barrier import Barrier, Englobed, Shielded
from mush.rules.hero.effects.movement import Movement
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map.verbs import AT, NO_MAP
from mush.rules.hero.motion import Gait
from mush.rules.hero.rulebook import ATTACK, INVOKE, Rulebook

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def raised_by(book: Rulebook, verb: str) -> str | None:
    """The key of the barrier that a verb such as "invoke wall" raises."""
    if verb in book.grantable or not verb.startswith(f"{INVOKE} "):
        return None
    name = verb.partition(" ")[2]
    keys = (f"{ATTACK} {name}", name)
    return next((key for key in keys if key in book.powers and book.powers[key].is_raised), None)


def _power(fighter: Fighter, order: Order) -> tuple[str, Barrier | None]:
    key = raised_by(fighter.derived.book, order.verb) or ""
    power = fighter.derived.powers.get(key)
    return key, power if isinstance(power, Barrier) else None


def end_cost(fighter: Fighter, order: Order) -> int:
    key, power = _power(fighter, order)
    end = power.end_for(fighter.derived.book.tables, power.points) if power else 0
    return endurance.own_share(fighter, key, end)


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    key, power = _power(fighter, order)
    if power is None:
        return "not_known"
    if fighter.restrained:
        return "restrained"
    if reason := fighter.obstacle_to(key, power.hooks):
        return reason
    other = fight.fighters.get(order.target or fighter.id)
    if "self_only" in power.traits and (other is not fighter or AT in (order.terms or ())):
        return "self_only"
    if other is None or other.team != fighter.team:
        return "not_an_ally"
    if fight.arena is None:
        return NO_MAP if AT in (order.terms or ()) else None
    return found if isinstance(found := fight.arena.wall_site(fighter, key, order), str) else None


def perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    key, power = _power(fighter, order)
    assert power is not None, "the obstacle was not checked"
    fighter.maneuver = None
    endurance.draw(fighter, key, power.end_for(fighter.derived.book.tables, power.points))
    if not using.works(fight, fighter, key, power.hooks, power.label, order):
        return
    if fight.arena is None:
        power.stand(fight, fighter, key, fight.fighters[order.target or fighter.id], Shielded())
    else:
        fight.arena.raise_wall(fighter, key, order)


def teleport_of(fighter: Fighter) -> tuple[str, int] | None:
    """The key and the END of a Teleportation that can take them out of what holds them."""
    derived, globe = fighter.derived, fighter.condition(Englobed)
    for key, power in derived.powers.items():
        if not isinstance(power, Movement) or power.gait is not Gait.TELEPORTATION:
            continue
        end = min(power.end_for(derived.book.tables, power.points), 1)
        shut_in = power.grounded or (globe is not None and globe.hardened)
        ready = key in derived.on and not fighter.obstacle_to(key, power.hooks)
        if ready and not shut_in and end <= endurance.available(fighter, key):
            return key, end
    return None


def slip_bonds(fight: "HeroFight", fighter: Fighter) -> None:
    """They have teleported, and left behind whatever held them."""
    health.untangle(fight, fighter)
    for held in list(fighter.conditions.values()):
        if held.restrains or isinstance(held, Englobed):
            fighter.lift(held.name)


def get_out(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """An ESCAPE by Teleportation, or a blow at a globe. False if it is a struggle instead."""
    globe, derived = fighter.condition(Englobed), fighter.derived
    if way := teleport_of(fighter):
        power = derived.powers[way[0]]
        endurance.pay(fighter, *way)
        if using.works(fight, fighter, way[0], power.hooks, power.label, order):
            slip_bonds(fight, fighter)
            fight.emit(events.Freed(fighter.id, "teleported"))
    elif fighter.restrained or globe is None:
        return False
    elif (move := walls.hardest_blow(fighter)) is None:
        fight.emit(events.Freed(fighter.id, "struggling"))
    else:
        fighter.end -= move.end
        if using.works(fight, fighter, move.source, move.hooks, move.label, order):
            faces = fight.dice.roll(fighter.id, "damage", move.dice.count, 6, order.dice)
            walls.batter(fight, fighter, move, (fighter, globe), walls.body_of(move, faces), faces)
    if not (fighter.restrained or Englobed.name in fighter.conditions):
        using.job_done(fight, fighter, order)
    return True
