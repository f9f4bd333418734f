"""Inline SVG. Colours are classes, which the page's style sheet fills in."""

from collections.abc import Mapping, Sequence
from html import escape
from math import ceil

from mush.lab.simulation.tally import Rate

COLOURS = 6
_WIDTH, _HEIGHT = 720, 260
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 690, 30, 216
_NAMES, _ROW, _LONGEST_NAME = 190, 28, 26
_QUARTERS = (0, 0.25, 0.5, 0.75, 1)
_MOST_TICKS, _MOST_COLUMNS = 16, 50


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
    return f'<rect class="c{colour % COLOURS}" x="{x:.1f}" y="{y:.1f}" {size}/>'


def _height(share: float) -> float:
    return _BOTTOM - share * (_BOTTOM - _TOP)


def rate_bars(title: str, rates: Sequence[tuple[str, Rate]]) -> str:
    """A bar for each share, with its interval as a whisker."""
    span, foot, shapes = _RIGHT - _NAMES, _ROW * len(rates), []
    for share in _QUARTERS:
        x = _NAMES + share * span
        shapes.append(_line(x, 0, x, foot, "even" if share == 0.5 else "grid"))
        shapes.append(_text(x, foot + 16, f"{share:.0%}"))
    for row, (name, rate) in enumerate(rates):
        y = _ROW * (row + 0.5)
        shapes += [_text(_NAMES - 8, y + 4, name, "end"), _box(_NAMES, y - 9, rate.rate * span, 18)]
        shapes.append(_line(_NAMES + rate.low * span, y, _NAMES + rate.high * span, y, "whisker"))
    return _svg(title, foot + 22, shapes)


def amount_bars(title: str, amounts: Sequence[tuple[str, float]]) -> str:
    scale, shapes = (_RIGHT - _NAMES - 30) / (max(amount for _, amount in amounts) or 1), []
    for row, (name, amount) in enumerate(amounts):
        y = _ROW * (row + 0.5)
        shapes += [_text(_NAMES - 8, y + 4, name, "end"), _box(_NAMES, y - 9, amount * scale, 18)]
        shapes.append(_text(_NAMES + amount * scale + 6, y + 4, f"{amount:.1f}", "start"))
    return _svg(
        title,
        _ROW * len(amounts) + 22,
        [*shapes, _text(_NAMES, _ROW * len(amounts) + 14, title, "start")],
    )


def _frame(labels: Sequence[str], axis: str, top: float) -> tuple[list[str], list[float]]:
    """Axes for shares up to `top`, and the middle of each label's column."""
    step = (_RIGHT - _LEFT) / len(labels)
    places = [_LEFT + step * (index + 0.5) for index in range(len(labels))]
    shapes = [_text((_LEFT + _RIGHT) / 2, _HEIGHT - 6, axis)]
    for share in _QUARTERS:
        y = _height(share)
        shapes.append(_line(_LEFT, y, _RIGHT, y, "even" if share * top == 0.5 else "grid"))
        shapes.append(_text(_LEFT - 8, y + 4, f"{share * top:.0%}", "end"))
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


def curves(title: str, axis: str, values: Sequence[int], rates: Mapping[str, list[Rate]]) -> str:
    """A line for each of the first few names, in a band that is its interval."""
    shapes, places = _frame([str(value) for value in values], axis, 1)
    shown = list(rates.items())[:COLOURS]
    for colour, (name, line) in enumerate(shown):
        middle, low, high = (
            [f"{x:.1f},{_height(share):.1f}" for x, share in zip(places, shares, strict=True)]
            for shares in zip(*line, strict=True)
        )
        shapes.append(f'<polygon class="c{colour}" points="{" ".join(low + high[::-1])}"/>')
        shapes.append(f'<polyline class="c{colour}" points="{" ".join(middle)}"/>')
        for x, rate in zip(places, line, strict=True):
            shapes.append(_box(x - 2.5, _height(rate.rate) - 2.5, 5, 5, colour))
        x = _LEFT + colour * (_RIGHT - _LEFT) / len(shown)
        shapes += [_box(x, 5, 12, 12, colour), _text(x + 18, 16, name, "start")]
    return _svg(title, _HEIGHT, shapes)
