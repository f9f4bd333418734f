"""Players' regular expressions, which are written for PCRE.

RE2 runs them where it can, in linear time. Backreferences, lookaround and the like go to the
`regex` package, which backtracks and so is stopped when the command's time runs out.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any, NamedTuple

import re2  # type: ignore[import-untyped]
import regex

from softcode_compat import pcre
from softcode_compat.errors import OutOfTime, SoftError
from softcode_compat.frame import Frame
from softcode_compat.pcre import BadPattern

_RE2_MEMORY = 1 << 18
_RE2_STEPS = 1_000_000  # RE2 cannot be interrupted, so it gets no job that could take more.
_LONGEST_BACKTRACKING = 1000
_LONGEST_WRITTEN = 8000  # Once translated.
_LARGEST_UNROLLED = 10_000
_QUICK_SECONDS = 0.003

# TinyMUX's words for what is wrong, where they are not PennMUSH's.
_MUX_COMPLAINTS = {
    pcre.NO_CLOSER: "missing )",
    pcre.NO_OPENER: "unmatched parentheses",
    pcre.NOT_REPEATABLE: "nothing to repeat",
}


class Match(NamedTuple):
    """Group 0 is the whole match. A group that took no part spans (-1, -1)."""

    text: str
    spans: tuple[tuple[int, int], ...]
    names: Mapping[str, int]


def search(f: Frame, pattern: str, text: str, cased: bool, start: int = 0) -> Match | None:
    """The first match. Raises `SoftError` for a bad pattern, and `OutOfTime`."""
    f.budget.check()
    linear = _linear(pattern, cased, f.mux)
    # PCRE's $ also matches before a last newline, and RE2's does not.
    ends_differ = text.endswith("\n") and len(pattern) <= _LONGEST_BACKTRACKING
    ends_differ = ends_differ and linear is not None and linear.read.minds_last_newline
    if linear and not ends_differ and linear.steps * len(text) <= _RE2_STEPS:
        subject = text.encode() if text.isascii() else text  # Bytes need no offsets converted.
        found, names = linear.compiled.search(subject, start), linear.read.names
    else:
        compiled = _backtracking_or_error(f, pattern, cased)
        found = _search_in_time(f, compiled, text, start)
        names = _translated(pattern, cased, f.mux).names
    if found is None:
        return None
    return Match(text, tuple(found.span(group) for group in range(found.re.groups + 1)), names)


def _search_in_time(f: Frame, compiled: Any, text: str, start: int) -> Any:
    """A search cannot be sliced, so one that proves slow begins again on a thread."""
    try:
        with suppress(TimeoutError):
            return compiled.search(text, start, timeout=_QUICK_SECONDS)
        left = max(f.budget.seconds_left(), _QUICK_SECONDS)
        return f.engine.host.aside(
            lambda: compiled.search(text, start, timeout=left, concurrent=True)
        )
    except (TimeoutError, MemoryError):
        raise OutOfTime from None


def search_all(f: Frame, pattern: str, text: str, cased: bool) -> Iterator[Match]:
    """Each match that does not overlap the one before."""
    start = 0
    while match := search(f, pattern, text, cased, start):
        yield match
        begin, end = match.spans[0]
        start = max(end + (begin == end), start + 1)
        if start >= len(text):
            return


def check(f: Frame, pattern: str) -> None:
    """Raises `SoftError` for a bad pattern."""
    if _linear(pattern, True, f.mux) is None:
        _backtracking_or_error(f, pattern, True)


def is_valid(pattern: str) -> bool:
    try:
        return bool(_linear(pattern, True, False) or _backtracking(pattern, True, False))
    except BadPattern:
        return False


def captures_of(match: Match) -> dict[str, str]:
    """By number and by upper-case name, as `Frame.captures` holds them."""
    found = {str(group): match.text[start:end] for group, (start, end) in enumerate(match.spans)}
    return found | {name.upper(): found[str(group)] for name, group in match.names.items()}


class _Linear(NamedTuple):
    compiled: Any
    read: pcre.Translation
    steps: int  # For each character, at worst.


_translated = lru_cache(maxsize=128)(pcre.translate)


@lru_cache(maxsize=128)
def _linear(pattern: str, cased: bool, old: bool) -> _Linear | None:
    options = re2.Options()
    options.max_mem, options.log_errors = _RE2_MEMORY, False
    try:
        if (read := _translated(pattern, cased, old)).linear is None:
            return None
        compiled = re2.compile(read.linear, options)
    except (BadPattern, re2.error, UnicodeError):
        return None
    return _Linear(compiled, read, compiled.programsize * (1 + compiled.groups // 16))


def _backtracking_or_error(f: Frame, pattern: str, cased: bool) -> Any:
    try:
        return _backtracking(pattern, cased, f.mux)
    except BadPattern as error:
        said = str(error)
    reason = f" {_MUX_COMPLAINTS.get(said, said)}" if f.mux else f": {said}"
    raise SoftError(f"#-1 REGEXP ERROR{reason}")


@lru_cache(maxsize=32)
def _backtracking(pattern: str, cased: bool, old: bool) -> Any:
    read = _translated(pattern, cased, old)
    too_long = len(pattern) > _LONGEST_BACKTRACKING or len(read.backtracking) > _LONGEST_WRITTEN
    if too_long or read.size > _LARGEST_UNROLLED:
        raise BadPattern(pcre.TOO_LARGE)
    try:
        return regex.compile(read.backtracking, cache_pattern=False)
    except regex.error as error:
        raise BadPattern(str(error).partition(" at position")[0]) from None
    except Exception:  # Its parser lets several other kinds escape.
        raise BadPattern("unrecognized syntax") from None
