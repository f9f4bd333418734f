"""Distances, and lists of numbers as vectors."""

import math
import operator
from collections.abc import Callable, Iterable

from softcode_compat import lists
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.arithmetic import EPSILON
from softcode_compat.library import Takes, function
from softcode_compat.values import formatted, leading_number, number, numbers_in

_MISMATCHED = "#-1 VECTORS MUST BE SAME DIMENSIONS"


def _distance(f: Frame, *coordinates: str) -> str:
    values, half = numbers_in(f, coordinates), len(coordinates) // 2
    return formatted(f, math.dist(values[:half], values[half:]))


@function("dist2d")
def dist2d(f: Frame, x1: str, y1: str, x2: str, y2: str) -> str:
    """The distance between two points on a plane."""
    return _distance(f, x1, y1, x2, y2)


@function("dist3d")
def dist3d(f: Frame, x1: str, y1: str, z1: str, x2: str, y2: str, z2: str) -> str:
    """The distance between two points in space."""
    return _distance(f, x1, y1, z1, x2, y2, z2)


def _read(f: Frame, text: str, separator: str) -> list[float]:
    items = f.budget.paced(lists.items(f, text, lists.separator(f, separator)))
    return [float(number(f, item)) if f.mux else leading_number(item) for item in items]


def _filled(f: Frame, text: str, separator: str) -> list[float]:
    if not (vector := _read(f, text, separator)):
        raise SoftError("#-1 VECTOR MUST NOT BE EMPTY")
    return vector


def _shown(f: Frame, vector: Iterable[float], separator: str, output: str | None) -> str:
    between = lists.output_separator(f, output, lists.separator(f, separator))
    return lists.joined(f, (formatted(f, value) for value in f.budget.paced(vector)), between)


def _pair(f: Frame, one: str, two: str, separator: str, *, scalars: bool) -> list[list[float]]:
    a, b = _read(f, one, separator), _read(f, two, separator)
    if scalars and len(a) == 1:
        a *= len(b)
    elif scalars and len(b) == 1:
        b *= len(a)
    if len(a) != len(b) or not (a or f.mux):
        raise SoftError(_MISMATCHED)
    return [a, b]


def _declare(name: str, combine: Callable[[float, float], float], summary: str) -> None:
    def run(
        f: Frame, vector: str, other: str, separator: str = "", output_separator: str | None = None
    ) -> str:
        pair = _pair(f, vector, other, separator, scalars=f.mux or combine is operator.mul)
        return _shown(f, map(combine, *pair), separator, output_separator)

    run.__doc__ = summary
    function(name, takes=Takes.PLAIN, penn=(2, 3))(run)


_declare("vadd", operator.add, "The sum of two vectors: vadd(1 2,3 4) is 4 6.")
_declare("vsub", operator.sub, "The first vector less the second.")
_declare("vmul", operator.mul, "A vector times a number, or times another, element by element.")
_declare("vmax", max, "The larger of each pair of elements.")
_declare("vmin", min, "The smaller of each pair of elements.")


@function("vdot", takes=Takes.PLAIN)
def vdot(f: Frame, vector: str, other: str, separator: str = "") -> str:
    """The dot product."""
    return formatted(f, sum(map(operator.mul, *_pair(f, vector, other, separator, scalars=False))))


@function("vcross", takes=Takes.PLAIN, penn=(2, 3))
def vcross(
    f: Frame, vector: str, other: str, separator: str = "", output_separator: str | None = None
) -> str:
    """The cross product of two vectors of three elements."""
    a, b = _read(f, vector, separator), _read(f, other, separator)
    if len(a) != 3 or len(b) != 3:
        raise SoftError(f"#-1 VECTORS MUST BE {'DIMENSION OF 3' if f.mux else 'THREE-DIMENSIONAL'}")
    cross = (a[i] * b[j] - a[j] * b[i] for i, j in ((1, 2), (2, 0), (0, 1)))
    return _shown(f, cross, separator, output_separator)


@function("vmag", takes=Takes.PLAIN)
def vmag(f: Frame, vector: str, separator: str = "") -> str:
    """A vector's length: vmag(3 4) is 5."""
    return formatted(f, math.hypot(*_filled(f, vector, separator)))


@function("vunit", takes=Takes.PLAIN)
def vunit(f: Frame, vector: str, separator: str = "") -> str:
    """The vector of length 1 that points the same way."""
    values = _filled(f, vector, separator)
    length = math.hypot(*values)
    if f.mux and not length:
        raise SoftError("#-1 CANNOT MAKE UNIT VECTOR FROM ZERO-LENGTH VECTOR")
    zero = not f.mux and length < EPSILON
    return _shown(f, (0 if zero else value / length for value in values), separator, None)


@function("vdim", takes=Takes.PLAIN, penn=(1, 2))
def vdim(f: Frame, vector: str = "", separator: str = "") -> str:
    """How many elements a vector has."""
    return str(len(lists.items(f, vector, lists.separator(f, separator))))
