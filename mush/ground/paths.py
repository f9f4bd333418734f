"""Steps and routes, over the true ground or over what one side remembers of it."""

import math
from collections.abc import Callable, Collection, Iterable, Sequence
from heapq import heapify, heappop, heappush
from typing import NamedTuple, Protocol

import attrs

from mush.ground.footing import NO_FOOTING, Exit, Footing
from mush.ground.layout import Cell, Layout
from mush.ground.legend import Feature, Terrain

_SLACK = 1e-9  # Sums of a rule set's own costs may differ by rounding alone.
_OFF_THE_MAP = (NO_FOOTING,) * 3


class Ground(Protocol):
    @property
    def layout(self) -> Layout: ...
    @property
    def footings(self) -> Sequence[Footing]: ...
    def floor(self, cell: Cell) -> float: ...
    def terrain(self, cell: Cell) -> Terrain: ...
    def grade(self, cell: Cell) -> int: ...
    def feature(self, cell: Cell) -> Feature | None: ...


class Step(NamedTuple):
    cell: Cell  # Where it ends.
    yards: float
    tn: int
    difficult: bool
    diagonal: bool
    climb: bool


Cost = Callable[[Step], float]  # Above zero; infinity forbids the step.


def yards(taken: Step) -> float:
    return taken.yards


def steps_from(field: Ground, cell: Cell) -> list[Step]:
    """Climbs too, and whoever may stand in the way."""
    exits = _exits_over(field.layout, field.footings)
    return [Step(cell + offset, *stride) for offset, _, stride in exits(cell)]


def step(field: Ground, a: Cell, b: Cell) -> Step | None:
    return next((taken for taken in steps_from(field, a) if taken.cell == b), None)


