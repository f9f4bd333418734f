"""Powers, logarithms and trigonometry."""

import math
from collections.abc import Callable

from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import NOT_NUMBERS, RANGE_ERROR, formatted, integer, number, numbers_in

_IMAGINARY = "#-1 IMAGINARY NUMBER"
_HALF_TURNS = {"d": 180, "g": 200}


def _undefined(f: Frame, error: str = RANGE_ERROR, value: float = math.nan) -> float:
    """Where PennMUSH gives an error, TinyMUX gives Ind or an infinity."""
    if f.mux:
        return value
    raise SoftError(error)


def _applied(f: Frame, operation: Callable[[float], float], value: float) -> float:
    try:
        return operation(value)
    except ValueError:
        return _undefined(f)


@function("pi")
def pi(f: Frame) -> str:
    """The ratio of a circle's circumference to its diameter."""
    return formatted(f, math.pi)


@function("e", only=Dialect.PENN)
@function("e", only=Dialect.MUX, mux=(0, 0))
@function("exp", mux=(1, 1))
def exp(f: Frame, exponent: str = "1") -> str:
    """The base of natural logarithms, raised to a power."""
    try:
        return formatted(f, math.exp(number(f, exponent)))
    except OverflowError:
        return formatted(f, math.inf)


@function("power")
def power(f: Frame, number_: str, exponent: str) -> str:
    """The number raised to a power: power(2,10) is 1024."""
    base, times = numbers_in(f, (number_, exponent))
    try:
        result = math.pow(base, times)
    except OverflowError:
        result = _undefined(f, value=-math.inf if base < 0 and times % 2 else math.inf)
    except ValueError:
        result = _undefined(f, value=math.nan if base else math.inf)
    return formatted(f, result)


@function("sqrt")
def sqrt(f: Frame, number_: str) -> str:
    """The square root."""
    value = number(f, number_)
    return formatted(f, _undefined(f, _IMAGINARY) if value < 0 else math.sqrt(value))


@function("root")
def root(f: Frame, number_: str, degree: str) -> str:
    """Any root: root(27,3) is 3."""
    value, n = number(f, number_), integer(f, degree)
    if n < 0:
        raise SoftError("#-1 ROOT OUT OF RANGE")
    if value < 0 and not n % 2:
        raise SoftError(_IMAGINARY)
    return formatted(f, math.copysign(abs(value) ** (1 / n), value) if n else 0)


@function("ln")
def ln(f: Frame, number_: str) -> str:
    """The natural logarithm."""
    value = number(f, number_)
    return formatted(f, _applied(f, math.log, value) if value else -math.inf)


@function("log", takes=Takes.PLAIN)
def log(f: Frame, number_: str, base: str = "10") -> str:
    """The logarithm to a base, which may be e and is otherwise 10: log(8,2) is 3."""
    value = number(f, number_, NOT_NUMBERS)
    if value < 0:
        return formatted(f, _undefined(f))
    radix = math.e if base == "e" else number(f, base, NOT_NUMBERS)
    if not radix > 1:
        raise SoftError("#-1 BASE OUT OF RANGE")
    if not value:
        return formatted(f, -math.inf)
    if radix in (2, 10):
        return formatted(f, math.log2(value) if radix == 2 else math.log10(value))
    return formatted(f, math.log(value, radix))


def _radians(f: Frame, angle: str, units: str) -> float:
    return number(f, angle) * (math.pi / _HALF_TURNS.get(units[:1].lower(), math.pi))


def _angle(f: Frame, radians: float, units: str) -> str:
    return formatted(f, radians * (_HALF_TURNS.get(units[:1].lower(), math.pi) / math.pi))


@function("ctu", takes=Takes.PLAIN)
def ctu(f: Frame, angle: str, from_units: str, to_units: str) -> str:
    """An angle in other units: r for radians, d for degrees or g for gradians."""
    return _angle(f, _radians(f, angle, from_units), to_units)


@function("sin", takes=Takes.PLAIN)
def sin(f: Frame, angle: str, units: str = "") -> str:
    """The sine. The angle is in radians, unless <units> is d (degrees) or g (gradians)."""
    return formatted(f, _applied(f, math.sin, _radians(f, angle, units)))


@function("cos", takes=Takes.PLAIN)
def cos(f: Frame, angle: str, units: str = "") -> str:
    """The cosine. The angle is in radians, unless <units> is d (degrees) or g (gradians)."""
    return formatted(f, _applied(f, math.cos, _radians(f, angle, units)))


@function("tan", takes=Takes.PLAIN)
def tan(f: Frame, angle: str, units: str = "") -> str:
    """The tangent. The angle is in radians, unless <units> is d (degrees) or g (gradians)."""
    radians = _radians(f, angle, units)
    if not f.mux and abs(radians) % math.pi == math.pi / 2:
        raise SoftError(RANGE_ERROR)
    return formatted(f, _applied(f, math.tan, radians))


@function("asin", takes=Takes.PLAIN)
def asin(f: Frame, sine: str, units: str = "") -> str:
    """The angle with this sine, in radians unless <units> is d or g."""
    return _angle(f, _applied(f, math.asin, number(f, sine)), units)


@function("acos", takes=Takes.PLAIN)
def acos(f: Frame, cosine: str, units: str = "") -> str:
    """The angle with this cosine, in radians unless <units> is d or g."""
    return _angle(f, _applied(f, math.acos, number(f, cosine)), units)


@function("atan", takes=Takes.PLAIN)
def atan(f: Frame, tangent: str, units: str = "") -> str:
    """The angle with this tangent, in radians unless <units> is d or g."""
    return _angle(f, math.atan(number(f, tangent)), units)


@function("atan2", takes=Takes.PLAIN)
def atan2(f: Frame, y: str, x: str, units: str = "") -> str:
    """The angle from the x axis to a point, in radians unless <units> is d or g."""
    return _angle(f, math.atan2(number(f, y), number(f, x)), units)
