"""Where a bot goes, judged only by the ground as its side remembers it. No rule set is known."""

import random
from collections.abc import Collection, Iterator
from typing import NamedTuple

from mush.ground.layout import Cell
from mush.ground.memory import Memory
from mush.ground.paths import route, steps_from, wary_route

_HORIZON = 10  # Tiles.
_WAYPOINTS = 8
_TRIES = 2  # Each that proves out of reach costs a search.
_SEGMENTS_PER_TILE = 2  # Long enough for a slow fighter to reach a waypoint across the map.
_LEAST_COVER = 0.4  # Of a fighter's height.
_EYES = 0.9


class Leg(NamedTuple):
    """The next part of a journey."""

    cell: Cell
    door: bool = False  # It is next to the traveller, and must be opened.
    climb: bool = False


def next_leg(
    known: Memory,
    start: Cell,
    goal: Cell,
    bodies: Collection[Cell],
    most: int,
    climbing: bool,
    hazards: Collection[Cell] = (),
) -> Leg | None:
    """Up to `most` steps, stopping short of a shut door, a cliff, or whoever is on the goal."""
    goal = _within_horizon(known, start, goal)
    # Those further off will have moved by then. Finding no way at all costs the whole map.
    near = known.around(start, 1)
    others = {cell for cell in near if cell in bodies} - {goal}
    free = any(step.cell not in others for step in steps_from(known, start))
    if not (free or any(known.footings[cell].door for cell in near)):
        return None
    steps = wary_route(known, start, [goal], others, hazards, doors=True)
    if steps is None and climbing:
        steps = route(known, start, [goal], others, doors=True, climbing=True)
    leg = None
    for step in (steps or [])[:most]:
        feature = known.feature(step.cell)
        shut = feature is not None and feature.blocks_walk
        if step.cell in bodies or (step.cell == goal and goal in hazards):
            break
        if shut or step.climb:
            return leg or Leg(step.cell, shut, step.climb)
        leg = Leg(step.cell)
    return leg


def _within_horizon(known: Memory, start: Cell, goal: Cell) -> Cell:
    """A far goal is made for by stages, since a search costs the square of its length."""
    if (length := known.distance(start, goal)) <= 2 * _HORIZON:
        return goal
    (x, y, level), (far_x, far_y, _) = known.layout.xyz(start), known.layout.xyz(goal)
    for out in range(_HORIZON, length):
        col, row = x + (far_x - x) * out // length, y + (far_y - y) * out // length
        if (cell := known.layout.at(col, row, level)) is not None and known.footings[cell].walkable:
            return cell
    return goal


def waypoints(known: Memory, who: str, now: int) -> list[Cell]:
    """Where to search, unseen ground first. They last a while, so a bot needs no memory."""
    layout = known.layout
    plane = layout.width * layout.height
    watch = now // (_SEGMENTS_PER_TILE * max(layout.width, layout.height))
    chance = random.Random(f"{who} {watch}")
    cells = [chance.randrange(plane * layout.levels) for _ in range(_WAYPOINTS)]
    # What is unseen above the ground is mostly air.
    cells = [cell if known.has_seen(cell) else cell % plane for cell in cells]
    unseen = [cell for cell in cells if not known.has_seen(cell)]
    seen = [cell for cell in cells if known.has_seen(cell) and known.footings[cell].walkable]
    return [*unseen[:_TRIES], *seen[:1]]


def is_covered(known: Memory, cell: Cell, threat: Cell, feet_tall: float) -> bool:
    """Whether the next tile toward the threat holds something to duck behind and look over."""
    things = filter(None, map(known.feature, _toward(known, cell, threat)))
    return any(t.blocks_walk and _LEAST_COVER <= t.feet / feet_tall < _EYES for t in things)


def _toward(known: Memory, cell: Cell, other: Cell) -> Iterator[Cell]:
    (x, y, level), (far_x, far_y, _) = known.layout.xyz(cell), known.layout.xyz(other)
    if length := max(abs(far_x - x), abs(far_y - y)):
        across, down = round((far_x - x) / length), round((far_y - y) / length)
        if (found := known.layout.at(x + across, y + down, level)) is not None:
            yield found
