"""A chart in words, the most pressing first: for screen readers, and for `map/list`."""

import heapq
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from commands.maps.chart import Chart, Spot, counted, feet
from mush.engine.inputs import Json

_MOST_FIGHTERS = 50
_NEAREST = 3
_COVER = ("cover", "fence", "furniture")
_WAYS_UP = ("stairs", "ladder")


def _from(origin: Spot, spot: Spot) -> str:
    return f"{origin.bearing(spot)}, at {spot}"


def _nearest(origin: Spot, found: Iterable[Spot], count: int = _NEAREST) -> list[Spot]:
    def remoteness(spot: Spot) -> tuple[int, int, Spot]:
        across, down = spot.column - origin.column, spot.row - origin.row
        return abs(spot.level - origin.level), across**2 + down**2, spot

    return heapq.nsmallest(count, found, key=remoteness)


def _ground_at(chart: Chart, spot: Spot) -> str:
    entry, floor = chart.entry(spot), chart.floor(spot)
    if entry is None:
        return "unknown ground"
    return str(entry["name"]) + (f", at a height of {feet(floor)}" if floor else "")


def surroundings(chart: Chart, origin: Spot) -> list[str]:
    start = "You are at" if origin == chart.you else "From"
    lines = [f"{start} {origin}: {_ground_at(chart, origin)}."]
    others = [(spot, f) for spot, f in chart.fighters if spot != origin or not chart.is_you(f)]
    for spot, fighter in others[:_MOST_FIGHTERS]:
        name = "You" if chart.is_you(fighter) else fighter["name"]
        lines.append(f"{', '.join([name, *chart.notes_on(fighter)])}: {_from(origin, spot)}.")
    if len(others) > _MOST_FIGHTERS:
        lines.append(f"And {len(others) - _MOST_FIGHTERS} more.")
    elif not others:
        lines.append("Nobody else is in sight." if chart.you else "Nobody is in sight.")
    lines += chart.warnings()
    lines += [f"{origin} is in the blast."] * (origin in chart.blast)
    lines += _features(chart, origin)
    corner = Spot(chart.width - 1, chart.height - 1)
    size = f"A-1 in the northwest to {corner}, {counted(len(chart.levels), 'level')}"
    return [*lines, f"{chart.name}: {size}. A tile is {feet(chart.picture['tile_feet'])}."]


def _features(chart: Chart, origin: Spot) -> Iterator[str]:
    def listing(title: str, kinds: Sequence[str], count: int = _NEAREST) -> Iterator[str]:
        glyphs = [glyph for glyph, entry in chart.legend.items() if entry["kind"] in kinds]
        if found := _nearest(origin, chart.holding(glyphs, origin.level), count):
            named = (f"{chart.legend[chart.glyph(s)]['name']}, {_from(origin, s)}" for s in found)
            yield f"{title}: {'; '.join(named)}."

    hazards = {"Smoke": chart.smoke, "Signal": chart.marks}
    for spot, surface in chart.surfaces.items():
        hazards.setdefault(surface.capitalize(), set()).add(spot)
    for name, found in hazards.items():
        yield from (f"{name}: {_from(origin, spot)}." for spot in _nearest(origin, found, 1))
    yield from listing("Cover", _COVER)
    yield from listing("Doors", ("door",))
    yield from listing("Up or down" if origin.level else "Way up", _WAYS_UP)
    yield from listing("Explosive", ("tank",), 1)
    ring = [
        Spot(column, row, origin.level)
        for row in range(max(origin.row - 1, 0), min(origin.row + 2, chart.height))
        for column in range(max(origin.column - 1, 0), min(origin.column + 2, chart.width))
        if (column, row) != origin[:2]
    ]
    barred = [(spot, entry) for spot in ring if (entry := chart.entry(spot)) and not entry["walk"]]
    if barred:
        ways = (f"{origin.direction(spot)} by {entry['name']}" for spot, entry in barred)
        yield f"Blocked: {', '.join(ways)}."


def heights(chart: Chart, origin: Spot) -> list[str]:
    floors: dict[float, list[Spot]] = {}
    walkable = (glyph for glyph, entry in chart.legend.items() if entry["walk"])
    for spot in chart.holding(walkable, origin.level):
        if (floor := chart.floor(spot)) is not None:
            floors.setdefault(floor, []).append(spot)
    lines = [f"{origin}: {_ground_at(chart, origin)}."]
    if len(floors) < 2:
        return [*lines, "All the known ground on this level is of one height."]
    for title, floor in (("Highest", max(floors)), ("Lowest", min(floors))):
        spot = _nearest(origin, floors[floor], 1)[0]
        lines.append(f"{title} known: {feet(floor)}, {_from(origin, spot)}.")
    for spot, fighter in chart.fighters[:_MOST_FIGHTERS]:
        if not chart.is_you(fighter) and (under := chart.floor(spot)) is not None:
            lines.append(f"{fighter['name']} is at a height of {feet(under)}.")
    return lines


def reach(chart: Chart) -> list[str]:
    """The furthest tile in each direction."""
    home, furthest = chart.home, dict[str, Spot]()
    for spot in reversed(_nearest(home, chart.reach.keys() - {home}, len(chart.reach))):
        furthest.setdefault(home.direction(spot), spot)
    lines = [f"{_from(home, spot)}: {chart.reach[spot]}." for spot in furthest.values()]
    return [f"You can reach {counted(len(chart.reach), 'tile')}. The furthest each way:", *lines]


def route(start: Spot | None, path: Sequence[Spot]) -> str:
    """Such as "2 east, 1 northeast, to F-3"."""

    def way(step: tuple[Spot, Spot]) -> str:
        here, there = step
        if here.distance(there):
            return here.direction(there)
        return "up" if there.level > here.level else "down"

    steps = pairwise(path if start in (None, path[0]) else [start or path[0], *path])
    legs = [f"{len(list(run))} {name}" for name, run in groupby(steps, key=way)]
    return ", ".join([*legs, f"to {path[-1]}"])


def particulars(chart: Chart, spot: Spot, survey: Json) -> list[tuple[str, str]]:
    """One tile, as labelled lines."""
    entry, floor = chart.entry(spot), chart.floor(spot)
    rows = {"From you": chart.you.bearing(spot) if chart.you else ""}
    if entry is None:
        rows["Terrain"] = "not seen yet, or open air" if spot.level else "not seen yet"
    else:
        traits = [entry["name"], f"{feet(entry['feet'])} high" if entry.get("feet") else ""]
        traits += ["" if entry["walk"] else "bars the way", survey.get("slope", "")]
        rows["Terrain"] = ", ".join(filter(None, traits))
        rows["TN"] = str(survey.get("tn", entry["tn"])) if entry["walk"] else ""
        rows["Height"] = "" if floor is None else feet(floor)
        rows["Sight"] = "in view" if chart.in_view(spot) else "out of sight, as remembered"
    lying = [chart.surfaces.get(spot), "smoke" * (spot in chart.smoke)]
    rows["On it"] = ", ".join(filter(None, [*lying, "a signal" * (spot in chart.marks)]))
    rows["Zone"] = ", ".join(chart.zones_at(spot))
    rows["Here"] = "; ".join(
        ", ".join([f["name"], *chart.notes_on(f)]) for at, f in chart.fighters if at == spot
    )
    rows["To reach"] = chart.reach.get(spot, "")
    return [(f"{label}:", text) for label, text in rows.items() if text]
