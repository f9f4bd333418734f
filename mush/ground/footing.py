"""What a tile is like underfoot, and the steps that follow from that."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import attrs

from mush.ground.legend import Feature, StepRules, Terrain

_STEEPEST = 3
# Places in a 3 by 3 block, read row by row. A diagonal comes with the two corners that it passes.
_STRAIGHT = (5, 3, 7, 1)
_SLANTED = ((8, 5, 7), (2, 5, 1), (6, 3, 7), (0, 3, 1))


@attrs.frozen(eq=False)
class Footing:
    """Compared by identity, which is what makes looking up a neighbourhood quick."""

    walkable: bool
    door: bool  # Shut, but it could be opened.
    tn: int
    grade: int
    floor: float | None  # None if unseen, or if there is no cliff beside it.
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


def brinks(
    floors: Sequence[float | None], width: int, tile_feet: float, rules: StepRules
) -> list[float | None]:
    """The floors of one level that may be beside a cliff. The rest have no bearing on a step."""
    kept: list[float | None] = [None] * len(floors)
    cliff = rise(rules.cliff_degrees, tile_feet)
    slanted = cliff * math.sqrt(2)
    for offset, most in ((1, cliff), (width, cliff), (width - 1, slanted), (width + 1, slanted)):
        for cell, (here, there) in enumerate(zip(floors, floors[offset:], strict=False)):
            if here is not None and there is not None and abs(here - there) > most:
                kept[cell], kept[cell + offset] = here, there
    return kept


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
        self._pairs: dict[tuple[Footing, Footing, int], Exit] = {}

    def across(self, block: tuple[Footing, ...]) -> tuple[Exit, ...]:
        """Out of the middle of a 3 by 3 block: along x, along y, then the diagonals."""
        if len(self.kept) >= self.MOST_KEPT:
            self.kept.clear()
            self._pairs.clear()
        here, pairs, exits = block[4], self._pairs, []
        for place in _STRAIGHT:
            if block[place].walkable:
                pair = (here, block[place], place)
                exits.append(pairs.get(pair) or self._exit(pair))
        for place, beside, other in _SLANTED:
            there, a, b = block[place], block[beside], block[other]
            if not (there.walkable and a.walkable and b.walkable) or a.door or b.door:
                continue
            if (here.floor is None and there.floor is None) or self._level(here, a, b, there):
                pair = (here, there, place)
                exits.append(pairs.get(pair) or self._exit(pair))
        found = self.kept[block] = tuple(exits)
        return found

    def between_levels(self, below: Footing, above: Footing, offset: int) -> tuple[Exit, ...]:
        if below.way_up is None or not (below.walkable and above.walkable):
            return ()
        grades = (below.way_up, below.way_up)
        taken = stride(self._rules, grades, (below.tn, above.tn), False, False)
        return ((offset, taken.yards, taken),)

    def _exit(self, pair: tuple[Footing, Footing, int]) -> Exit:
        here, there, place = pair
        x, y = place % 3 - 1, place // 3 - 1
        diagonal = bool(x and y)
        climb = not diagonal and self._sheer(here, there)
        grades = (_STEEPEST, _STEEPEST) if climb else (here.grade, there.grade)
        taken = stride(self._rules, grades, (here.tn, there.tn), diagonal, climb)
        found = self._pairs[pair] = (x + y * self._width, taken.yards, taken)
        return found

    def _level(self, here: Footing, a: Footing, b: Footing, there: Footing) -> bool:
        """Whether a diagonal between the corners `a` and `b` keeps clear of cliffs."""
        return not (
            self._sheer(here, there, math.sqrt(2))
            or any(self._sheer(end, corner) for end in (here, there) for corner in (a, b))
        )

    def _sheer(self, a: Footing, b: Footing, run: float = 1.0) -> bool:
        if a.floor is None or b.floor is None:
            return False
        return abs(a.floor - b.floor) > self._cliff * run