def lane(field: Ground, a: Cell, b: Cell) -> list[Step] | None:
    """The straight or diagonal run from one tile to another, if nothing built is in the way."""
    (ax, ay, az), (bx, by, bz) = field.layout.xyz(a), field.layout.xyz(b)
    across, down = abs(bx - ax), abs(by - ay)
    if az != bz or (across and down and across != down):
        return None
    length, steps = max(across, down), []
    for _ in range(length):
        taken = step(field, a, a + (bx - ax) // length + (by - ay) // length * field.layout.width)
        if taken is None or taken.climb:
            return None
        steps.append(taken)
        a = taken.cell
    return steps


def reachable(
    field: Ground,
    start: Cell,
    budget: float,
    blocked: Collection[Cell] = (),
    cost: Cost = yards,
    climbing: bool = False,
) -> dict[Cell, float]:
    """The least cost of each tile within the budget. The start is among them, at 0."""
    exits = _exits_over(field.layout, field.footings)
    best: dict[Cell, float] = {start: 0}
    queue: list[tuple[float, Cell]] = [(0, start)]
    while queue:
        spent, cell = heappop(queue)
        if spent > best[cell]:
            continue
        for offset, price, stride in exits(cell):
            other = cell + offset
            if other in blocked or (stride.climb and not climbing):
                continue
            total = spent + (price if cost is yards else cost(Step(other, *stride)))
            if total <= budget + _SLACK and total < best.get(other, math.inf):
                best[other] = total
                heappush(queue, (total, other))
    return best


def route(
    field: Ground,
    start: Cell,
    goals: Iterable[Cell],
    blocked: Collection[Cell] = (),
    cost: Cost = yards,
    most: float | None = None,
    climbing: bool = False,
    doors: bool = False,
) -> list[Step] | None:
    """The cheapest way to any goal, costing at most `most`; of equals, x first, then y.

    With `doors`, it leads through shut doors that are not locked, which must be opened on the way.
    """
    ends = set(goals)
    if start in ends:
        return []
    footings = field.footings
    if doors:
        ajar = {f: attrs.evolve(f, walkable=True) for f in set(footings) if f.door}
        footings = [ajar.get(f, f) for f in footings]
    if not footings[start].walkable:
        footings = list(footings)
        footings[start] = attrs.evolve(footings[start], walkable=True)
    barred = set(blocked) - {start}
    ends = {cell for cell in ends - barred if footings[cell].walkable}
    exits = _exits_over(field.layout, footings)
    limit = math.inf if most is None else most
    left = _costs_to(field.layout, exits, start, ends, barred, cost, limit, climbing)
    if left is None:
        return None
    steps, cell = [], start
    while cell not in ends:
        for offset, _, stride in exits(cell):
            rest = left[cell + offset]
            if 0 <= rest < left[cell] and (climbing or not stride.climb):
                taken = Step(cell + offset, *stride)
                if rest + cost(taken) <= left[cell] + _SLACK:
                    break
        else:
            raise ValueError("every step must cost more than nothing")
        steps.append(taken)
        cell = taken.cell
    return steps


def wary_route(
    field: Ground,
    start: Cell,
    goals: Collection[Cell],
    blocked: Collection[Cell],
    hazards: Collection[Cell],
    cost: Cost = yards,
    doors: bool = False,
) -> list[Step] | None:
    """As `route`, but over a hazard only if there is no way round, or every goal is one."""
    if hazards:
        spared = set(goals) if all(goal in hazards for goal in goals) else set()
        barred = {*blocked, *(cell for cell in hazards if cell not in spared)}
        if (steps := route(field, start, goals, barred, cost, doors=doors)) is not None:
            return steps
    return route(field, start, goals, blocked, cost, doors=doors)


def _costs_to(
    layout: Layout,
    exits: Callable[[Cell], tuple[Exit, ...]],
    start: Cell,
    ends: set[Cell],
    barred: set[Cell],
    cost: Cost,
    limit: float,
    climbing: bool,
) -> list[float] | None:
    """A* from the goals back to the start, settling every tile on any cheapest route.

    Steps are the same both ways, and going backwards lets ties be broken from the start.
    """
    width, height, by_yards = layout.width, layout.height, cost is yards
    # Nothing is known of another cost, so it gets no estimate.
    straight = min(grade.yards for grade in layout.rules.grades) if by_yards else 0
    slant = straight * (layout.rules.diagonal - 1)
    col, row, _ = layout.xyz(start)
    across = [abs(x - col) for x in range(width)]
    down = [abs(y - row) for y in range(height)] * layout.levels
    left = [math.inf] * len(layout.tiles)
    for cell in barred:
        left[cell] = -math.inf
    queue: list[tuple[float, float, Cell]] = []
    for cell in ends:
        left[cell] = 0.0
        queue.append((0.0, 0.0, cell))
    heapify(queue)
    limit += _SLACK

    def priced(cell: Cell) -> tuple[Exit, ...]:
        return tuple((by, cost(Step(cell, *stride)), stride) for by, _, stride in exits(cell))

    ways_in = exits if by_yards else priced
    while queue:
        estimate, spent, cell = heappop(queue)
        if estimate > limit:
            break
        if cell == start:
            limit = min(limit, spent + _SLACK)
        elif spent == left[cell]:
            for offset, price, stride in ways_in(cell):
                if spent + price < left[cell + offset] and (climbing or not stride.climb):
                    other = cell + offset
                    total = left[other] = spent + price
                    x, y = across[other % width], down[other // width]
                    ahead = x * straight + y * slant if x > y else y * straight + x * slant
                    heappush(queue, (total + ahead, total, other))
    return left if left[start] <= limit and left[start] < math.inf else None


def _exits_over(layout: Layout, footings: Sequence[Footing]) -> Callable[[Cell], tuple[Exit, ...]]:
    width, height, stepper = layout.width, layout.height, layout.stepper
    plane, size, kept = width * height, len(layout.tiles), stepper.kept
    last_col, last_row, f = width - 1, height - 1, footings

    def strip(cell: Cell, col: int) -> tuple[Footing, ...]:
        west = f[cell - 1] if col else NO_FOOTING
        return west, f[cell], f[cell + 1] if col < last_col else NO_FOOTING

    def exits(cell: Cell) -> tuple[Exit, ...]:
        col, row = cell % width, cell // width % height
        block: tuple[Footing, ...]
        if 0 < col < last_col and 0 < row < last_row:
            up, down = cell - width, cell + width
            block = (
                f[up - 1], f[up], f[up + 1],
                f[cell - 1], f[cell], f[cell + 1],
                f[down - 1], f[down], f[down + 1],
            )  # fmt: skip
        else:
            above = strip(cell - width, col) if row else _OFF_THE_MAP
            below = strip(cell + width, col) if row < last_row else _OFF_THE_MAP
            block = above + strip(cell, col) + below
        found = kept.get(block) or stepper.across(block)
        if block[4].way_up is not None and cell + plane < size:
            found += stepper.between_levels(block[4], f[cell + plane], plane)
        if cell >= plane:
            found += stepper.between_levels(f[cell - plane], block[4], -plane)
        return found

    return exits
