"""Crossing a map by a movement power: in a straight line, with no mobility pool."""

from collections.abc import Iterator
from math import ceil, hypot
from typing import TYPE_CHECKING

from mush.ground.field import Field
from mush.ground.layout import Cell
from mush.ground.paths import Step
from mush.ground.sight import sees_cell
from mush.ground.things import flight, is_solid
from mush.rules.hero import endurance, raising
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.effects.barrier import Englobed
from mush.rules.hero.effects.movement import Movement
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming, pushing, walking
from mush.rules.hero.map.plans import Plan
from mush.rules.hero.map.shapes import tile_metres
from mush.rules.hero.map.verbs import SPRINT
from mush.rules.hero.motion import Gait
from mush.rules.hero.physique import physique_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

TELEPORT = Gait.TELEPORTATION
_PAID_IN_USE = (Gait.LEAPING, Gait.SWIMMING, TELEPORT)
_WATERS = ("shallows", "deep water")
_CLEARS_FEET = 13  # A barrier of 4 m or more is too tall to fly or leap over.
_MOST_SHOWN_TILES = 12
_METRES_PER_END = 10
_HIT_POINTS_PER_PD = 10


def _powers(fighter: Fighter) -> Iterator[tuple[str, Movement]]:
    derived, globe = fighter.derived, fighter.condition(Englobed)
    for key, power in derived.powers.items() if physique_of(derived).gaits else ():
        free = not (fighter.restrained or globe)
        if getattr(power, "gait", None) is TELEPORT:
            free = not (globe and globe.hardened)
        if isinstance(power, Movement) and key in derived.on and free:
            yield key, power


def _passes(field: Field, power: Movement, start: Cell, cell: Cell) -> bool:
    feature, rise = field.feature(cell), field.floor(cell) - field.floor(start)
    if power.gait is TELEPORT:
        return not (power.grounded and (is_solid(field, cell) or cell in field.raised))
    if cell in field.raised and field.raised[cell].feet > _CLEARS_FEET:
        return False
    if power.gait is Gait.TUNNELING:
        soft = feature is None or feature.hit_points <= power.hardest * _HIT_POINTS_PER_PD
        return soft and field.terrain(cell).passable
    if power.gait is Gait.SWIMMING:
        return field.terrain(cell).name in _WATERS and not is_solid(field, cell)
    climbs = {Gait.FLIGHT: rise, Gait.GLIDING: 0}.get(power.gait, power.points * 1.5)
    return (
        not is_solid(field, cell) and rise <= climbs and not (power.grounded and field.is_air(cell))
    )


def _can_stop(field: Field, power: Movement, cell: Cell) -> bool:
    feature = field.feature(cell)
    floats = power.flies or (power.gait is Gait.SWIMMING and field.terrain(cell).name in _WATERS)
    return field.walkable(cell) or (floats and not (feature and feature.blocks_walk))


def _line(field: Field, power: Movement, start: Cell, goal: Cell) -> list[Cell]:
    """The tiles after the start. A change of level is made at once, and only through open air."""
    (x, y, level), (col, row, far) = field.layout.xyz(start), field.layout.xyz(goal)
    top, plane = max(level, far), field.layout.width * field.layout.height
    if power.gait is TELEPORT and not power.grounded:
        return [goal]
    ends = start + (top - level) * plane, goal + (top - far) * plane
    if power.gait is Gait.TUNNELING:
        n = max(abs(col - x), abs(row - y), 1)
        spots = ((x + round((col - x) * i / n), y + round((row - y) * i / n)) for i in range(n + 1))
        across = [a + b * field.layout.width + top * plane for a, b in spots]
    else:
        across = flight(field, *ends)
    up, down = range(start, ends[0], plane), range(ends[1] - plane, goal - 1, -plane)
    if not all(field.is_air(c + plane) for c in (*up, *down)):
        return []
    return [*up, *across, *(down if across[-1] == ends[1] else ())][1:]


def _metres(field: Field, start: Cell, cell: Cell) -> float:
    (x, y, _), (col, row, _) = field.layout.xyz(start), field.layout.xyz(cell)
    rise = max(field.floor(cell) - field.floor(start), 0) / field.layout.tile_feet
    return hypot(col - x, row - y, rise) * tile_metres(field)


