"""Reading text as a number or a truth, and writing it back, by each dialect's rules."""

import math
import re
import sys
from collections.abc import Iterable
from decimal import Decimal

from softcode_compat.errors import NOT_AN_INTEGER, SoftError
from softcode_compat.frame import Frame
from softcode_compat.nodes import SGR, SMALL

NOT_A_NUMBER = "#-1 ARGUMENT MUST BE NUMBER"
NOT_NUMBERS = "#-1 ARGUMENTS MUST BE NUMBERS"
NOT_INTEGERS = "#-1 ARGUMENTS MUST BE INTEGERS"
NOT_POSITIVE = "#-1 ARGUMENT MUST BE POSITIVE INTEGER"
NOT_POSITIVES = "#-1 ARGUMENTS MUST BE POSITIVE INTEGERS"
RANGE_ERROR = "#-1 OUT OF RANGE"

_DECIMAL = r"[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?"
_INTEGER = re.compile(r"\s*([-+]?)(?=\d)0*+(\d*+)", re.ASCII)
_PENN_NUMBER = re.compile(rf"\s*{_DECIMAL}", re.ASCII)
_HEX = re.compile(r"\s*[-+]?0x[\da-f]{1,99}(?:\.[\da-f]{0,99})?(?:p[-+]?\d\d?)?", re.ASCII | re.I)
_MUX_NUMBER = re.compile(r"\s*[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d{1,4})? *", re.ASCII)
_MUX_SHORT = re.compile(r"\s*([-+]?)(\d{0,9})\.(\d{1,9}) *", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MUX_SPECIALS = {"inf": math.inf, "+inf": math.inf, "-inf": -math.inf} | dict.fromkeys(
    ("ind", "nan"), math.nan
)


MOST_WHOLE = 10**9  # Below this, every function of both dialects reads a whole number alike.
_WHOLE = re.compile(r"-?[1-9][0-9]{0,8}")


class _Whole(dict[str, int | None]):
    """By its usual spelling, each whole number below `MOST_WHOLE`. Any other text gives None."""

    def __missing__(self, text: str) -> int | None:
        return int(text) if _WHOLE.fullmatch(text) else None


WHOLE = _Whole(SMALL)


def _plain(text: str) -> str:
    return SGR.sub("", text) if "\x1b" in text else text


def signed(value: int, bits: int = 64) -> int:
    """Wrap around as a C integer does."""
    half = 1 << bits - 1
    return (value + half) % (half * 2) - half


def strict_integer(text: str, bits: int = 32) -> int | None:
    """The integer that the whole text spells, if it fits in so many bits."""
    found = _INTEGER.fullmatch(text)
    if not found or len(found[2]) > 20:
        return None
    value = int(found[1] + (found[2] or "0"))
    return value if value == signed(value, bits) else None


def leading_integer(text: str) -> int:
    """The 64-bit integer that the text starts with, or 0."""
    if text in SMALL:
        return SMALL[text]
    found = _INTEGER.match(text)
    return signed(int(found[1] + (found[2][-64:] or "0"))) if found else 0


def strict_number(text: str) -> float | None:
    """The finite number that the whole text spells to PennMUSH."""
    if _PENN_NUMBER.fullmatch(text):
        value = float(text)
    elif _HEX.fullmatch(text):
        value = float.fromhex(text)
    else:
        return None
    if abs(value) < sys.float_info.min and text.lower().partition("e")[0].strip(" +-.0x"):
        return None  # Too small to hold.
    return value if math.isfinite(value) else None


def leading_number(text: str) -> float:
    """The number that the text starts with, or 0."""
    found = _PENN_NUMBER.match(text)
    return float(found[0]) if found else 0.0


def _mux_number(text: str) -> float | None:
    if short := _MUX_SHORT.fullmatch(text):
        # TinyMUX adds the two parts and corrects once. That can miss the nearest float by
        # one, which shows: its round(2.675,2) is 2.68.
        whole, part, scale = int(short[2] or 0), int(short[3]), 10 ** len(short[3])
        value: float = whole + part / scale
        value += (part - (value - whole) * scale) / scale
        return -value if short[1] == "-" else value
    if _MUX_NUMBER.fullmatch(text):
        return float(text)
    return _MUX_SPECIALS.get(text.strip().lower())


def _is_lenient(f: Frame, text: str) -> bool:
    """Whether an option has PennMUSH read this as a number, though it is not one."""
    rules = f.engine.rules
    return rules.tiny_math or (rules.null_eq_zero and not text.strip())


def integer(f: Frame, text: str, error: str = NOT_AN_INTEGER, bits: int = 32) -> int:
    """PennMUSH refuses what is not an integer; TinyMUX reads a leading one, or 0."""
    if (value := WHOLE[text]) is not None:
        return value
    if f.mux:
        return leading_integer(text)
    value = strict_integer(_plain(text), bits)
    if value is None:
        if not _is_lenient(f, text):
            raise SoftError(error)
        half = 1 << bits - 1
        return min(max(leading_integer(_plain(text)), -half), half - 1)
    return value


def unsigned(f: Frame, text: str, error: str = NOT_POSITIVE, bits: int = 32) -> int:
    """An integer of 0 or more."""
    value = integer(f, text, error, bits + 1)
    if value < 0:
        raise SoftError(error)
    return value


def number(f: Frame, text: str, error: str = NOT_A_NUMBER) -> float:
    """PennMUSH refuses what is not a number; TinyMUX reads it as 0. Small ones may be int."""
    if text in SMALL:
        return SMALL[text]
    if f.mux:
        return _mux_number(text) or 0
    value = strict_number(_plain(text))
    if value is None:
        if not _is_lenient(f, text):
            raise SoftError(error)
        value = leading_number(_plain(text))
        return value if math.isfinite(value) else 0
    return value


def numbers_in(f: Frame, texts: Iterable[str]) -> list[float]:
    return [float(number(f, text, NOT_NUMBERS)) for text in texts]


def is_integer(f: Frame, text: str, bits: int = 32) -> bool:
    if f.mux:
        return bool(_INTEGER.fullmatch(text.rstrip()))
    return strict_integer(_plain(text), bits) is not None


def is_number(f: Frame, text: str) -> bool:
    return (_mux_number(text) if f.mux else strict_number(_plain(text))) is not None


def formatted(f: Frame, value: float) -> str:
    if type(value) is int:
        return str(value)
    if not f.mux:
        text = f"{value:.{f.engine.rules.float_precision}f}"
        return text.rstrip("0").rstrip(".") if "." in text else text
    if not math.isfinite(value):
        return "Ind" if math.isnan(value) else "+Inf" if value > 0 else "-Inf"
    if value.is_integer() and abs(value) < 2**63:
        return str(int(value))
    shortest = Decimal(repr(value))
    return f"{shortest:f}" if -7 < shortest.adjusted() < 18 else f"{shortest:E}".replace("+", "")


def truth(f: Frame, text: str) -> bool:
    if text in SMALL:
        return text != "0"
    if not f.mux:
        text = _plain(text)
        if f.engine.rules.tiny_booleans:
            return signed(leading_integer(text), 32) != 0
    if text.startswith("#-") or not text.strip(" "):
        return False
    if not f.mux:
        return strict_number(text) != 0
    if text.isspace():
        return False
    if _MUX_NUMBER.fullmatch(text):
        return bool(text.lower().partition("e")[0].strip(" +-.0"))
    return text.strip().lower() not in _MUX_SPECIALS


def flag(value: object) -> str:
    return "1" if value else "0"


def printable(text: str) -> str:
    """Decoded text, with `?` for each character that could steer a terminal."""
    return _UNPRINTABLE.sub("?", _plain(text).replace("\r\n", "\n"))
