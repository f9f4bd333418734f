"""The geometry of one ray: from an eye at a tile's centre to an upright line at another's.

A place is an index into the map's plan, `row * width + column`, and holds a `Stack` of boxes.
Only sums, products and quotients of floats are used, so every machine gets the same answers.
"""

from functools import cache
from typing import NamedTuple

DEEP = -1e6  # The bottom of the ground.
_AT_THE_EYE = 1e9  # Stands for 1 / 0.

# At a ray's two ends a thing never counts, a slab always does, and fume does but for neighbours.
THING, SLAB, FUME = range(3)

Span = tuple[float, float]


class Box(NamedTuple):
    low: float
    high: float
    kind: int


class Stack(NamedTuple):
    """All that is at one place. Heights are in feet, and `probes` and `walls` are by level."""

    top: float  # Of the ground with whatever stands on it; solid all the way down.
    boxes: tuple[Box, ...]
    probes: tuple[float, ...]  # The height at which a ray shows the tile.
    walls: tuple[bool, ...]


class Crossing(NamedTuple):
    """A ray over one place, or through the corner between two. `x` and `y` count from the eye."""

    x: int
    y: int
    corner: bool  # Between (x + 1, y) and (x, y + 1).
    enters: float  # One over the share of the ray's length, so that a rise scales to its far end.
    leaves: float


@cache
def crossings(across: int, down: int) -> tuple[Crossing, ...]:
    """What a ray passes, in order and with both ends. Neither offset is negative."""
    found = []
    x = y = 0
    enters = _AT_THE_EYE
    while x < across or y < down:
        lead = (2 * x + 1) * down - (2 * y + 1) * across
        leaves = 2 * across / (2 * x + 1) if lead <= 0 else 2 * down / (2 * y + 1)
        found.append(Crossing(x, y, False, enters, leaves))
        if lead == 0:
            found.append(Crossing(x, y, True, leaves, leaves))
        x, y, enters = x + (lead <= 0), y + (lead >= 0), leaves
    return (*found, Crossing(x, y, False, enters, 1.0))


def share_seen(
    stacks: list[Stack] | dict[int, Stack],
    width: int,
    start: int,
    eye: float,
    end: int,
    span: Span,
    through_end_fume: bool = False,
) -> float:
    """How much of the heights in `span` at `end` the eye reaches. A point is all or nothing."""
    across, down = end % width - start % width, end // width - start // width
    step_x, step_y = (1 if across >= 0 else -1), (width if down >= 0 else -width)
    near = abs(across) <= 1 and abs(down) <= 1
    low, high = span[0] - eye, span[1] - eye
    horizon, ends = DEEP, (start, end)
    shadows: list[Span] = []
    for x, y, corner, enters, leaves in crossings(abs(across), abs(down)):
        place = start + x * step_x + y * step_y
        if corner:
            one, other = stacks[place + step_x], stacks[place + step_y]
            top = min(one.top, other.top)
            if one.boxes or other.boxes:
                shadows += [_shadow(both, eye, enters, leaves) for both in _shared(one, other)]
        else:
            top, boxes, _, _ = stacks[place]
            if place in ends:
                top = DEEP
                if boxes:
                    clear = near or (through_end_fume and place == end)
                    boxes = tuple(
                        b for b in boxes if b.kind == SLAB or (b.kind == FUME and not clear)
                    )
            for box in boxes:
                shadows.append(_shadow(box[:2], eye, enters, leaves))
        rise = top - eye
        rise *= enters if rise > 0 else leaves
        if rise > horizon:
            if rise > high:
                return 0.0
            horizon = rise
    if low == high:
        return float(not any(bottom < low < top for bottom, top in shadows))
    return round(_lit(max(low, horizon), high, shadows) / (high - low), 6)


def _shadow(solid: Span, eye: float, enters: float, leaves: float) -> Span:
    low, high = solid[0] - eye, solid[1] - eye
    return min(low * enters, low * leaves), max(high * enters, high * leaves)


def _shared(one: Stack, other: Stack) -> list[Span]:
    """A corner is shut only at heights where both its sides are."""
    these, those = ([(DEEP, side.top), *(box[:2] for box in side.boxes)] for side in (one, other))
    overlaps = [(max(a[0], b[0]), min(a[1], b[1])) for a in these for b in those]
    return [(low, high) for low, high in overlaps if low < high]


def _lit(low: float, high: float, shadows: list[Span]) -> float:
    length = 0.0
    for bottom, top in sorted(shadows):
        if bottom >= high:
            break
        length += max(0.0, bottom - low)
        low = max(low, top)
    return length + max(0.0, high - low)
