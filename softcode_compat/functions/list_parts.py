"""Counting a list's items, and taking some of them by position or by chance."""

from softcode_compat import ansi, lists, values
from softcode_compat.ansi import ESCAPE
from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function


def _bounds(plain: str, between: str) -> tuple[int, int]:
    """Where the list starts and ends, without the spaces around a list of words."""
    if between != " ":
        return 0, len(plain)
    return len(plain) - len(plain.lstrip(" ")), len(plain.rstrip(" "))


@function("words", takes=Takes.PLAIN, penn=(1, 2))
def words(f: Frame, list_: str = "", separator: str = "") -> str:
    """How many items a list has: words(a b c) is 3."""
    return str(len(lists.items(f, list_, lists.separator(f, separator))))


@function("items", takes=Takes.PLAIN)
def items(f: Frame, list_: str, separator: str) -> str:
    """One more than the number of separators. Unlike words(), it counts every space."""
    return str(list_.count(separator[:1] or " ") + 1)


@function("first", penn=(1, 2))
def first(f: Frame, list_: str = "", separator: str = "") -> str:
    """The first item of a list."""
    if not list_:
        return ""
    if len(separator) < 2 and ESCAPE not in list_:
        between = separator or " "
        return (list_.lstrip(" ") if between == " " else list_).partition(between)[0]
    plain, between = ansi.strip(list_), lists.separator(f, separator)
    start, end = _bounds(plain, between)
    at = plain.find(between, start, end)
    return ansi.cut(list_, start, end if at < 0 else at)


@function("rest", penn=(1, 2))
def rest(f: Frame, list_: str = "", separator: str = "") -> str:
    """All of a list but its first item."""
    if not list_:
        return ""
    if len(separator) < 2 and ESCAPE not in list_:
        if separator.strip(" "):
            return list_.partition(separator)[2]
        return list_.strip(" ").partition(" ")[2].lstrip(" ")
    plain, between = ansi.strip(list_), lists.separator(f, separator)
    start, end = _bounds(plain, between)
    after = plain[start:end].partition(between)[2]
    return ansi.cut(list_, end - len(after.lstrip(" ") if between == " " else after), end)


@function("last", penn=(1, 2))
def last(f: Frame, list_: str = "", separator: str = "") -> str:
    """The last item of a list."""
    if not list_:
        return ""
    between = lists.separator(f, separator)
    if between == " " and "\x1b" not in list_:
        return list_.rstrip(" ").rpartition(" ")[2]
    return "".join(lists.items(f, list_, between)[-1:])


@function("extract", penn=(1, 4), mux=(3, 5))
def extract(
    f: Frame,
    list_: str,
    first: str = "1",
    length: str = "1",
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """A run of items: extract(a b c d,2,2) is b c. In PennMUSH, negatives count from the end."""
    between, output = lists.separators(f, separator, output_separator)
    start = values.integer(f, first, values.NOT_INTEGERS)
    count = values.integer(f, length, values.NOT_INTEGERS)
    found = lists.items(f, list_, between)
    if not f.mux:
        start += len(found) + 1 if start < 0 else 0
        count += len(found) + 2 - start if count < 0 else 0
    if start < 1 or count < 1:
        return ""
    if count == 1:
        return found[start - 1] if start <= len(found) else ""
    return lists.joined(f, found[start - 1 : start - 1 + count], output)


@function("elements")
def elements(
    f: Frame, list_: str, positions: str, separator: str = "", output_separator: str | None = None
) -> str:
    """The items at some positions, in that order: elements(a b c,3 1) is c a."""
    between, output = lists.separators(f, separator, output_separator)
    found = lists.items(f, list_, between)
    places = lists.places(f, positions, len(found), from_end=not f.mux)
    return lists.joined(f, [found[place] for place in places], output)


@function("index")
def index(f: Frame, list_: str, character: str, first: str, length: str) -> str:
    """Like extract(), with spaces trimmed from the result: index(a b | c d,|,2,1) is c d."""
    start = values.integer(f, first, values.NOT_INTEGERS)
    count = values.integer(f, length, values.NOT_INTEGERS)
    coloured = ESCAPE in list_ or ESCAPE in character
    plain, between = (ansi.strip(list_), ansi.strip(character)) if coloured else (list_, character)
    between = between[:1] or " "
    if start < 1 or count < 1 or start > len(pieces := plain.split(between, start - 1)):
        return ""
    tail = pieces[-1].lstrip(" ")
    wanted = between.join(tail.split(between, count)[:count]).rstrip(" ")
    if not coloured:
        return wanted
    at = len(plain) - len(tail)
    return ansi.cut(list_, at, at + len(wanted))


@function("wordpos", takes=Takes.PLAIN)
def wordpos(f: Frame, list_: str, position: str, separator: str = "") -> str:
    """Which item holds the character at a position. A separator belongs to the item after it."""
    at, between = values.integer(f, position), lists.separator(f, separator)
    if not 0 < at <= len(list_):
        return "#-1"
    if between != " ":
        return str(list_[:at].count(between) + 1)
    return str(len(lists.items(f, list_[:at])) + (list_[at - 1] == " "))


@function("randword", "pickrand", penn=(1, 2))
def randword(f: Frame, list_: str = "", separator: str = "") -> str:
    """One item of a list, at random."""
    found = lists.items(f, list_, lists.separator(f, separator)) if list_ else []
    return f.engine.host.random.choice(found) if found else ""


@function("randextract")
def randextract(
    f: Frame,
    list_: str,
    count: str = "1",
    separator: str = "",
    type_: str = "",
    output_separator: str | None = None,
) -> str:
    """Some items at random. Type R (the default) takes each at most once, D allows repeats,
    and L takes a run from a random start."""
    if not list_:
        return ""
    many = values.integer(f, count, NOT_AN_INTEGER)
    if many < 1:
        return ""
    between, output = lists.separators(f, separator, output_separator)
    kind = type_[:1].upper() or "R"
    if kind not in "RDL":
        raise SoftError("#-1 INVALID TYPE")
    found, random = lists.items(f, list_, between), f.engine.host.random
    if not found:
        return ""
    if kind == "L":
        picked = found[random.randrange(len(found)) :][:many]
    elif kind == "D":
        picked = random.choices(found, k=min(many, f.engine.limits.buffer + 1))
    else:
        picked = random.sample(found, min(many, len(found)))
    return lists.joined(f, picked, output)


@function("choose", only=Dialect.MUX)
def choose(f: Frame, list_: str, weights: str, separator: str = "") -> str:
    """One item at random, each as likely as its weight: choose(hit miss,3 1)."""
    found = lists.items(f, list_, lists.separator(f, separator))
    chances = [max(values.integer(f, weight), 0) for weight in lists.items(f, weights)]
    if len(found) != len(chances):
        raise SoftError(lists.UNEQUAL)
    return f.engine.host.random.choices(found, chances)[0] if any(chances) else ""
