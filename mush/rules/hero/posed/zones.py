"""Where a marker goes on a map, and which tiles they threaten from there."""

from typing import TYPE_CHECKING

from mush.ground.layout import Cell
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming, plans
from mush.rules.hero.map.verbs import MOVE

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def way_to_post(
    arena: "Arena", fighter: Fighter, move: AttackStats, tile: str | None
) -> plans.Plan | str:
    """A marker goes as far as they could go and still make the attack."""
    here, gait = arena.cell_of(fighter), plans.CLOSE_IN if aiming.by_hand(move) else MOVE
    goal = here if tile is None else plans.tile_named(arena, tile)
    if isinstance(goal, str):
        return goal
    if goal != here and (problem := plans.standing_problem(arena, fighter, goal)):
        return problem
    if goal != here and fighter.restrained:
        return "restrained"
    if (way := plans.survey(arena, fighter, gait).get(goal)) is None:
        return "too_far"
    return plans.Plan(gait, way, goal, *plans.limits(arena, fighter, gait))


def yards_left(plan: plans.Plan) -> float:
    """For the one step that a melee marker may take."""
    if plan.gait != plans.CLOSE_IN or len(plan.steps) >= plan.most:
        return 0
    return max(plan.allowance - sum(step.yards for step in plan.steps), 0)


def footholds(arena: "Arena", marker: Fighter, post: Cell, yards: float) -> list[Cell]:
    """The post, and then each tile that is one affordable step from it, cheapest first."""
    blocked = arena.ground.fog.blocked(marker.team)
    steps = sorted(plans.steps_out(arena.known(marker), post), key=lambda step: step.yards)
    return [post, *(s.cell for s in steps if s.yards <= yards and s.cell not in blocked)]


def _range(arena: "Arena", move: AttackStats) -> int:
    numbers = arena.numbers
    return numbers.mark_mental if move.reach is Reach.MENTAL else numbers.mark_ranged


def zone(arena: "Arena", marker: Fighter, move: AttackStats, post: Cell, yards: float) -> set[Cell]:
    known, feet = arena.known(marker), marker.feet
    if not aiming.by_hand(move):
        near = known.around(post, _range(arena, move))
        return {cell for cell in near if arena.exposure_from(known, post, feet, cell, feet)} - {
            post
        }
    return {
        cell
        for foothold in footholds(arena, marker, post, yards)
        for cell in known.around(foothold, 1)
        if cell != post and aiming.touches(arena, marker, foothold, cell)
    }


def strike_from(
    arena: "Arena", marker: Fighter, move: AttackStats, quarry: Fighter, yards: float
) -> Cell | None:
    """The tile from which the marker attacks, if the quarry is in the zone."""
    post = arena.cell_of(marker)
    if not arena.may_aim(marker, quarry.id):
        return None
    if not aiming.by_hand(move):
        near = arena.ground.distance(post, arena.cell_of(quarry)) <= _range(arena, move)
        return post if near else None
    cells = footholds(arena, marker, post, yards)
    return next((cell for cell in cells if arena.in_reach(marker, move, quarry, cell)), None)
