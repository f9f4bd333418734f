"""The slots of a board. A cell is `row * 8 + column`, and a set of cells is a bit mask."""

import re
from collections.abc import Iterator
from functools import cache

from mush.rules.board.tables import Area

STRIDE = 8
LEFT, RIGHT = 0, 1

_NAME = re.compile(r"([a-h])[- ]?([1-4])", re.IGNORECASE | re.ASCII)
_SIDEWAYS = ((0, -1), (-1, 0), (1, 0), (0, 1))
_AROUND = tuple((x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y)

Size = tuple[int, int]  # Columns and rows.


def cells_of(mask: int) -> Iterator[int]:
    while mask:
        yield (mask & -mask).bit_length() - 1
        mask &= mask - 1


def name_of(cell: int) -> str:
    return f"{'ABCDEFGH'[cell % STRIDE]}-{cell // STRIDE + 1}"


def read_slot(name: str) -> int | None:
    """The cell with this name on a full board."""
    found = _NAME.fullmatch(name.strip())
    return (int(found[2]) - 1) * STRIDE + ord(found[1].lower()) - ord("a") if found else None


class Shape:
    """Two halves that meet at their fronts. One with fewer rows is centred, or half a row high.

    There is one of each size, from `shape_of`, so that it is a cheap key for a cache.
    """

    def __init__(self, left: Size, right: Size) -> None:
        self.sizes = left, right
        self.front = left[0]
        self.width, self.height = left[0] + right[0], max(left[1], right[1])
        self.halves = self._half(0, left), self._half(self.front, right)
        self.mask = self.halves[LEFT] | self.halves[RIGHT]
        self.cells = tuple(cells_of(self.mask))
        self.beside = {cell: self._near(cell, _SIDEWAYS, self.mask) for cell in self.cells}
        # The eight round a cell, as far as they are in its own half.
        self.around = {
            cell: self._near(cell, _AROUND, self.halves[self.half_of(cell)]) for cell in self.cells
        }
        self._neighbours = {cell: tuple(cells_of(mask)) for cell, mask in self.beside.items()}

    def __reduce__(self) -> tuple[object, tuple[Size, Size]]:
        return shape_of, self.sizes

    def _half(self, first: int, size: Size) -> int:
        top = (self.height - size[1]) // 2
        row = ((1 << size[0]) - 1) << first
        return sum(row << (top + y) * STRIDE for y in range(size[1]))

    @staticmethod
    def _near(cell: int, steps: tuple[tuple[int, int], ...], within: int) -> int:
        row, column = divmod(cell, STRIDE)
        points = [(column + x, row + y) for x, y in steps]
        return within & sum(1 << y * STRIDE + x for x, y in points if 0 <= x < STRIDE and y >= 0)

    def neighbours(self, cell: int) -> tuple[int, ...]:
        """Those that share an edge with it, across the middle too."""
        return self._neighbours[cell]

    def half_of(self, cell: int) -> int:
        return LEFT if cell % STRIDE < self.front else RIGHT

    def depth(self, cell: int) -> int:
        """How many columns it is behind its half's front."""
        column = cell % STRIDE
        return self.front - 1 - column if column < self.front else column - self.front

    def cell(self, name: str) -> int | None:
        cell = read_slot(name)
        return cell if cell in self.beside else None

    def area(self, cell: int, area: Area) -> tuple[int, ...]:
        """Where a surface is laid: the cell aimed at, then the rest, all in the same half."""
        row, column = divmod(cell, STRIDE)
        mask = {
            "slot": 0,
            "cross": self.beside[cell],
            "square": self.around[cell],
            "row": 0xFF << row * STRIDE,
            "column": 0x01010101 << column,
        }[area]
        return (cell, *cells_of(mask & self.halves[self.half_of(cell)] & ~(1 << cell)))


@cache
def shape_of(left: Size, right: Size) -> Shape:
    return Shape(left, right)
