"""A map as its builder wrote it. What changes in a fight is in `field`."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any, TypeVar, cast

import attrs

from mush.data_folder import data_roots
from mush.datafile import BadValue, DataError, between, read_toml, structure, suggest
from mush.engine.inputs import Json
from mush.ground import grids
from mush.ground.footing import Footing, Stepper, brinks, footing, grades_from_heights
from mush.ground.grids import MAX_LEVELS, MAX_SIDE, Grid
from mush.ground.legend import (
    AIR,
    MAX_FEET,
    MAX_NAME,
    Entry,
    Legend,
    StepRules,
    Tile,
    check_name,
    step_rules,
)

F = TypeVar("F", bound=Callable[..., Any])

Cell = int  # column + width * (row + height * level)

ANY_SIDE = "any"  # How a file spells the side "".
STOREY_FEET = 10
MAX_AREAS = 64
_MOST_KEPT = 32
MAX_AREA_TILES = MAX_SIDE * MAX_SIDE * MAX_LEVELS


@attrs.frozen
class _Level:
    tiles: Grid
    elevation: float | None = attrs.field(default=None, validator=between(-MAX_FEET, MAX_FEET))
    heights: Grid | None = None
    height_step: float = attrs.field(default=1.0, validator=between(0.01, 100))
    slopes: Grid | None = None


@attrs.frozen
class _File:
    levels: list[_Level]
    name: str = "Map"
    tile_feet: float = attrs.field(default=9.0, validator=between(1, 100))
    starts: dict[str, str | list[str]] = attrs.Factory(dict)
    zones: dict[str, str | list[str]] = attrs.Factory(dict)
    legend: dict[str, Entry] = attrs.Factory(dict)
    terrains: dict[str, Json] = attrs.Factory(dict)
    features: dict[str, Json] = attrs.Factory(dict)
    steps: Json = attrs.Factory(dict)


@attrs.frozen(eq=False, repr=False)
class Layout:
    """Shared between fights: change nothing in it, nor in its table."""

    table: Json
    name: str
    width: int
    height: int
    levels: int
    tile_feet: float
    elevations: tuple[float, ...]
    rules: StepRules
    stepper: Stepper
    legend: Mapping[str, Tile]
    tiles: tuple[Tile, ...]
    floors: tuple[float, ...]
    grades: tuple[int, ...]
    footings: tuple[Footing, ...]
    starts: Mapping[str, tuple[Cell, ...]] = attrs.Factory(dict)
    zones: Mapping[str, tuple[Cell, ...]] = attrs.Factory(dict)
    worked_out: dict[object, Any] = attrs.field(factory=dict, init=False)  # See `per_layout`.

    def at(self, col: int, row: int, level: int = 0) -> Cell | None:
        """Columns, rows and levels count from 0 here."""
        if 0 <= col < self.width and 0 <= row < self.height and 0 <= level < self.levels:
            return col + self.width * (row + self.height * level)
        return None

    def xyz(self, cell: Cell) -> grids.Point:
        rows, col = divmod(cell, self.width)
        level, row = divmod(rows, self.height)
        return col, row, level

    def cell(self, name: str) -> Cell | None:
        point = grids.read_point(name)
        return None if point is None else self.at(*point)

    def name_of(self, cell: Cell) -> str:
        return grids.tile_name(*self.xyz(cell))

    def area(self, text: str) -> list[Cell]:
        """The tile `B-2`, or the rectangle `B-2:D-5`."""
        corners = []
        for name in text.split(":", 1):
            cell = self.cell(name)
            if cell is None:
                last = self.name_of(len(self.tiles) - 1)
                shown = name.strip()[:MAX_NAME]
                raise DataError(f"{shown!r} is not a tile of this map, which runs A-1 to {last}")
            corners.append(self.xyz(cell))
        (x1, y1, z1), (x2, y2, z2) = corners[0], corners[-1]
        if z1 != z2:
            raise DataError(f"the corners of {text.strip()} are on different levels")
        return [
            x + self.width * (y + self.height * z1)
            for y in range(min(y1, y2), max(y1, y2) + 1)
            for x in range(min(x1, x2), max(x1, x2) + 1)
        ]


_kept: dict[str, Layout] = {}  # By the table as JSON, oldest first. Threads read maps too.


def per_layout(work: F) -> F:
    """Keep a function's latest results with the layout that is its first argument."""

    @wraps(work)
    def kept(layout: Layout, *rest: object) -> Any:
        results = layout.worked_out.setdefault(work, {})
        if (result := results.get(rest)) is None:
            if len(results) >= _MOST_KEPT // 2:
                results.pop(next(iter(results)), None)
            result = results[rest] = work(layout, *rest)
        return result

    return cast(F, kept)


def forget_layout(table: Json) -> None:
    """Free what is kept of a map that has been changed or removed."""
    _forget(_kept.get(json.dumps(table)))


def _forget(layout: Layout | None) -> None:
    for text, each in list(_kept.items()):
        if each is layout:
            _kept.pop(text, None)
            each.worked_out.clear()


