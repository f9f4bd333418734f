"""Surfaces on a tile map: laying them, their passing, and what each side learns of it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import NamedTuple

from mush.engine.events import Event
from mush.engine.inputs import Json
from mush.ground.events import Surfaced
from mush.ground.field import Cell, Field
from mush.ground.surfaces import Change, Reactions
from mush.ground.things import blast, is_solid

FIRE, OIL = "fire", "oil"  # What sparks make, and what tanks hold.

_MOST_NAMED = 6

Note = tuple[str, str]
_Link = tuple[str, Change]  # Of a chain, with the outcome of its `Surfaced`.


class SurfaceResult(NamedTuple):
    """What came of laying a surface, or of a Turn's passing."""

    events: list[Surfaced]
    acts: dict[Cell, str]  # What acts at once on each tile: the last surface to reach it.

    def announce(
        self, tell: Callable[[Event], None], look: Callable[[], object], harmful: Collection[str]
    ) -> dict[Cell, str]:
        """Tell the events, update sight, which steam blocks, and return the tiles that now harm."""
        for event in self.events:
            tell(event)
        if self.events:
            look()
        return {cell: name for cell, name in self.acts.items() if name in harmful}


def holds(field: Field, cell: Cell) -> bool:
    return not (field.is_air(cell) or is_solid(field, cell))


def patch(field: Field, centre: Cell, radius: int) -> list[Cell]:
    """The tiles that something spilt here covers. Walls keep it out."""
    return [cell for cell in blast(field, centre, radius) if holds(field, cell)]


def flammable(field: Field, cells: Iterable[Cell]) -> list[Cell]:
    return [cell for cell in cells if field.surfaces.get(cell) == OIL]


def hazards(field: Field, table: Reactions, harmful: Collection[str]) -> set[Cell]:
    return {cell for cell, name in field.surfaces.items() if table.acting(name) in harmful}


def harm_at(field: Field, table: Reactions, harmful: Collection[str], cell: Cell) -> str | None:
    """The harmful surface that acts on whoever stands here, if there is one."""
    name = table.acting(field.surfaces.get(cell))
    return name if name in harmful else None


def spill(field: Field, table: Reactions, cells: Iterable[Cell], name: str) -> SurfaceResult:
    """Lay a surface, and follow its reactions."""
    views = _views(field)
    return _apply(field, table, views, _chain(field, table, field.surfaces, cells, name))


def pass_turn(field: Field, table: Reactions) -> SurfaceResult:
    """Fire burns out, steam clears and ice creeps."""
    after = dict(field.surfaces)
    chain: list[_Link] = []
    field.fading = {cell: turns - 1 for cell, turns in field.fading.items()}
    for cell in sorted(cell for cell, turns in field.fading.items() if turns <= 0):
        del field.fading[cell]
        if was := after.pop(cell, None):
            built = table.surfaces.get(field.layout.tiles[cell].surface or "")
            now = field.layout.tiles[cell].surface if built and built.returns else None
            after |= {cell: now} if now else {}
            chain.append(("faded", Change(cell, was, now, was, None)))
    chain += [("spread", change) for change in table.settle(after, _neighbours(field))]
    if not chain:
        return SurfaceResult([], {})
    views, field.surfaces = _views(field), after
    return _apply(field, table, views, chain)


def foresee(known: Field, table: Reactions, cells: Iterable[Cell], name: str) -> list[Note]:
    """The chain that laying this would set off, on the ground as a side knows it."""
    notes = []
    for (outcome, was, now, cause), tiles in _grouped(
        table, _chain(known, table, dict(known.surfaces), cells, name)
    ).items():
        label = "Lays" if outcome in ("laid", "struck") else "Reaction"
        what = cause if label == "Lays" else f"{cause} and {was}: {now or 'both vanish'}"
        notes.append((label, f"{what} at {_listed([known.layout.name_of(c) for c in tiles])}"))
    return notes


