"""Sums, products, quotients and rounding."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Context, Decimal
from fractions import Fraction
from typing import cast

from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Dialect, OnIntegers, Takes, function
from softcode_compat.nodes import SMALL
from softcode_compat.values import (
    NOT_INTEGERS,
    NOT_NUMBERS,
    RANGE_ERROR,
    WHOLE,
    formatted,
    integer,
    leading_integer,
    number,
    numbers_in,
    signed,
    strict_integer,
    truth,
    unsigned,
)

EPSILON = 1e-9  # PennMUSH takes numbers this close to be equal.
_BY_ZERO = "#-1 DIVISION BY ZERO"
_PENN_PLACES = 6
_MUX_PLACES = 50
_EXACT = Context(prec=100)
_ENDING = re.compile(r"(.*?)(-?(?<![0-9])[0-9]++|-[0-9]++)", re.DOTALL)


def _tidied(value: float) -> float:
    """TinyMUX hides rounding error by taking a neighbouring float if it is shorter."""
    if not math.isfinite(value) or (value.is_integer() and abs(value) < 1e15):
        return value
    near = (value + step * math.ulp(value) for step in (0, 1, -1))
    return min(
        filter(math.isfinite, near),
        key=lambda one: len(repr(abs(one)).partition("e")[0].replace(".", "").strip("0")),
    )


def _total(f: Frame, values: list[float]) -> str:
    rough = sum(values, 0.0)
    if not f.mux:
        return formatted(f, rough)
    if not math.isfinite(sum(map(abs, values)) * 2):
        return formatted(f, rough if math.isfinite(rough) else math.nan)
    return formatted(f, _tidied(math.fsum(values)))


@function("add", penn=(2, MANY), mux=(1, MANY), on_integers=OnIntegers(operator.add))
def add(f: Frame, number_: str = "0", other: str = "0", *more: str) -> str:
    """The sum of the numbers."""
    if None not in (whole := [WHOLE[text] for text in (number_, other, *more)]):
        return f"{sum(cast('list[int]', whole))}"
    return _total(f, numbers_in(f, (number_, other, *more)))


@function("sub", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.sub))
def sub(f: Frame, number_: str, other: str = "0", *more: str) -> str:
    """The first number, less all the others."""
    if number_ in SMALL and other in SMALL and not more:
        return f"{SMALL[number_] - SMALL[other]}"
    first, *rest = numbers_in(f, (number_, other, *more))
    return _total(f, [first, *map(operator.neg, rest)])


@function("mul", penn=(2, MANY), mux=(1, MANY), on_integers=OnIntegers(operator.mul))
def mul(f: Frame, number_: str, other: str = "1", *more: str) -> str:
    """The product of the numbers."""
    # Zero times a negative number is -0 to PennMUSH.
    if number_ in SMALL and other in SMALL and not more and (p := SMALL[number_] * SMALL[other]):
        return f"{p}"
    product = math.prod(numbers_in(f, (number_, other, *more)))
    return formatted(f, _tidied(product) if f.mux else product)


@function("fdiv", penn=(2, MANY), mux=(2, 2))
def fdiv(f: Frame, *numbers: str) -> str:
    """The first number divided by each of the others: fdiv(7,2) is 3.5."""
    result, *divisors = numbers_in(f, numbers)
    for divisor in divisors:
        if not f.mux and abs(divisor) < EPSILON:
            raise SoftError(_BY_ZERO)
        result = result / divisor if divisor else result * math.inf
    return formatted(f, result)


@function("fmod")
def fmod(f: Frame, number_: str, divisor: str) -> str:
    """What is left after dividing, with the number's sign: fmod(7.5,2) is 1.5."""
    top, bottom = numbers_in(f, (number_, divisor))
    if not f.mux and abs(bottom) < EPSILON:
        raise SoftError(_BY_ZERO)
    return formatted(f, math.fmod(top, bottom) if bottom and math.isfinite(top) else math.nan)


