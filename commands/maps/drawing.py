"""A chart as text art. Each tile is a glyph and a mark, so that colour tells nothing alone."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import cycle, groupby, zip_longest
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Literal, NamedTuple

from commands.maps.chart import UNKNOWN, Chart, Spot
from mush.engine.inputs import Json
from mush.ground.grids import column_name
from mush.ground.surfaces import load_reactions
from mush.text import STYLES, fit, heading, paint, width, wrap

Layer = Literal["ground", "heights", "reach"]

_FEWEST_ROWS = 7
_NARROWEST_PANEL = 24
_MOST_BELOW = 8  # Fighters listed under a map.
_NUMBER = re.compile(r"[0-9]+(\.[0-9]+)?")
_REACH_COLOURS = ("green", "yellow")


class Sign(NamedTuple):
    """What is drawn on a tile, and its line in the key."""

    text: str
    meaning: str = ""
    styles: tuple[str, ...] = ()

    @property
    def keyed(self) -> str:
        return f"{paint(self.text, *self.styles)} {self.meaning}"


class Window(NamedTuple):
    columns: int
    lines: int


_REMEMBERED = Sign("'", "out of sight", ("dim",))
_GROUND_LEVEL = Sign(".", "height 0")
_SMOKE = Sign("%%", "smoke", ("white",))
_MARKED = Sign("<", "signalled", ("bold", "magenta"))
_THREATENED = Sign('"', "you threaten", ("red",))
_CHARGE = Sign("*", "charge", ("bold", "red"))
_BLAST = Sign(":", "in its blast", ("red",))
_PATH_STYLES = ("bold", "yellow")
_SURFACE_MARKS = "_$)(}{]["  # In the order of the table of surfaces.
_STILL = ("oil", "water", "ice")  # Any other is news, and is always marked.


@cache
def _surface_signs() -> dict[str, Sign]:
    kinds = load_reactions().surfaces.items()
    return {
        name: Sign(mark, name, ("bold", kind.colour))
        for mark, (name, kind) in zip(cycle(_SURFACE_MARKS), kinds)
    }


class Drawing:
    """`overlay` puts marks of the caller's own beside the glyphs of some tiles."""

    def __init__(
        self,
        chart: Chart,
        centre: Spot,
        layer: Layer = "ground",
        overlay: Mapping[Spot, Sign] | None = None,
    ) -> None:
        self.chart, self.centre, self.layer = chart, centre, layer
        self.overlay = overlay or {}
        self.tokens = self._tokens()
        self.standing: dict[Spot, Sign] = {}
        for spot, fighter in sorted(chart.fighters, key=lambda f: f[0].level != centre.level):
            self.standing.setdefault(spot._replace(level=centre.level), self.tokens[fighter["id"]])
        self.surface_marks = {
            name: _surface_signs().get(name) or Sign("|", name, ("bold", "blue"))
            for name in chart.surfaces.values()
        }
        self.coated = self._coated()
        costs = map(self._cost, chart.reach) if layer == "reach" else ()
        self.gaits = sorted({cost.lstrip(digits) for cost in costs})
        self.cell = 2 if layer == "ground" else self._longest_number() + 1
        self.margin = len(str(chart.height)) + 1
        self.key: dict[Sign, None] = {}  # Of what was last drawn.

    def _tokens(self) -> dict[str, Sign]:
        """Each fighter gets their initial if it is free. It does not change as they move."""
        free, tokens = list(ascii_uppercase + ascii_lowercase), {}
        for spot, fighter in sorted(self.chart.fighters, key=lambda f: (f[1]["name"], f[1]["id"])):
            if self.chart.is_you(fighter):
                letter, mark, colour = "@", "", "cyan"
            else:
                initial = fighter["name"][:1]
                wanted = (c for c in (initial.upper(), initial.lower(), *free[::-1]) if c in free)
                if (letter := next(wanted, "&")) in free:
                    free.remove(letter)
                mark, colour = ("=", "green") if fighter["friend"] else ("!", "red")
                if fighter["stale"]:
                    mark, colour = "?", "yellow"
            if spot.level != self.centre.level:
                mark = "^" if spot.level > self.centre.level else "v"
            tokens[fighter["id"]] = Sign(letter + mark, styles=("bold", colour))
        return tokens

    def _coated(self) -> dict[str, str]:
        """Glyphs that have one surface wherever they are, such as shallows, and need no mark."""
        chart, level, coated = self.chart, self.centre.level, {}
        laid = Counter((chart.glyph(s), n) for s, n in chart.surfaces.items() if s.level == level)
        for (glyph, name), count in laid.items():
            if name in _STILL and count == sum(
                row.count(glyph) for row in chart.levels[level]["tiles"]
            ):
                coated[glyph] = name
        return coated

    def _longest_number(self) -> int:
        if self.layer == "reach":
            return max([2, *(len(self._cost(spot)) for spot in self.chart.reach)])
        floors = {floor for row in self.chart.levels[self.centre.level]["floors"] for floor in row}
        return max([2, *(len(str(round(floor))) for floor in floors if floor is not None)])

    def _cost(self, spot: Spot) -> str:
        """Its number, and the initial of any word after a comma: "7.5 yards, sprint" is 8s."""
        text = self.chart.reach[spot]
        number = str(math.ceil(float(found[0]))) if (found := _NUMBER.search(text)) else ""
        return number + text.partition(",")[2].strip()[:1] or "*"

    def _reachable(self, spot: Spot) -> tuple[str, tuple[str, ...]]:
        """The key explains the first tile of each kind."""
        cost = self._cost(spot)
        kind = cost.lstrip(digits)
        styles = ("bold", _REACH_COLOURS[self.gaits.index(kind) % len(_REACH_COLOURS)])
        if all(sign.text.lstrip(digits) != kind or sign.styles != styles for sign in self.key):
            self.key[Sign(cost, f"is {self.chart.reach[spot]}", styles)] = None
        if spot in self.chart.threat:
            self.key[_THREATENED] = None
            cost += _THREATENED.text
        return cost, styles

    def _sign(self, spot: Spot) -> tuple[str, tuple[str, ...]]:
        chart = self.chart
        if token := self.standing.get(spot):
            return token.text, token.styles
        if self.layer == "reach" and spot in chart.reach:
            return self._reachable(spot)
        mark, entry = self._mark(spot), chart.entry(spot)
        if spot in chart.smoke and spot not in self.overlay and self.layer != "heights":
            self.key[_SMOKE] = None
            return _SMOKE.text, _SMOKE.styles
        if entry is None:
            glyph = Sign(UNKNOWN)
        elif self.layer == "heights" and entry["walk"] and (high := chart.floor(spot)) is not None:
            if round(high) == 0:
                self.key[_GROUND_LEVEL] = None
            return str(round(high) or _GROUND_LEVEL.text), self._shade(high)
        else:
            coat = self.coated.get(chart.glyph(spot), "")
            name = entry["name"] + ("" if coat in entry["name"] else f" ({coat})")
            glyph = Sign(chart.glyph(spot), name, _styles(entry))
            self.key[glyph] = None
        if mark is None:
            return glyph.text, glyph.styles
        self.key[mark] = None
        return glyph.text + mark.text, mark.styles

    def _shade(self, height: float) -> tuple[str, ...]:
        own = self.chart.floor(self.chart.home) or 0
        return ("yellow",) if height > own else ("cyan",) if height < own else ()

    def _mark(self, spot: Spot) -> Sign | None:
        chart = self.chart
        if spot in self.overlay:
            return self.overlay[spot]
        if spot in chart.charges:
            return _CHARGE
        if spot in chart.blast and chart.glyph(spot) != UNKNOWN:
            return _BLAST
        if spot in chart.marks:
            return _MARKED
        if chart.glyph(spot) == UNKNOWN:
            return None
        if self.layer == "reach" and spot in chart.threat:
            return _THREATENED
        if spot in chart.surfaces and chart.glyph(spot) not in self.coated:
            return self.surface_marks[chart.surfaces[spot]]
        return None if chart.in_view(spot) else _REMEMBERED

    def grid(self, columns: range, rows: range) -> list[str]:
        self.key = {}
        names = [column_name(column) for column in columns]
        tall = len(names[-1])
        lines = [
            paint(" " * self.margin + (" " * (self.cell - 1)).join(strip), "cyan")
            for strip in zip(*(name.rjust(tall) for name in names), strict=True)
        ]
        for row in rows:
            signs = [self._sign(Spot(column, row, self.centre.level)) for column in columns]
            while signs and signs[-1][0] == UNKNOWN:
                signs.pop()
            runs = [
                ("".join(text.ljust(self.cell) for text, _ in run), styles)
                for styles, run in groupby(signs, key=lambda sign: sign[1])
            ]
            runs[-1:] = [(text.rstrip(), styles) for text, styles in runs[-1:]]
            number = paint(str(row + 1).rjust(self.margin - 1), "cyan")
            lines.append(f"{number} {''.join(paint(t, *s) for t, s in runs)}".rstrip())
        return lines

    def columns_in(self, room: int) -> range:
        return span(self.centre.column, (room - self.margin) // self.cell, self.chart.width)

    def keyed(self) -> list[str]:
        """Glyphs first, then the marks that follow them, each shown on plain ground."""
        marks = {_REMEMBERED, _MARKED, _THREATENED, _CHARGE, _BLAST, *self.surface_marks.values()}
        marks.update(self.overlay.values())
        shown = sorted((s for s in self.key if s.meaning), key=lambda s: (s in marks, s.meaning))
        return [(s._replace(text=f".{s.text}") if s in marks else s).keyed for s in shown]

    def roll(self, most: int, among: Iterable[tuple[Spot, Json]] | None = None) -> list[str]:
        lines = []
        for spot, fighter in self.chart.fighters if among is None else among:
            token, notes = (
                self.tokens[fighter["id"]],
                self.chart.notes_on(fighter, room_fights=False),
            )
            name = "You" if self.chart.is_you(fighter) else fighter["name"]
            tail = f" ({', '.join(notes)})" if notes else ""
            lines.append(f"{paint(token.text, *token.styles)} {name} {spot}{tail}")
        if len(lines) > most:
            lines[most - 1 :] = [f"and {len(lines) - most + 1} more: map/list"]
        return lines

    def whole(self, window: Window) -> list[str]:
        """As much of the map as leaves room for its key, which goes beside it if that fits."""
        chart, columns = self.chart, self.columns_in(window.columns)
        used = self.margin + len(columns) * self.cell + 2
        count = max(min(chart.height, window.lines - 2), _FEWEST_ROWS)
        while True:
            rows = span(self.centre.row, count, chart.height)
            lines = self.grid(columns, rows)
            below = [*chart.warnings(), *self._hints(columns, rows)]
            panel = self._panel(window.columns - used, max(len(lines), window.lines - 3))
            if panel is None:
                for items in (self.roll(_MOST_BELOW), self.keyed()):
                    lines += flowed(items, window.columns)
            else:
                pairs = zip_longest(lines, panel, fillvalue="")
                lines = [fit(left, used) + right if right else left for left, right in pairs]
            lines += [line for note in below for line in wrap(note, window.columns)]
            excess = len(lines) + 1 - window.lines
            if excess <= 0 or count <= _FEWEST_ROWS:
                return [heading(self._title(), window.columns), *lines]
            count = max(count - (excess + 1) // 2, _FEWEST_ROWS)

    def _panel(self, room: int, tall: int) -> list[str] | None:
        if room < _NARROWEST_PANEL:
            return None
        roll = [line for item in self.roll(tall // 2) for line in wrap(item, room, "   ")]
        key = [line for item in self.keyed() for line in wrap(item, room, "  ")]
        if len(roll) + len(key) >= tall:
            key = flowed(self.keyed(), room)
        panel = [*roll, "", *key] if roll else key
        return panel if len(panel) <= tall else None

    def _title(self) -> str:
        level = f", level {self.centre.level}" if self.centre.level else ""
        layer = {"ground": "", "heights": ": heights in feet", "reach": ": cost to reach"}
        return self.chart.name + level + layer[self.layer]

    def _hints(self, columns: range, rows: range) -> list[str]:
        chart, hints = self.chart, []
        if len(columns) < chart.width or len(rows) < chart.height:
            hints.append(f"Part of A-1 to {Spot(chart.width - 1, chart.height - 1)}.")
        others = [
            str(at)
            for at, level in enumerate(chart.levels)
            if at != self.centre.level and any(map(str.strip, level["tiles"]))
        ]
        if others:
            hints.append(f"Also level {', '.join(others)}.")
        return [" ".join(hints)] if hints else []


def _styles(entry: Json) -> tuple[str, ...]:
    return tuple(word for word in (entry.get("colour") or "").split() if word in STYLES)


def span(middle: int, count: int, size: int) -> range:
    """Up to `count` places around the middle, slid to stay within the size."""
    count = max(min(count, size), 1)
    first = min(max(middle - count // 2, 0), size - count)
    return range(first, first + count)


def flowed(items: Iterable[str], columns: int) -> list[str]:
    """Several to a line, with none broken that would fit on one."""
    lines: list[str] = []
    for item in items:
        if lines and width(lines[-1]) + 2 + width(item) <= columns:
            lines[-1] += f"  {item}"
        else:
            lines += wrap(item, columns, "   ")
    return lines


def sketch(chart: Chart, path: Sequence[Spot], reach: Sequence[Spot], window: Window) -> list[str]:
    """A small map around a path and what it affects."""
    overlay = dict.fromkeys(reach, Sign('"', "affected", ("bold", "red")))
    steps = (spot for spot in path if spot != chart.you)
    for number, spot in enumerate(steps, 1):
        overlay[spot] = Sign(str(number % 10), "" if number > 1 else "each step", _PATH_STYLES)
    shown = [chart.home, *(path or reach)]
    (west, east), (north, south) = (
        (min(values), max(values)) for values in zip(*(spot[:2] for spot in shown), strict=True)
    )
    level = chart.home.level
    overlay = {spot._replace(level=level): sign for spot, sign in overlay.items()}
    drawing = Drawing(chart, chart.home, overlay=overlay)

    def around(low: int, high: int, own: int, most: int, size: int) -> range:
        """All of it with a border, or else the viewer's end of it."""
        count = min(high - low + 5, most)
        slack = max(count // 2 - 2, 0)
        return span(min(max((low + high + 1) // 2, own - slack), own + slack), count, size)

    across = (window.columns - drawing.margin) // drawing.cell
    columns = around(west, east, chart.home.column, across, chart.width)
    rows = around(north, south, chart.home.row, max(window.lines, _FEWEST_ROWS), chart.height)
    lines = drawing.grid(columns, rows)
    inside = [(s, f) for s, f in chart.fighters if s.column in columns and s.row in rows]
    for items in (drawing.roll(_MOST_BELOW, inside), drawing.keyed()):
        lines += flowed(items, window.columns)
    return lines
