"""Lying in wait for one enemy."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import actions, blows, endurance
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans, walking
from mush.rules.hero.posed import zones
from mush.rules.hero.posed.events import Marked
from mush.rules.hero.posed.state import Mark
from mush.rules.hero.posed.words import AT, MARK, WITH, term
from mush.rules.hero.rulebook import SHOOT

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_NOT_YET = (plans.OUT_OF_REACH, "not_in_view")


def blow_of(order: Order) -> Order:
    """The attack that a MARK holds ready."""
    verb, *options = (term(order, WITH) or "").lower().split("/")
    verb = SHOOT if verb == "fire" else verb
    return Order(order.who, verb, order.target, options=(*options, *order.options), dice=order.dice)


def can_hold(move: AttackStats) -> bool:
    return not (move.delayed or move.charging)


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if fight.posed.barred.get(fighter.id, 0) > fight.now:
        return "mark_barred"
    if (move := plans.move_of(fighter, blow := blow_of(order))) is None:
        return "mark_with_what"
    if not can_hold(move):
        return "mark_too_slow"
    if (reason := actions.attack_obstacle(fight, fighter, blow)) and reason not in _NOT_YET:
        return reason
    if move.end > endurance.available(fighter, move.source):
        return actions.TOO_TIRED
    way = fight.arena and zones.way_to_post(fight.arena, fighter, move, term(order, AT))
    return way if isinstance(way, str) else None


def _set(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    blow, yards = blow_of(order), 0.0
    fighter.maneuver = None
    if (arena := fight.arena) is not None:
        way = zones.way_to_post(arena, fighter, blows.move_of(fighter, blow), term(order, AT))
        if not isinstance(way, str) and walking.walk(arena, fighter, way, order.dice):
            yards = zones.yards_left(way)
    if fighter.state == "ok":
        quarry = fight.fighters[order.target or ""]
        fight.posed.marks[fighter.id] = Mark(blow, fighter.phase_at, yards, quarry.place)
        fight.emit(Marked(fighter.id, "set", quarry.id, blow.verb))


actions.enrol(MARK, actions.Action(_obstacle, _set, touches=True, hostile=True))


def lapse(fight: "HeroFight", fighter: Fighter) -> None:
    """The marker's next turn has come. They cannot mark in it."""
    if (mark := fight.posed.marks.pop(fighter.id, None)) is not None and fighter.up:
        fight.posed.barred[fighter.id] = fighter.phase_after(fight.now)
        fight.emit(Marked(fighter.id, "lost", mark.blow.target or "", mark.blow.verb))


def lapse_if_due(fight: "HeroFight", fighter: Fighter) -> None:
    mark = fight.posed.marks.get(fighter.id)
    if mark is not None and (mark.until <= fight.now or not fighter.up):
        lapse(fight, fighter)


def last_until_next_turn(fight: "HeroFight", fighter: Fighter) -> None:
    """The marker's next turn has been put off."""
    if (mark := fight.posed.marks.get(fighter.id)) is not None:
        mark.until = fighter.phase_at


def interrupt(fight: "HeroFight", fighter: Fighter) -> bool:
    """On the clock, marks left from a round still hold. True if one stops this fighter."""
    lapse(fight, fighter)
    return spring(fight, fighter)


def sweep(fight: "HeroFight") -> None:
    """Spring the marks on those who have come without walking: by a climb, or a delayed step."""
    for mark in [fight.posed.marks[who] for who in sorted(fight.posed.marks)]:
        quarry = fight.fighters.get(mark.blow.target or "")
        if quarry is not None and quarry.place != mark.quarry_at:
            spring(fight, quarry)


def spring(fight: "HeroFight", quarry: Fighter, first: Callable[[], None] = lambda: None) -> bool:
    """Fire the marks on someone who stirs in their zones. True if that has stopped them."""
    marks = fight.posed.marks
    for marker in fight.in_order([w for w, mark in marks.items() if mark.blow.target == quarry.id]):
        if (mark := marks.get(marker.id)) is None:
            continue
        mark.quarry_at, move = quarry.place, plans.move_of(marker, mark.blow)
        if (
            move is None
            or marker.state != "ok"
            or not quarry.up
            or move.end > endurance.available(marker, move.source)
        ):
            continue
        blow = _in_zone(fight, marker, mark, move, quarry)
        if blow is not None and actions.attack_obstacle(fight, marker, blow) is None:
            first()
            del marks[marker.id]
            endurance.pay(marker, move.source, move.end)
            fight.emit(Marked(marker.id, "sprung", quarry.id, blow.verb))
            blows.attack(fight, marker, blow)
    return quarry.state != "ok"


def _in_zone(
    fight: "HeroFight", marker: Fighter, mark: Mark, move: AttackStats, quarry: Fighter
) -> Order | None:
    if (arena := fight.arena) is None:
        return mark.blow
    if (cell := zones.strike_from(arena, marker, move, quarry, mark.yards)) is None:
        return None
    return attrs.evolve(mark.blow, terms={AT: arena.layout.name_of(cell)})
