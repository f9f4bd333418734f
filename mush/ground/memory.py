"""The ground as one side last saw it."""

import attrs

from mush.engine.inputs import Json
from mush.ground.bits import cells_in, from_runs, mask_of, to_runs
from mush.ground.field import Field
from mush.ground.footing import footing
from mush.ground.layout import Cell, Layout, per_layout
from mush.ground.legend import Terrain, Tile
from mush.ground.optics import Optics

UNKNOWN = Tile(" ", "unseen ground", "white", Terrain("unseen ground", " "))


class Memory(Field):
    """Read it as any field. It has no bodies, and guesses unseen tiles to be flat and open."""

    def __init__(self, layout: Layout, numbers: Optics) -> None:
        # Not `Field.__init__`, which knows the whole layout.
        plane, size = layout.width * layout.height, len(layout.tiles)
        self.layout, self.optics = layout, numbers
        self.explored = 0  # A bit for each cell.
        self.tiles = [UNKNOWN] * size
        self.tops = []
        for elevation in layout.elevations:
            self.tops += [elevation] * plane
        self._floors = list(self.tops)
        self.floors = self._floors  # type: ignore[assignment]
        self.footings = [footing(UNKNOWN.terrain, None, 0, None)] * size
        self.surfaces, self.smoke, self.bodies, self.wear = {}, {}, {}, {}
        self.raised = {}
        self.version = 0
        self._fog = None
        self._laid: dict[Cell, str | None] = {}  # Surfaces that are not the layout's.
        self._outdated = 0  # Where the true field differs, as of its version `_compared`.
        self._compared = -1
        self._runs = (0, "")

    def has_seen(self, cell: Cell) -> bool:
        return self.tiles[cell] is not UNKNOWN

    def grade(self, cell: Cell) -> int:
        return self.layout.grades[cell] if self.has_seen(cell) else 0

    def learn(self, field: Field, view: int) -> None:
        self._explore(view & ~self.explored)
        if self._compared != field.version:
            self._compared = field.version
            self._outdated = mask_of(
                [cell for cell, wear in field.wear.items() if self.wear.get(cell) != wear]
                + [cell for cell, _ in field.surfaces.items() ^ self._expected_surfaces()]
                + list(field.smoke.keys() ^ self.smoke.keys())
                + [cell for cell, _ in field.raised.items() ^ self.raised.items()]
            )
        for cell in cells_in(self._outdated & view):
            if cell in field.wear:
                self._alter(cell, field.wear[cell])
            if cell in field.raised or cell in self.raised:
                self.set_raised(cell, field.raised.get(cell))
            self._see_surface(cell, field.surfaces.get(cell))
            if cell in field.smoke:
                self.smoke[cell] = 0  # Nobody can see when it will clear.
            else:
                self.smoke.pop(cell, None)
            self.version += 1
        self._outdated &= ~view

    def adopt(self, other: "Memory") -> None:
        """Know the tiles that only the other has explored, as it remembers them."""
        fresh = other.explored & ~self.explored
        self._explore(fresh)
        for cell in cells_in(fresh):
            if cell in other.wear:
                self._alter(cell, other.wear[cell])
            if cell in other._laid:
                self._see_surface(cell, other._laid[cell])
        self._compared = -1

    def study_plans(self) -> None:
        """Know every tile as it was built, though not what has happened there since."""
        self._explore((1 << len(self.tiles)) - 1 & ~self.explored)

    def _expected_surfaces(self) -> set[tuple[Cell, str]]:
        expected = _built_surfaces(self.layout) | self._laid
        return {(cell, name) for cell, name in expected.items() if name}

    def _explore(self, fresh: int) -> None:
        layout = self.layout
        for cell in cells_in(fresh):
            tile = self.tiles[cell] = layout.tiles[cell]
            floor = self._floors[cell] = layout.floors[cell]
            self.tops[cell] = floor + tile.screen_feet if tile.feature else floor
            self.footings[cell] = layout.footings[cell]
            if tile.surface:
                self.surfaces[cell] = tile.surface
        self.explored |= fresh
        self.version += bool(fresh)

    def _see_surface(self, cell: Cell, name: str | None) -> None:
        self.lay(cell, name)
        self._laid[cell] = name
        if name == self.layout.tiles[cell].surface:
            del self._laid[cell]

    def stored(self) -> Json:
        """Only where it has looked, and what it found there that is not in the layout."""
        if self._runs[0] != self.explored:
            self._runs = self.explored, to_runs(self.explored)
        return {
            "explored": self._runs[1],
            "wear": [[cell, *attrs.astuple(wear)] for cell, wear in sorted(self.wear.items())],
            "surfaces": [[cell, self._laid[cell]] for cell in sorted(self._laid)],
            "smoke": sorted(self.smoke),
            **self.stored_raised(),
        }

    def restore(self, stored: Json) -> None:
        self._explore(from_runs(stored["explored"]))
        self.restore_wear(stored["wear"])
        self.restore_raised(stored)
        for cell, name in stored["surfaces"]:
            self._see_surface(cell, name)
        self.smoke = dict.fromkeys(stored["smoke"], 0)


@per_layout
def _built_surfaces(layout: Layout) -> dict[Cell, str | None]:
    return {cell: tile.surface for cell, tile in enumerate(layout.tiles) if tile.surface}
