"""The map's own orders: for each verb, what checks it and what carries it out."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.rules.hero import using
from mush.rules.hero.actions import RESTRAINED, Action
from mush.rules.hero.effects.barrier import Englobed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import (
    elements,
    plans,
    signals,
    stances,
    things,
    travelling,
    verbs,
    walking,
)
from mush.rules.hero.map.events import Strode

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.map.arena import Arena

T = TypeVar("T")


def _action(
    work_out: Callable[["Arena", Fighter, Order], T | str],
    do: Callable[["Arena", Fighter, Order, T], None],
    needs_limbs: bool = True,
) -> Action:
    """`work_out` gives either what `do` needs, or the outcome of a refusal."""

    def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
        assert fight.arena is not None
        if needs_limbs and fighter.restrained:
            return RESTRAINED
        found = work_out(fight.arena, fighter, order)
        return found if isinstance(found, str) else None

    def perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
        assert fight.arena is not None
        fighter.maneuver = None
        if not isinstance(found := work_out(fight.arena, fighter, order), str):
            do(fight.arena, fighter, order, found)

    return Action(obstacle, perform)


def _go(arena: "Arena", fighter: Fighter, order: Order, plan: plans.Plan) -> None:
    if plan.end != plan.goal and not order.repeat:
        arena.fight.emit(Strode(fighter.id, "far", arena.layout.name_of(plan.goal)))
    walking.walk(arena, fighter, plan, order.dice)
    if arena.cell_of(fighter) == plan.goal:
        using.job_done(arena.fight, fighter, order)


def _cannot_charge(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    """A CHARGE that could be made has become an attack by now."""
    return "not_known"


def _way(arena: "Arena", fighter: Fighter, order: Order) -> plans.Plan | str:
    """Only Teleportation takes someone out of a hold."""
    found = plans.plan(arena, fighter, order)
    if fighter.restrained and (isinstance(found, str) or found.gait != travelling.TELEPORT):
        return RESTRAINED
    return (
        Englobed.name if isinstance(found, str) and Englobed.name in fighter.conditions else found
    )


_GO = _action(_way, _go, needs_limbs=False)
_DOOR = _action(things.door_of, things.work_door)
ACTIONS = {
    verbs.MOVE: _GO,
    verbs.SPRINT: _GO,
    verbs.CHARGE: _action(_cannot_charge, stances.jump),
    verbs.CLIMB: _action(stances.climb_of, stances.climb),
    verbs.TIPTOE: _action(stances.on_the_ground, stances.tiptoe),
    verbs.JUMP: _action(stances.on_the_spot, stances.jump),
    verbs.STAND: _action(stances.perch_of, stances.stand),
    verbs.OPEN: _DOOR,
    verbs.CLOSE: _DOOR,
    verbs.SMASH: _action(things.breakable, things.smash),
    verbs.CALLOUT: _action(signals.signal_of, signals.send, needs_limbs=False),
    verbs.SIGNAL: _action(signals.signal_of, signals.send),
    verbs.LAY: _action(elements.aim_of, elements.lay_at),
    verbs.SMOKE: _action(signals.smoke_at, signals.throw_smoke),
}
