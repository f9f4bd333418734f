"""Which slots a blow reaches, and by what path. Pure, and cached: change no result."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from mush.rules.board.shape import LEFT, STRIDE, Shape, cells_of
from mush.rules.board.tables import Pathing


class Route(NamedTuple):
    path: tuple[int, ...]  # From the slot after the attacker's to the one aimed at.
    passed: int  # A mask of the fighters that it passes.


def closed_by(shape: Shape, shields: int) -> int:
    """The slots that these raised shields shut. A shield-bearer's own is never one."""
    closed = 0
    for cell in cells_of(shields):
        closed |= shape.around[cell]
    return closed & ~shields


@lru_cache(maxsize=8192)
def routes(
    shape: Shape, pathing: Pathing, origin: int, friends: int, foes: int, shields: int = 0
) -> Mapping[int, Route]:
    """Each slot of the other half that can be reached, empty or not.

    `friends` may include the attacker. `shields` are those of the foes that have one raised.
    """
    friends &= ~(1 << origin)
    closed = closed_by(shape, shields)
    found = dict(_WAYS[pathing](shape, origin, friends, foes, closed))
    if shields:
        # No shield stands in the way of a blow at a shield-bearer, or none could be struck.
        unshielded = routes(shape, pathing, origin, friends, foes)
        found |= {cell: unshielded[cell] for cell in cells_of(shields) if cell in unshielded}
    return dict(sorted(found.items()))


def _row(shape: Shape, half: int, row: int) -> list[int]:
    """The slots of a row in one half, from the front."""
    cells = list(cells_of(shape.halves[half] & 0xFF << row * STRIDE))
    return cells[::-1] if half == LEFT else cells


def _to_front(shape: Shape, origin: int) -> tuple[int, ...]:
    row = _row(shape, shape.half_of(origin), origin // STRIDE)
    return tuple(row[: shape.depth(origin)][::-1])


def _straight(
    shape: Shape, origin: int, friends: int, foes: int, closed: int
) -> Iterator[tuple[int, Route]]:
    start = _to_front(shape, origin)
    passed = friends & sum(1 << cell for cell in start)
    own = origin // STRIDE
    for row in range(max(own - 1, 0), own + 2):
        path = start
        for cell in _row(shape, 1 - shape.half_of(origin), row):
            if closed >> cell & 1:
                break
            path += (cell,)
            yield cell, Route(path, passed)
            if foes >> cell & 1:
                break


def _arc(
    shape: Shape, origin: int, friends: int, foes: int, closed: int
) -> Iterator[tuple[int, Route]]:
    for row in range(shape.height):
        path, passed = _to_front(shape, origin), 0
        for cell in _row(shape, 1 - shape.half_of(origin), row):
            path += (cell,)
            if not closed >> cell & 1:
                yield cell, Route(path, passed)
            passed |= foes & 1 << cell


def _trace(
    shape: Shape, origin: int, friends: int, foes: int, closed: int
) -> Iterator[tuple[int, Route]]:
    """A shortest path, and of those the one beside the fewest foes other than its target."""
    far = shape.halves[1 - shape.half_of(origin)]
    seen = friends | closed | 1 << origin
    # Each cell at this distance, with one path for each set of foes that can be brushed.
    edge: dict[int, dict[int, tuple[int, ...]]] = {origin: {0: ()}}
    while edge:
        onward: dict[int, dict[int, tuple[int, ...]]] = {}
        for cell, ways in edge.items():
            brushed = 0 if cell == origin else shape.beside[cell] & foes
            for step in cells_of(shape.beside[cell] & ~seen):
                kept = onward.setdefault(step, {})
                for passed, path in ways.items():
                    kept.setdefault((passed | brushed) & ~(1 << step), (*path, step))
        for cell, ways in onward.items():
            seen |= 1 << cell
            if far >> cell & 1:
                passed = min(ways, key=int.bit_count)
                yield cell, Route(ways[passed], passed)
        edge = {cell: ways for cell, ways in onward.items() if not foes >> cell & 1}


_WAYS = {"straight": _straight, "trace": _trace, "arc": _arc}
