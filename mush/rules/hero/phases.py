"""What happens to the fighters who are due in a segment."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush import tasks
from mush.rules.hero import events, fading, health, orders
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import fallbacks

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def steady(fight: "HeroFight", fighter: Fighter) -> bool:
    """Whether this Phase goes on getting over being stunned."""
    if not fighter.stunned or fighter.phase_at > fight.now:
        return False
    fighter.stunned = False
    fighter.spend_phases_to(fight.now)
    fight.emit(events.Steadied(fighter.id))
    return True


def relax(fight: "HeroFight", fighter: Fighter) -> None:
    relaxes_at = fight.relaxes_at(fighter)
    if relaxes_at is not None and relaxes_at <= fight.now:
        fighter.target = fighter.maneuver = None
        fight.posed.paid_for.pop(fighter.id, None)
        if fighter.up:
            fight.emit(events.Relaxed(fighter.id))
        health.let_go(fight, fighter)


def attend(fight: "HeroFight", due: Sequence[Fighter]) -> None:
    fading.expire(fight, due)
    for fighter in due:
        if fight.arena is not None:
            tasks.check_segment()
        if not (fighter.stunned and steady(fight, fighter)) and fighter.holds_phase(fight.now):
            if (order := fighter.next_order) is not None and order.terms:
                fallbacks.apply(fight, fighter, order)
            orders.take_phase(fight, fighter)
        relax(fight, fighter)
        fight.schedule(fighter)
        if len(fight.sides_up) < 2 and fight.check_end():
            break
