"""Functions that call an attribute on a list's items."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from functools import cmp_to_key, partial, reduce
from itertools import compress, count, islice, repeat, zip_longest

from softcode_compat import ansi, lists, values
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function
from softcode_compat.sorting import sorted_by

_PENN_ARGUMENTS, _MUX_ARGUMENTS = 30, 10
_AT_A_TIME = 128


def _caller(f: Frame, attribute: str, times: int, required: bool = False) -> Callable[..., str]:
    """Runs the attribute, about so many times. If it cannot, the whole result is empty."""
    if f.mux and attribute.lower().startswith("#lambda/"):
        raise SoftError("")
    try:
        routine = f.routine(attribute)
    except SoftError:
        raise SoftError("") from None
    if routine is not None:
        return f.calling(routine, times)
    if required or f.mux:
        raise SoftError("")
    return lambda *args: ""


def _gathered(f: Frame, results: Iterable[str], between: str) -> str:
    """Calls go on after the buffer is full, for their side effects."""
    pending, kept, room = iter(results), list[str](), f.engine.limits.buffer
    while some := list(islice(pending, _AT_A_TIME)):
        if room > 0:
            kept += some
            room -= sum(map(len, some))
        elif f.budget.calls_left <= 0:
            break
    return lists.joined(f, kept, between)


@function("map", penn=(2, 4), mux=(2, 13))
def map_(
    f: Frame,
    attribute: str,
    list_: str,
    separator: str = "",
    output_separator: str | None = None,
    *arguments: str,
) -> str:
    """Call an attribute with each item as %0, and list the results. %1 is the item's position
    in PennMUSH; TinyMUX passes on any further arguments."""
    between, output = lists.separators(f, separator, output_separator)
    call = _caller(f, attribute, len(found := lists.items(f, list_, between)))
    further = map(repeat, arguments) if f.mux else [map(str, count(1))]
    return _gathered(f, map(call, found, *further), output)


def _declare_filter(
    name: str, passes: Callable[[Frame], Callable[[str], object]], result: str
) -> None:
    def run(
        f: Frame,
        attribute: str,
        list_: str,
        separator: str = "",
        output_separator: str | None = None,
        *arguments: str,
    ) -> str:
        between, output = lists.separators(f, separator, output_separator)
        call = _caller(f, attribute, len(found := lists.items(f, list_, between)))
        results = map(call, found, *map(repeat, arguments))
        return _gathered(f, compress(found, map(passes(f), results)), output)

    run.__doc__ = (
        f"The items for which an attribute gives {result}.\n"
        "It gets each as %0, and any further arguments from %1."
    )
    function(name, penn=(2, _PENN_ARGUMENTS + 3), mux=(2, _MUX_ARGUMENTS + 3))(run)


_declare_filter("filter", lambda f: "1".__eq__, "exactly 1")
_declare_filter("filterbool", lambda f: partial(values.truth, f), "anything true")


@function("fold")
def fold(f: Frame, attribute: str, list_: str, base: str | None = None, separator: str = "") -> str:
    """Boil a list down: an attribute gets the result so far as %0 and the next item as %1.
    It starts from the base, or else from the first item."""
    found = lists.items(f, list_, lists.separator(f, separator))
    call = _caller(f, attribute, len(found))
    if base is None:
        base = found.pop(0) if found else ""
    if f.mux:
        return reduce(call, found or [""], base)
    for turn, item in enumerate(found or [""]):
        base = call(base, item, f"{turn}")
    return base


@function("foreach", only=Dialect.PENN)
def foreach(
    f: Frame, attribute: str, text: str, start: str | None = None, end: str | None = None
) -> str:
    """Call an attribute with each character as %0 and its position, from 0, as %1.
    Given start and end characters, only the text between the first such pair is changed."""
    start, end = (None if mark is None else lists.separator(f, mark) for mark in (start, end))
    call = _caller(f, attribute, len(text), required=True)
    before, inside, after = "", ansi.strip(text).strip(" "), ""
    if start:
        before, _, inside = inside.partition(start)
    if end:
        inside, _, after = inside.partition(end)
    numbered = enumerate(inside, len(before) + 1 if start else 0)
    return before + _gathered(f, (call(letter, str(at)) for at, letter in numbered), "") + after


@function("foreach", only=Dialect.MUX)
def foreach_mux(
    f: Frame, attribute: str, text: str, start: str | None = None, end: str | None = None
) -> str:
    """Call an attribute with each character as %0, and join the results.
    Given start and end characters, only the text between such pairs is changed."""
    if start is not None and end is None:
        raise SoftError("#-1 FUNCTION (FOREACH) EXPECTS 2 OR 4 ARGUMENTS")
    call = _caller(f, attribute, len(text))

    def results() -> Iterable[str]:
        opener, closer = (start[:1], end[:1]) if start and end else ("", "")
        inside = not opener
        for letter in ansi.strip(text).strip(" "):
            if letter == (closer if inside else opener):
                inside = not inside
            else:
                yield call(letter) if inside else letter

    return _gathered(f, results(), "")


@function("mix", penn=(3, _PENN_ARGUMENTS + 3), mux=(2, _MUX_ARGUMENTS + 2))
def mix(f: Frame, attribute: str, *lists_: str) -> str:
    """Like map(), over several lists at once: their items are %0, %1 and so on.
    With more than two lists, the last argument must be the separator."""
    between = " "
    if len(lists_) > 2:
        between, lists_ = lists.separator(f, lists_[-1]), lists_[:-1]
    call = _caller(f, attribute, lists_[0].count(between) + 1)
    rows = zip_longest(*(lists.items(f, text, between) for text in lists_), fillvalue="")
    return _gathered(f, (call(*row) for row in rows), between)


@function("step")
def step(
    f: Frame,
    attribute: str,
    list_: str,
    size: str,
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """Like map(), but the attribute gets several items at a time, as %0, %1 and so on."""
    many = values.integer(f, size)
    if not 0 < many <= (_MUX_ARGUMENTS if f.mux else _PENN_ARGUMENTS):
        if not f.mux:
            raise SoftError("#-1 STEP OUT OF RANGE")
        f.engine.host.notify(f.executor, "Illegal step size.")
        return ""
    between, output = lists.separators(f, separator, output_separator)
    call = _caller(f, attribute, len(found := lists.items(f, list_, between)))
    starts = range(0, len(found) or f.mux, many)  # TinyMUX calls it once for an empty list.
    return _gathered(f, (call(*found[at : at + many]) for at in starts), output)


@function("munge", mux=(3, 4))
def munge(
    f: Frame,
    attribute: str,
    keys: str,
    list_: str,
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """An attribute gets the keys as %0 and the separator as %1, and reorders or thins them.
    The result is the list, changed in the same way."""
    between, output = lists.separators(f, separator, output_separator)
    call = _caller(f, attribute, 1)
    names, found = lists.items(f, ansi.strip(keys), between), lists.items(f, list_, between)
    if len(names) != len(found):
        raise SoftError(lists.UNEQUAL)
    waiting: defaultdict[str, deque[str]] = defaultdict(deque)
    for name, item in zip(names, found, strict=True):
        waiting[name].append(item)
    wanted = lists.items(f, ansi.strip(call(keys, between)), between)
    return lists.joined(f, (waiting[name].popleft() for name in wanted if waiting[name]), output)


@function("sortby")
def sortby(
    f: Frame, attribute: str, list_: str, separator: str = "", output_separator: str | None = None
) -> str:
    """Sort with an attribute that compares %0 and %1, and is negative if %0 goes first."""
    between, output = lists.separators(f, separator, output_separator)
    call = _caller(f, attribute, 2 * list_.count(between), required=True)

    def compare(one: str, other: str) -> int:
        return values.leading_integer(call(one, other)) if f.budget.calls_left > 0 else 0

    return lists.joined(f, sorted(lists.items(f, list_, between), key=cmp_to_key(compare)), output)


@function("sortkey")
def sortkey(
    f: Frame,
    attribute: str,
    list_: str,
    type_: str = "",
    separator: str = "",
    output_separator: str | None = None,
) -> str:
    """Sort by what an attribute gives for each item, which is %0. See sort() for the types."""
    between, output = lists.separators(f, separator, output_separator)
    call = _caller(f, attribute, len(found := lists.items(f, list_, between)))
    return lists.joined(f, sorted_by(f, type_, found, [call(item) for item in found]), output)
