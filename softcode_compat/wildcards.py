"""Patterns with `*` and `?`, matched without regard to case and without backtracking.

The first place where a stretch between stars fits is as good as any, so each is placed once.
"""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

_TOKEN = re.compile(r"[^*?\\]+|\\.?|.", re.DOTALL)
_WILD = re.compile(r"[*?\\]")
_SHORT = 100


class _Stretch(NamedTuple):
    """What lies between two stars."""

    size: int
    literals: tuple[tuple[int, str], ...]  # Each with its offset.
    blanks: tuple[int, ...]  # The offset of each `?`.


_EMPTY = _Stretch(0, (), ())


def folded(text: str) -> str:
    """In lower case, and of the same length."""
    return text.lower() if text.isascii() else text.replace("İ", "i").lower().replace("ς", "\u03c3")


def _parse(pattern: str, cased: bool) -> tuple[int, list[_Stretch]]:
    """The least length of a match, and the stretches."""
    stretches: list[_Stretch] = []
    literals: list[tuple[int, str]] = []
    blanks: list[int] = []
    size = least = 0
    for token in (*_TOKEN.findall(pattern if cased else folded(pattern)), "*"):
        if token == "*":
            stretches.append(_Stretch(size, tuple(literals), tuple(blanks)) if size else _EMPTY)
            least, size, literals, blanks = least + size, 0, [], []
        elif token == "?":
            blanks.append(size)
            size += 1
        else:
            literal = token[-1] if token[0] == "\\" else token
            literals.append((size, literal))
            size += len(literal)
    return least, stretches


_parse_short = lru_cache(maxsize=4096)(_parse)
_parse_long = lru_cache(maxsize=8)(_parse)


def _fits(stretch: _Stretch, text: str, at: int) -> bool:
    return all(text.startswith(literal, at + offset) for offset, literal in stretch.literals)


def _find(stretch: _Stretch, text: str, start: int, places: dict[str, int]) -> int:
    """Where it first fits, or a negative number. `places` keeps a bit set for each character."""
    if not stretch.literals:
        return start
    if len(stretch.literals) == 1:
        offset, literal = stretch.literals[0]
        return text.find(literal, start + offset) - offset
    if not places:
        for index, character in enumerate(text):
            places[character] = places.get(character, 0) | 1 << index
    fitting = -1  # Every place is tried at once, one to a bit.
    for offset, literal in stretch.literals:
        for index, character in enumerate(literal, start + offset):
            fitting &= places.get(character, 0) >> index
    return start + (fitting & -fitting).bit_length() - 1 if fitting else -1


def _place(pattern: str, text: str, cased: bool) -> list[tuple[int, _Stretch]] | None:
    least, stretches = (_parse_short if len(pattern) < _SHORT else _parse_long)(pattern, cased)
    if len(text) < least:
        return None
    text = text if cased else folded(text)
    first, last = stretches[0], stretches[-1]
    if first.literals and not _fits(first, text, 0):
        return None
    placed, at, end = [(0, first)], first.size, len(text) - last.size
    if len(stretches) == 1:
        return placed if end == 0 else None
    if last.literals and not _fits(last, text, end):
        return None
    places: dict[str, int] = {}
    for stretch in stretches[1:-1]:
        found = _find(stretch, text, at, places)
        at = found + stretch.size
        if found < 0 or at > end:
            return None
        placed.append((found, stretch))
    return [*placed, (end, last)]


def is_wild(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "\\" in pattern


@lru_cache(maxsize=4096)
def _between_stars(pattern: str, cased: bool) -> list[str] | None:
    """The literals of a pattern whose only wildcards are stars, as most are."""
    if "?" in pattern or "\\" in pattern:
        return None
    return (pattern if cased else folded(pattern)).split("*")


def captures(pattern: str, text: str, cased: bool = False) -> tuple[str, ...] | None:
    """What each wildcard stood for, or None if the text does not match."""
    if len(pattern) >= _SHORT or (literals := _between_stars(pattern, cased)) is None:
        return _captures(pattern, text, cased)
    seen = text if cased else text.lower() if text.isascii() else folded(text)
    if len(literals) == 1:
        return () if seen == literals[0] else None
    at, end = len(literals[0]), len(text) - len(literals[-1])
    if at > end or not (seen.startswith(literals[0]) and seen.endswith(literals[-1])):
        return None
    found = []
    for literal in literals[1:-1]:
        if (place := seen.find(literal, at, end)) < 0:
            return None
        found.append(text[at:place])
        at = place + len(literal)
    return (*found, text[at:end])


def _captures(pattern: str, text: str, cased: bool) -> tuple[str, ...] | None:
    if (placed := _place(pattern, text, cased)) is None:
        return None
    found, after = [], 0
    for at, stretch in placed:
        found.append(text[after:at])
        for offset in stretch.blanks:
            found.append(text[at + offset])
        after = at + stretch.size
    return tuple(found[1:])


def matches(pattern: str, text: str, cased: bool = False) -> bool:
    return captures(pattern, text, cased) is not None


def start_of(pattern: str) -> str:
    """In lower case, what every text that matches must begin with."""
    return folded(_WILD.split(pattern, 1)[0])


def matcher(pattern: str) -> Callable[[str], bool]:
    """`matches` for many texts. Most of them fail at their first characters."""
    start = start_of(pattern)
    size = len(start)
    if not start.isascii():
        return lambda text: matches(pattern, text)
    if pattern[size:].strip("*") or size == len(pattern):
        return lambda text: folded(text[:size]) == start and matches(pattern, text)
    fits = re.compile(re.escape(start), re.IGNORECASE).match
    return lambda text: fits(text) is not None if text.isascii() else matches(pattern, text)
