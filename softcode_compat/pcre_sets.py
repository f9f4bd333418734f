"""PCRE's sets of characters, as ranges. Its \\w, \\d, \\s and POSIX classes hold only ASCII."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache
from itertools import pairwise

Range = tuple[int, int]

_LAST = 0x10FFFF
_LAST_CASED = 0x1E944


def _pairs(ends: str) -> list[Range]:
    return [(ord(low), ord(high)) for low, high in zip(ends[::2], ends[1::2], strict=True)]


POSIX = {
    name: _pairs(ends)
    for name, ends in {
        "alnum": "09AZaz",
        "alpha": "AZaz",
        "ascii": "\0\x7f",
        "blank": "\t\t  ",
        "cntrl": "\0\x1f\x7f\x7f",
        "digit": "09",
        "graph": "!~",
        "lower": "az",
        "print": " ~",
        "punct": "!/:@[`{~",
        "space": "\t\r  ",
        "upper": "AZ",
        "word": "09AZ__az",
        "xdigit": "09AFaf",
    }.items()
}


def merged(ranges: Iterable[Range]) -> list[Range]:
    found: list[Range] = []
    for low, high in sorted(ranges):
        if found and low <= found[-1][1] + 1:
            found[-1] = (found[-1][0], max(found[-1][1], high))
        else:
            found.append((low, high))
    return found


def opposite(ranges: Iterable[Range]) -> list[Range]:
    edges = [(-1, -1), *merged(ranges), (_LAST + 1, _LAST + 1)]
    gaps = ((one[1] + 1, two[0] - 1) for one, two in pairwise(edges))
    return [(low, high) for low, high in gaps if low <= high]


_BLANKS = "\t \xa0\u1680\u180e\u202f\u205f\u3000"
_LOWER = {
    "d": POSIX["digit"],
    "h": [*((ord(blank), ord(blank)) for blank in _BLANKS), (0x2000, 0x200A)],
    "s": POSIX["space"],
    "v": _pairs("\n\r\x85\x85\u2028\u2029"),
    "w": POSIX["word"],
}
SHORTHANDS = _LOWER | {letter.upper(): opposite(ranges) for letter, ranges in _LOWER.items()}


def _others(code: int) -> list[int]:
    cases = {chr(code).lower(), chr(code).upper()} - {chr(code)}
    return [ord(other) for other in cases if len(other) == 1]


@cache
def _cased() -> list[int]:
    return [code for code in range(_LAST_CASED) if chr(code).swapcase() != chr(code)]


def other_cases(low: int, high: int) -> list[Range]:
    """The other case of each letter in a range."""
    codes: Iterable[int] = range(low, high + 1)
    if high - low > 0x500:
        codes = _cased()[bisect_left(_cased(), low) : bisect_right(_cased(), high)]
    return [(other, other) for code in codes for other in _others(code)]


def spelled(code: int) -> str:
    """A character, as both engines read it in a set or out of one."""
    return chr(code) if code > 0xFF or (code < 0x80 and chr(code).isalnum()) else f"\\x{code:02x}"


def written(ranges: Iterable[Range]) -> str:
    """What goes between a set's brackets."""
    return "".join(
        spelled(low) if low == high else f"{spelled(low)}-{spelled(high)}"
        for low, high in merged(ranges)
    )
