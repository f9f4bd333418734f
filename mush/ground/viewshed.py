"""Every ray from one eye at once: `rays.share_seen` for each tile's probe, in NumPy.

It is imported when a map is first looked at, so that a server with no map never loads NumPy.
The four quadrants are mirrored onto one table of rays, and are the first axis of each array.
"""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mush.ground.rays import DEEP, FUME, SLAB, Stack, crossings

Array = NDArray[Any]
_QUADRANTS = ((1, 1), (1, -1), (-1, 1), (-1, -1))


class _Table:
    """The crossings of all rays in a quadrant, end to end. Places index the quadrant's plan."""

    def __init__(self, across: int, down: int, reach: int) -> None:
        stride = across + 1
        ends = [(x, y) for y in range(down + 1) for x in range(stride) if x * x + y * y <= reach**2]
        ends.sort(key=lambda end: end[0] ** 2 + end[1] ** 2)  # A shorter reach is then a prefix.
        rays = [crossings(x, y) for x, y in ends]
        lengths = np.array([len(ray) for ray in rays])
        flat = np.fromiter(chain.from_iterable(chain.from_iterable(rays)), float).reshape(-1, 5)
        place = (flat[:, 1] * stride + flat[:, 0]).astype(np.intp)
        corner = flat[:, 2].astype(np.intp)
        self.squares = np.array([x * x + y * y for x, y in ends])
        self.ends = np.array([y * stride + x for x, y in ends])
        self.starts = np.concatenate(([0], np.cumsum(lengths)))
        self.ray = np.repeat(np.arange(len(rays)), lengths)
        self.one, self.other = place + corner, place + corner * stride
        self.enters, self.leaves = flat[:, 3].copy(), flat[:, 4].copy()
        first = (place == 0) & (corner == 0)
        last = place == self.ends[self.ray]
        near = np.array([x <= 1 and y <= 1 for x, y in ends])[self.ray]
        self.between = ~(first | last)
        self.fumed = self.between | (first & ~near)
        # Into the plan's tops, then its corners' tops. Place 0 is sunk, and stands for both ends.
        self.ground = np.where(self.between, place + corner * stride * (down + 1), 0)
        self._shape = down + 1, stride

    @cached_property
    def _rays_by_place(self) -> tuple[Array, Array]:
        """The rays that meet each place, end to end, and where each place's begin."""
        places = np.concatenate((self.one, self.other))
        order = np.argsort(places, kind="stable")
        starts = np.searchsorted(places[order], np.arange(self._shape[0] * self._shape[1] + 1))
        return np.tile(self.ray, 2)[order].astype(np.int32), starts

    def behind(self, places: Iterable[int]) -> Array:
        """A plan of the quadrant that is true where a ray ends which meets one of these."""
        rays, starts = self._rays_by_place
        plan = np.zeros(self._shape, bool)
        for place in places:
            plan.ravel()[self.ends[rays[starts[place] : starts[place + 1]]]] = True
        return plan

    def only(self, rays: Array) -> "_Table":
        """A table to cast just these rays from."""
        part = object.__new__(_Table)
        lengths = self.starts[rays + 1] - self.starts[rays]
        part.ends, part.starts = self.ends[rays], np.concatenate(([0], np.cumsum(lengths)))
        part.ray = np.repeat(np.arange(len(rays)), lengths)
        at = np.arange(len(part.ray)) + (self.starts[rays] - part.starts[:-1]).take(part.ray)
        for name in ("one", "other", "enters", "leaves", "between", "fumed", "ground"):
            setattr(part, name, getattr(self, name).take(at))
        return part


_table = lru_cache(maxsize=8)(_Table)


