"""Players' regular expressions, which are written for PCRE.

RE2 runs them where it can, in linear time. Backreferences, lookaround and the like go to the
`regex` package, which backtracks and so is stopped when the command's time runs out.
"""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

import re2  # type: ignore[import-untyped]
import regex

from softcode_compat.errors import OutOfTime, SoftError
from softcode_compat.frame import Frame

_RE2_MEMORY = 1 << 18
_RE2_STEPS = 1_000_000  # RE2 cannot be interrupted, so it gets no job that could take more.
_LONGEST_BACKTRACKING = 1000
_LARGEST_UNROLLED = 10_000

_TOO_LARGE = "regular expression is too large"
# What `regex` says, then PennMUSH's and TinyMUX's words for it.
_COMPLAINTS = (
    ("missing )", "missing closing parenthesis", "missing )"),
    ("unbalanced paren", "unmatched closing parenthesis", "unmatched parentheses"),
    ("unterminated character set", *["missing terminating ] for character class"] * 2),
    ("nothing to repeat", "quantifier does not follow a repeatable item", "nothing to repeat"),
    ("multiple repeat", "quantifier does not follow a repeatable item", "nothing to repeat"),
    ("bad escape (end", *["\\ at end of pattern"] * 2),
    ("bad character range", *["range out of order in character class"] * 2),
    ("min repeat greater", *["numbers out of order in {} quantifier"] * 2),
    ("invalid group ref", *["reference to non-existent subpattern"] * 2),
    ("unknown group", *["reference to non-existent subpattern"] * 2),
)

_SPELLING = re.compile(
    r"""\\Q(?P<quoted>.*?)(?:\\E|\Z)
    | \\x\{(?P<code>[0-9a-fA-F]{1,6})\}
    | \\(?:k[<{']|g\{)(?P<reference>\w+)[>}'] | \\g(?P<number>\d+)
    | \(\?[<'](?P<name>[A-Za-z_]\w*)[>']
    | (?P<foreign>\(\?(?![imsx-]*[:)]|P[<=>]|R\)|-?\d+\))[\w\s-])
    | \\[pP]\{\^?[A-Za-z_&]+\} | \\. | \{\d+(?:,\d*)?\} | \{""",
    re.DOTALL | re.VERBOSE,
)
_RESPELLED = {"{": r"\{", r"\e": r"\x1b", r"\Z": r"(?=\n?\Z)", r"\z": r"\Z", r"\N": r"[^\n]"}
_REPEAT = re.compile(r"(?<=[\w\].])(?:\{(\d+)|\+)|(?<=.)(\{(\d+)|\+)", re.DOTALL)


class Match(NamedTuple):
    """Group 0 is the whole match. A group that took no part spans (-1, -1)."""

    text: str
    spans: tuple[tuple[int, int], ...]
    names: Mapping[str, int]


class _BadPattern(Exception):
    pass


def search(f: Frame, pattern: str, text: str, cased: bool, start: int = 0) -> Match | None:
    """The first match. Raises `SoftError` for a bad pattern, and `OutOfTime`."""
    f.budget.check()
    linear = _linear(pattern, cased)
    # PCRE's $ also matches before a last newline, and RE2's does not.
    ends_differ = text.endswith("\n") and "$" in pattern and len(pattern) <= _LONGEST_BACKTRACKING
    if linear and not ends_differ and linear.steps * len(text) <= _RE2_STEPS:
        subject = text.encode() if text.isascii() else text  # Bytes need no offsets converted.
        found, names = linear.compiled.search(subject, start), linear.names
    else:
        compiled = _backtracking_or_error(f, pattern, cased)
        found = _search_in_time(f, compiled, text, start)
        names = compiled.groupindex
    if found is None:
        return None
    return Match(text, tuple(found.span(group) for group in range(found.re.groups + 1)), names)


def _search_in_time(f: Frame, compiled: Any, text: str, start: int) -> Any:
    """Its timeout counts other threads' CPU too, so only the budget says that time is up."""
    while True:
        f.budget.check()
        try:
            return compiled.search(text, start, timeout=max(f.budget.seconds_left(), 0.001))
        except TimeoutError:
            continue
        except MemoryError:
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
    if _linear(pattern, True) is None:
        _backtracking_or_error(f, pattern, True)


def is_valid(pattern: str) -> bool:
    try:
        return bool(_linear(pattern, True) or _backtracking(pattern, True))
    except _BadPattern:
        return False


def captures_of(match: Match) -> dict[str, str]:
    """By number and by upper-case name, as `Frame.captures` holds them."""
    found = {str(group): match.text[start:end] for group, (start, end) in enumerate(match.spans)}
    return found | {name.upper(): found[str(group)] for name, group in match.names.items()}


class _Linear(NamedTuple):
    compiled: Any
    names: Mapping[str, int]
    steps: int  # For each character, at worst.


@lru_cache(maxsize=128)
def _linear(pattern: str, cased: bool) -> _Linear | None:
    if r"\C" in pattern:  # It matches one byte, which could be half a character.
        return None
    options = re2.Options()
    options.max_mem, options.log_errors, options.case_sensitive = _RE2_MEMORY, False, cased
    try:
        compiled = re2.compile(pattern, options)
    except (re2.error, UnicodeError):
        return None
    steps = compiled.programsize * (1 + compiled.groups // 16)
    return _Linear(compiled, compiled.groupindex, steps)


def _backtracking_or_error(f: Frame, pattern: str, cased: bool) -> Any:
    try:
        return _backtracking(pattern, cased)
    except _BadPattern as error:
        said = str(error)
    reason = next((row[1 + f.mux] for row in _COMPLAINTS if said.startswith(row[0])), said)
    raise SoftError(f"#-1 REGEXP ERROR{'' if f.mux else ':'} {reason}")


@lru_cache(maxsize=32)
def _backtracking(pattern: str, cased: bool) -> Any:
    if len(pattern) > _LONGEST_BACKTRACKING:
        raise _BadPattern(_TOO_LARGE)
    pattern = _SPELLING.sub(_respelled, pattern)
    if _unrolled_size(pattern) > _LARGEST_UNROLLED:
        raise _BadPattern(_TOO_LARGE)
    try:
        return regex.compile(pattern, 0 if cased else regex.IGNORECASE, cache_pattern=False)
    except regex.error as error:
        raise _BadPattern(str(error).partition(" at position")[0]) from None
    except Exception:  # Its parser lets several other kinds escape, such as for clashing flags.
        raise _BadPattern("unrecognized syntax") from None


def _respelled(token: re.Match[str]) -> str:
    """PCRE's spelling as `regex` has it. A stray brace there would ask for fuzzy matching."""
    if token["foreign"]:  # Flags of its own, some of which make compiling very slow.
        raise _BadPattern("unrecognized character after (? or (?-")
    if token["quoted"] is not None:
        return re.escape(token["quoted"])
    if token["code"]:
        return rf"\U{token['code']:0>8}"
    if reference := token["reference"] or token["number"]:
        return rf"\g<{reference}>"
    if token["name"]:
        return f"(?P<{token['name']}>"
    return _RESPELLED.get(token[0], token[0])


def _unrolled_size(pattern: str) -> int:
    """`regex` copies what repeats. This errs high, as if each group or class began at the start."""
    size = done = 0
    for repeat in _REPEAT.finditer(pattern):
        size += repeat.end() - done
        done = repeat.end()
        copies = int(repeat[1] or repeat[3] or 1) + 1
        size = size * copies if repeat[2] else size + copies * (1 + done // 32)
    return size + len(pattern) - done
