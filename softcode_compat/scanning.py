"""Finding where unevaluated code ends, and splitting it, by PennMUSH's rules of nesting."""

import re

_NOTABLE = re.compile(r"[%\\].?|\x1b\[[0-9;]*m|[][(){},;=> ]", re.DOTALL)
_CLOSERS = {"(": ")", "[": "]", "{": "}"}


def skip(text: str, start: int, stops: str, groups: str = "([{") -> int:
    """The index of the first of `stops` outside any group or escape, or else the text's length."""
    closers: list[str] = []
    for match in _NOTABLE.finditer(text, start):
        found = match[0]
        if closers and found == closers[-1]:
            closers.pop()
        elif len(found) > 1:
            continue
        elif not closers and found in stops:
            return match.start()
        elif found in groups:
            closers.append(_CLOSERS[found])
    return len(text)


def split(text: str, separator: str, most: int = -1) -> list[str]:
    """Split at top-level separators, into at most `most` + 1 pieces."""
    pieces: list[str] = []
    start = 0
    while separator in text and len(pieces) != most:
        if (end := skip(text, start, separator)) == len(text):
            break
        pieces.append(text[start:end])
        start = end + 1
    return [*pieces, text[start:]]


def unbraced(text: str) -> str:
    """Without the braces that it opens with, as the body of a command is."""
    text = text.strip(" ")
    if not text.startswith("{"):
        return text
    end = skip(text, 1, "}")
    return text[1:end] + text[end + 1 :]
