"""One fighter's turn in a round."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.engine.count import segment_of
from mush.engine.fight import FightKind
from mush.engine.inputs import PASS, Order
from mush.rules.hero import orders
from mush.rules.hero.actions import take_aim
from mush.rules.hero.attack_stats import is_defence
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.posed import declaring, fallbacks, marks
from mush.rules.hero.posed.events import AimOwed, Defaulted
from mush.rules.hero.targeting import needs_aim

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def take(fight: "HeroFight", fighter: Fighter) -> bool:
    """Carry out the declared order. If it is void, its owner is told why and this is False."""
    if (order := fighter.queued) is None:
        return True
    chosen = fallbacks.choose(fight, fighter, order)
    if not isinstance(chosen, str) and fight.posed.marks:
        if marks.spring(fight, fighter):
            return True
        chosen = fallbacks.choose(fight, fighter, order)
    if isinstance(chosen, str):
        fighter.queued = None
        orders.refuse(fight, order, chosen)
        return False
    course, why = chosen
    if why is not None:
        fight.emit(why)
    unaimed = fallbacks.is_hostile(fight, course) and needs_aim(fight, fighter, course.target)
    if unaimed:
        take_aim(fight, fighter, course)
    fighter.queued, fighter.easy = course, False
    orders.resolve(fight, fighter, cleared=True)
    if unaimed and fighter.id in fight.fighters:
        _pay_for_aim(fight, fighter)
    return True


def _pay_for_aim(fight: "HeroFight", fighter: Fighter) -> None:
    """TARGET takes a Phase at either pace. Here the blow comes first, and the Phase after it."""
    if fighter.up:
        fight.emit(AimOwed(fighter.id, segment_of(fighter.phase_at)))
        orders.pay_upkeep(fight, fighter)
        fighter.spend_phases_to(fighter.phase_at)
        marks.last_until_next_turn(fight, fighter)


def default(fight: "HeroFight", fighter: Fighter, standing: bool = True) -> None:
    """Declare for someone who has not: their standing order, or else their best defence."""
    fighter.easy = False
    for order in _defaults(fight, fighter, standing):
        if not isinstance(fallbacks.choose(fight, fighter, order), str):
            fighter.queued = order
            fight.emit(Defaulted(fighter.id, "order", order.verb))
            return
    declaring.hold(fight, fighter)
    fight.emit(Defaulted(fighter.id, "held", PASS))


def _defaults(fight: "HeroFight", fighter: Fighter, standing: bool) -> Iterator[Order]:
    if standing and fighter.standing is not None:
        yield attrs.evolve(fighter.standing, automatic=True)
    threatened = any(f.queued and fallbacks.is_hostile(fight, f.queued) for f in fight.roster)
    if fight.begun or threatened or fight.fight_kind is FightKind.STAGED:
        table = fighter.derived.book.maneuvers
        known = [key for key in fighter.derived.grants if is_defence(fighter.derived.book, key)]
        known.sort(key=lambda key: (table[key].effect is not ManeuverEffect.DODGE, -table[key].dcv))
        yield from (Order(fighter.id, key, automatic=True) for key in known)
