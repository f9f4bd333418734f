"""Comparing numbers, and the logic that evaluates every argument."""

import operator
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.arithmetic import EPSILON
from softcode_compat.library import MANY, OnIntegers, function
from softcode_compat.nodes import SMALL
from softcode_compat.values import flag, integer, is_integer, is_number, numbers_in, truth


def _ordered(f: Frame, texts: Sequence[str], holds: Callable[[float, float], bool]) -> bool:
    if len(texts) == 2 and texts[0] in SMALL and texts[1] in SMALL:
        return holds(SMALL[texts[0]], SMALL[texts[1]])
    if len(texts) < 2:
        raise SoftError("#-1 COMPARISON REQUIRES 2 OR MORE NUMBERS")
    close = 0 if f.mux else EPSILON
    pairs = (numbers_in(f, pair) for pair in pairwise(texts))
    return all(holds(a, a if abs(a - b) < close else b) for a, b in pairs)


@function("gt", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.gt))
def gt(f: Frame, *numbers: str) -> str:
    """1 if each number is greater than the next."""
    return flag(_ordered(f, numbers, operator.gt))


@function("gte", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.ge))
def gte(f: Frame, *numbers: str) -> str:
    """1 if each number is greater than the next, or equal to it."""
    return flag(_ordered(f, numbers, operator.ge))


@function("lt", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.lt))
def lt(f: Frame, *numbers: str) -> str:
    """1 if each number is less than the next."""
    return flag(_ordered(f, numbers, operator.lt))


@function("lte", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.le))
def lte(f: Frame, *numbers: str) -> str:
    """1 if each number is less than the next, or equal to it."""
    return flag(_ordered(f, numbers, operator.le))


@function("eq", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.eq))
def eq(f: Frame, *numbers: str) -> str:
    """1 if the numbers are all equal. For text, use strmatch() or comp()."""
    return flag(_ordered(f, numbers, operator.eq))


@function("neq", penn=(2, MANY), mux=(2, 2), on_integers=OnIntegers(operator.ne))
def neq(f: Frame, *numbers: str) -> str:
    """1 unless the numbers are all equal."""
    return flag(not _ordered(f, numbers, operator.eq))


@function("isnum")
def isnum(f: Frame, text: str) -> str:
    """1 if the text is a number."""
    return flag(is_number(f, text))


@function("isint")
def isint(f: Frame, text: str) -> str:
    """1 if the text is a whole number."""
    return flag(is_integer(f, text, 64))


@function("israt")
def israt(f: Frame, text: str) -> str:
    """1 if the text is a number written with no exponent."""
    return flag(is_number(f, text) and not any(map(str.isalpha, text)))


@function("t", penn=(1, 1), on_integers=OnIntegers(operator.ne, ("0",)))
def t(f: Frame, value: str = "", *more: str) -> str:
    """0 for what is false: a blank, a zero, or text that starts with #-. Otherwise 1."""
    return flag(bool(more) or truth(f, value))


@function("not", on_integers=OnIntegers(operator.eq, ("0",)))
def not_(f: Frame, value: str) -> str:
    """1 if the value is false, and otherwise 0."""
    return "0" if truth(f, value) else "1"


def _truths(f: Frame, values: Sequence[str]) -> Iterator[bool]:
    if f.mux:
        return (integer(f, value) != 0 for value in values)
    return (truth(f, value) for value in values)


@function("and", penn=(2, MANY))
def and_(f: Frame, *values: str) -> str:
    """1 if every value is true. In TinyMUX, only integers other than 0 count as true here."""
    return flag(all(_truths(f, values)))


@function("or", penn=(2, MANY))
def or_(f: Frame, *values: str) -> str:
    """1 if any value is true. In TinyMUX, only integers other than 0 count as true here."""
    return flag(any(_truths(f, values)))


@function("xor", penn=(2, MANY))
def xor(f: Frame, *values: str) -> str:
    """1 if exactly one value is true; in TinyMUX, if an odd number of them are."""
    count = sum(_truths(f, values))
    return flag(count % 2 if f.mux else count == 1)


@function("nand", penn=(1, MANY))
def nand(f: Frame, *values: str) -> str:
    """1 if any value is false."""
    return flag(not all(_truths(f, values)))


@function("nor", penn=(1, MANY))
def nor(f: Frame, *values: str) -> str:
    """1 if every value is false."""
    return flag(not any(_truths(f, values)))


@function("andbool")
def andbool(f: Frame, *values: str) -> str:
    """1 if every value is true, as t() sees it."""
    return flag(all(truth(f, value) for value in values))


@function("orbool")
def orbool(f: Frame, *values: str) -> str:
    """1 if any value is true, as t() sees it."""
    return flag(any(truth(f, value) for value in values))
