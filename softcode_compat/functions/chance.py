"""Random numbers and dice."""

from collections.abc import Iterator

from softcode_compat import lists
from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import function
from softcode_compat.values import (
    NOT_INTEGERS,
    NOT_POSITIVES,
    RANGE_ERROR,
    formatted,
    integer,
    is_integer,
    truth,
    unsigned,
)

_MOST_PENN_DICE = 700


def _rolls(f: Frame, low: int, high: int, count: int) -> Iterator[int]:
    roll = f.engine.host.random.randint
    return (roll(low, high) for _ in range(count))


@function("rand", mux=(1, 2))
def rand(f: Frame, first: str | None = None, last: str | None = None) -> str:
    """A random integer: rand(6) is from 0 to 5, and rand(1,6) from 1 to 6.

    In PennMUSH, rand() is a fraction from 0 to 1.
    """
    random = f.engine.host.random
    if first is None:
        return formatted(f, random.random())
    if f.mux and not (is_integer(f, first) and (last is None or is_integer(f, last))):
        raise SoftError(NOT_AN_INTEGER)
    low = integer(f, first)
    if last is not None:
        high = integer(f, last, NOT_INTEGERS)
        if f.mux and high < low:
            raise SoftError(RANGE_ERROR)
        return str(random.randint(min(low, high), max(low, high)))
    if low > 0:
        return str(random.randrange(low))
    if f.mux:
        return "0"
    if not low:
        raise SoftError(RANGE_ERROR)
    return str(-random.randrange(-low))


@function("die")
def die(f: Frame, dice: str, sides: str, show_each: str = "") -> str:
    """The total of a roll, or each die if <show each> is true: die(3,6) is from 3 to 18."""
    if f.mux:
        count, faces = integer(f, dice), integer(f, sides)
        if not count or faces < 1:
            return "0"
        if not 0 < count <= f.engine.limits.buffer:
            raise SoftError(RANGE_ERROR)
    else:
        count, faces = unsigned(f, dice, NOT_POSITIVES), unsigned(f, sides, NOT_POSITIVES)
        if not 0 < count <= _MOST_PENN_DICE:
            raise SoftError("#-1 NUMBER OUT OF RANGE")
    rolls = _rolls(f, min(1, faces), faces, count)
    return lists.joined(f, map(str, rolls), " ") if truth(f, show_each) else str(sum(rolls))


@function("lrand")
def lrand(f: Frame, least: str, most: str, count: str, separator: str | None = None) -> str:
    """A list of random integers, each from <least> to <most>."""
    low, high = integer(f, least), integer(f, most)
    many = min(integer(f, count), f.engine.limits.buffer) if low <= high else 0
    between = lists.output_separator(f, separator, " ")
    return lists.joined(f, map(str, _rolls(f, low, high, many)), between)
