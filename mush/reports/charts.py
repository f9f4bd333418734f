"""Charts as inline SVG. Their colours are classes, which `html_page` fills in."""

from collections.abc import Iterator, Mapping, Sequence
from html import escape
from math import ceil

from mush.engine.count import SEGMENTS_PER_TURN, segment_of, turn_of
from mush.text import fit

Rate = tuple[float, float, float]  # A share, and the low and high ends of its interval.
Steps = Sequence[tuple[int, int]]  # A moment, and the value from then on.

_DASHES = ("none", "9 4", "2 4", "12 4 2 4", "5 5", "16 5")
MOST_LINES = len(_DASHES)

_WIDTH, _HEIGHT = 760, 240
_LEFT, _RIGHT, _TOP, _BOTTOM = 50, 730, 26, 198
_NAMES, _ROW, _LONGEST_NAME = 190, 28, 26
_LEGEND, _LABEL_HEIGHT, _LABEL_COLUMNS = 580, 16, 14
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_MOST_TICKS, _MOST_COLUMNS, _MOST_MOMENTS, _MOST_VALUES = 16, 50, 9, 5


def _svg(title: str, height: int, shapes: Sequence[str]) -> str:
    head = f'<svg viewBox="0 0 {_WIDTH} {height}" role="img" aria-label="{escape(title)}">'
    return f"{head}{''.join(shapes)}</svg>"


def _text(x: float, y: float, text: str, anchor: str = "middle") -> str:
    short = text if len(text) <= _LONGEST_NAME else text[: _LONGEST_NAME - 1] + "…"
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(short)}</text>'


def _line(x1: float, y1: float, x2: float, y2: float, kind: str) -> str:
    return f'<path class="{kind}" d="M{x1:.1f} {y1:.1f}L{x2:.1f} {y2:.1f}"/>'


def _box(x: float, y: float, width: float, height: float, colour: int = 0) -> str:
    size = f'width="{width:.1f}" height="{height:.1f}"'
    return f'<rect class="c{colour}" x="{x:.1f}" y="{y:.1f}" {size}/>'


def _height(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)


def rate_bars(title: str, rates: Sequence[tuple[str, Rate]]) -> str:
    """A bar for each share, with its interval as a whisker."""
    span, foot, shapes = _RIGHT - _NAMES, _ROW * len(rates), []
    for share in _QUARTERS:
        x = _NAMES + share * span
        shapes.append(_line(x, 0, x, foot, "even" if share == 0.5 else "grid"))
        shapes.append(_text(x, foot + 16, f"{share:.0%}"))
    for row, (name, (rate, low, high)) in enumerate(rates):
        y = _ROW * (row + 0.5)
        shapes += [_text(_NAMES - 8, y + 4, name, "end"), _box(_NAMES, y - 9, rate * span, 18)]
        shapes.append(_line(_NAMES + low * span, y, _NAMES + high * span, y, "whisker"))
    return _svg(title, foot + 22, shapes)


def amount_bars(title: str, amounts: Sequence[tuple[str, float]]) -> str:
    scale, shapes = (_RIGHT - _NAMES - 30) / (max(amount for _, amount in amounts) or 1), []
    for row, (name, amount) in enumerate(amounts):
        y = _ROW * (row + 0.5)
        shapes += [_text(_NAMES - 8, y + 4, name, "end"), _box(_NAMES, y - 9, amount * scale, 18)]
        shapes.append(_text(_NAMES + amount * scale + 6, y + 4, f"{amount:.1f}", "start"))
    foot = _ROW * len(amounts)
    return _svg(title, foot + 22, [*shapes, _text(_NAMES, foot + 14, title, "start")])


def _level(share: float, label: str, kind: str, right: float = _RIGHT) -> str:
    """A labelled line across the chart, at that share of its height."""
    y = _height(share)
    return _line(_LEFT, y, right, y, kind) + _text(_LEFT - 8, y + 4, label, "end")


def _frame(labels: Sequence[str], axis: str, top: float) -> tuple[list[str], list[float]]:
    """Axes for shares up to `top`, and the middle of each label's column."""
    step = (_RIGHT - _LEFT) / len(labels)
    places = [_LEFT + step * (index + 0.5) for index in range(len(labels))]
    shapes = [_text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, axis)]
    for share in _QUARTERS:
        shapes.append(_level(share, f"{share * top:.0%}", "even" if share * top == 0.5 else "grid"))
    ticks = list(zip(places, labels, strict=True))[:: ceil(len(labels) / _MOST_TICKS)]
    return shapes + [_text(x, _BOTTOM + 17, label) for x, label in ticks], places


