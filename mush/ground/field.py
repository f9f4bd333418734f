"""A map in play: its doors, damage, surfaces and smoke, and who stands where."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any

import attrs

from mush.engine.inputs import Json
from mush.ground.footing import footing
from mush.ground.layout import Cell, Layout, per_layout, read_layout
from mush.ground.legend import AIR, MAX_FEET, RUBBLE_GLYPH, Feature, Terrain, Tile
from mush.ground.optics import Optics, optics
from mush.ground.paths import steps_from

if TYPE_CHECKING:
    from mush.ground.fog import Knowledge, Perception

__all__ = ["Body", "Cell", "Feature", "Field", "Terrain", "Tile"]

_SHUT_DOOR_GLYPH = "+"


@attrs.frozen
class Body:
    cell: Cell
    side: str
    feet_tall: float
    raised: float = 0.0


@attrs.frozen
class Wear:
    """How a feature differs from the one that the builder placed."""

    open: bool
    unlocked: bool = False
    damage: int = 0


@attrs.frozen
class Raised:
    """A barrier that a fight has put on a bare tile."""

    feet: float
    opaque: bool
    hit_points: int

    def on(self, tile: Tile) -> Tile:
        name, kind = ("opaque barrier", "cover") if self.opaque else ("barrier", "window")
        feet, points = min(self.feet, MAX_FEET), self.hit_points
        feature = Feature(name, kind, "cyan", feet, blocks_sight=self.opaque, hit_points=points)  # type: ignore[arg-type]
        return Tile("$" if self.opaque else "%", name, "cyan", tile.terrain, feature)


@per_layout
def _tops(layout: Layout) -> list[float]:
    return [f + t.screen_feet for f, t in zip(layout.floors, layout.tiles, strict=True)]


@per_layout
def _surfaces(layout: Layout) -> dict[Cell, str]:
    return {cell: t.surface for cell, t in enumerate(layout.tiles) if t.surface}


class Field:
    """A map's layout with all that a fight has changed on it."""

    def __init__(self, layout: Layout, numbers: Optics | None = None) -> None:
        self.layout, self.optics = layout, numbers or optics()
        # Flat lists by cell, for rays and searches. `tops` is the height up to which sight is cut.
        self.tiles = list(layout.tiles)
        self.floors = layout.floors
        self.tops = _tops(layout).copy()
        self.footings = list(layout.footings)
        self.surfaces = _surfaces(layout).copy()
        self.fading: dict[Cell, int] = {}  # The turns left to fire and steam.
        self.smoke: dict[Cell, int] = {}
        self.bodies: dict[str, Body] = {}
        self.wear: dict[Cell, Wear] = {}
        self.raised: dict[Cell, Raised] = {}
        self.version = 0
        self.perception: Perception | None = None
        self._fog: Knowledge | None = None

    @property
    def fog(self) -> "Knowledge":
        if self._fog is None:
            from mush.ground.fog import Knowledge  # It reads fields, so it imports this module.

            self._fog = Knowledge(self)
        return self._fog

    def tile(self, cell: Cell) -> Tile:
        return self.tiles[cell]

    def floor(self, cell: Cell) -> float:
        return self.floors[cell]

    def terrain(self, cell: Cell) -> Terrain:
        return self.tiles[cell].terrain

    def grade(self, cell: Cell) -> int:
        return self.layout.grades[cell]

    def feature(self, cell: Cell) -> Feature | None:
        return self.tiles[cell].feature

    def is_air(self, cell: Cell) -> bool:
        return self.tiles[cell] is AIR

    def walkable(self, cell: Cell) -> bool:
        return self.footings[cell].walkable

    def is_open(self, cell: Cell) -> bool:
        return self.tiles[cell].open

    def is_locked(self, cell: Cell) -> bool:
        feature = self.feature(cell)
        return bool(feature and feature.lock)

    def set_open(self, cell: Cell, opened: bool) -> bool:
        """Whether it moved: a locked door stays shut, and one with somebody in it stays open."""
        feature = self.feature(cell)
        if not feature or feature.kind != "door" or feature.lock or opened == self.is_open(cell):
            return False
        if not opened and self.occupant(cell) is not None:
            return False
        self._alter(cell, attrs.evolve(self._wear(cell), open=opened))
        return True

    def unlock(self, cell: Cell) -> None:
        if self.is_locked(cell):
            self._alter(cell, attrs.evolve(self._wear(cell), unlocked=True))

    def yields(self, cell: Cell, explosive: bool = False) -> bool:
        feature = self.feature(cell)
        means = ("anything", "explosives") if explosive else ("anything",)
        return feature is not None and feature.yields_to in means

    def damage(self, cell: Cell, points: int, explosive: bool = False) -> bool:
        """Whether the feature broke, leaving rubble."""
        if points <= 0 or not self.yields(cell, explosive):
            return False
        wear = self._wear(cell)
        self._alter(cell, attrs.evolve(wear, damage=wear.damage + points))
        return self.feature(cell) is None

    def set_raised(self, cell: Cell, raised: Raised | None) -> None:
        """Put a barrier on a tile, or take it away."""
        wear = self.wear.get(cell)
        bare = self.layout.tiles[cell] if wear is None else worn(self.layout, cell, wear)
        if raised is None:
            self.raised.pop(cell, None)
        else:
            self.raised[cell] = raised
        self._set_tile(cell, bare if raised is None else raised.on(bare))

    def stored_raised(self) -> Json:
        rows = [[cell, *attrs.astuple(raised)] for cell, raised in sorted(self.raised.items())]
        return {"raised": rows} if rows else {}

    def restore_wear(self, rows: Iterable[Sequence[Any]]) -> None:
        for cell, *wear in rows:
            self._alter(cell, Wear(*wear))

    def restore_raised(self, stored: Json) -> None:
        for cell, *raised in stored.get("raised", ()):
            self.set_raised(cell, Raised(*raised))

    def lay(self, cell: Cell, name: str | None) -> None:
        if name is None:
            self.surfaces.pop(cell, None)
        else:
            self.surfaces[cell] = name
        self.version += 1

    def add_smoke(self, cell: Cell, radius: int, until: int) -> None:
        """It drifts out to the radius, but not through walls or shut doors."""
        near = set(self.around(cell, radius))
        cloud, edge = {cell}, [cell]
        while edge:
            for other in self.around(edge.pop(), 1):
                if other in near and other not in cloud and not self._stops_smoke(other):
                    cloud.add(other)
                    edge.append(other)
        for other in sorted(cloud):
            self.smoke[other] = max(until, self.smoke.get(other, until))
        self.version += 1

    def age(self, now: int) -> bool:
        """Whether any smoke cleared."""
        cleared = [cell for cell, until in self.smoke.items() if until <= now]
        for cell in cleared:
            del self.smoke[cell]
        self.version += bool(cleared)
        return bool(cleared)

    def put(self, who: str, cell: Cell, side: str, feet_tall: float, raised: float = 0.0) -> None:
        self.bodies[who] = Body(cell, side, feet_tall, raised)

    def take(self, who: str) -> None:
        self.bodies.pop(who, None)

    def occupant(self, cell: Cell) -> str | None:
        return next((who for who, body in self.bodies.items() if body.cell == cell), None)

    def free_start(self, side: str) -> Cell | None:
        """The side's first free start, or else the free tile that is the shortest walk from one."""
        named = self.layout.starts
        starts = named.get(side.casefold()) or named.get("") or sum(named.values(), ())
        taken = {body.cell for body in self.bodies.values()}
        queue, queued = list(starts), set(starts)
        for cell in queue:
            if cell not in taken and self.walkable(cell):
                return cell
            for step in steps_from(self, cell):
                if step.cell not in queued and not step.climb:
                    queued.add(step.cell)
                    queue.append(step.cell)
        anywhere = range(len(self.tiles))
        return next((cell for cell in anywhere if self.walkable(cell) and cell not in taken), None)

    def distance(self, a: Cell, b: Cell) -> int:
        """In tiles. A diagonal counts as one, and so does a level."""
        (ax, ay, az), (bx, by, bz) = self.layout.xyz(a), self.layout.xyz(b)
        return max(abs(ax - bx), abs(ay - by), abs(az - bz))

    def adjacent(self, a: Cell, b: Cell) -> bool:
        """Side by side on one level, or at the two ends of stairs or a ladder."""
        if self.layout.xyz(a)[2] == self.layout.xyz(b)[2]:
            return self.distance(a, b) == 1
        plane = self.layout.width * self.layout.height
        return abs(a - b) == plane and self.footings[min(a, b)].way_up is not None

    def around(self, cell: Cell, radius: int = 1) -> list[Cell]:
        """The square of tiles within the radius on the same level, the cell itself included."""
        width, height = self.layout.width, self.layout.height
        col, row, level = self.layout.xyz(cell)
        return [
            x + width * (y + height * level)
            for y in range(max(0, row - radius), min(height, row + radius + 1))
            for x in range(max(0, col - radius), min(width, col + radius + 1))
        ]

    def to_json(self) -> Json:
        return {
            "layout": self.layout.table,
            "wear": [[cell, *attrs.astuple(wear)] for cell, wear in sorted(self.wear.items())],
            "surfaces": [list(pair) for pair in sorted(self.surfaces.items())],
            "fading": [list(pair) for pair in sorted(self.fading.items())],
            "smoke": [list(pair) for pair in sorted(self.smoke.items())],
            "bodies": [[who, *attrs.astuple(body)] for who, body in self.bodies.items()],
            "version": self.version,
            "fog": None if self._fog is None else self._fog.to_json(),
            **self.stored_raised(),
        }

    @classmethod
    def from_json(cls, stored: Json, numbers: Optics | None = None) -> "Field":
        field = cls(read_layout(stored["layout"], "stored map"), numbers)
        field.restore_wear(stored["wear"])
        field.restore_raised(stored)
        field.surfaces = dict(stored["surfaces"])
        field.fading = dict(stored["fading"])
        field.smoke = dict(stored["smoke"])
        field.bodies = {who: Body(*body) for who, *body in stored["bodies"]}
        field.version = stored["version"]
        if stored["fog"] is not None:
            from mush.ground.fog import Knowledge

            field._fog = Knowledge.from_json(field, stored["fog"])
        return field

    def _stops_smoke(self, cell: Cell) -> bool:
        feature = self.feature(cell)
        return bool(feature and feature.kind in ("wall", "door") and feature.blocks_sight)

    def _wear(self, cell: Cell) -> Wear:
        return self.wear.get(cell) or Wear(self.layout.tiles[cell].open)

    def _alter(self, cell: Cell, wear: Wear) -> None:
        self.wear[cell] = wear
        self._set_tile(cell, worn(self.layout, cell, wear))

    def _set_tile(self, cell: Cell, tile: Tile) -> None:
        self.tiles[cell] = tile
        self.tops[cell] = self.floors[cell] + tile.screen_feet
        built = self.layout.footings[cell]
        self.footings[cell] = footing(tile.terrain, tile.feature, self.grade(cell), built.floor)
        self.version += 1


def worn(layout: Layout, cell: Cell, wear: Wear) -> Tile:
    """The tile that the layout has there, after this wear."""
    tile = layout.tiles[cell]
    feature = tile.feature
    assert feature is not None
    if wear.damage >= feature.hit_points:
        if tile.terrain.passable:
            return attrs.evolve(layout.legend[RUBBLE_GLYPH], feature=None)
        return Tile(tile.terrain.glyph, tile.terrain.name, tile.terrain.colour, tile.terrain)
    feature = attrs.evolve(feature, hit_points=feature.hit_points - wear.damage)
    if not wear.open and (tile.open or wear.unlocked):
        sight = feature.blocks_sight or tile.open
        feature = attrs.evolve(feature, blocks_walk=True, blocks_sight=sight, lock=None)
        return attrs.evolve(
            tile, glyph=_SHUT_DOOR_GLYPH, name=feature.name, feature=feature, open=False
        )
    tile = attrs.evolve(tile, feature=feature)
    return tile.opened() if wear.open and not tile.open else tile