def _plan(
    arena: "Arena", fighter: Fighter, key: str, power: Movement, goal: Cell, share: float
) -> Plan | None:
    """To the goal or toward it, with this share of a full move."""
    known, start, cells = arena.known(fighter), arena.cell_of(fighter), list[Cell]()
    if power.gait is TELEPORT and not (power.blind or sees_cell(arena.ground, fighter.id, goal)):
        return None
    most = power.points * share + tile_metres(known) / 2
    for cell in _line(known, power, start, goal):
        if _metres(known, start, cell) > most or not _passes(known, power, start, cell):
            break
        cells.append(cell)
    taken = arena.ground.fog.blocked(fighter.team)
    while cells and (cells[-1] in taken or not _can_stop(known, power, cells[-1])):
        cells.pop()
    if not cells:
        return None
    steps = tuple(Step(cell, 0, 0, False, False, False) for cell in cells)
    plan = Plan(power.gait, steps, goal, round(_metres(known, start, cells[-1])), len(steps), key)
    return plan if end_for(fighter, plan) <= endurance.available(fighter, key) else None


def end_for(fighter: Fighter, plan: Plan) -> int:
    """The END of a power that is paid for as it is used. The others have an upkeep."""
    power = fighter.derived.powers[plan.by or ""]
    if plan.gait not in _PAID_IN_USE:
        return 0
    if power.bought is None:
        return ceil(plan.allowance / _METRES_PER_END)
    return ceil(power.bought.price.end * min(plan.allowance / power.points, 1))


def best_way(
    arena: "Arena", fighter: Fighter, verb: str, goal: Cell, on_foot: Plan | str
) -> Plan | str:
    """Whichever ends nearest the goal. Of equals, one who is flying flies, and others walk."""
    share = arena.numbers.sprint_times if verb == SPRINT else 1
    found = [(p, _plan(arena, fighter, key, p, goal, share)) for key, p in _powers(fighter)]
    ways = [(not power.flies, plan) for power, plan in found if plan]
    if not ways or goal == arena.cell_of(fighter):
        return on_foot
    if isinstance(on_foot, Plan) and not fighter.restrained:
        ways.insert(0, (True, on_foot))
    ground = arena.ground
    return min(ways, key=lambda way: (ground.distance(way[1].end or 0, goal), way[0]))[1]


def reach(arena: "Arena", fighter: Fighter, verb: str) -> dict[Cell, Plan]:
    """The tiles of their level that a power takes them to in one Phase, up to a limit."""
    share = arena.numbers.sprint_times if verb == SPRINT else 1
    here, found = arena.cell_of(fighter), dict[Cell, Plan]()
    for key, power in _powers(fighter):
        tiles = min(ceil(power.points * share / tile_metres(arena.ground)), _MOST_SHOWN_TILES)
        for cell in arena.ground.around(here, tiles):
            if cell != here and cell not in found:
                plan = _plan(arena, fighter, key, power, cell, share)
                if plan and plan.end == cell:
                    found[cell] = plan
    return found


def swoop(
    arena: "Arena", fighter: Fighter, move: AttackStats | None, other: Fighter
) -> Plan | None:
    """A half move by a power, to within a hand's reach of someone."""
    here, there = arena.cell_of(fighter), arena.cell_of(other)
    for key, power in _powers(fighter):
        near = arena.ground.around(there, 1)
        for cell in sorted(near, key=lambda cell: _metres(arena.ground, here, cell)):
            plan = _plan(arena, fighter, key, power, cell, 0.5)
            if plan and plan.end == cell and aiming.in_reach(arena, fighter, move, other, cell):
                return plan
    return None


def journey(arena: "Arena", fighter: Fighter, plan: Plan) -> bool:
    """Take the plan on the true ground. True if they get all the way."""
    ground, start = arena.ground, arena.cell_of(fighter)
    power, cells = fighter.derived.powers[plan.by or ""], [start]
    assert isinstance(power, Movement)
    endurance.pay(fighter, plan.by, end_for(fighter, plan))
    for step in plan.steps:
        if not _passes(ground, power, start, step.cell):
            break
        cells.append(step.cell)
    while len(cells) > 1 and (
        ground.occupant(cells[-1]) or not _can_stop(ground, power, cells[-1])
    ):
        cells.pop()
    arrived = cells[-1] == plan.end
    if arrived and power.gait is TELEPORT:
        raising.slip_bonds(arena.fight, fighter)
    walking.travel(arena, fighter, cells, str(plan.gait) if arrived else walking.BLOCKED)
    return arrived and fighter.up


def come_down(arena: "Arena", fighter: Fighter) -> None:
    """Their flight has ended, so they drop to the nearest ground."""
    ground, here = arena.ground, arena.cell_of(fighter)
    if ground.walkable(here):
        return
    under = pushing.below(arena, here)
    near = sorted(ground.around(under, 3), key=lambda cell: ground.distance(under, cell))
    free = (cell for cell in near if ground.walkable(cell) and ground.occupant(cell) is None)
    if (end := next(free, ground.free_start(fighter.team))) is None:
        return
    if fighter.up and fighter.id in ground.bodies:
        walking.travel(arena, fighter, [here, end], "fell")
    else:
        fighter.place = arena.layout.name_of(end)
    pushing.drop(arena, fighter, ground.floor(here) - ground.floor(end))
