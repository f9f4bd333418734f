"""Padding, wrapping and tables."""

from collections.abc import Iterator

from softcode_compat import ansi, lists, widths
from softcode_compat.ansi import Styled
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.strings import counted, uncounted
from softcode_compat.library import Dialect, function
from softcode_compat.nodes import SMALL
from softcode_compat.values import (
    NOT_INTEGERS,
    NOT_POSITIVE,
    RANGE_ERROR,
    integer,
    is_integer,
    truth,
)

LEFT, CENTRE, RIGHT = "<", "-", ">"
_SCREEN = 78
_TAB_STOP = 8


def margin(side: str, spare: int) -> int:
    """How much of the spare room goes before the text."""
    return spare if side == RIGHT else spare // 2 if side == CENTRE else 0


def _filling(pattern: str, size: int, skip: int = 0) -> str:
    """So many columns of a repeating pattern, from part-way through it."""
    if len(pattern) < 2 and pattern.isascii():
        return (pattern or " ") * size
    styled = Styled.of(pattern)
    if not styled:
        raise SoftError("#-1 FILL ARGUMENT MAY NOT BE ZERO-LENGTH")
    if not (each := widths.of(styled.text)):
        return " " * size
    skip %= each
    whole = styled * ((skip + size) // each + 2)
    start = widths.reach(whole.text, 0, skip)
    filled = whole[start : widths.reach(whole.text, start, size)]
    return str(filled) + " " * (size - widths.of(filled.text))


def _penn_width(f: Frame, width: str) -> int:
    if (size := integer(f, width, NOT_POSITIVE, bits=33)) < 0:
        raise SoftError(NOT_POSITIVE)
    return min(size, f.engine.limits.buffer)


def _penn_justified(f: Frame, side: str, text: str, width: str, fill: str, truncate: str) -> str:
    size = _penn_width(f, width)
    if (spare := size - widths.of(text)) <= 0 and truth(f, truncate):
        text = widths.cut(text, size)
        spare = size - widths.of(text)
    if spare <= 0:
        return text
    padding = _filling(fill, spare) if fill else " " * spare
    return text + padding if side == LEFT else padding + text


def _mux_justified(f: Frame, side: str, text: str, width: str, fill: str, truncate: bool) -> str:
    """The pattern lies under the whole field, so it lines up from one row to the next."""
    if (size := SMALL.get(width)) is None:
        size = integer(f, width) if is_integer(f, width) else 0
    if not 0 <= size <= f.engine.limits.buffer:
        raise SoftError(RANGE_ERROR)
    if len(fill) < 2 and (both := text + fill).isascii() and both.isprintable():
        if (spare := size - len(text)) <= 0:
            return text[:size] if truncate or not size else text
        fill, ahead = fill or " ", 0 if side == LEFT else margin(side, spare)
        return fill * ahead + text + fill * (spare - ahead)
    text, fill = counted(f, text), counted(f, fill) if ansi.strip(fill) else ""
    if (spare := size - widths.of(text)) <= 0 and (truncate or not size):
        text = widths.cut(text, size)
        spare = size - widths.of(text)
    if spare <= 0:
        return uncounted(text)
    ahead = margin(side, spare)
    behind = spare - ahead
    return uncounted(_filling(fill, ahead) + text + _filling(fill, behind, size - behind))


@function("ljust", mux=(2, 3))
def ljust(f: Frame, text: str, width: str, fill: str = "", truncate: str = "") -> str:
    """Pads text on the right: ljust(ab,5,.) is ab... TinyMUX always truncates longer text."""
    if f.mux:
        return _mux_justified(f, LEFT, text, width, fill, truncate=True)
    return _penn_justified(f, LEFT, text, width, fill, truncate)


@function("rjust", mux=(2, 3))
def rjust(f: Frame, text: str, width: str, fill: str = "", truncate: str = "") -> str:
    """Pads text on the left: rjust(7,3,0) is 007. TinyMUX always truncates longer text."""
    if f.mux:
        return _mux_justified(f, RIGHT, text, width, fill, truncate=True)
    return _penn_justified(f, RIGHT, text, width, fill, truncate)


@function("center", mux=(2, 3))
def center(f: Frame, text: str, width: str, fill: str = "", right_fill: str | None = None) -> str:
    """Pads text on both sides: center(ab,6,-) is --ab--. PennMUSH mirrors the fill on the right,
    unless that side has its own."""
    if f.mux:
        return _mux_justified(f, CENTRE, text, width, fill, truncate=True)
    spare = _penn_width(f, width) - widths.of(text)
    if spare <= 0:
        return text
    ahead = margin(CENTRE, spare)
    if right_fill is None:
        behind = str(Styled.of(_filling(fill, spare - ahead))[::-1])
    else:
        behind = _filling(right_fill, spare - ahead)
    return _filling(fill, ahead) + text + behind


@function("lpad", only=Dialect.MUX)
def lpad(f: Frame, text: str, width: str, fill: str = "") -> str:
    """As ljust(), but longer text is left whole."""
    return _mux_justified(f, LEFT, text, width, fill, truncate=False)


@function("rpad", only=Dialect.MUX)
def rpad(f: Frame, text: str, width: str, fill: str = "") -> str:
    """As rjust(), but longer text is left whole."""
    return _mux_justified(f, RIGHT, text, width, fill, truncate=False)


@function("cpad", only=Dialect.MUX)
def cpad(f: Frame, text: str, width: str, fill: str = "") -> str:
    """As center(), but longer text is left whole."""
    return _mux_justified(f, CENTRE, text, width, fill, truncate=False)


def _cell(text: str, width: int, side: str = LEFT, fill: str = "") -> str:
    text = widths.cut(text, width)
    spare = width - widths.of(text)
    ahead = margin(side, spare)
    return " " * ahead + text + (_filling(fill, spare - ahead) if fill else " " * (spare - ahead))


def _penn_lines(text: Styled, width: int, later_width: int) -> Iterator[str]:
    at = 0
    while at < len(text):
        edge = widths.reach(text.text, at, width)
        stop = text.text.find("\n", at, edge + 1)
        if stop < 0:
            stop = len(text) if len(text) <= edge else text.text.rfind(" ", at, edge)
        if stop < 0:
            stop = max(widths.reach(text.text, at, width - 1), at + 1)
            yield f"{text[at:stop]}-"
            at = stop
        else:
            yield str(text[at:stop])
            at = stop + 1
        width = later_width


@function("wrap", only=Dialect.PENN)
def wrap(f: Frame, text: str, width: str, first_width: str = "", separator: str = "\n") -> str:
    """Breaks text into lines between words. A word too long for a line is hyphenated."""
    if not ansi.strip(text):
        return text
    size = integer(f, width or "0")
    first_size = integer(f, first_width or "0") or size
    if min(size, first_size) < 2:
        raise SoftError("#-1 WIDTH TOO SMALL")
    return lists.joined(f, _penn_lines(Styled.of(text), first_size, size), separator)


def _without_tabs(f: Frame, text: str) -> Styled:
    if "\t" not in text:
        return Styled.of(text)
    pieces, column = [], 0
    for piece in ansi.split(text, "\t"):
        _, newline, last_line = ansi.strip(piece).rpartition("\n")
        column = widths.of(last_line) + (0 if newline else column)
        pieces += [piece, " " * (_TAB_STOP - column % _TAB_STOP)]
        column = 0
    return Styled.of(lists.joined(f, pieces[:-1], ""))


def _mux_lines(text: Styled, width: int, later_width: int) -> Iterator[tuple[str, int]]:
    """Each line, with the width of its field."""
    at, visible = 0, text.text
    while at < len(text):
        edge = max(widths.reach(visible, at, width), at + 1)
        stop = visible.find("\n", at, edge + 1)
        if stop < 0 and len(text) <= edge:
            stop = len(text)
        following = stop + 1
        if stop < 0:
            gap = visible.rfind(" ", at, edge + 1)
            stop = following = gap if gap > at else edge
            while visible.startswith(" ", following):
                following += 1
            stop = at + len(visible[at:stop].rstrip(" "))
        yield str(text[at:stop]), width
        at, width = following, later_width


def _mux_size(f: Frame, text: str, least: int, most: int) -> int:
    if not least <= (size := integer(f, text)) <= most:
        raise SoftError(RANGE_ERROR)
    return size


@function("wrap", only=Dialect.MUX)
def wrap_in_box(
    f: Frame,
    text: str,
    width: str = "",
    side: str = "",
    left_edge: str = "",
    right_edge: str = "",
    indent: str = "",
    separator: str = "",
    first_width: str = "",
) -> str:
    """Breaks text into lines between words, and pads each. The side is left, right or center.
    The indent applies from the second line."""
    limit = f.engine.limits.buffer
    size = _mux_size(f, width, 1, limit) if width else _SCREEN
    placing = {"": LEFT, "l": LEFT, "r": RIGHT, "c": CENTRE}.get(side[:1].lower())
    if placing is None:
        raise SoftError("#-1 INVALID JUSTIFICATION SPECIFIED")
    hanging = " " * _mux_size(f, indent, 0, limit)
    first_size = _mux_size(f, first_width, 1, limit) if first_width else size
    lines = (
        (hanging if row else "") + left_edge + _cell(line, field, placing) + right_edge
        for row, (line, field) in enumerate(_mux_lines(_without_tabs(f, text), first_size, size))
    )
    return lists.joined(f, lines, "" if separator == "@@" else separator or "\n")


def _one_character(text: str) -> str:
    if len(text) > 1:
        raise SoftError("#-1 SEPARATOR MUST BE ONE CHARACTER")
    return text


@function("table", penn=(1, 5))
def table(
    f: Frame,
    list_: str,
    width: str = "10",
    line_length: str = str(_SCREEN),
    delimiter: str = "",
    separator: str = " ",
    fill: str = "",
) -> str:
    """Lays a list out in rows of equal fields. In PennMUSH the width may start with <, - or > to
    place items left, centre or right. Only TinyMUX takes a fill."""
    separator, delimiter = _one_character(separator), _one_character(delimiter) or " "
    side, limit = LEFT, f.engine.limits.buffer
    if f.mux:
        line = _mux_size(f, line_length, 1, limit)
        size = _mux_size(f, width, 1, line)
        separator, across = separator or " ", line // size
    else:
        if width.startswith((LEFT, CENTRE, RIGHT)):
            side, width = width[0], width[1:]
        line = max(integer(f, line_length, NOT_INTEGERS), 2)
        size = min(max(integer(f, width, NOT_INTEGERS), 1), line - 1, limit)
        across = line // (size + len(separator))
    fill = fill if ansi.strip(fill) else ""
    cells = (
        ("" if not at else separator if at % across else "\n") + _cell(item, size, side, fill)
        for at, item in enumerate(lists.items(f, list_, delimiter))
    )
    return lists.joined(f, cells, "")


@function("columns", only=Dialect.MUX)
def columns(f: Frame, list_: str, width: str, delimiter: str = "", indent: str = "") -> str:
    """Lays a list out in as many columns as fit in 78 characters. Each row ends with a newline."""
    found = lists.items(f, list_, lists.separator(f, delimiter))
    inset = integer(f, indent)
    inset = inset if 0 <= inset < _SCREEN else 1
    size = _mux_size(f, width, 1, _SCREEN - inset)
    across = (_SCREEN - inset) // size

    def rows() -> Iterator[str]:
        for at in range(0, len(found), across):
            row = found[at : at + across]
            last = widths.cut(row.pop(), size) if len(row) == across else ""
            yield " " * inset + "".join([_cell(item, size) for item in row]) + last + "\n"

    return lists.joined(f, rows(), "")
