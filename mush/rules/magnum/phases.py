"""Factions take turns. At the start of its phase a unit bleeds, steadies itself and gains AP."""

from typing import TYPE_CHECKING

from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.engine.events import Began
from mush.engine.inputs import PASS, Order
from mush.engine.verbs import ArgumentKind, Verb
from mush.rules.magnum import blasts, elements, health, moving, objectives, stealth
from mush.rules.magnum.actions import Action, free, unhindered
from mush.rules.magnum.events import PhaseBegan, Readied, Suffered
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

WATCH = "watch"
ROLLS = {"nerve": (1, 100), "stun": (1, 100)}


def begin(fight: "MagnumFight") -> None:
    """The first order or deadline settles who goes first."""
    if not fight.begun and fight.sides:
        fight.begun = True
        fight.tell_all(Began(None))
        fight.tell_all(PhaseBegan(None, fight.phase))
        objectives.warn_of_limit(fight)


def refresh(fight: "MagnumFight", unit: Unit) -> None:
    """A round's AP, on top of those left over."""
    if unit.up and unit.refreshed != fight.round:
        unit.refreshed = fight.round
        unit.ap = min(fight.book.costs.bank, unit.ap + unit.max_ap)
        unit.done, unit.watching, unit.called = False, False, ()


def advance(fight: "MagnumFight") -> None:
    """End this phase, and go on to the next in which someone can act."""
    while fight.sides and not fight.settled():
        blasts.phase_ends(fight, fight.phase)
        if fight.settled():
            return
        fight.turn += 1
        if fight.turn == len(fight.sides):
            if fight.round == objectives.last_round(fight):
                fight.turn -= 1
                fight.tell_all(objectives.TimeLeft(None, "none", 0, fight.round))
                fight.finish(objectives.at_limit(fight))
                return
            fight.round, fight.turn = fight.round + 1, 0
        fight.now = moment_of(fight.round, min(fight.turn + 1, SEGMENTS_PER_TURN))
        fight.waits += 1
        _open(fight)
        if fight.waiting_for():
            fight.settled()
            return


def _open(fight: "MagnumFight") -> None:
    side = fight.phase
    units = [unit for unit in fight.units.values() if unit.side == side]
    if any(unit.up for unit in units):
        fight.tell_all(PhaseBegan(None, side))
    fight.field.age(fight.now)
    if not fight.turn:
        objectives.warn_of_limit(fight)
        elements.end_round(fight)
    stale = fight.round - fight.book.tactics.lead_rounds
    fight.leads[side] = [lead for lead in fight.leads.get(side, ()) if lead.round >= stale]
    for unit in units:
        health.languish(fight, unit)
        refresh(fight, unit)
        elements.tread(fight, unit)
    stealth.look(fight, *units)
    for unit in units:
        if unit.up:
            _test_nerve(fight, unit)


def _test_nerve(fight: "MagnumFight", unit: Unit) -> None:
    """Below 0 morale, a failed Willpower check costs the unit its phase."""
    numbers, was_panicked = fight.book.tactics, unit.panicked
    unit.panicked = False
    if unit.morale < 0:
        needs = fight.rate(unit.stats.challenge("WIL"), fight.book.wounds.panic_resistance)
        unit.panicked = fight.roll(unit, "nerve", 1, 100)[0] > needs
        unit.morale = min(0, unit.morale + numbers.rally)
    if unit.panicked:
        fight.tell(Suffered(unit.id, "panicked"))
        moving.flee(fight, unit)
        unit.ap = 0
    elif was_panicked:
        fight.tell(Suffered(unit.id, "rallied"))


def _stop(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    unit.done, unit.watching = True, order.verb == WATCH
    fight.tell_side(unit.side, Readied(unit.id, "watching" if unit.watching else "passed"))


def _ending(verb: Verb, kind: str) -> Action:
    return Action(
        verb, kind, unhindered, free, _stop, offers=lambda _, unit: [Order(unit.id, verb.name)]
    )


ACTIONS = (
    _ending(
        Verb(
            WATCH,
            ArgumentKind.NOTHING,
            "End this unit's phase on the alert, with a better chance to intercept with the AP"
            " that it has left.",
            ("overwatch",),
        ),
        "defence",
    ),
    _ending(
        Verb(
            PASS, ArgumentKind.NOTHING, "End this unit's phase. AP left over carry into the next."
        ),
        "other",
    ),
)