def read_layout(table: Mapping[str, object], source: str = "map") -> Layout:
    try:
        text = json.dumps(table)
    except (TypeError, ValueError):
        # A TOML date, say. Reading it finds the key to blame.
        return _read(table, source)
    try:
        return _read_once(text)
    except BadValue as error:
        raise BadValue(source, error.key, error.problem) from None


def map_names(folder: Path | None = None) -> list[str]:
    """The shipped maps, and those under `maps` in a game's own data folder."""
    return sorted(_map_files(folder))


def load_map(name: str, folder: Path | None = None) -> Json:
    known = _map_files(folder)
    file = known.get(name.strip().casefold().removesuffix(".toml"))
    if file is None:
        shown = name.strip()[:MAX_NAME]
        raise DataError(f'there is no map called "{shown}"; {suggest(shown, sorted(known))}')
    return read_map(file, f"maps/{file.name}")


def read_map(file: Path | Traversable, source: str) -> Json:
    """The table of a map file, checked, and the caller's to keep."""
    raw = read_toml(file)
    if not any(key.casefold() == "name" for key in raw):
        raw["name"] = file.name.removesuffix(".toml")[:MAX_NAME]
    table: Json = json.loads(json.dumps(read_layout(raw, source).table))
    return table


def _map_files(folder: Path | None) -> dict[str, Traversable]:
    return {
        file.name.casefold().removesuffix(".toml"): file
        for root in data_roots(folder)
        if (root / "maps").is_dir()
        for file in (root / "maps").iterdir()
        if file.name.casefold().endswith(".toml")
    }


def _read_once(text: str) -> Layout:
    if (layout := _kept.pop(text, None)) is None:
        if len(_kept) >= _MOST_KEPT:
            _forget(next(iter(_kept.copy().values())))
        layout = _read(json.loads(text), "")
        layout = _kept.setdefault(json.dumps(layout.table), layout)
    _kept[text] = layout
    return layout


def _read(raw: object, source: str) -> Layout:
    file = structure(raw, _File, source)
    check_name(file.name, source, "name")
    size = width, height = _size(file, source)
    rules, feet = step_rules(file.steps, source), file.tile_feet
    legend = Legend(file.legend, file.terrains, file.features, source)
    levels = _tidy_levels(file.levels, source)
    tiles: list[Tile] = []
    floors: list[float] = []
    grades: list[int] = []
    edges: list[float | None] = []
    for number, level in enumerate(levels):
        own_tiles, own_floors, slopes = _read_level(level, number, size, legend, source)
        solid = [None if t is AIR else f for t, f in zip(own_tiles, own_floors, strict=True)]
        flat = "heights" not in level
        natural = [0] * len(solid) if flat else grades_from_heights(solid, width, feet, rules)
        grades += [n if s is None else s for s, n in zip(slopes, natural, strict=True)]
        edges += [None] * len(solid) if flat else brinks(solid, width, feet, rules)
        tiles += own_tiles
        floors += own_floors
    used = {glyph for level in levels for row in level["tiles"] for glyph in row}
    definitions = legend.table(used)
    starts, zones = _tidy_areas(file.starts, source, "starts"), _tidy_areas(file.zones, source)
    table = {
        "name": file.name,
        "tile_feet": file.tile_feet,
        "levels": levels,
        "starts": starts,
        "zones": zones,
        **definitions,
        "steps": json.loads(json.dumps(attrs.asdict(rules))),
    }
    layout = Layout(
        table=table,
        name=file.name,
        width=width,
        height=height,
        levels=len(levels),
        tile_feet=file.tile_feet,
        elevations=tuple(level["elevation"] for level in levels),
        rules=rules,
        stepper=Stepper(rules, width, file.tile_feet),
        legend={glyph: legend.tiles[glyph] for glyph in definitions["legend"]},
        tiles=tuple(tiles),
        floors=tuple(floors),
        grades=tuple(grades),
        footings=tuple(
            footing(tile.terrain, tile.feature, grade, floor)
            for tile, grade, floor in zip(tiles, grades, edges, strict=True)
        ),
    )
    _check_levels(layout, source)
    return attrs.evolve(
        layout, starts=_starts(layout, starts, source), zones=_areas(layout, zones, source, "zones")
    )


def _size(file: _File, source: str) -> tuple[int, int]:
    if not 1 <= len(file.levels) <= MAX_LEVELS:
        problem = f"a map has 1 to {MAX_LEVELS} levels, not {len(file.levels)}"
        raise BadValue(source, "levels", problem)
    widths = [len(grids.glyphs_of(row)) for row in grids.rows_of(file.levels[0].tiles)]
    if not widths:
        raise BadValue(source, "tiles", "level 0 is empty; draw at least one tile")
    if max(len(widths), *widths) > MAX_SIDE:
        problem = f"the map is {max(widths)} by {len(widths)}; the most is {MAX_SIDE} by {MAX_SIDE}"
        raise BadValue(source, "tiles", problem)
    # The commonest width, so that the odd row out is the one blamed.
    return max(widths, key=widths.count), len(widths)


