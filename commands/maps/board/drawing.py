"""A board as text art. Each slot has two lines, and colour tells nothing alone."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import count

from commands.maps.board.slots import Slots
from commands.maps.chart import Spot
from commands.maps.drawing import Sign, flowed
from mush.engine.inputs import Json
from mush.ground.grids import column_name
from mush.text import STYLES, fit, heading, paint, width

_WIDEST_CELL, _NARROWEST_CELL = 11, 4
_ROOMY_CELL = 8  # From here up, health is shown with its maximum.
_MARGIN, _DIVIDE = 2, "|"

_TURN = Sign(">", "acts now", ("bold", "cyan"))
_CLOSED = Sign("#", "closed by a shield", ("bold", "white"))
_PATH_STYLES = ("bold", "yellow")


def reach_marks(reach: Iterable[Spot], meaning: str) -> dict[Spot, Sign]:
    return dict.fromkeys(reach, Sign("*", meaning, _PATH_STYLES))


def path_marks(path: Sequence[Spot]) -> dict[Spot, Sign]:
    marks = {
        spot: Sign(str(step % 10), "" if step > 1 else "each step of the path", _PATH_STYLES)
        for step, spot in enumerate(path[:-1], 1)
    }
    return marks | {path[-1]: Sign("*", "aimed at", ("bold", "magenta"))}


class BoardDrawing:
    """`marks` go before whatever is in their slots."""

    def __init__(self, board: Slots, columns: int, marks: Mapping[Spot, Sign] | None = None):
        self.board, self.columns = board, columns
        room = (columns - _MARGIN - len(_DIVIDE)) // board.picture["width"]
        self.cell = min(max(room, _NARROWEST_CELL), _WIDEST_CELL)
        acting = [spot for spot, f in board.standing.items() if f in board.order[:1]]
        self.marks = dict.fromkeys(acting, _TURN) | dict(marks or {})
        self.tokens = self._tokens()

    def _tokens(self) -> dict[str, str]:
        """Names cut to fit a slot, and still all different. The fallen keep theirs."""
        room = self.cell - (2 if self.cell > _NARROWEST_CELL else 1)
        names = {fighter["id"]: fighter["name"] for fighter in self.board.picture["fighters"]}
        cut = [_cut(name, room) for name in names.values()]
        tokens: dict[str, str] = {}
        for who, name in sorted(names.items(), key=lambda pair: (width(pair[1]), pair)):
            token, last = _cut(name, room), name.split()[-1]
            if width(name) > room and " " in name and (cut.count(token) > 1 or len(last) < 3):
                token = _cut(name, room - 1) + _cut(last, 1)
            numbers = count(2)
            while token in tokens.values():
                token = _cut(name, room - len(number := str(next(numbers)))) + number
            tokens[who] = token
        return tokens

    def _upper(self, spot: Spot) -> str:
        mark = self.marks.get(spot, Sign(" "))
        fighter = self.board.standing.get(spot)
        body = self._coloured(fighter, self.tokens[fighter["id"]]) if fighter else "."
        return paint(mark.text, *mark.styles) + body

    def _lower(self, spot: Spot) -> str:
        board, roomy = self.board, self.cell >= _ROOMY_CELL
        text = paint(_CLOSED.text, *_CLOSED.styles) if spot in board.closed else " "
        sign = _sign(board.legend[board.surfaces[spot]]) if spot in board.surfaces else Sign("")
        if (fighter := board.standing.get(spot)) is None:
            return text + paint(sign.text * 3, *sign.styles)
        health = str(fighter["health"]) + f"/{fighter['maxhealth']}" * roomy
        health = paint(health, *["yellow"] * (fighter["health"] * 2 <= fighter["maxhealth"]))
        glyph = paint(sign.text, *sign.styles)
        # Right after a number, a glyph such as o would read as a digit.
        return text + (f"{health} {glyph}" if roomy else glyph + health)

    def _coloured(self, fighter: Json, text: str) -> str:
        return paint(text, "bold", "green" if fighter["friend"] else "red")

    def _line(self, start: str, cells: Sequence[str]) -> str:
        fitted = [cell + " " * (self.cell - width(cell)) for cell in cells]
        fitted.insert(self.board.front, paint(_DIVIDE, "cyan"))
        return (fit(start, _MARGIN) + "".join(fitted)).rstrip()

    def grid(self) -> list[str]:
        picture, slots = self.board.picture, self.board.slots
        across = range(picture["width"])
        lines = [self._line("", [paint(f" {column_name(column)}", "cyan") for column in across])]
        for row in range(picture["height"]):
            spots = [Spot(column, row) for column in across]
            number = paint(str(row + 1), "cyan")
            lines.append(self._line(number, [self._upper(s) if s in slots else "" for s in spots]))
            lines.append(self._line("", [self._lower(s) if s in slots else "" for s in spots]))
        return lines

    def key(self) -> list[str]:
        signs = [*self.marks.values(), *[_CLOSED] * bool(self.board.closed)]
        signs += map(_sign, self.board.laid)
        return flowed((sign.keyed for sign in dict.fromkeys(signs) if sign.meaning), self.columns)

    def _named(self, fighter: Json) -> str:
        name, token = fighter["name"], self.tokens[fighter["id"]]
        drawn = [f"in {entry['name']}" for entry in self.board.laid]
        notes = [token] * (not name.startswith(token))
        notes += [condition for condition in fighter["conditions"] if condition not in drawn]
        return self._coloured(fighter, name) + f" ({', '.join(notes)})" * bool(notes)

    def whole(self) -> list[str]:
        board = self.board
        lines = [heading(board.title, self.columns), *self.grid(), *self.key()]
        friends = [f for f in board.standing.values() if f["friend"]]
        lists = {
            "Order:": [self._named(fighter) for fighter in board.order],
            "Heat:": [f"{f['name']} {f['heat']}/{f['maxheat']}" for f in friends],
            "Down:": [fighter["name"] for fighter in board.fallen if fighter["friend"]],
            "Supplies:": [str(board.picture["supplies"])] * (board.picture["encounter"][1] > 1),
        }
        items = [(title, items) for title, items in lists.items() if items]
        for title, (first, *rest) in items:
            lines += flowed([f"{title} {first}", *rest], self.columns)
        return lines


def _cut(name: str, room: int) -> str:
    while width(name) > room:
        name = name[:-1]
    return name.rstrip()


def _sign(entry: Json) -> Sign:
    styles = tuple(word for word in entry["colour"].split() if word in STYLES)
    return Sign(entry["glyph"], entry["name"], styles)
