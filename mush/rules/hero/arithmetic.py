"""Exact rounding."""

from fractions import Fraction


def nearest(amount: int | Fraction, divisor: int = 1) -> int:
    """`amount / divisor` to the nearest whole, halves up."""
    return int((2 * amount + divisor) // (2 * divisor))


def scaled(amount: int, factor: Fraction) -> int:
    """`amount * factor`, rounded down."""
    return amount * factor.numerator // factor.denominator
