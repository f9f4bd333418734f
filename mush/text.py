"""Colour and layout for game text, which is str with SGR codes in band."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextvars import ContextVar
from functools import cache
from typing import Literal

from mush import tasks
from mush.link_marks import mark

RESET = "\x1b[0m"
STYLES = {
    "bold": 1, "dim": 2, "underline": 4,
    "red": 31, "green": 32, "yellow": 33, "blue": 34, "magenta": 35, "cyan": 36, "white": 37,
}  # fmt: skip

_SGR = re.compile(r"(\x1b\[[0-9;]*m)")
_ANY_SGR = re.compile(r"\x1b\[[0-9;]*m")
_RESET = re.compile(r"\x1b\[0*m")
_WORD = re.compile(r"( *)([^ ]+)")
_GAP = "  "
_NARROWEST_LAST_COLUMN = 12
_LONG_TABLE = 200
_PHONE_COLUMNS = 60
_TIME_UNITS = (("d", 86400), ("h", 3600), ("m", 60))

# True while text is being laid out for a screen reader: `wrap`, `table` and `heading` follow it.
SPOKEN = ContextVar("spoken", default=False)


class Verbatim(str):
    """Text to be copied, such as softcode, whose lines reach the player whole."""

    __slots__ = ()


class Secret(Verbatim):
    """A line with a password in it. No scrollback keeps it."""

    __slots__ = ()


def paint(text: str, *styles: str) -> str:
    """Style the text; it may hold text that is already painted."""
    if not text or not styles:
        return text
    opening = _opening(styles)
    return opening + (_RESET.sub(RESET + opening, text) if "\x1b" in text else text) + RESET


@cache
def _opening(styles: tuple[str, ...]) -> str:
    return f"\x1b[{';'.join(str(STYLES[style]) for style in styles)}m"


def link(label: str, *styles: str, exit_id: int | None = None) -> str:
    """Painted text that, clicked in an MXP client, takes that exit or else types the label.

    The mark is sealed to its label and exit, so softcode can neither make nor alter one.
    """
    marked = mark(label.partition(RESET)[0], exit_id) + label
    return paint(marked, *styles) if styles else marked + RESET


def plain(text: str) -> str:
    """The text without its colour."""
    return _ANY_SGR.sub("", text) if "\x1b" in text else text


def width(text: str) -> int:
    """How many terminal columns the text takes."""
    text = plain(text)
    if text.isascii() and text.isprintable():
        return len(text)
    # Its tables are slow to load, and most games never need them.
    from wcwidth import wcwidth

    return sum(max(wcwidth(character), 0) for character in text)


def fit(text: str, columns: int, align: Literal["left", "right"] = "left") -> str:
    """Pad or cut the text to exactly that many columns."""
    if width(text) > columns:
        text = next(_pieces(text, columns))
        if width(text) > columns:
            text = ""
    padding = " " * (columns - width(text))
    if _style_after(text):
        text += RESET
    return padding + text if align == "right" else text + padding


def wrap(text: str, columns: int, indent: str = "") -> list[str]:
    """Break the text at spaces and newlines into lines that each carry their own colour.

    `indent` starts every line but the first. A word longer than a line is split.
    """
    if SPOKEN.get():
        return list(_self_contained(text.split("\n")))
    narrowed = max(columns - width(indent), 1)
    lines: list[str] = []
    for paragraph in text.split("\n"):
        line, used, room = "", 0, narrowed if lines else columns
        if (broken := _broken_at_spaces(paragraph, room, narrowed)) is not None:
            lines += broken
            continue
        for spaces, word in _WORD.findall(paragraph):
            size = len(word) if word.isascii() and word.isprintable() else width(word)
            if used + len(spaces) + size > room:
                spaces = ""
                if size and used:
                    lines.append(line)
                    line, used, room = "", 0, narrowed
                if size > room:
                    *whole, word = _pieces(line + word, narrowed)
                    lines.extend(whole)
                    line, size, room = "", width(word), narrowed if lines else columns
            line += spaces + word
            used += len(spaces) + size
        lines.append(line)
    first, *rest = _self_contained(lines)
    return [first, *(indent + line if line else "" for line in rest)]


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[object]],
    *,
    right: Collection[int] = (),
    max_width: int = 78,
    stacks: bool = True,
) -> list[str]:
    """Aligned columns under bold headers; the last column wraps to stay within `max_width`.

    `right` holds the indexes of right-aligned columns. With no headers there is no header line.
    In a narrow window, one that does not fit `stacks`, with a paragraph for each row.
    """
    if SPOKEN.get():
        return [_labelled(headers, row) for row in rows]
    grid = [[paint(header, "bold") for header in headers]] if headers else []
    grid += [[str(cell) for cell in row] for row in rows]
    count = max(map(len, grid), default=0)
    if not count:
        return []
    grid = [row + [""] * (count - len(row)) for row in grid]
    widths = [max(map(width, column)) for column in zip(*grid, strict=True)]
    margin = sum(widths[:-1]) + len(_GAP) * (count - 1)
    cramped = margin + min(widths[-1], max_width // 2) > max_width
    if stacks and cramped and max_width < _PHONE_COLUMNS:
        return _stacked(headers, grid[bool(headers) :], max_width)
    room = min(widths[-1], max(max_width - margin, _NARROWEST_LAST_COLUMN))
    lines = []
    for *cells, last in tasks.paced(grid) if len(grid) > _LONG_TABLE else grid:
        start = "".join(
            fit(cell, widths[index], "right" if index in right else "left") + _GAP
            for index, cell in enumerate(cells)
        )
        for part in wrap(last, room):
            aligned = fit(part, room, "right") if count - 1 in right else part
            lines.append((start + aligned).rstrip(" "))
            start = " " * margin
    return lines


def heading(title: str, columns: int = 78) -> str:
    """A rule across the screen with the title set into it."""
    if SPOKEN.get():
        return title
    if not title:
        return paint("-" * columns, "cyan")
    rule = "-" * max(columns - width(title) - 4, 0)
    return fit(f"{paint('--', 'cyan')} {paint(title, 'bold')} {paint(rule, 'cyan')}", columns)


def listed(words: Iterable[str], conjunction: str = "and") -> str:
    """Join words as prose does: "a, b and c"."""
    items = list(words)
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"


def duration(seconds: float) -> str:
    """A span in its largest whole unit, as WHO shows it: "45s", "3m", "2h", "5d"."""
    for unit, length in _TIME_UNITS:
        if seconds >= length:
            return f"{int(seconds // length)}{unit}"
    return f"{max(int(seconds), 0)}s"


def span(seconds: float) -> str:
    """A span in its two largest units, for a deadline: "1h 30m", "2d"."""
    whole = max(round(seconds), 0)
    rest = next((whole % length for _, length in _TIME_UNITS if whole >= length), 0)
    return f"{duration(whole)} {duration(rest)}" if rest else duration(whole)


def _stacked(headers: Sequence[str], rows: list[list[str]], columns: int) -> list[str]:
    """A table that is too wide for a phone: each row is a paragraph, led by its first cell."""
    return [
        line
        for first, *rest in rows
        for line in wrap(f"{paint(first, 'bold')} {_labelled(headers[1:], rest)}", columns, _GAP)
    ]


def _labelled(headers: Sequence[str], row: Sequence[object]) -> str:
    """A row as words: "Name: Ann, Idle: 3s"."""
    words = ""
    for index, cell in enumerate(row):
        if value := plain(str(cell)).strip():
            label = plain(headers[index]).strip() if index < len(headers) else ""
            words += " " if words.endswith(":") else ", " if words else ""
            words += f"{label}: {value}" if label else value
    return words


def _broken_at_spaces(text: str, room: int, later_room: int) -> list[str] | None:
    """Wrap everyday text without measuring each word. None if it is not that simple."""
    bare = plain(text)
    if not (bare.isascii() and bare.isprintable()) or bare.endswith(" "):
        return None
    lines = []
    while len(bare) > room:
        cut = bare.rfind(" ", 0, room + 1)
        if cut < 1 or bare[cut - 1] == " " or bare[cut + 1] == " ":
            return None
        # Codes hold no spaces, so the same count of them finds the place in the coloured text.
        rest = text.split(" ", bare.count(" ", 0, cut + 1))[-1]
        lines.append(text[: -len(rest) - 1])
        text, bare, room = rest, bare[cut + 1 :], later_room
    return [*lines, text]


def _pieces(text: str, columns: int) -> Iterator[str]:
    """Cut the text every `columns` columns, keeping codes and characters whole."""
    piece, used = "", 0
    for index, part in enumerate(_SGR.split(text)):
        if index % 2:
            piece += part
            continue
        for character in part:
            size = width(character)
            if used and size and used + size > columns:
                yield piece
                piece, used = "", 0
            piece += character
            used += size
    yield piece


def _style_after(text: str) -> str:
    """The codes still in force at the end of the text."""
    if text.startswith(RESET, text.rfind("\x1b")):
        return ""
    codes = _SGR.findall(_RESET.split(text)[-1])
    # Only the last use of a code matters, so unclosed colours cannot pile up from line to line.
    return "".join(reversed(dict.fromkeys(reversed(codes))))


def _self_contained(lines: Iterable[str]) -> Iterator[str]:
    style = ""
    for line in lines:
        line = style + line
        style = _style_after(line) if "\x1b" in line else ""
        yield line + RESET if style else line


def lower(text: str) -> str:
    """`str.lower`, in the form that the type checker takes for a field's converter."""
    return text.lower()


def capital(text: str) -> str:
    """With its first letter in upper case, and unlike `str.capitalize`, the rest as it is."""
    return text[:1].upper() + text[1:]
