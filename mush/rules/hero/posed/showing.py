"""What a fighter is shown of a round."""

from typing import TYPE_CHECKING

from mush.engine.fight import Outlook
from mush.engine.inputs import PASS, Json, Order
from mush.rules.hero import orders
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import declaring, rounds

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
        if orders.is_free(order.verb) or isinstance(declaring.prepared(fight, me, order), Order)
    ]
    return [*possible, passing]


def progress(fight: "HeroFight", fighter: Fighter) -> Json:
    """All that others may know of a fighter's part in this round."""
    current = fight.posed.round
    resolved = current is not None and fighter.id in current.resolved
    declared = fighter.holds_phase(fight.now) and declaring.has_declared(fight, fighter)
    return {"declared": declared or resolved, "resolved": resolved}


def status(fight: "HeroFight", me: Fighter) -> Json:
    waiting, mark = rounds.waiting_for(fight), fight.posed.marks.get(me.id)
    return {
        **progress(fight, me),
        "waiting": me.id in waiting,
        "waiting_for": [who for who in waiting if fight.sees(me.id, who)],
        "marking": mark.blow.target if mark else None,
    }


def outlook(fight: "HeroFight", me: Fighter, usual: Outlook) -> Outlook:
    awaited = me.id in rounds.waiting_for(fight)
    turn = usual.turn
    if me.holds_phase(fight.now):
        turn = "Your move" if awaited else "Declared" if me.queued else "Holding"
    marking = ("marking",) if me.id in fight.posed.marks else ()
    return usual._replace(ready=awaited, turn=turn, conditions=(*usual.conditions, *marking))
