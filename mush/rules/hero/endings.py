"""SURRENDER, RESTRAIN, UNTIE and CARRY, and the few orders that are left to a captive."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.events import WORDINGS
from mush.engine.fight import FightKind
from mush.engine.inputs import CANCEL, LEAVE, Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.hero import events, health
from mush.rules.hero.actions import RESTRAINED, Action, action_for, enrol
from mush.rules.hero.catalog import ManeuverEffect, Stat
from mush.rules.hero.effects import captive, lasting, preparation
from mush.rules.hero.effects.captive import Bound, Carrying, Dragging, Surrendered
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.physique import physique_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

SURRENDER, RESTRAIN, UNTIE, CARRY, ESCAPE = "surrender", "restrain", "untie", "carry", "escape"
_USUAL_KILOGRAMS, _DRAGGED = 100, 2  # One can drag twice what one can lift.

VERBS = (
    Verb(
        SURRENDER,
        ArgumentKind.NOTHING,
        "Give up, at any moment. You no longer count as standing, and cannot attack until a little"
        " after the fight. See: help aftermath",
        gives_way=True,
    ),
    Verb(
        RESTRAIN,
        ArgumentKind.PATIENT,
        "Tie up someone who is unconscious or has surrendered. They can try to ESCAPE.",
        gives_way=True,
        forcible=True,
    ),
    Verb(UNTIE, ArgumentKind.PATIENT, "Free someone who is restrained.", gives_way=True),
    Verb(
        CARRY,
        ArgumentKind.PATIENT,
        "Pick up someone who is down or a prisoner, or drag them if your STR cannot lift them."
        " They go where you go, until you RELEASE them.",
        ("drag",),
        gives_way=True,
        forcible=True,
    ),
)

_REFUSALS = {
    "surrendered": "You have surrendered, until you leave or three Turns after the fight.",
    "tied_up": "You are tied up. ESCAPE tries the bonds, and +status says how long they can last.",
    "just_tried": "You can try your bonds once a Turn. ESCAPE/REPEAT keeps at it.",
    "name_someone": "Name someone else who is here.",
    "still_standing": "{target} must first be down, or surrender.",
    "already_tied": "{target} is already tied up.",
    "not_tied": "{target} is not tied up.",
    "carrying": "You are carrying someone. RELEASE puts them down.",
    "already_carried": "Someone else is carrying {target}.",
    "too_heavy": "{target} is too heavy for your STR, even to drag.",
}
WORDINGS.setdefault("hero", []).append({"refused": {k: {"actor": v} for k, v in _REFUSALS.items()}})


def is_surrender(fighter: Fighter, order: Order) -> bool:
    """A game's own entry of that name comes first."""
    return order.verb == SURRENDER and SURRENDER not in fighter.derived.book.grantable


def takes(fighter: Fighter, order: Order) -> bool:
    """Whether this module deals with the order, at once: a surrender, or any of a captive's."""
    return fighter.captive or is_surrender(fighter, order)


def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    """Why an order that it `takes` cannot be given."""
    if fighter.out or fighter.dead:
        return fighter.state
    if not fighter.captive:
        return "not_repeatable" if order.repeat else "bad_option" if order.options else None
    if (bonds := fighter.condition(Bound)) is None:
        return None if order.verb == LEAVE else "surrendered"
    if order.verb == CANCEL:
        return None if bonds.trying else "nothing_queued"
    maneuver = fighter.derived.book.maneuvers.get(order.verb)
    if maneuver is None or maneuver.effect is not ManeuverEffect.ESCAPE:
        return "tied_up"
    return None if order.repeat or captive.may_strain(fight, fighter) else "just_tried"


def perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if not fighter.captive:
        _surrender(fight, fighter)
    elif (bonds := fighter.condition(Bound)) is None:
        fight.emit(events.Fled(fighter.id))
        fight.release(fighter, way=order.argument)
    elif order.verb == CANCEL:
        fighter.put(attrs.evolve(bonds, trying=False))
        fight.emit(events.Cancelled(fighter.id, ESCAPE, "by_owner"))
    else:
        fighter.put(bonds := attrs.evolve(bonds, trying=bonds.trying or order.repeat))
        if captive.may_strain(fight, fighter):
            bonds.strain(fight, fighter, order)
        else:
            fight.emit(events.Queued(fighter.id, order.verb, "standing", 12))
    if fighter.id in fight.fighters:
        fight.schedule(fighter)


def _surrender(fight: "HeroFight", fighter: Fighter) -> None:
    threats = [other for other in fight.roster if _attacks(other, other.queued, fighter)]
    if threats and not (fight.timed or fight.begun):
        fight.begin(threats[0], fighter)  # A challenge that is given up is lost.
    fight.emit(captive.Yielded(fighter.id, "given"))
    preparation.give_up(fight, fighter, "abandoned")
    lasting.let_go(fight, fighter)
    captive.put_down(fight, fighter)
    health.untangle(fight, fighter)
    fighter.drop_orders()
    fighter.put_away()
    fighter.target, fighter.stunned = None, False
    if fighter.id in fight.posed.engaging:
        fight.posed.engaging.remove(fighter.id)
    fighter.put(Surrendered(fight.now + captive.SURRENDER_SEGMENTS))
    fight.count_out(fighter)
    for other in fight.roster:
        if fight.sees(other.id, fighter.id):
            _hold_fire(fight, other, fighter)