def _divided(f: Frame, texts: Sequence[str], step: Callable[[int, int], int]) -> str:
    result = integer(f, texts[0], NOT_INTEGERS, 64)
    for text in texts[1:]:
        divisor = integer(f, text, NOT_INTEGERS, 64)
        if not divisor:
            raise SoftError("#-1 DIVIDE BY ZERO" if f.mux else _BY_ZERO)
        # PennMUSH also refuses the smallest 32-bit integer, except in div().
        refused = (-(2**63),) if f.mux or step is _toward_zero else (-(2**63), -(2**31))
        if divisor == -1 and result in refused:
            raise SoftError("#-1 DOMAIN ERROR")
        result = step(result, divisor)
    return str(result)


def _toward_zero(top: int, bottom: int) -> int:
    return top // bottom if (top < 0) == (bottom < 0) else -(-top // bottom)


@function("div", "idiv", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.floordiv))
def div(f: Frame, *integers: str) -> str:
    """Whole-number division, rounded toward zero: div(-7,2) is -3."""
    return _divided(f, integers, _toward_zero)


@function("floordiv", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.floordiv))
def floordiv(f: Frame, *integers: str) -> str:
    """Whole-number division, rounded down: floordiv(-7,2) is -4."""
    return _divided(f, integers, operator.floordiv)


@function(
    "modulo", "mod", "modulus", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.mod)
)
def modulo(f: Frame, *integers: str) -> str:
    """What floordiv() leaves over: mod(-7,2) is 1."""
    if f.mux and not integer(f, integers[1]):
        return "0"
    return _divided(f, integers, operator.mod)


@function("remainder", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.mod))
def remainder(f: Frame, *integers: str) -> str:
    """What div() leaves over: remainder(-7,2) is -1."""
    if f.mux and not integer(f, integers[1]):
        return "0"
    return _divided(f, integers, lambda top, bottom: top - bottom * _toward_zero(top, bottom))


@function("iadd")
def iadd(f: Frame, *integers: str) -> str:
    """The sum of 64-bit integers."""
    return str(signed(sum(map(leading_integer, integers))))


@function("isub")
def isub(f: Frame, integer_: str, other: str) -> str:
    """The difference of two 64-bit integers."""
    return str(signed(leading_integer(integer_) - leading_integer(other)))


@function("imul")
def imul(f: Frame, integer_: str, *more: str) -> str:
    """The product of 64-bit integers."""
    return str(signed(math.prod(map(leading_integer, (integer_, *more)))))


@function("iabs")
def iabs(f: Frame, integer_: str) -> str:
    """A 64-bit integer without its sign."""
    return str(abs(leading_integer(integer_)))


@function("isign")
def isign(f: Frame, integer_: str) -> str:
    """The sign of a 64-bit integer: -1, 0 or 1."""
    return str(max(-1, min(1, leading_integer(integer_))))


@function("abs")
def abs_(f: Frame, number_: str) -> str:
    """The number without its sign."""
    return formatted(f, abs(number(f, number_)))


@function("sign")
def sign(f: Frame, number_: str) -> str:
    """-1 for a negative number, 1 for a positive one, and otherwise 0."""
    value = number(f, number_)
    if not value or (not f.mux and abs(value) < EPSILON):
        return "0"
    return "1" if value > 0 else "-1"


def _stepped(f: Frame, text: str, step: int) -> str:
    if f.mux or text in SMALL:
        return str(integer(f, text) + step)
    if (whole := strict_integer(text, 64)) is not None:
        return str(signed(whole + step))
    found = _ENDING.fullmatch(text)
    if not found and f.engine.rules.null_eq_zero:
        return f"{text}{step}"
    if not found:
        raise SoftError("#-1 ARGUMENT MUST END IN AN INTEGER")
    return f"{found[1]}{integer(f, found[2], RANGE_ERROR, 64) + step}"


