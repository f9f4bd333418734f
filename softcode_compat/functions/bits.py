"""Bit fields and other bases. PennMUSH's fields are unsigned and TinyMUX's signed, of 64 bits."""

import operator
from functools import reduce
from string import ascii_lowercase, ascii_uppercase, digits

from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Takes, function
from softcode_compat.values import (
    NOT_INTEGERS,
    NOT_NUMBERS,
    NOT_POSITIVE,
    NOT_POSITIVES,
    integer,
    is_integer,
    leading_integer,
    signed,
    truth,
    unsigned,
)

_MASK = 2**64 - 1
_BASE_36 = digits + ascii_lowercase
_BASE_64 = ascii_uppercase + ascii_lowercase + digits + "-_"
_PACKED = digits + ascii_uppercase + ascii_lowercase + "@$"
_RADIX = "RADIX MUST BE A NUMBER BETWEEN 2 and 64"


def _field(f: Frame, text: str, error: str = NOT_POSITIVES) -> int:
    if not f.mux:
        return unsigned(f, text, error, 64)
    if not is_integer(f, text):
        raise SoftError(NOT_INTEGERS)
    return leading_integer(text)


def _shown(f: Frame, value: int) -> str:
    return str(signed(value) if f.mux else value & _MASK)


@function("band", penn=(1, MANY), mux=(1, MANY))
def band(f: Frame, *integers: str) -> str:
    """The bits that are set in all of the integers."""
    return _shown(f, reduce(operator.and_, (_field(f, text) for text in integers)))


@function("bor", penn=(1, MANY), mux=(1, MANY))
def bor(f: Frame, *integers: str) -> str:
    """The bits that are set in any of the integers."""
    return _shown(f, reduce(operator.or_, (_field(f, text) for text in integers)))


@function("bxor", penn=(1, MANY), mux=(1, MANY))
def bxor(f: Frame, *integers: str) -> str:
    """The bits that are set in an odd number of the integers."""
    return _shown(f, reduce(operator.xor, (_field(f, text) for text in integers)))


@function("bnand")
def bnand(f: Frame, integer_: str, mask: str) -> str:
    """The integer, with the mask's bits cleared."""
    return _shown(f, _field(f, integer_) & ~_field(f, mask))


@function("bnot")
def bnot(f: Frame, integer_: str) -> str:
    """The integer with each of its 64 bits flipped."""
    return _shown(f, ~_field(f, integer_, NOT_POSITIVE))


def _places(f: Frame, text: str) -> int:
    if (places := _field(f, text)) < 0:
        raise SoftError("#-1 SECOND ARGUMENT MUST BE A POSITIVE NUMBER")
    return places % 64


@function("shl")
def shl(f: Frame, integer_: str, places: str) -> str:
    """The integer's bits shifted left: shl(1,4) is 16."""
    return _shown(f, _field(f, integer_) << _places(f, places))


@function("shr")
def shr(f: Frame, integer_: str, places: str) -> str:
    """The integer's bits shifted right: shr(16,4) is 1."""
    return _shown(f, _field(f, integer_) >> _places(f, places))


def _base(f: Frame, text: str, out_of_range: str) -> int:
    if not is_integer(f, text):
        raise SoftError(NOT_NUMBERS if f.mux else NOT_INTEGERS)
    if not 2 <= (base := integer(f, text)) <= 64:
        raise SoftError(out_of_range)
    return base


def _alphabet(base: int) -> str:
    return (_BASE_36 if base <= 36 else _BASE_64)[:base]


def _read(text: str, alphabet: str, malformed: str | None) -> int:
    """With no error to give, it stops at the first character that is not a digit."""
    if alphabet.startswith("A"):
        text = text.replace("+", "-").replace("/", "_")
    elif _BASE_36.startswith(alphabet):
        text = text.lower()
    negative = text.startswith("-") and "-" not in alphabet
    value = 0
    for character in text[negative:]:
        if (digit := alphabet.find(character)) < 0:
            if malformed:
                raise SoftError(malformed)
            break
        value = (value * len(alphabet) + digit) & _MASK
    return -value if negative else value


def _written(value: int, alphabet: str, error: str) -> str:
    if value < 0:
        if len(alphabet) > 62:
            raise SoftError(error)
        return "-" + _written(-value, alphabet, error)
    rest, digit = divmod(value, len(alphabet))
    return (_written(rest, alphabet, error) if rest else "") + alphabet[digit]


_NEGATIVE = "#-1 NEGATIVE NUMBER IS NOT REPRESENTABLE IN OUTPUT RADIX"
_MALFORMED = "#-1 MALFORMED NUMBER"


@function("baseconv", takes=Takes.PLAIN)
def baseconv(f: Frame, number: str, from_base: str, to_base: str) -> str:
    """A number in another base, from 2 to 64: baseconv(255,10,16) is ff."""
    old = _base(f, from_base, f"#-1 INPUT {_RADIX}" if f.mux else "#-1 FROM BASE OUT OF RANGE")
    new = _base(f, to_base, f"#-1 OUTPUT {_RADIX}" if f.mux else "#-1 TO BASE OUT OF RANGE")
    value = _read(number.strip(" "), _alphabet(old), None if f.mux else _MALFORMED)
    return _written(value, _alphabet(new), _NEGATIVE if f.mux else _MALFORMED)


def _packing(f: Frame, base: str, like_baseconv: str) -> str:
    size = _base(f, base, f"#-1 {_RADIX}")
    return _alphabet(size) if truth(f, like_baseconv) else _PACKED[:size]


@function("pack")
def pack(f: Frame, integer_: str, base: str = "64", like_baseconv: str = "") -> str:
    """The integer in a base with the digits 0-9, A-Z, a-z, @ and $: pack(1000) is Fe."""
    if not is_integer(f, integer_, 64):
        raise SoftError(NOT_NUMBERS)
    return _written(leading_integer(integer_), _packing(f, base, like_baseconv), _NEGATIVE)


@function("unpack")
def unpack(f: Frame, packed: str, base: str = "64", like_baseconv: str = "") -> str:
    """The integer that pack() wrote: unpack(Fe) is 1000."""
    alphabet = _packing(f, base, like_baseconv)
    return str(signed(_read(packed, alphabet, "#-1 NUMBER IS NOT VALID FOR INPUT RADIX")))
