"""Whom a fighter means to attack, and the TARGET orders that take no Phase."""

from typing import TYPE_CHECKING

from mush.engine.count import segment_of
from mush.engine.inputs import FighterId, Order
from mush.rules.hero import events
from mush.rules.hero.actions import action_for, turn_to
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.rulebook import TARGET

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def foe_in(fighter: Fighter, order: Order | None) -> FighterId | None:
    """Whom the order would make their target."""
    if order is None or order.target is None:
        return None
    action = action_for(fighter.derived.book, order.verb)
    return order.target if order.verb == TARGET or (action and action.hostile) else None


def aim_of(fighter: Fighter) -> FighterId | None:
    """Whom an attack that names nobody goes at: the one last chosen, targeted yet or not."""
    return foe_in(fighter, fighter.queued) or foe_in(fighter, fighter.standing) or fighter.target


def needs_aim(fight: "HeroFight", fighter: Fighter, target: FighterId | None) -> bool:
    """Whether an attack on them has yet to pay a Phase for TARGET."""
    return target != fight.posed.paid_for.get(fighter.id, fighter.target)


def confirm(fight: "HeroFight", fighter: Fighter, order: Order) -> bool:
    """Take a TARGET that asks for nothing new, at no cost. False if it does ask for something."""
    queued = fighter.queued
    if not needs_aim(fight, fighter, order.target):
        if foe_in(fighter, queued) not in (None, order.target) and queued is not None:
            fighter.queued = None
            fight.emit(events.Cancelled(fighter.id, queued.verb, "by_owner"))
        choose(fight, fighter, order)
        return True
    if queued is not None and foe_in(fighter, queued) == order.target:
        at = segment_of(fight.acts_at(fighter))
        fight.emit(events.Queued(fighter.id, queued.verb, "once", at))
        return True
    return False


def choose(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
    """Change the target and keep the guard. The first attack on a new one pays for it."""
    paid_for = fight.posed.paid_for
    if (paid := paid_for.pop(fighter.id, fighter.target)) != order.target:
        paid_for[fighter.id] = paid
    turn_to(fighter, order.target)
    fight.emit(
        events.Chose(fighter.id, order.target or "", "kept" if paid == order.target else "new")
    )
