"""What a fighter is shown of a round."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import PASS, FighterId, Json, Order
from mush.engine.shown import Choice, FighterStatus, Preview
from mush.rules.hero import orders
from mush.rules.hero import preview as previews
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans
from mush.rules.hero.posed import declaring, fallbacks, marks, rounds, zones
from mush.rules.hero.posed.words import AT, MARK, WITH, term
from mush.rules.hero.targeting import needs_aim

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def legal_orders(fight: "HeroFight", me: Fighter) -> list[Order]:
    passing = Order(me.id, PASS)
    if not me.up or declaring.locked(fight, me, passing):
        return []
    possible = [
        order
        for order in fight.view(me.id).conceivable_orders()
        if orders.can_afford(fight, me, order)
        if orders.is_free(me, order) or isinstance(declaring.prepared(fight, me, order), Order)
    ]
    return [*possible, passing]


def progress(fight: "HeroFight", fighter: Fighter) -> Json:
    """All that others may know of a fighter's part in this round."""
    current = fight.posed.round
    resolved = current is not None and fighter.id in current.resolved
    declared = fighter.holds_phase(fight.now) and declaring.has_declared(fight, fighter)
    return {"declared": declared or resolved, "resolved": resolved}


def status(fight: "HeroFight", me: Fighter, usual: FighterStatus) -> FighterStatus:
    awaited = me.id in rounds.waiting_for(fight)
    turn, idle = usual.turn, "Standing by" if fight.stands_by(me.id) else "Holding"
    if me.holds_phase(fight.now):
        turn = "Your move" if awaited else "Declared" if me.queued else idle
    marking = ("marking",) if me.id in fight.posed.marks else ()
    return usual._replace(ready=awaited, turn=turn, conditions=(*usual.conditions, *marking))


def preview(fight: "HeroFight", order: Order) -> Preview:
    """What the order would come to if the fighter's turn were now."""
    if (me := fight.fighters.get(order.who)) is None or orders.is_free(me, order):
        return previews.preview(fight, order)
    if isinstance(ready := declaring.prepared(fight, me, order), str):
        return Preview(ready)
    if order.verb == PASS:
        return Preview()
    chosen = fallbacks.choose(fight, me, ready)
    course = fallbacks.plain(ready) if isinstance(chosen, str) else chosen[0]
    found = _of_mark(fight, me, course) if course.verb == MARK else previews.preview(fight, course)
    if fallbacks.is_hostile(fight, course) and needs_aim(fight, me, course.target):
        return attrs.evolve(found, notes=(*found.notes, ("New target", "costs your next Phase")))
    return found


def _of_mark(fight: "HeroFight", me: Fighter, order: Order) -> Preview:
    arena, move = fight.arena, plans.move_of(me, marks.blow_of(order))
    if move is None:
        return Preview()
    cost = f"{move.end} END if it fires" if move.end else ""
    if arena is None or isinstance(way := zones.way_to_post(arena, me, move, term(order, AT)), str):
        return Preview(cost=cost)
    name_of, zone = (
        arena.layout.name_of,
        zones.zone(arena, me, move, way.goal, zones.yards_left(way)),
    )
    path = tuple(name_of(step.cell) for step in way.steps)
    return Preview(path=path, reach=tuple(map(name_of, sorted(zone))), cost=cost)


def menu(fight: "HeroFight", me: Fighter) -> list[Choice]:
    choices, passing = list(previews.menu(fight, me)), Order(me.id, PASS)
    if not me.up or declaring.locked(fight, me, passing):
        return [attrs.evolve(choice, legal=False) for choice in choices]
    for move in fight.view(me.id).attacks():
        order = Order(me.id, MARK, me.target, terms={WITH: move.verb})
        ready = isinstance(declaring.prepared(fight, me, order), Order)
        # Like an attack, it is listed before there is anyone to aim it at.
        if ready or marks.can_hold(move):
            choices.append(Choice(order, f"mark with {move.label}", "other", ready))
    return [*choices, Choice(passing, PASS, "other")]


def picture(fight: "HeroFight", who: FighterId | None, drawn: Json) -> Json:
    """Add who has declared and resolved, and the viewer's threat zone if they are marking."""
    for entry in drawn["fighters"]:
        if not entry["stale"] and (fighter := fight.fighters.get(entry["id"])) is not None:
            entry |= progress(fight, fighter)
    arena, me = fight.arena, fight.fighters.get(who or "")
    mark = fight.posed.marks.get(who or "")
    if arena and me and mark and (move := plans.move_of(me, mark.blow)):
        zone = zones.zone(arena, me, move, arena.cell_of(me), mark.yards)
        drawn["threat"] = [arena.layout.name_of(cell) for cell in sorted(zone)]
    return drawn