@function("inc", takes=Takes.PLAIN, penn=(1, 1), on_integers=OnIntegers(operator.add, ("1",)))
def inc(f: Frame, text: str = "") -> str:
    """One more. PennMUSH counts on from any text that ends in an integer: inc(a9) is a10."""
    return _stepped(f, text, 1)


@function("dec", takes=Takes.PLAIN, penn=(1, 1), on_integers=OnIntegers(operator.sub, ("1",)))
def dec(f: Frame, text: str = "") -> str:
    """One less. PennMUSH counts back from any text that ends in an integer: dec(a9) is a8."""
    return _stepped(f, text, -1)


def _whole(f: Frame, text: str, rounding: Callable[[float], int]) -> str:
    value = number(f, text)
    return formatted(f, math.copysign(rounding(value), value) if math.isfinite(value) else value)


@function("floor")
def floor(f: Frame, number_: str) -> str:
    """The number rounded down."""
    return _whole(f, number_, math.floor)


@function("ceil")
def ceil(f: Frame, number_: str) -> str:
    """The number rounded up."""
    return _whole(f, number_, math.ceil)


@function("trunc", "val", takes=Takes.PLAIN)
def trunc(f: Frame, number_: str) -> str:
    """The number without its fraction. PennMUSH ignores what follows it: val(3d6) is 3."""
    return _whole(f, number_, math.trunc) if f.mux else str(leading_integer(number_))


@function("round", only=Dialect.PENN)
def penn_round(f: Frame, number_: str, places: str, pad: str = "") -> str:
    """The number to at most 6 decimal places. If <pad> is true, trailing zeros are kept."""
    value = number(f, number_)
    count = min(unsigned(f, places, NOT_AN_INTEGER), _PENN_PLACES)
    if not count:
        return str(round(value))
    whole, _, decimals = f"{value:.{count}f}".partition(".")
    return f"{whole}.{decimals if truth(f, pad) else decimals.rstrip('0') or '0'}"


@function("round", only=Dialect.MUX)
def mux_round(f: Frame, number_: str, places: str) -> str:
    """The number to so many decimal places. With -2 places, it rounds to hundreds."""
    value = number(f, number_)
    if not abs(value) < 1e18:
        return formatted(f, value)
    count = max(-20, min(integer(f, places), _MUX_PLACES))
    rounded = Decimal(value).quantize(Decimal(1).scaleb(-count), context=_EXACT)
    return f"{rounded or abs(rounded):f}"


@function("bound", takes=Takes.PLAIN)
def bound(f: Frame, number_: str, least: str, most: str | None = None) -> str:
    """The number, or the limit that it passes: bound(15,1,10) is 10."""
    value, low = numbers_in(f, (number_, least))
    high = math.inf if most is None else number(f, most, NOT_NUMBERS)
    return least if value < low else most if most is not None and value > high else number_


def _simplest(value: float) -> Fraction:
    """The first continued fraction that comes within a part in ten billion."""
    exact = rest = Fraction(value)
    top, bottom, last_top, last_bottom = 1, 0, 0, 1
    while True:
        term, rest = divmod(rest, 1)
        top, last_top = term * top + last_top, top
        bottom, last_bottom = term * bottom + last_bottom, bottom
        if abs(Fraction(top, bottom) - exact) * 10**10 <= exact:
            return Fraction(top, bottom)
        rest = 1 / rest


@function("fraction")
def fraction(f: Frame, number_: str, mixed: str = "") -> str:
    """The number as a fraction: fraction(2.75) is 11/4, and fraction(2.75,1) is 2 3/4."""
    value = number(f, number_)
    if not math.isfinite(value):
        return formatted(f, value)
    if abs(value) < EPSILON:
        return "0"
    whole = int(abs(value)) if truth(f, mixed) else 0
    parts = (whole, _simplest(abs(value) - whole))
    return "-" * (value < 0) + " ".join(str(part) for part in parts if part)
