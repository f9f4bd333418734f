"""Patterns with `*` and `?`, matched without regard to case and without backtracking."""

import re
from functools import lru_cache

_TOKEN = re.compile(r"\\.?|.", re.DOTALL)


@lru_cache(maxsize=4096)
def _compile(pattern: str, cased: bool) -> re.Pattern[str]:
    """The first place where a stretch between stars fits is as good as any, so each is atomic."""
    stretches = [""]
    for token in _TOKEN.findall(pattern):
        if token == "*":
            stretches.append("")
        else:
            stretches[-1] += "(.)" if token == "?" else re.escape(token[-1])
    first, *rest = stretches
    middle = "".join(f"(?>(.*?){stretch})" for stretch in rest[:-1])
    last = f"(.*){rest[-1]}" if rest else ""
    return re.compile(first + middle + last, re.DOTALL | (0 if cased else re.IGNORECASE))


def is_wild(pattern: str) -> bool:
    return "*" in pattern or "?" in pattern or "\\" in pattern


def captures(pattern: str, text: str, cased: bool = False) -> tuple[str, ...] | None:
    """What each wildcard stood for, or None if the text does not match."""
    if not is_wild(pattern):
        same = pattern == text or (not cased and pattern.lower() == text.lower())
        return () if same else None
    match = _compile(pattern, cased).fullmatch(text)
    return None if match is None else match.groups()


def matches(pattern: str, text: str, cased: bool = False) -> bool:
    return pattern == "*" or captures(pattern, text, cased) is not None