def _attacks(fighter: Fighter, order: Order | None, victim: Fighter) -> bool:
    action = order and action_for(fighter.derived.book, order.verb)
    return bool(order and action and action.hostile and order.target == victim.id)


def _hold_fire(fight: "HeroFight", fighter: Fighter, spared: Fighter) -> None:
    """Drop blows meant for one who has given up. A round that goes on has its own fallbacks."""
    if _attacks(fighter, fighter.winding, spared):
        fighter.winding = None
    order = fighter.queued
    if order and _attacks(fighter, order, spared) and (fight.timed or len(fight.sides_up) < 2):
        fighter.queued = None
        if not order.automatic:
            fight.emit(events.Cancelled(fighter.id, order.verb, "target_gone"))


def release_from_word(fight: "HeroFight", fighter: Fighter) -> None:
    """End a surrender, if there is one."""
    if (word := fighter.condition(Surrendered)) is not None:
        word.end(fight, fighter)


def free(fight: "HeroFight", fighter: Fighter, names: list[str]) -> None:
    """The host ends these of a fighter's conditions: a surrender, bonds or a load."""
    if Surrendered.name in names:
        release_from_word(fight, fighter)
    if Bound.name in names and (bonds := fighter.condition(Bound)):
        bonds.on_end(fight, fighter)
    if Carrying.name in names:
        captive.put_down(fight, fighter)


def kilograms(fighter: Fighter) -> float:
    """It goes by the cube of their height."""
    scale = fighter.feet / fighter.derived.book.map.height_feet * physique_of(fighter.derived).scale
    return _USUAL_KILOGRAMS * scale**3


def _lift(fighter: Fighter) -> float:
    return float(25 * 2 ** (fighter.derived.stats[Stat.STR] / 5))


def _handling_obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if order.target in (None, fighter.id):
        return "name_someone"
    if fighter.restrained:
        return RESTRAINED
    if captive.load_of(fighter):
        return "carrying"
    if fight.arena is not None and not fight.arena.side_sees(fighter.team, order.target):
        return "unseen"
    if (other := fight.fighters.get(order.target or "")) is None:
        return None  # The host has yet to bring them in.
    if (reason := _unfit(fight, fighter, other, order.verb)) or fight.arena is None:
        return reason
    return fight.arena.approach_obstacle(fighter, order)


def _unfit(fight: "HeroFight", fighter: Fighter, other: Fighter, verb: str) -> str | None:
    bound = other.condition(Bound) is not None
    if verb == UNTIE:
        return None if bound else "not_tied"
    if other.up:
        return "still_standing"
    if verb == RESTRAIN:
        return "target_dead" if other.dead else "already_tied" if bound else None
    if any((load := captive.load_of(each)) and load.whom == other.id for each in fight.roster):
        return "already_carried"
    return "too_heavy" if kilograms(other) > _DRAGGED * _lift(fighter) else None


def _handle(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    if fight.arena is not None and not fight.arena.approach(fighter, order):
        return
    other, fighter.maneuver = fight.fighters[order.target or ""], None
    if order.verb == RESTRAIN:
        fight.emit(captive.Tied(fighter.id, other.id, "tied"))
        other.put_away()
        other.put(Bound(fight.now + captive.BOND_SEGMENTS))
        other.lift(Surrendered.name)
    elif order.verb == UNTIE:
        captive.set_free(fight, other, Bound.name)
        fight.emit(captive.Tied(fighter.id, other.id, "untied"))
    else:
        load = (Carrying if kilograms(other) <= _lift(fighter) else Dragging)(other.id)
        fight.emit(captive.Lifted(fighter.id, other.id, load.name))
        fighter.drop_standing_order()
        fighter.put(load)
        load.on_move(fight, fighter)
    fight.schedule(other)


def offered(fight: "HeroFight", me: Fighter) -> Iterator[Order]:
    """For a client's buttons. Bots do not give them."""
    if me.condition(Bound):
        yield Order(me.id, ESCAPE)
    elif me.up and fight.fight_kind is not FightKind.OUT_OF_COMBAT and fight.view(me.id).under_way:
        yield Order(me.id, SURRENDER)
    other = fight.fighters.get(me.target or "")
    if other is not None and not other.up and fight.sees(me.id, other.id):
        yield from (Order(me.id, verb, other.id) for verb in (RESTRAIN, UNTIE, CARRY))


for _verb in (RESTRAIN, UNTIE, CARRY):
    enrol(_verb, Action(_handling_obstacle, _handle, touches=True))
