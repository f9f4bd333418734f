"""Lying in wait for one enemy."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero import actions, blows
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.moves import is_attack
from mush.rules.hero.posed.events import Marked
from mush.rules.hero.posed.state import Mark
from mush.rules.hero.posed.words import MARK, WITH, term

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def blow_of(order: Order) -> Order:
    """The attack that a MARK holds ready."""
    verb, *options = (term(order, WITH) or "").lower().split("/")
    verb = "shoot" if verb == "fire" else verb
    return Order(order.who, verb, order.target, options=(*options, *order.options), dice=order.dice)


def _obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
    if fight.posed.barred.get(fighter.id, 0) > fight.now:
        return "mark_barred"
    if not is_attack(fight.book, (blow := blow_of(order)).verb):
        return "mark_with_what"
    if reason := actions.attack_obstacle(fight, fighter, blow):
        return "mark_with_what" if reason in ("not_known", "bad_option") else reason
    return (
        "mark_too_slow"
        if (move := blows.move_of(fighter, blow)).delayed
        else (actions.TOO_TIRED if move.end > fighter.end else None)
    )


def _set(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    blow = blow_of(order)
    fighter.maneuver = None
    fight.posed.marks[fighter.id] = Mark(blow, fighter.phase_at)
    fight.emit(Marked(fighter.id, "set", blow.target or "", blow.verb))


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


def interrupt(fight: "HeroFight", fighter: Fighter) -> bool:
    """On the clock, marks left from a round still hold. True if one stops this fighter."""
    lapse(fight, fighter)
    return spring(fight, fighter)


def spring(fight: "HeroFight", quarry: Fighter) -> bool:
    """Fire the marks on someone who stirs in their zones. True if that has stopped them."""
    waiting = [who for who, mark in fight.posed.marks.items() if mark.blow.target == quarry.id]
    for marker in fight.in_order(waiting):
        blow = fight.posed.marks[marker.id].blow
        if marker.state != "ok" or not quarry.up or actions.attack_obstacle(fight, marker, blow):
            continue
        if (cost := blows.move_of(marker, blow).end) > marker.end:
            continue
        del fight.posed.marks[marker.id]
        marker.end -= cost
        fight.emit(Marked(marker.id, "sprung", quarry.id, blow.verb))
        blows.attack(fight, marker, blow)
    return quarry.state != "ok"