class Relief:
    """A map's stacks as arrays, with a margin as wide as anyone sees."""

    def __init__(self, stacks: Sequence[Stack], width: int, most_tiles: int) -> None:
        self.width, self.height = width, len(stacks) // width
        self.most = most_tiles
        self.across, self.down = min(most_tiles, width - 1), min(most_tiles, self.height - 1)
        self.tops = self._padded(np.array([stack.top for stack in stacks], float), DEEP)
        self.probes = self._padded(np.array([stack.probes for stack in stacks], float).T, np.nan)
        self.walls = self._padded(np.array([stack.walls for stack in stacks], bool).T, False)
        self.boxes = np.zeros((0, 3, *self.tops.shape))  # By slot: low, high and kind.
        self.boxed = np.zeros(self.tops.shape, bool)
        self._set({place: stack for place, stack in enumerate(stacks) if stack.boxes})

    def changed(self, stacks: Mapping[int, Stack]) -> "Relief":
        twin = object.__new__(Relief)
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, np.ndarray) else value)
        twin._set(stacks)
        return twin

    def _padded(self, plan: Array, fill: float) -> Array:
        plan = plan.reshape(*plan.shape[:-1], self.height, self.width)
        margins = [(0, 0)] * (plan.ndim - 2) + [(self.down,) * 2, (self.across,) * 2]
        return np.pad(plan, margins, constant_values=fill)

    def _set(self, stacks: Mapping[int, Stack]) -> None:
        more = max((len(stack.boxes) for stack in stacks.values()), default=0) - len(self.boxes)
        if more > 0:
            self.boxes = np.concatenate((self.boxes, np.full((more, 3, *self.tops.shape), DEEP)))
        for place, stack in stacks.items():
            y, x = place // self.width + self.down, place % self.width + self.across
            self.tops[y, x], self.boxed[y, x] = stack.top, bool(stack.boxes)
            self.probes[:, y, x] = np.array(stack.probes, float)
            self.walls[:, y, x] = stack.walls
            self.boxes[:, :, y, x] = DEEP
            if stack.boxes:
                self.boxes[: len(stack.boxes), :, y, x] = stack.boxes

    def view(self, place: int, eye: float, reach: int) -> int:
        """The tiles in view, as bit `level * width * height + place` of each."""
        table = _table(self.across, self.down, self.most)
        rays = int(np.searchsorted(table.squares, reach * reach, "right"))
        y, x = divmod(place, self.width)
        return self._bits(self._cast(table, rays, x, y, eye), x, y)

    def revised(self, place: int, eye: float, reach: int, was: int, changed: Sequence[int]) -> int:
        """The view that `was` becomes, by casting only the rays that meet a changed place."""
        y, x = divmod(place, self.width)
        offsets = [(at // self.width - y, at % self.width - x) for at in changed]
        offsets = [(dy, dx) for dy, dx in offsets if dy * dy + dx * dx <= (reach + 2) ** 2]
        offsets = [
            (dy, dx) for dy, dx in offsets if abs(dy) <= self.down and abs(dx) <= self.across
        ]
        if not offsets:
            return was
        table = _table(self.across, self.down, self.most)
        idle = [
            not any(dy * sy >= 0 and dx * sx >= 0 for dy, dx in offsets) for sy, sx in _QUADRANTS
        ]
        # A wall shows by the tiles before it, so the change spreads one out and needs one in.
        stale = _spread(table.behind({abs(dy) * (self.across + 1) + abs(dx) for dy, dx in offsets}))
        needed = _spread(stale[::-1, ::-1])[::-1, ::-1].ravel()
        rays = np.flatnonzero(needed.take(table.ends) & (table.squares <= reach * reach))
        if not len(rays):
            return was
        seen = self._cast(table.only(rays), len(rays), x, y, eye, idle)
        redone = np.broadcast_to(stale, seen.shape).copy()
        redone[idle] = False
        return was & ~self._bits(redone, x, y) | self._bits(seen & redone, x, y)

    def _cast(
        self, table: _Table, rays: int, x: int, y: int, eye: float, idle: list[bool] | None = None
    ) -> Array:
        """What the table's first rays show, by quadrant and level. `idle` quadrants are skipped."""
        ends, count = table.ends[:rays], table.starts[rays]
        tops = self._quadrants(self.tops, x, y) - eye
        corners = np.zeros_like(tops)
        corners[:, :-1, :-1] = np.minimum(tops[:, 1:, :-1], tops[:, :-1, 1:])
        ground = np.concatenate((tops, corners), axis=1).reshape(4, -1)
        ground[:, 0] = DEEP
        rises = ground.take(table.ground[:count], axis=1)
        far = rises * table.leaves[:count]
        rises *= table.enters[:count]
        np.maximum(rises, far, out=rises)
        horizon = np.maximum.reduceat(rises, table.starts[:rays], axis=1)

        probes = self._quadrants(self.probes, x, y)
        aims = probes.reshape(4, len(self.probes), -1)[:, :, ends] - eye
        reached = aims >= horizon[:, None, :]
        if idle is not None:
            reached[idle] = False
        if len(self.boxes):
            self._shade(table, count, x, y, eye, aims, reached)
        seen = np.zeros(probes.shape, bool)
        seen.reshape(4, len(self.probes), -1)[:, :, ends] = reached
        _show_faces(seen, self._quadrants(self.walls, x, y))
        return seen

    def _quadrants(self, plan: Array, x: int, y: int) -> Array:
        across, down = self.across, self.down
        around = plan[..., y : y + 2 * down + 1, x : x + 2 * across + 1]
        return np.array([around[..., down::sy, across::sx] for sy, sx in _QUADRANTS])

    def _shade(
        self, table: _Table, count: int, x: int, y: int, eye: float, aims: Array, reached: Array
    ) -> None:
        """Strike out the rays that meet a box above the ground."""
        boxed = self._quadrants(self.boxed, x, y).reshape(4, -1)
        for quadrant in np.flatnonzero(boxed.any(axis=1) & reached.any(axis=(1, 2))):
            sy, sx = _QUADRANTS[quadrant]
            has = boxed[quadrant]
            met = np.flatnonzero(has.take(table.one[:count]) | has.take(table.other[:count]))
            origin = (y + self.down, x + self.across)
            for level, still in enumerate(reached[quadrant]):
                at = met[still.take(table.ray.take(met))]
                if not len(at):
                    continue
                aim = aims[quadrant, level].take(table.ray.take(at))
                shut = self._shut(table, at, table.one, origin, (sy, sx), eye, aim)
                corner = np.flatnonzero(shut & (table.one.take(at) != table.other.take(at)))
                if len(corner):
                    shut[corner] = self._shut(
                        table, at[corner], table.other, origin, (sy, sx), eye, aim[corner]
                    )
                still[table.ray.take(at[shut])] = False

    def _shut(
        self,
        table: _Table,
        at: Array,
        side: Array,
        origin: tuple[int, int],
        signs: tuple[int, int],
        eye: float,
        aim: Array,
    ) -> Array:
        """Which of these crossings run into something on this side."""
        down, across = np.divmod(side.take(at), self.across + 1)
        places = (origin[0] + down * signs[0]) * self.tops.shape[1] + origin[1] + across * signs[1]
        enters, leaves = table.enters.take(at), table.leaves.take(at)
        between = table.between.take(at)
        low, high, kind = self.boxes.reshape(len(self.boxes), 3, -1).take(places, 2).swapaxes(0, 1)
        low, high = low - eye, high - eye
        inside = (np.minimum(low * enters, low * leaves) < aim) & (
            aim < np.maximum(high * enters, high * leaves)
        )
        inside &= between | (kind == SLAB) | ((kind == FUME) & table.fumed.take(at))
        shut: Array = inside.any(axis=0) | (
            between & (aim < (self.tops.take(places) - eye) * leaves)
        )
        return shut

    def _bits(self, seen: Array, x: int, y: int) -> int:
        whole = np.zeros(self.walls.shape, bool)
        across, down = self.across, self.down
        around = whole[:, y : y + 2 * down + 1, x : x + 2 * across + 1]
        for quadrant, (sy, sx) in zip(seen, _QUADRANTS, strict=True):
            around[:, down::sy, across::sx] |= quadrant
        inner = whole[:, down : down + self.height, across : across + self.width]
        return int.from_bytes(np.packbits(inner.ravel(), bitorder="little").tobytes(), "little")


def _show_faces(seen: Array, walls: Array) -> None:
    """Rays along a wall miss its tiles' centres, so a wall shows if the ground before it does."""
    seen |= _spread(seen & ~walls) & walls


def _spread(plan: Array) -> Array:
    """With the tiles just behind its own, as seen from the eye."""
    wider = plan.copy()
    wider[..., 1:, :] |= plan[..., :-1, :]
    wider[..., :, 1:] |= plan[..., :, :-1]
    wider[..., 1:, 1:] |= plan[..., :-1, :-1]
    return wider
