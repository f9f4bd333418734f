"""Numbers in words and in Roman numerals."""

import re

from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import NOT_A_NUMBER, RANGE_ERROR, leading_integer

_NUMBER = re.compile(r"([-+]?)0*+([0-9]*+)(?:\.([0-9]*+))?")
_MOST_DIGITS = 15
_UNITS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SCALES = {10**12: "trillion", 10**9: "billion", 10**6: "million", 1000: "thousand", 100: "hundred"}
_ORDINAL_ENDINGS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
    "y": "ieth",
}
_ROMAN_DIGITS = ("", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac")


def _counted(value: int, size: int) -> str:
    count, rest = divmod(value, size)
    return f"{_words(count)} {_SCALES[size]}" + (f" {_words(rest)}" if rest else "")


def _words(value: int) -> str:
    if value < 20:
        return _UNITS.split()[value]
    if value < 100:
        return _TENS.split()[value // 10 - 2] + (f"-{_words(value % 10)}" if value % 10 else "")
    return _counted(value, next(size for size in _SCALES if size <= value))


@function("spellnum", takes=Takes.PLAIN)
def spellnum(f: Frame, number: str) -> str:
    """A number in words: spellnum(42) is forty-two."""
    found = _NUMBER.fullmatch(number.strip(" "))
    too_long = found and (len(found[2]) > _MOST_DIGITS or len(found[3] or "") >= _MOST_DIGITS)
    if not found or too_long:
        error = RANGE_ERROR if too_long else NOT_A_NUMBER
        raise SoftError("#-1 ARGUMENT MUST BE A NUMBER" if f.mux else error)
    whole, decimals = int(found[2] or 0), found[3]
    parts = []
    if f.mux and 1000 < whole < 10_000 and whole // 100 % 10:
        parts.append(_counted(whole, 100))
    elif whole or not decimals:
        parts.append(_words(whole))
    if decimals:
        unit = _words(10 ** len(decimals)).removeprefix("one ").replace(" ", "-")
        parts.append(f"{_words(int(decimals))} {unit}th{'s' * (int(decimals) != 1)}")
    negative = found[1] == "-" and bool(whole or int(decimals or 0))
    return "negative " * negative + " and ".join(parts)


@function("ordinal", takes=Takes.PLAIN)
def ordinal(f: Frame, integer: str) -> str:
    """A place in order, in words: ordinal(42) is forty-second."""
    if "." in integer:
        raise SoftError(NOT_AN_INTEGER)
    words = spellnum(f, integer)
    for ending, instead in _ORDINAL_ENDINGS.items():
        if words.endswith(ending):
            return words.removesuffix(ending) + instead
    return words + "th"


@function("roman", takes=Takes.PLAIN)
def roman(f: Frame, integer: str) -> str:
    """A number from 1 to 3999 in Roman numerals: roman(14) is XIV."""
    value = leading_integer(integer)
    if value < 1:
        raise SoftError("#-1 ARGUMENT MUST BE A POSITIVE NUMBER")
    if value > 3999:
        raise SoftError(RANGE_ERROR)
    return "M" * (value // 1000) + "".join(
        _ROMAN_DIGITS[value // size % 10].translate(str.maketrans("abc", letters))
        for size, letters in ((100, "CDM"), (10, "XLC"), (1, "IVX"))
    )
