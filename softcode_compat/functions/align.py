"""Side-by-side columns of wrapped text."""

import re
from collections.abc import Iterator, Sequence

import attrs

from softcode_compat import ansi, colours, lists
from softcode_compat.ansi import Style, Styled
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.layout import margin
from softcode_compat.library import Dialect, function
from softcode_compat.widths import of as width_of
from softcode_compat.widths import reach

_MOST_COLUMNS = 32
_WRONG_COUNT = "#-1 INVALID NUMBER OF ARGUMENTS TO ALIGN"

_WORD = re.compile(r"(?:\([^()]*\)|\S)+")
_COLUMN = re.compile(r"([-<>_=]|(?=[0-9]))([0-9]*)((?:\([^)]*\)|[^(])*)")
_COLOUR = re.compile(r"\(([^)]*)\)")

_FULL, _PARAGRAPH = "_", "="
_REPEAT, _YIELD_LEFT, _YIELD_RIGHT, _NO_FILL, _NO_SEPARATOR = ".", "`", "'", "$", "#"
_CUT_LINES, _CUT_ALL = "x", "X"


@attrs.define
class _Column:
    side: str
    width: int
    options: set[str]
    style: Style
    text: Styled = attrs.Factory(Styled)
    at: int = 0

    @property
    def spent(self) -> bool:
        return self.at >= len(self.text) and _REPEAT not in self.options

    def take(self) -> Styled:
        """The next line's worth of text."""
        text = self.text.text
        start = self.at if self.at < len(text) else 0
        newline = text.find("\n", start)
        end = len(text) if newline < 0 else newline
        stop = min(end, max(reach(text, start, self.width), start + 1))
        if _CUT_ALL in self.options:
            self.at = len(text)
        elif stop == end or _CUT_LINES in self.options:
            self.at = end + 1
        elif (gap := max(text.rfind(blank, start, stop + 1) for blank in " \t")) >= 0:
            stop = start + len(text[start:gap].rstrip(" \t"))
            self.at = end - len(text[gap:end].lstrip(" \t"))
        else:
            self.at = stop
        return self.text[start:stop]

    def cell(self, filler: str) -> str:
        line = Styled() if self.spent else self.take()
        spare = max(self.width - width_of(line.text), 0)
        stretch = self.side == _FULL or (self.side == _PARAGRAPH and spare * 2 <= self.width)
        if stretch and " " in line.text:
            return ansi.paint(self.style, _stretched(line, spare))
        fills = _NO_FILL not in self.options
        ahead = margin(self.side, spare) if line or fills else 0
        return ansi.paint(self.style, f"{filler * ahead}{line}{filler * (spare - ahead) * fills}")


def _stretched(line: Styled, spare: int) -> str:
    each, extra = divmod(spare, line.text.count(" "))
    first, *words = line.split(" ")
    gaps = (" " * (1 + each + (at < extra)) + str(word) for at, word in enumerate(words))
    return str(first) + "".join(gaps)


def _columns(f: Frame, widths: str) -> list[_Column]:
    columns = []
    for word in _WORD.findall(ansi.strip(widths)):
        found = _COLUMN.fullmatch(word)
        if found is None:
            raise SoftError("#-1 INVALID ALIGN STRING")
        side, digits, options = found.groups()
        style = colours.style_for(" ".join(_COLOUR.findall(options)), False) or ansi.PLAIN
        width = int(digits.lstrip("0")[:9] or 0)
        columns.append(_Column(side, width, set(_COLOUR.sub("", options)), style))
        if len(columns) > _MOST_COLUMNS:
            raise SoftError("#-1 TOO MANY COLUMNS FOR ALIGN")
    if sum(column.width for column in columns) > f.engine.limits.buffer + 1:
        raise SoftError("#-1 CANNOT HAVE COLUMNS THAT LARGE")
    if not columns:
        raise SoftError("#-1 NOT ENOUGH COLUMNS FOR ALIGN")
    return columns


def _merge_spent(columns: list[_Column], gap: int) -> None:
    """Columns that have run out give their room to a neighbour, if they are marked to."""
    at = 0
    while at + 1 < len(columns):
        column, following = columns[at], columns[at + 1]
        if following.spent and _YIELD_LEFT in following.options:
            column.width += columns.pop(at + 1).width + gap
            column.options |= following.options & {_NO_FILL, _NO_SEPARATOR}
        if column.spent and _YIELD_RIGHT in column.options and at + 1 < len(columns):
            columns[at + 1].width += column.width + gap
            del columns[at]
        else:
            at += 1


def _rows(f: Frame, columns: list[_Column], filler: str, between: str) -> Iterator[str]:
    while not all(column.spent or _REPEAT in column.options for column in columns):
        f.budget.check()
        _merge_spent(columns, width_of(between))
        pieces = []
        for column in columns:
            pieces += [column.cell(filler), "" if _NO_SEPARATOR in column.options else between]
        yield "".join(pieces[:-1])


def _aligned(
    f: Frame,
    columns: list[_Column],
    texts: Sequence[str],
    filler: str = "",
    between: str = " ",
    newline: str = "\n",
) -> str:
    if len(filler) > 1:
        raise SoftError("#-1 FILLER MUST BE ONE CHARACTER")
    for column, text in zip(columns, texts, strict=True):
        column.text = Styled.of(text)
    rows = _rows(f, [column for column in columns if column.width], filler or " ", between)
    return ansi.clip(lists.joined(f, rows, newline), f.engine.limits.buffer)


@function("align", only=Dialect.PENN)
def align(f: Frame, widths: str, text: str, *more: str) -> str:
    """Wraps one text in each column; then may come a filler, a column separator and a row one.
    Before a width: < left, > right, - centre, _ full, = paragraph. After it: . repeat, ` or '
    give way left or right when empty, $ no fill, x cut lines, X one line, # no gap, (colour)."""
    columns, texts = _columns(f, widths), (text, *more)
    if not 0 <= len(texts) - len(columns) <= 3:
        raise SoftError(_WRONG_COUNT)
    return _aligned(f, columns, texts[: len(columns)], *texts[len(columns) :])


@function("lalign", only=Dialect.PENN)
def lalign(
    f: Frame,
    widths: str,
    list_: str,
    delimiter: str = "",
    filler: str = "",
    column_separator: str = " ",
    row_separator: str = "\n",
) -> str:
    """As align(), with the columns' texts in a list."""
    columns = _columns(f, widths)
    texts = lists.items(f, list_, lists.separator(f, delimiter))
    if len(texts) != len(columns):
        raise SoftError(_WRONG_COUNT)
    return _aligned(f, columns, texts, filler, column_separator, row_separator)