def _tidy_levels(levels: Sequence[_Level], source: str) -> list[Json]:
    tidy: list[Json] = []
    for number, level in enumerate(levels):
        below = tidy[-1]["elevation"] if tidy else -float(STOREY_FEET)
        elevation = below + STOREY_FEET if level.elevation is None else level.elevation
        if tidy and elevation <= below:
            problem = f"level {number} must be higher than the {below:g} feet of the one below"
            raise BadValue(source, "elevation", problem)
        rows = [grids.glyphs_of(row) for row in grids.rows_of(level.tiles)]
        tidy.append({"elevation": elevation, "tiles": rows})
        if level.heights is not None:
            tidy[-1] |= {"heights": grids.rows_of(level.heights), "height_step": level.height_step}
        if level.slopes is not None:
            tidy[-1]["slopes"] = [grids.glyphs_of(row) for row in grids.rows_of(level.slopes)]
    return tidy


def _read_level(
    level: Json, number: int, size: tuple[int, int], legend: Legend, source: str
) -> tuple[list[Tile], list[float], list[int | None]]:
    def tile_of(glyph: str) -> Tile:
        if glyph not in legend.tiles:
            raise ValueError(f"is not in the legend; choose from {' '.join(legend.tiles)}")
        return legend.tiles[glyph]

    def floor_of(word: str) -> float:
        feet: float = grids.height_of(word) * level["height_step"]
        if abs(feet) > MAX_FEET:
            raise ValueError(f"makes {feet:g} feet; the most is {MAX_FEET}")
        return round(feet + float(level["elevation"]), 6)

    tiles = grids.read_grid(level["tiles"], tile_of, size, number, source, "tiles")
    floors = [level["elevation"]] * len(tiles)
    slopes: list[int | None] = [None] * len(tiles)
    if "heights" in level:
        rows = [grids.words_of(row, size[0]) for row in level["heights"]]
        floors = grids.read_grid(rows, floor_of, size, number, source, "heights")
    if "slopes" in level:
        slopes = grids.read_grid(level["slopes"], grids.slope_of, size, number, source, "slopes")
    return tiles, floors, slopes


def _check_levels(layout: Layout, source: str) -> None:
    plane, footings = layout.width * layout.height, layout.footings
    for cell, tile in enumerate(layout.tiles):
        if cell >= plane and tile is not AIR:
            under = [c for c in range(cell % plane, cell, plane) if layout.tiles[c] is not AIR]
            if under and layout.floors[cell] <= layout.floors[under[-1]]:
                problem = f"its floor is no higher than that of {layout.name_of(under[-1])}"
                raise BadValue(source, "heights", f"{grids.where(*layout.xyz(cell))}: {problem}")
        if footings[cell].way_up is not None:
            is_top = cell >= plane and footings[cell - plane].way_up is not None
            if not (is_top or (cell + plane < len(footings) and footings[cell + plane].walkable)):
                col, row, level = layout.xyz(cell)
                above = grids.tile_name(col, row, level + 1)
                problem = f"the {tile.name} must have a floor above, at {above}; draw that first"
                raise BadValue(source, "tiles", f"{grids.where(col, row, level)}: {problem}")


def _tidy_areas(
    areas: Mapping[str, str | list[str]], source: str, key: str = "zones"
) -> dict[str, list[str]]:
    if len(areas) > MAX_AREAS:
        raise BadValue(source, key, f"a map has at most {MAX_AREAS} {key}")
    tidy: dict[str, list[str]] = {}
    for written, places in areas.items():
        name = written.strip().casefold() or (ANY_SIDE if key == "starts" else "")
        check_name(name, source, key)
        if name in tidy:
            raise BadValue(source, f"{key}.{written}", "is given twice")
        text = places if isinstance(places, str) else " ".join(places)
        joined = ":".join(part.strip() for part in text.split(":"))
        tidy[name] = re.findall(r"[^\s,]+", joined)
    return tidy


def _areas(
    layout: Layout, areas: Mapping[str, list[str]], source: str, key: str
) -> dict[str, tuple[Cell, ...]]:
    found, total = {}, 0
    for name, places in areas.items():
        cells: list[Cell] = []
        try:
            for place in places:
                cells += layout.area(place)
                if total + len(cells) > MAX_AREA_TILES:
                    raise DataError(f"the {key} cover more than {MAX_AREA_TILES} tiles in all")
        except DataError as error:
            raise BadValue(source, f"{key}.{name}", str(error)) from None
        total += len(cells)
        found[name] = tuple(dict.fromkeys(cells))
    return found


def _starts(
    layout: Layout, areas: Mapping[str, list[str]], source: str
) -> dict[str, tuple[Cell, ...]]:
    """A rectangle may take in walls, so long as there is somewhere in it to stand."""
    starts = {}
    for side, cells in _areas(layout, areas, source, "starts").items():
        for place in areas[side]:
            area = layout.area(place)
            if not any(layout.footings[cell].walkable for cell in area):
                problem = f"nobody can start on {layout.tiles[area[0]].name}"
                place = grids.where(*layout.xyz(area[0]))
                raise BadValue(source, f"starts.{side}", f"{place}: {problem}")
        free = tuple(cell for cell in cells if layout.footings[cell].walkable)
        starts["" if side == ANY_SIDE else side] = free
    return starts
