"""All that a bot may know: its own side, and what that side has seen and heard."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import FighterId, Order
from mush.ground.layout import Cell
from mush.ground.memory import Memory
from mush.rules.magnum import elements, objectives, shooting, stealth
from mush.rules.magnum.book import Book
from mush.rules.magnum.charges import Charge
from mush.rules.magnum.charges import known as known_charges
from mush.rules.magnum.sight import Foe, foe_of
from mush.rules.magnum.stealth import Lead
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

__all__ = ["Foe", "Lead", "Shot", "View", "view_of"]


@attrs.frozen
class Shot:
    order: Order
    target: FighterId
    chance: int  # In 100, for the first bullet.
    ap: int
    damage: float  # Expected, misses included.


@attrs.frozen
class View:
    me: Unit
    friends: tuple[Unit, ...]
    foes: tuple[Foe, ...]
    leads: tuple[Lead, ...]
    ground: Memory = attrs.field(eq=False, repr=False)  # The side's own: change nothing in it.
    book: Book = attrs.field(eq=False, repr=False)
    round: int
    last_round: int | None
    goals: tuple[objectives.Goal, ...]
    charges: tuple[Charge, ...]
    noticed: bool
    found_out: tuple[Cell, ...]  # Where its friends are who have been noticed.
    blocked: frozenset[Cell]
    hazards: frozenset[Cell]  # Fire and the like, as last seen.
    shots: tuple[Shot, ...]  # Whatever its AP.


def view_of(fight: "MagnumFight", unit: Unit) -> View:
    side, fog = unit.side, fight.field.fog
    seen = {foe.id: foe_of(foe) for foe in fight.seen_foes(side)}
    stale = [
        Foe(who, trace.side, trace.cell, False, trace.feet_tall)
        for who, trace in fog.traces(side).items()
        if who not in seen
    ]
    friends = [u for u in fight.units.values() if u.side == side and u is not unit]
    return View(
        me=unit.copy(),
        friends=tuple(friend.copy() for friend in friends),
        foes=(*seen.values(), *stale),
        leads=tuple(fight.leads.get(side, ())),
        ground=fight.known(unit),
        book=fight.book,
        round=fight.round,
        last_round=objectives.last_round(fight),
        goals=objectives.goals(fight, side),
        charges=tuple(known_charges(fight, side)),
        noticed=stealth.is_noticed(fight, unit),
        found_out=tuple(u.cell for u in friends if stealth.is_noticed(fight, u)),
        blocked=frozenset(fog.blocked(side)),
        hazards=frozenset(elements.hazards(fight.book, fight.known(unit))),
        shots=_shots(fight, unit, seen) if unit.up else (),
    )


def _shots(fight: "MagnumFight", unit: Unit, seen: dict[FighterId, Foe]) -> tuple[Shot, ...]:
    book, shots = fight.book, []
    for order in shooting.offers(fight, unit) if unit.gun and unit.gun.loaded else ():
        foe = seen[order.target or ""]
        if odds := shooting.odds(book, fight.field, unit, unit.cell, foe, order.options):
            needs, ap = odds.needs, shooting.ap_for(book, unit, order.options)
            damage = shooting.damage_a_hit(book, unit, foe) * sum(needs) / 100
            shots.append(Shot(order, foe.id, needs[0], ap, damage))
    return tuple(shots)
