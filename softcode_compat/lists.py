"""A list is text with a separator. Runs of spaces count as one; other separators do not."""

from collections.abc import Iterable

from softcode_compat import ansi, values
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.nodes import SMALL

UNEQUAL = "#-1 LISTS MUST BE OF EQUAL SIZE"

_LONGEST_MUX_SEPARATOR = 50


def separator(f: Frame, text: str | None) -> str:
    """The separator that an argument names: a space, if it is absent or empty."""
    if not text:
        return " "
    if len(text) == 1:
        return text
    if not f.mux:
        raise SoftError("#-1 SEPARATOR MUST BE ONE CHARACTER")
    if len(text) > _LONGEST_MUX_SEPARATOR:
        raise SoftError("#-1 SEPARATOR IS TOO LARGE")
    return ansi.strip(text) or " "


def output_separator(f: Frame, text: str | None, default: str) -> str:
    """PennMUSH takes any text, even none. TinyMUX reads none as a space, and `@@` as none."""
    if text is None:
        return default
    if not f.mux:
        return text
    if len(text) > _LONGEST_MUX_SEPARATOR:
        raise SoftError("#-1 SEPARATOR IS TOO LARGE")
    return "" if text == "@@" else text or " "


def items(f: Frame, text: str, separator: str = " ") -> list[str]:
    """Each item keeps its own colour. Empty text has no items."""
    if "\x1b" in text:
        found = ansi.split(text, separator)
        return [item for item in found if ansi.strip(item)] if separator == " " else found
    if not text:
        return []
    found = text.split(separator)
    if separator == " " and "" in found:
        return [item for item in found if item]
    return found


def separators(f: Frame, between: str | None, output: str | None) -> tuple[str, str]:
    """For the usual pair of arguments, in which the second defaults to the first."""
    between = between if between and len(between) == 1 else separator(f, between)
    return between, between if output is None else output_separator(f, output, between)


def joined(f: Frame, found: Iterable[str], between: str) -> str:
    """Like `between.join(found)`, but it takes no more items once the buffer is full."""
    room, kept = f.engine.limits.buffer + len(between), []
    if isinstance(found, (list, tuple)) and sum(map(len, found)) + len(between) * len(found) < room:
        return between.join(found)
    for item in found:
        kept.append(item)
        room -= len(item) + len(between)
        if room <= 0:
            break
    return between.join(kept)


def places(f: Frame, positions: str, size: int, from_end: bool = True) -> list[int]:
    """The indexes that a list of positions names. Those that name no item are left out."""
    found = []
    for word in ansi.strip(positions).split():
        position = SMALL.get(word)
        if position is None:
            position = values.leading_integer(word) if f.mux else values.strict_integer(word) or 0
        if 0 < position <= size:
            found.append(position - 1)
        elif from_end and -size <= position < 0:
            found.append(size + position)
    return found