def histogram(title: str, axis: str, counts: Mapping[int, int]) -> str:
    size = ceil((max(counts) - min(counts) + 1) / _MOST_COLUMNS)
    starts, total = range(min(counts), max(counts) + 1, size), sum(counts.values())
    shares = [sum(counts.get(n, 0) for n in range(at, at + size)) / total for at in starts]
    top = ceil(max(shares) * 25) / 25  # Each quarter of it is a whole percentage.
    shapes, places = _frame([str(start) for start in starts], axis, top)
    width = 0.85 * (_RIGHT - _LEFT) / len(starts)
    for x, share in zip(places, shares, strict=True):
        y = _height(share / top)
        shapes.append(_box(x - width / 2, y, width, _BOTTOM - y))
    return _svg(title, _HEIGHT, shapes)


def curves(
    title: str, axis: str, values: Sequence[int], rates: Mapping[str, Sequence[Rate]]
) -> str:
    """A line for each of the first few names, in a band that is its interval."""
    shapes, places = _frame([str(value) for value in values], axis, 1)
    shown = list(rates.items())[:MOST_LINES]
    for colour, (name, line) in enumerate(shown):
        middle, low, high = (
            [f"{x:.1f},{_height(share):.1f}" for x, share in zip(places, shares, strict=True)]
            for shares in zip(*line, strict=True)
        )
        shapes.append(f'<polygon class="c{colour}" points="{" ".join(low + high[::-1])}"/>')
        shapes.append(f'<polyline class="line c{colour}" points="{" ".join(middle)}"/>')
        for x, (rate, _, _) in zip(places, line, strict=True):
            shapes.append(_box(x - 2.5, _height(rate) - 2.5, 5, 5, colour))
        x = _LEFT + colour * (_RIGHT - _LEFT) / len(shown)
        shapes += [_box(x, 5, 12, 12, colour), _text(x + 18, 16, name, "start")]
    return _svg(title, _HEIGHT, shapes)


def gauge_chart(
    gauge: str, series: Sequence[tuple[str, Steps]], first: int, last: int, by_round: bool
) -> str:
    """One gauge over time, for at most `MOST_LINES` names. Each line has dashes of its own."""
    last = max(last, first + 1)
    values = [value for _, steps in series for _, value in steps]
    low, high = min(0, *values), max(1, *values)
    rise = _round_step((high - low) / _MOST_VALUES)
    low, high = low // rise * rise, -(-high // rise) * rise

    def x(moment: int) -> float:
        return round(_LEFT + (moment - first) / (last - first) * (_LEGEND - _LEFT), 1)

    def y(value: int) -> float:
        return round(_height((value - low) / (high - low)), 1)

    shapes = [_text(_LEGEND, _HEIGHT - 6, "Round" if by_round else "Turn.segment", "end")]
    for value in range(low, high + 1, rise):
        kind = "grid" if value else "zero"
        shapes.append(_level((value - low) / (high - low), str(value), kind, _LEGEND))
    for moment in _ticks(first, last, by_round):
        shapes.append(_line(x(moment), _BOTTOM, x(moment), _BOTTOM + 4, "zero"))
        when = str(turn_of(moment)) + ("" if by_round else f".{segment_of(moment)}")
        shapes.append(_text(x(moment), _BOTTOM + 17, when))
    heights = _spread([y(steps[-1][1]) for _, steps in series])
    for colour, ((name, steps), height) in enumerate(zip(series, heights, strict=True)):
        (start, value), *rest = steps
        path = f"M{x(start)} {y(value)}" + "".join(f"H{x(m)}V{y(v)}" for m, v in rest)
        style = f'class="line c{colour}" stroke-dasharray="{_DASHES[colour]}"'
        label = escape(f"{fit(name, _LABEL_COLUMNS).strip()} {steps[-1][1]}")
        shapes += [
            f'<path {style} d="{path}H{_LEGEND}"><title>{escape(name)}</title></path>',
            f'<path {style} d="M{_LEGEND + 12} {height}h30"/>',
            f'<text class="name" x="{_LEGEND + 48}" y="{height + 4}">{label}</text>',
        ]
    told = "; ".join(f"{name} from {steps[0][1]} to {steps[-1][1]}" for name, steps in series)
    return _svg(f"{gauge} over time: {told}", _HEIGHT, shapes)


def _round_step(least: float) -> int:
    scale = 1
    while scale * 5 < least:
        scale *= 10
    return next(step for step in (scale, scale * 2, scale * 5) if step >= least)


def _ticks(first: int, last: int, by_round: bool) -> Iterator[int]:
    """The moments to label, in steps that divide a Turn or else in whole Turns."""
    least = (last - first) / _MOST_MOMENTS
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
