"""One number from many: extremes, averages, and maths over a list."""

import math
import statistics
from collections.abc import Callable

from softcode_compat import lists
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions import arithmetic, bits, comparisons, vectors
from softcode_compat.library import MANY, Takes, function
from softcode_compat.values import formatted, numbers_in


@function("max", penn=(1, MANY), mux=(1, MANY))
def max_(f: Frame, *numbers: str) -> str:
    """The largest of the numbers."""
    return formatted(f, max(numbers_in(f, numbers)))


@function("min", penn=(1, MANY), mux=(1, MANY))
def min_(f: Frame, *numbers: str) -> str:
    """The smallest of the numbers."""
    return formatted(f, min(numbers_in(f, numbers)))


@function("mean", "avg", penn=(1, MANY), mux=(1, MANY))
def mean(f: Frame, *numbers: str) -> str:
    """The average of the numbers."""
    return formatted(f, sum(numbers_in(f, numbers)) / len(numbers))


@function("median", penn=(1, MANY), mux=(1, MANY))
def median(f: Frame, *numbers: str) -> str:
    """The middle number, or the average of the middle two."""
    return formatted(f, statistics.median(numbers_in(f, numbers)))


@function("stddev", penn=(1, MANY), mux=(1, MANY))
def stddev(f: Frame, *numbers: str) -> str:
    """The sample standard deviation of the numbers."""
    if len(numbers) < 2:
        return "0"
    values = numbers_in(f, numbers)
    centre = [sum(values) / len(values)] * len(values)
    return formatted(f, math.dist(values, centre) / math.sqrt(len(values) - 1))


# These give 0 for an empty list.
_FOLDS: dict[str, Callable[..., str]] = {
    "add": arithmetic.add,
    "sub": arithmetic.sub,
    "mul": arithmetic.mul,
    "div": arithmetic.div,
    "fdiv": arithmetic.fdiv,
    "floordiv": arithmetic.floordiv,
    "modulo": arithmetic.modulo,
    "modulus": arithmetic.modulo,
    "mod": arithmetic.modulo,
    "remainder": arithmetic.remainder,
    "band": bits.band,
    "bor": bits.bor,
    "bxor": bits.bxor,
    "and": comparisons.and_,
    "max": max_,
    "min": min_,
    "mean": mean,
    "median": median,
    "stddev": stddev,
}
_OPERATIONS: dict[str, Callable[..., str]] = _FOLDS | {
    "or": comparisons.or_,
    "xor": comparisons.xor,
    "nand": comparisons.nand,
    "nor": comparisons.nor,
    "eq": comparisons.eq,
    "neq": comparisons.neq,
    "gt": comparisons.gt,
    "gte": comparisons.gte,
    "lt": comparisons.lt,
    "lte": comparisons.lte,
    "dist2d": vectors.dist2d,
    "dist3d": vectors.dist3d,
}
_COUNTS = {"dist2d": 4, "dist3d": 6}


def _items(f: Frame, text: str, separator: str) -> list[str]:
    return lists.items(f, text, lists.separator(f, separator))


@function("lmath", takes=Takes.PLAIN)
def lmath(f: Frame, operation: str, list_: str, separator: str = "") -> str:
    """A maths, logic or comparison function applied to a list: lmath(add,1 2 3) is 6."""
    items, name = _items(f, list_, separator), operation.lower()
    if name not in _OPERATIONS:
        raise SoftError("#-1 UNKNOWN OPERATION")
    if name in _COUNTS and len(items) != _COUNTS[name]:
        raise SoftError(f"#-1 FUNCTION ({name.upper()}) EXPECTS {_COUNTS[name]} ARGUMENTS")
    return "0" if not items and name in _FOLDS else _OPERATIONS[name](f, *items)


@function("ladd")
def ladd(f: Frame, list_: str = "", separator: str = "") -> str:
    """The sum of a list of numbers."""
    return lmath(f, "add", list_, separator)


@function("lmax")
def lmax(f: Frame, list_: str = "", separator: str = "") -> str:
    """The largest number in a list."""
    return lmath(f, "max", list_, separator)


@function("lmin")
def lmin(f: Frame, list_: str = "", separator: str = "") -> str:
    """The smallest number in a list."""
    return lmath(f, "min", list_, separator)


@function("land")
def land(f: Frame, list_: str | None = None, separator: str = "") -> str:
    """and() over a list."""
    if f.mux and list_ == "":
        return "0"
    return comparisons.and_(f, *_items(f, list_ or "", separator))


@function("lor")
def lor(f: Frame, list_: str = "", separator: str = "") -> str:
    """or() over a list."""
    return comparisons.or_(f, *_items(f, list_, separator))
