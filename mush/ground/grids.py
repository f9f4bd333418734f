"""Tile names, and the text grids of a map file."""

import re
from collections.abc import Callable, Sequence
from string import ascii_uppercase
from typing import TypeVar

from mush.datafile import BadValue

T = TypeVar("T")

MAX_SIDE = 256
MAX_LEVELS = 4

Grid = str | list[str]
Point = tuple[int, int, int]  # Column, row and level, each from 0.

_TILE = re.compile(r"([A-Za-z]{1,2})-?([0-9]{1,3})(?:\^([0-9]))?")
_NUMBER = re.compile(r"-?[0-9]{1,4}(\.[0-9]{1,6})?")


def column_name(column: int) -> str:
    first, last = divmod(column, 26)
    return (ascii_uppercase[first - 1] if first else "") + ascii_uppercase[last]


def tile_name(column: int, row: int, level: int = 0) -> str:
    return f"{column_name(column)}-{row + 1}" + (f"^{level}" if level else "")


def read_point(name: str) -> Point | None:
    """Where a tile name points, on a map of any size."""
    found = _TILE.fullmatch(name.strip())
    if not found:
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ascii_uppercase.index(letter) + 1
    return column - 1, int(found[2]) - 1, int(found[3] or 0)


def where(column: int, row: int, level: int) -> str:
    return f"level {level}, row {row + 1}, column {column + 1} ({tile_name(column, row, level)})"


def rows_of(grid: Grid) -> list[str]:
    """Indentation and blank lines mean nothing."""
    lines = grid.splitlines() if isinstance(grid, str) else grid
    return [line.strip() for line in lines if line.strip()]


def glyphs_of(row: str) -> str:
    return "".join(row.split())


def words_of(row: str, width: int) -> Sequence[str]:
    """A row has one character a tile, or else words with spaces between."""
    words = row.split()
    return words if len(words) > 1 or width == 1 else row


def height_of(word: str) -> float:
    if word in (".", "_"):
        return 0.0
    if len(word) == 1 and word.isascii() and word.isalpha():
        return float(int(word, 36))
    if _NUMBER.fullmatch(word):
        return float(word)
    raise ValueError("is not a height; write a dot, 0 to 9, a to z for 10 to 35, or a number")


def slope_of(word: str) -> int | None:
    if word in (".", "_"):
        return None
    if word in ("0", "1", "2", "3"):
        return int(word)
    raise ValueError("is not a slope; write 0 to 3, or a dot to follow the heights")


def read_grid(
    rows: Sequence[Sequence[str]],
    read: Callable[[str], T],
    size: tuple[int, int],
    level: int,
    source: str,
    key: str,
) -> list[T]:
    """Every tile's value, row after row. `read` refuses a word with a ValueError."""
    width, height = size
    if len(rows) != height:
        raise BadValue(source, key, f"level {level} has {len(rows)} rows, but the map has {height}")
    values: list[T] = []
    meanings: dict[str, T] = {}
    for row, words in enumerate(rows):
        if len(words) != width:
            hint = " (write _ for open air)" if key == "tiles" and len(words) < width else ""
            problem = f"the row has {len(words)} tiles, but the map is {width} wide{hint}"
            raise BadValue(source, key, f"{where(min(len(words), width), row, level)}: {problem}")
        for word in dict.fromkeys(words):
            if word not in meanings:
                try:
                    meanings[word] = read(word)
                except ValueError as error:
                    place = where(words.index(word), row, level)
                    raise BadValue(source, key, f"{place}: {word[:12]!r} {error}") from None
        values += [meanings[word] for word in words]
    return values
