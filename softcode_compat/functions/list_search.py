"""Finding a list's items by their text or by a wildcard pattern."""

from collections.abc import Iterator
from itertools import compress, dropwhile
from operator import not_

from softcode_compat import ansi, lists, wildcards
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import function


def _compared(f: Frame, text: str) -> str:
    """To TinyMUX, an item's colour is part of it."""
    return text if f.mux else ansi.strip(text)


def _matching(f: Frame, list_: str, pattern: str, between: str) -> Iterator[tuple[int, str]]:
    """Positions and items. An empty list is searched as one empty item."""
    found, fits = lists.items(f, list_, between) or [""], wildcards.matcher(_compared(f, pattern))
    seen = found if f.mux or ansi.ESCAPE not in list_ else map(ansi.strip, found)
    return compress(enumerate(found, 1), map(fits, f.budget.paced(seen)))


@function("member")
def member(f: Frame, list_: str, item: str, separator: str = "") -> str:
    """The position of an item, or 0. Case counts, and there are no wildcards."""
    between, item = lists.separator(f, separator), _compared(f, item)
    if between in item and not f.mux:
        raise SoftError("#-1 CAN ONLY TEST ONE ELEMENT")
    found = lists.items(f, _compared(f, list_), between) or [""]
    return str(found.index(item) + 1) if item in found else "0"


@function("match", "element")
def match(f: Frame, list_: str, pattern: str, separator: str = "") -> str:
    """The position of the first item that fits a wildcard pattern, or 0: match(ab cd,c*) is 2."""
    return str(next(_matching(f, list_, pattern, lists.separator(f, separator)), (0, ""))[0])


@function("matchall", mux=(2, 3))
def matchall(
    f: Frame, list_: str, pattern: str, separator: str = "", output_separator: str | None = None
) -> str:
    """The positions of all the items that fit a wildcard pattern."""
    between, output = lists.separators(f, separator, output_separator)
    positions = [str(position) for position, _ in _matching(f, list_, pattern, between)]
    return (" ".join(positions) or "0") if f.mux else lists.joined(f, positions, output)


@function("grab")
def grab(f: Frame, list_: str, pattern: str, separator: str = "") -> str:
    """The first item that fits a wildcard pattern: grab(ab cd,c*) is cd."""
    return next(_matching(f, list_, pattern, lists.separator(f, separator)), (0, ""))[1]


@function("graball")
def graball(
    f: Frame, list_: str, pattern: str, separator: str = "", output_separator: str | None = None
) -> str:
    """All the items that fit a wildcard pattern."""
    between, output = lists.separators(f, separator, output_separator)
    found = (item for _, item in _matching(f, list_, pattern, between))
    return lists.joined(f, found if f.mux else dropwhile(not_, found), output)
