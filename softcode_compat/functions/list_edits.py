"""Making lists, and making new lists out of old."""

from collections import Counter
from collections.abc import Iterator

from softcode_compat import ansi, lists, values
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function


@function("lnum", takes=Takes.PLAIN, penn=(1, 4))
def lnum(
    f: Frame,
    start: str = "",
    end: str | None = None,
    output_separator: str | None = None,
    step: str = "1",
) -> str:
    """The numbers from start to end, up or down. With one argument, that many from 0:
    lnum(3) is 0 1 2, and lnum(6,2,-,2) is 6-4-2."""
    read = values.integer if f.mux else values.number
    low: float = 0
    if end is not None:
        low, high = read(f, start), read(f, end)
    elif (high := read(f, start) - 1) < 0:
        if f.mux or high == -1:
            return ""
        raise SoftError("#-1 NUMBER OUT OF RANGE")
    stride = max(values.integer(f, step), 1) if f.mux else abs(values.strict_number(step) or 1)
    output = lists.output_separator(f, output_separator, " ")
    most = f.engine.limits.buffer // (len(output) + 1) + 1
    if f.mux or all(abs(n) < 1 << 31 and n == int(n) for n in (low, high, stride)):
        sign = 1 if low <= high else -1
        return output.join(map(str, range(int(low), int(high) + sign, int(stride) * sign)[:most]))
    return lists.joined(f, _fractions(f, low, high, stride), output)


def _fractions(f: Frame, start: float, end: float, step: float) -> Iterator[str]:
    value, rising = start, start <= end
    while value <= end if rising else value >= end:
        yield values.formatted(f, value)
        value += step if rising else -step


@function("ldelete")
def ldelete(
    f: Frame, list_: str, positions: str, separator: str = "", output_separator: str | None = None
) -> str:
    """A list without the items at some positions: ldelete(a b c,1 -1) is b."""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    gone = set(lists.places(f, positions, len(found)))
    return lists.joined(f, (item for at, item in enumerate(found) if at not in gone), output)


@function("lreplace", "replace")
def lreplace(
    f: Frame,
    list_: str,
    positions: str,
    item: str,
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """A list with a new item at some positions: replace(a b c,2,x) is a x c."""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    for place in lists.places(f, positions, len(found)):
        found[place] = item
    return lists.joined(f, found, output)


@function("linsert", "insert", only=Dialect.PENN)
def linsert(f: Frame, list_: str, position: str, item: str, separator: str = "") -> str:
    """Add an item before the one at a position, or after the one at a negative position."""
    between = lists.separator(f, separator)
    found = lists.items(f, list_, between)
    at = values.strict_integer(ansi.strip(position)) or 0
    if not 0 < abs(at) <= max(len(found), 1):
        return list_
    found.insert(at - 1 if at > 0 else len(found) + 1 + at, item)
    return between.join(found)


@function("linsert", "insert", only=Dialect.MUX)
def insert(
    f: Frame,
    list_: str,
    positions: str,
    item: str,
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """Add an item at some positions: insert(a b,2,x) is a x b. Position -1 is the end."""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    for place in sorted(lists.places(f, positions, len(found) + 1), reverse=True):
        found.insert(place, item)
    return lists.joined(f, found, output)


@function("remove", penn=(2, 3))
def remove(
    f: Frame, list_: str, items: str, separator: str = "", output_separator: str | None = None
) -> str:
    """A list without the first copy of each item given. TinyMUX takes only one."""
    between, output = lists.separators(f, separator, output_separator)
    items = ansi.strip(items)
    if f.mux and between in items:
        raise SoftError("#-1 CAN ONLY REMOVE ONE ELEMENT")
    unwanted = Counter([items] if f.mux else lists.items(f, items, between))
    kept = []
    for item in lists.items(f, list_, between):
        if unwanted.get(plain := ansi.strip(item)):
            unwanted[plain] -= 1
        else:
            kept.append(item)
    return lists.joined(f, kept, output)


@function("splice", penn=(3, 4))
def splice(
    f: Frame,
    list_: str,
    others: str,
    word: str,
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """Wherever the list has the word, take the other list's item: splice(a b,x y,b) is a y."""
    between, output = lists.separators(f, separator, output_separator)
    word = ansi.strip(word)
    if not word and not f.mux:
        raise SoftError("#-1 NEED A WORD")
    if len(lists.items(f, word, between)) > 1:
        raise SoftError("#-1 TOO MANY WORDS")
    old, new = lists.items(f, list_, between), lists.items(f, others, between)
    if len(old) != len(new):
        raise SoftError("#-1 NUMBER OF WORDS MUST BE EQUAL")
    pairs = zip(old, new, strict=True)
    return lists.joined(f, (b if ansi.strip(a) == word else a for a, b in pairs), output)


@function("revwords", penn=(1, 3))
def revwords(
    f: Frame, list_: str = "", separator: str = "", output_separator: str | None = None
) -> str:
    """A list in reverse order."""
    between, output = lists.separators(f, separator, output_separator)
    return lists.joined(f, reversed(lists.items(f, list_, between)), output)


@function("shuffle")
def shuffle(f: Frame, list_: str, separator: str = "", output_separator: str | None = None) -> str:
    """A list in random order."""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    f.engine.host.random.shuffle(found)
    return lists.joined(f, found, output)


@function("itemize")
def itemize(
    f: Frame, list_: str, separator: str = "", conjunction: str = "and", punctuation: str = ","
) -> str:
    """A list as English: itemize(a b c) is a, b, and c."""
    return elist(f, list_, conjunction, separator, " ", punctuation)


@function("elist")
def elist(
    f: Frame,
    list_: str,
    conjunction: str = "and",
    separator: str = "",
    space: str = " ",
    punctuation: str = ",",
) -> str:
    """Like itemize(), with its arguments in another order: elist(a b,or) is a or b."""
    found = lists.items(f, list_, lists.separator(f, separator))
    if len(found) > 1:
        found[-1] = conjunction + space + found[-1]
    return lists.joined(f, found, punctuation + space if len(found) > 2 else space)