def warnings(
    known: Field, table: Reactions, path: Iterable[Cell], effects: Mapping[str, object]
) -> list[Note]:
    """The surfaces along a path that have an effect, which `str` puts into words."""
    met: dict[str, list[str]] = {}
    for cell in path:
        if (name := known.surfaces.get(cell)) and str(effects.get(table.acting(name) or "", "")):
            met.setdefault(name, []).append(known.layout.name_of(cell))
    return [
        ("Hazard", f"{name} at {_listed(tiles)}: {effects[table.acting(name) or '']}")
        for name, tiles in met.items()
    ]


def _neighbours(field: Field) -> Callable[[Cell], list[Cell]]:
    """Tiles that share an edge, so that nothing leaks between the corners of two walls."""
    layout = field.layout

    def beside(cell: Cell) -> list[Cell]:
        col, row, level = layout.xyz(cell)
        spots = ((col, row - 1), (col - 1, row), (col + 1, row), (col, row + 1))
        near = (layout.at(x, y, level) for x, y in spots)
        return [other for other in near if other is not None and holds(field, other)]

    return beside


def _chain(
    field: Field, table: Reactions, surfaces: dict[Cell, str], cells: Iterable[Cell], name: str
) -> list[_Link]:
    chain: list[_Link] = []
    beside, reached = _neighbours(field), set[Cell]()
    for cell in cells if name in table.surfaces else ():
        if holds(field, cell) and cell not in reached:
            first, *rest = table.lay(surfaces, cell, name, beside)
            chain += [(_outcome(table, first), first), *(("spread", change) for change in rest)]
            reached.update(change.cell for change in rest)
    return chain


def _outcome(table: Reactions, change: Change) -> str:
    if change.was is None or table.reaction(change.cause, change.was) is None:
        return "struck" if table.surfaces[change.cause].fleeting else "laid"
    if change.now == change.was:
        return "fed"
    return "cancelled" if change.now is None else "spread" if change.now == change.cause else "made"


def _grouped(table: Reactions, chain: list[_Link]) -> dict[tuple[str, str, str, str], list[Cell]]:
    groups: dict[tuple[str, str, str, str], list[Cell]] = {}
    for outcome, (cell, was, now, cause, _) in chain:
        if outcome in ("laid", "struck"):
            was = now = None
        elif outcome == "faded":
            now = None
        elif outcome == "spread":
            cause = table.acting(cause) or cause
        groups.setdefault((outcome, was or "", now or "", cause), []).append(cell)
    return groups


def _views(field: Field) -> dict[str, int]:
    """Taken before a change: afterwards steam may hide the tile that it rose from."""
    return {side: field.fog.in_view(side) for side in field.fog.sides()}


def _apply(
    field: Field, table: Reactions, views: dict[str, int], chain: list[_Link]
) -> SurfaceResult:
    acts = {}
    for _, (cell, was, now, _, acting) in chain:
        lasts = table.surfaces[now].lasts if now else None
        if lasts is None:
            field.fading.pop(cell, None)
        elif was != now or (cell in field.fading and acting == now):
            field.fading[cell] = lasts
        if acting:
            acts[cell] = acting
    field.version += bool(chain)
    events = []
    for (outcome, was, now, cause), cells in _grouped(table, chain).items():
        whole = _placed(field, cells)
        event = Surfaced(None, outcome, cause, was, now, whole["tiles"], whole["where"])
        seen = {side: [c for c in cells if view >> c & 1] for side, view in views.items()}
        if any(part != cells for part in seen.values()):
            members = field.fog.members
            event.fog = [(members(s), _placed(field, part)) for s, part in seen.items() if part]
        events.append(event)
    return SurfaceResult(events, acts)


def _placed(field: Field, cells: list[Cell]) -> Json:
    tiles = [field.layout.name_of(cell) for cell in cells]
    return {"tiles": tiles, "where": _listed(tiles)}


def _listed(tiles: list[str]) -> str:
    more = len(tiles) - _MOST_NAMED
    return ", ".join(tiles[:_MOST_NAMED]) + (f" and {more} more" if more > 0 else "")
