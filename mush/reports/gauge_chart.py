"""One gauge over time, as SVG. A line is told by its dashes and its label as well as its colour."""

from collections.abc import Iterator, Sequence
from html import escape

import attrs

from mush.engine.count import SEGMENTS_PER_TURN, turn_of
from mush.reports.account import mark
from mush.text import fit

_DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5")
MOST_LINES = len(_DASHES)

_WIDTH, _HEIGHT = 760, 220
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 580, 14, 178
_LABEL_HEIGHT, _LABEL_COLUMNS = 16, 14
_MOST_TICKS_ACROSS, _MOST_TICKS_UP = 9, 5


@attrs.frozen
class Series:
    name: str
    points: Sequence[tuple[int, int]]  # A moment, and the value from then on.


def gauge_chart(
    gauge: str, series: Sequence[Series], first: int, last: int, by_round: bool = False
) -> str:
    """At most `MOST_LINES` series."""
    last = max(last, first + 1)
    values = [value for one in series for _, value in one.points]
    low, high = min(0, *values), max(1, *values)
    rise = _round_step((high - low) / _MOST_TICKS_UP)
    low, high = low // rise * rise, -(-high // rise) * rise

    def x(moment: int) -> float:
        return round(_LEFT + (moment - first) / (last - first) * (_RIGHT - _LEFT), 1)

    def y(value: int) -> float:
        return round(_BOTTOM - (value - low) / (high - low) * (_BOTTOM - _TOP), 1)

    told = "; ".join(f"{s.name} from {s.points[0][1]} to {s.points[-1][1]}" for s in series)
    label = escape(f"{gauge} over time: {told}")
    parts = [f'<svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{label}">']
    for value in range(low, high + 1, rise):
        parts += [
            f'<path class="{"grid" if value else "zero"}" d="M{_LEFT} {y(value)}H{_RIGHT}"/>',
            f'<text x="{_LEFT - 8}" y="{y(value) + 4}" text-anchor="end">{value}</text>',
        ]
    for moment in _ticks(first, last, by_round):
        when = turn_of(moment) if by_round else mark(moment)
        parts += [
            f'<path class="zero" d="M{x(moment)} {_BOTTOM}v4"/>',
            f'<text x="{x(moment)}" y="{_BOTTOM + 18}" text-anchor="middle">{when}</text>',
        ]
    unit = "Round" if by_round else "Turn.segment"
    parts.append(f'<text x="{_RIGHT}" y="{_HEIGHT - 6}" text-anchor="end">{unit}</text>')
    heights = _spread([y(one.points[-1][1]) for one in series])
    for number, (one, height) in enumerate(zip(series, heights, strict=True)):
        (start, value), *rest = one.points
        path = f"M{x(start)} {y(value)}" + "".join(f"H{x(m)}V{y(v)}" for m, v in rest)
        style = f'class="line s{number}" stroke-dasharray="{_DASHES[number]}"'
        name = escape(f"{fit(one.name, _LABEL_COLUMNS).strip()} {one.points[-1][1]}")
        parts += [
            f'<path {style} d="{path}H{_RIGHT}"><title>{escape(one.name)}</title></path>',
            f'<path {style} d="M{_RIGHT + 12} {height}h30"/>',
            f'<text class="name" x="{_RIGHT + 48}" y="{height + 4}">{name}</text>',
        ]
    return "\n".join([*parts, "</svg>"])


def _round_step(least: float) -> int:
    scale = 1
    while scale * 5 < least:
        scale *= 10
    return next(step for step in (scale, scale * 2, scale * 5) if step >= least)


def _ticks(first: int, last: int, by_round: bool) -> Iterator[int]:
    """Steps that divide a Turn, or else whole Turns."""
    least = (last - first) / _MOST_TICKS_ACROSS
    within = (step for step in (1, 2, 3, 6) if step >= least and not by_round)
    step = next(within, SEGMENTS_PER_TURN * _round_step(least / SEGMENTS_PER_TURN))
    yield from range(first + (1 - first) % step, last + 1, step)


def _spread(heights: Sequence[float]) -> list[float]:
    """Move labels apart, keeping their order, and keeping them above the axis."""
    placed, floor = list(heights), float(_TOP)
    for rank, index in enumerate(sorted(range(len(placed)), key=heights.__getitem__)):
        ceiling = _BOTTOM - (len(placed) - 1 - rank) * _LABEL_HEIGHT
        placed[index] = min(max(heights[index], floor), ceiling)
        floor = placed[index] + _LABEL_HEIGHT
    return placed
