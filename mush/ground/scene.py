"""A field as boxes, with the rays already cast in it. Fights on like ground share one scene."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple
from weakref import WeakKeyDictionary, proxy

from mush.engine.inputs import Json
from mush.ground.field import Field
from mush.ground.layout import Cell, Layout, per_layout, read_layout
from mush.ground.legend import AIR
from mush.ground.memory import UNKNOWN, Memory
from mush.ground.optics import Optics
from mush.ground.rays import DEEP, FUME, SLAB, THING, Box, Stack, share_seen

if TYPE_CHECKING:
    from mush.ground.viewshed import Relief

MAX_RAYS_KEPT = 30_000
_ANY_HEIGHT_FEET = 6
MAX_VIEW_BITS_KEPT = 1 << 24


class Eye(NamedTuple):
    cell: Cell
    feet: float  # Above the map's zero, as floors are.
    reach: int  # In tiles.


def _stack(field: Field, fumes: Collection[Cell], place: int) -> Stack:
    numbers, plane = field.optics, field.layout.width * field.layout.height
    top, ceiling = DEEP, -DEEP
    boxes: list[Box] = []
    probes: list[float] = []
    walls: list[bool] = []
    for cell in reversed(range(place, len(field.tiles), plane)):
        tile, floor, screen = field.tiles[cell], field.floors[cell], field.tops[cell]
        # Kept just under any floor above, so that a wall which reaches it can still be seen.
        probes.append(min(max(floor + numbers.probe_feet, screen), ceiling - 0.01))
        walls.append(screen > floor + numbers.probe_feet)
        if cell in fumes:
            boxes.append(Box(floor, min(floor + numbers.smoke_feet, ceiling), FUME))
        if tile is AIR or tile is UNKNOWN:
            continue
        if cell < plane:
            top = screen
            continue
        below = field.tiles[cell - plane].feature
        if not (below and below.leads_up):
            ceiling = floor - numbers.slab_feet
            boxes.append(Box(ceiling, floor, SLAB))
        if screen > floor:
            boxes.append(Box(floor, screen, THING))
    return Stack(top, tuple(boxes), tuple(probes[::-1]), tuple(walls[::-1]))


def _fumes(field: Field) -> frozenset[Cell]:
    names = field.optics.fumes
    return frozenset(field.smoke).union(c for c, name in field.surfaces.items() if name in names)


class _Recalled(dict[int, Stack]):
    """A memory changes at every step, so its stacks are made only when a ray meets them."""

    def __init__(self, memory: Memory) -> None:
        self._memory, self._fumes = proxy(memory), _fumes(memory)

    def __missing__(self, place: int) -> Stack:
        stack = self[place] = _stack(self._memory, self._fumes, place)
        return stack


class Scene:
    """The solid shapes of a field, which answer questions of sight and cover."""

    def __init__(
        self,
        layout: Layout,
        numbers: Optics,
        floors: Sequence[float],
        stacks: list[Stack] | dict[int, Stack],
    ) -> None:
        self.layout, self.optics, self.floors, self.stacks = layout, numbers, floors, stacks
        self._plane = layout.width * layout.height
        self._lowest = _lowest_floor(layout)
        self._shares: dict[tuple[Eye, Cell, float, float], float] = {}
        self._views: dict[Eye, int] = {}
        self.changes: dict[int, Stack] = {}  # From the scene that the layout began with.

    def eye(self, cell: Cell, feet_tall: float, raised: float = 0.0) -> Eye:
        numbers, soles = self.optics, self.floors[cell] + raised
        further = int((soles - self._lowest) / numbers.feet_per_extra_tile)
        reach = min(numbers.most_tiles, numbers.range_tiles + further)
        return Eye(cell, soles + feet_tall * numbers.eye_share, reach)

    def exposure(self, eye: Eye, cell: Cell, feet_tall: float, raised: float = 0.0) -> float:
        key = eye, cell, feet_tall, raised
        if (share := self._shares.get(key)) is None:
            if len(self._shares) >= MAX_RAYS_KEPT:
                self._shares.clear()
            soles, plane = self.floors[cell] + raised, self._plane
            span = soles, soles + feet_tall
            share = self._shares[key] = share_seen(
                self.stacks, self.layout.width, eye.cell % plane, eye.feet, cell % plane, span
            )
        return share

    def spots(self, eye: Eye, cell: Cell, feet_tall: float, raised: float) -> bool:
        y, x = divmod(eye.cell % self._plane, self.layout.width)
        row, col = divmod(cell % self._plane, self.layout.width)
        in_range = (col - x) ** 2 + (row - y) ** 2 <= eye.reach**2
        return in_range and self.exposure(eye, cell, feet_tall, raised) > 0

    def differences(self, other: "Scene") -> list[int]:
        """The places at which two scenes of one layout differ."""
        places = sorted(self.changes.keys() | other.changes.keys())
        return [place for place in places if self.stacks[place] != other.stacks[place]]

    def view(self, eye: Eye, was: int = 0, places: Sequence[int] = ()) -> int:
        """The tiles in view, as a bit for each cell.

        Given what it `was` in a scene that differs only at some `places`, fewer rays are cast.
        """
        if (view := self._views.get(eye)) is None:
            if len(self._views) * len(self.floors) >= MAX_VIEW_BITS_KEPT:
                self._views.clear()
            result = eye.cell % self._plane, eye.feet, eye.reach
            view = (
                self._relief.revised(*result, was, places) if places else self._relief.view(*result)
            )
            view = self._views[eye] = view | 1 << eye.cell
        return view

    @cached_property
    def _relief(self) -> "Relief":
        from mush.ground.viewshed import Relief

        if self.changes:
            return _as_built(self.layout, self.optics)._relief.changed(self.changes)
        stacks = [self.stacks[place] for place in range(self._plane)]
        return Relief(stacks, self.layout.width, self.optics.most_tiles)


@per_layout
def _lowest_floor(layout: Layout) -> float:
    return min(layout.floors)


@per_layout
def _as_built(layout: Layout, numbers: Optics) -> Scene:
    field, plane = Field(layout, numbers), layout.width * layout.height
    made: dict[object, Stack] = {}
    stacks = []
    for place in range(plane):
        key = (*map(id, layout.tiles[place::plane]), *layout.floors[place::plane])
        stacks.append(made.get(key) or made.setdefault(key, _stack(field, (), place)))
    return Scene(layout, numbers, layout.floors, stacks)


@per_layout
def _altered(layout: Layout, numbers: Optics, changes: frozenset[tuple[int, Stack]]) -> Scene:
    built = _as_built(layout, numbers)
    if not changes:
        return built
    scene = Scene(layout, numbers, layout.floors, built.stacks.copy())
    for place, stack in changes:
        scene.stacks[place] = scene.changes[place] = stack
    return scene


_latest: WeakKeyDictionary[Field, tuple[int, Scene]] = WeakKeyDictionary()


def scene_of(field: Field) -> Scene:
    if (kept := _latest.get(field)) and kept[0] == field.version:
        return kept[1]
    layout, numbers = field.layout, field.optics
    if isinstance(field, Memory):
        scene = Scene(layout, numbers, field.floors, _Recalled(field))
    else:
        fumes, built = _fumes(field), _as_built(layout, numbers).stacks
        places = {cell % (layout.width * layout.height) for cell in (*field.wear, *fumes)}
        stacks = ((place, _stack(field, fumes, place)) for place in places)
        changes = frozenset(pair for pair in stacks if pair[1] != built[pair[0]])
        scene = _altered(layout, numbers, changes)
    _latest[field] = field.version, scene
    return scene


def prepare(table: Json) -> None:
    """Do the slow part of setting a map up. It may run on a thread."""
    scene = scene_of(Field(read_layout(table)))
    scene.view(scene.eye(0, _ANY_HEIGHT_FEET, 0))
