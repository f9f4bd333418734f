"""Changing a map's table. Each function returns a checked copy, or raises a DataError.

An area is a tile, `B-2`, or a rectangle, `B-2:D-5`.
"""

import copy
import math
from collections.abc import Sequence

from mush.datafile import DataError, suggest
from mush.engine.inputs import Json
from mush.ground.grids import MAX_SIDE
from mush.ground.layout import ANY_SIDE, Layout, read_layout
from mush.ground.legend import AIR_GLYPH, MAX_FEET


def blank(name: str, width: int, height: int, tile_feet: float = 9) -> Json:
    if not (1 <= width <= MAX_SIDE and 1 <= height <= MAX_SIDE):
        raise DataError(f"a map is from 1 by 1 to {MAX_SIDE} by {MAX_SIDE} tiles")
    level = {"tiles": ["." * width] * height}
    return _checked({"name": name, "tile_feet": tile_feet, "levels": [level]})


def with_glyph(table: Json, area: str, glyph: str) -> Json:
    if len(glyph) != 1:
        raise DataError("a glyph is one character")
    return _painted(table, area, "tiles", glyph.strip() or AIR_GLYPH)


def with_slope(table: Json, area: str, grade: int | None) -> Json:
    """With no grade, the slope follows the heights again."""
    if grade not in (None, 0, 1, 2, 3):
        raise DataError("a slope is a grade from 0 to 3")
    return _painted(table, area, "slopes", "." if grade is None else str(grade))


def with_height(table: Json, area: str, feet: float) -> Json:
    """In feet above the level's own elevation."""
    if not (math.isfinite(feet) and abs(feet) <= MAX_FEET):
        raise DataError(f"a height is from -{MAX_FEET} to {MAX_FEET} feet")
    layout, changed = _opened(table)
    cells = set(layout.area(area))
    number = layout.xyz(min(cells))[2]
    width, base = layout.width, layout.elevations[number]
    rows = []
    for row in range(layout.height):
        first = width * (row + layout.height * number)
        heights = [
            feet if c in cells else layout.floors[c] - base for c in range(first, first + width)
        ]
        rows.append(" ".join(f"{height:.4f}".rstrip("0").rstrip(".") for height in heights))
    changed["levels"][number] |= {"heights": rows, "height_step": 1}
    return _checked(changed)


def with_level(table: Json, elevation: float | None = None) -> Json:
    """A new top level of open air, by default a storey above the last."""
    layout, changed = _opened(table)
    air = [AIR_GLYPH * layout.width] * layout.height
    changed["levels"].append({"tiles": air, "elevation": elevation})
    return _checked(changed)


def with_start(table: Json, side: str, areas: str | Sequence[str]) -> Json:
    """More starts for the side; "" is anyone. With no areas, the side's starts are removed."""
    return _with_areas(table, "starts", side.strip() or ANY_SIDE, areas)


def with_zone(table: Json, name: str, areas: str | Sequence[str]) -> Json:
    """More tiles for the zone. With no areas, the zone is removed."""
    return _with_areas(table, "zones", name, areas)


def with_entry(table: Json, glyph: str, entry: Json) -> Json:
    """A line of the legend added or replaced."""
    _, changed = _opened(table)
    old = {} if {"terrain", "feature"} & set(entry) else changed["legend"].get(glyph, {})
    changed["legend"][glyph] = old | entry
    return _checked(changed)


def _with_areas(table: Json, key: str, name: str, areas: str | Sequence[str]) -> Json:
    _, changed = _opened(table)
    named, name = changed[key], name.strip().casefold()
    if areas:
        added = [areas] if isinstance(areas, str) else areas
        named[name] = list(dict.fromkeys([*named.get(name, []), *added]))
    elif named.pop(name, None) is None:
        hint = suggest(name[:40], named) if named else "it has none"
        raise DataError(f'"{name[:40]}" is not among the map\'s {key}; {hint}')
    return _checked(changed)


def _painted(table: Json, area: str, grid: str, glyph: str) -> Json:
    layout, changed = _opened(table)
    cells = layout.area(area)
    (left, top, number), (right, bottom, _) = layout.xyz(cells[0]), layout.xyz(cells[-1])
    rows = changed["levels"][number].setdefault(grid, ["." * layout.width] * layout.height)
    for row in range(top, bottom + 1):
        rows[row] = rows[row][:left] + glyph * (right - left + 1) + rows[row][right + 1 :]
    return _checked(changed)


def _opened(table: Json) -> tuple[Layout, Json]:
    layout = read_layout(table, "")
    return layout, copy.deepcopy(layout.table)


def _checked(table: Json) -> Json:
    return copy.deepcopy(read_layout(table, "").table)
