"""What a tile is like underfoot, and the steps that follow from that."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import attrs

from mush.ground.legend import Feature, StepRules, Terrain

_STEEPEST = 3


@attrs.frozen(eq=False)
class Footing:
    """Compared by identity, which is what makes looking up a neighbourhood quick."""

    walkable: bool
    door: bool  # Shut, but it could be opened.
    tn: int
    grade: int
    floor: float | None  # None if only guessed at, so that it makes no cliff.
    way_up: int | None  # The grade of its stairs or ladder.


class Stride(NamedTuple):
    """A step, wherever it is taken."""

    yards: float
    tn: int
    difficult: bool
    diagonal: bool
    climb: bool


Exit = tuple[int, float, Stride]  # What it adds to the cell, its yards, and the rest.

_shared = lru_cache(maxsize=1 << 14)(Footing)
NO_FOOTING = _shared(False, False, 0, 0, None, None)


def footing(terrain: Terrain, feature: Feature | None, grade: int, floor: float | None) -> Footing:
    if not terrain.passable:
        return NO_FOOTING
    if feature is None:
        return _shared(True, False, terrain.tn, grade, floor, None)
    door = feature.kind == "door" and feature.blocks_walk and not feature.lock
    way_up = feature.grade if feature.leads_up else None
    return _shared(not feature.blocks_walk, door, terrain.tn, grade, floor, way_up)


def rise(degrees: float, run: float) -> float:
    return run * math.tan(math.radians(degrees))


def grades_from_heights(
    floors: Sequence[float | None], width: int, tile_feet: float, rules: StepRules
) -> list[int]:
    """Each tile of one level takes its steepest slope to a side, leaving out cliffs and air."""
    grades = [0] * len(floors)
    breaks = [rise(grade.degrees, tile_feet) for grade in rules.grades[1:]]
    gentlest, cliff = min(breaks), rise(rules.cliff_degrees, tile_feet)
    for offset in (1, width):
        for cell, (here, there) in enumerate(zip(floors, floors[offset:], strict=False)):
            if here is None or there is None or not gentlest <= abs(here - there) <= cliff:
                continue
            if offset == width or (cell + 1) % width:
                grade = sum(abs(here - there) >= least for least in breaks)
                grades[cell] = max(grades[cell], grade)
                grades[cell + offset] = max(grades[cell + offset], grade)
    return grades


@lru_cache(maxsize=1 << 12)
def stride(
    rules: StepRules, grades: tuple[int, int], tns: tuple[int, int], diagonal: bool, climb: bool
) -> Stride:
    a, b = (rules.grades[grade] for grade in grades)
    yards = (a.yards + b.yards) // 2
    tn = (max(a.tn, tns[0]) + max(b.tn, tns[1]) + 1) // 2
    difficult = tn >= rules.difficult_tn or a.difficult or b.difficult
    return Stride(yards * rules.diagonal if diagonal else yards, tn, difficult, diagonal, climb)


class Stepper:
    """The ways out of a tile. Most tiles have surroundings like another's, so they are kept."""

    MOST_KEPT = 1 << 15

    def __init__(self, rules: StepRules, width: int, tile_feet: float) -> None:
        self._rules = rules
        self._width = width
        self._cliff = rise(rules.cliff_degrees, tile_feet)
        self.kept: dict[tuple[Footing, ...], tuple[Exit, ...]] = {}

    def across(self, block: tuple[Footing, ...]) -> tuple[Exit, ...]:
        """Out of the middle of a 3 by 3 block: along x, along y, then the diagonals."""
        here, exits = block[4], []
        for x, y in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            there = block[4 + x + 3 * y]
            if there.walkable:
                climb = self._sheer(here, there)
                grades = (_STEEPEST, _STEEPEST) if climb else (here.grade, there.grade)
                taken = stride(self._rules, grades, (here.tn, there.tn), False, climb)
                exits.append((x + y * self._width, taken.yards, taken))
        for x, y in ((1, 1), (1, -1), (-1, 1), (-1, -1)):
            there = block[4 + x + 3 * y]
            if (
                there.walkable
                and self._clear(here, block[4 + x], there)
                and self._clear(here, block[4 + 3 * y], there)
                and not self._sheer(here, there, math.sqrt(2))
            ):
                grades = (here.grade, there.grade)
                taken = stride(self._rules, grades, (here.tn, there.tn), True, False)
                exits.append((x + y * self._width, taken.yards, taken))
        if len(self.kept) >= self.MOST_KEPT:
            self.kept.clear()
        found = self.kept[block] = tuple(exits)
        return found

    def between_levels(self, below: Footing, above: Footing, offset: int) -> tuple[Exit, ...]:
        if below.way_up is None or not (below.walkable and above.walkable):
            return ()
        grades = (below.way_up, below.way_up)
        taken = stride(self._rules, grades, (below.tn, above.tn), False, False)
        return ((offset, taken.yards, taken),)

    def _clear(self, here: Footing, corner: Footing, there: Footing) -> bool:
        return corner.walkable and not (self._sheer(here, corner) or self._sheer(corner, there))

    def _sheer(self, a: Footing, b: Footing, run: float = 1.0) -> bool:
        if a.floor is None or b.floor is None:
            return False
        return abs(a.floor - b.floor) > self._cliff * run
