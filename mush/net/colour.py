"""Rewrites SGR colour codes for a terminal that shows fewer colours."""

import functools
import itertools
from collections.abc import Iterator
from typing import TypeAlias

from mush.net.link import Colour

_Rgb: TypeAlias = tuple[int, ...]

_FOREGROUND, _BACKGROUND, _UNDERLINE = 38, 48, 58
_INDEXED, _DIRECT = 5, 2
_SIMPLE = frozenset(
    [*range(10), *range(21, 38), *range(39, 48), 49, *range(90, 98), *range(100, 108)]
)
_CUBE_LEVELS = (0, 95, 135, 175, 215, 255)


@functools.lru_cache(maxsize=4096)
def downgrade(parameters: str, depth: Colour) -> str:
    """The escape sequence to send for SGR parameters such as `1;38;5;208`. It may be empty."""
    if depth is Colour.NONE:
        return ""
    numbers = (int(part or 0) for part in parameters.split(";"))
    codes: list[int] = []
    for code in numbers:
        if code in _SIMPLE:
            codes.append(code)
        elif code in (_FOREGROUND, _BACKGROUND, _UNDERLINE):
            codes += _extended(code, numbers, depth)
    return f"\x1b[{';'.join(map(str, codes))}m" if codes else ""


def _extended(layer: int, numbers: Iterator[int], depth: Colour) -> tuple[int, ...]:
    form = next(numbers, None)
    count = 1 if form == _INDEXED else 3
    values = tuple(itertools.islice(numbers, count))
    well_formed = form in (_INDEXED, _DIRECT) and len(values) == count and max(values) < 256
    if layer == _UNDERLINE or not well_formed:
        return ()
    if depth is Colour.ANSI:
        index = _basic_for_index(values[0]) if form == _INDEXED else _basic_for_rgb(values)
        first = 30 if layer == _FOREGROUND else 40
        return (first + index if index < 8 else first + 60 + index - 8,)
    if form == _INDEXED:
        return (layer, _INDEXED, *values)
    if depth is Colour.XTERM:
        return (layer, _INDEXED, _index_for_rgb(values))
    return (layer, _DIRECT, *values)


def _rgb_for_index(index: int) -> _Rgb:
    if index >= 232:
        return (8 + 10 * (index - 232),) * 3
    return tuple(_CUBE_LEVELS[(index - 16) // place % 6] for place in (36, 6, 1))


def _index_for_rgb(rgb: _Rgb) -> int:
    def distance(index: int) -> int:
        return sum((a - b) ** 2 for a, b in zip(rgb, _rgb_for_index(index), strict=True))

    red, green, blue = (
        _CUBE_LEVELS.index(min(_CUBE_LEVELS, key=lambda level: abs(level - value))) for value in rgb
    )
    grey = 232 + min(23, max(0, round((sum(rgb) / 3 - 8) / 10)))
    return min(16 + 36 * red + 6 * green + blue, grey, key=distance)


def _basic_for_index(index: int) -> int:
    return index if index < 16 else _basic_for_rgb(_rgb_for_index(index))


def _basic_for_rgb(rgb: _Rgb) -> int:
    """Keeps the hue. The nearest of the 16 would turn pale colours grey and dark ones black."""
    low, high = min(rgb), max(rgb)
    if high - low < 32:
        return 0 if high < 32 else 8 if high < 144 else 7 if high < 224 else 15
    hue = sum(bit for bit, value in zip((1, 2, 4), rgb, strict=True) if 2 * value > low + high)
    return hue + 8 if high > 215 else hue
