"""Sums, products and quotients."""

import math

from softcode_compat.frame import Frame
from softcode_compat.library import function
from softcode_compat.values import NOT_NUMBERS, formatted, number


@function("add")
def add(f: Frame, *numbers: str) -> str:
    """The sum of the numbers."""
    return formatted(f, sum(number(f, text, NOT_NUMBERS) for text in numbers))


@function("mul")
def mul(f: Frame, *numbers: str) -> str:
    """The product of the numbers."""
    return formatted(f, math.prod(float(number(f, text, NOT_NUMBERS)) for text in numbers))
