"""Finding where unevaluated code ends, and splitting it, by each dialect's rules of nesting."""

import re

_NOTABLE = re.compile(r"[%\\].?|\x1b\[[0-9;]*m|[][(){},;=> ]", re.DOTALL)
_MUX_NOTABLE = re.compile(r"[%\\].?|\x1b\[[0-9;]*m|[][(){},;=]", re.DOTALL)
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


def skip_mux(text: str, start: int, stops: str) -> int:
    """As `skip`, but only braces nest in braces, and a closer ends any group opened inside it."""
    if text.find(stops[-1], start) < 0 and len(stops) == 1:
        return len(text)
    closers: list[str] = []
    unclosed = {")": 0, "]": 0}
    braces = 0
    for match in (_NOTABLE if " " in stops or ">" in stops else _MUX_NOTABLE).finditer(text, start):
        found = match[0]
        if braces or found == "{":
            braces += (found == "{") - (found == "}")
        elif found in ("(", "["):
            closers.append(closer := _CLOSERS[found])
            unclosed[closer] += 1
        elif unclosed.get(found):
            while (closer := closers.pop()) != found:
                unclosed[closer] -= 1
            unclosed[found] -= 1
        elif len(found) == 1 and found in stops and (not closers or found in unclosed):
            return match.start()
    return len(text)


def closings(text: str, *, mux: bool = False) -> dict[int, int]:
    """Where each group that is closed ends, by where it starts. One pass finds them all.

    For TinyMUX, square brackets are not counted, and a brace ends any group opened inside it.
    """
    closed: dict[int, int] = {}
    opened: list[int] = []
    groups, braces = "({" if mux else "([{", 0
    for match in _MUX_NOTABLE.finditer(text):
        found = match[0]
        if found in groups:
            opened.append(match.start())
            braces += found == "{"
        elif mux and braces and found == "}":
            while text[start := opened.pop()] != "{":
                pass
            closed[start], braces = match.start(), braces - 1
        elif opened and found == _CLOSERS[text[opened[-1]]]:
            closed[opened.pop()] = match.start()
    return closed


def split(text: str, separator: str, most: int = -1, *, mux: bool = False) -> list[str]:
    """Split at top-level separators, into at most `most` + 1 pieces."""
    pieces: list[str] = []
    start, find = 0, skip_mux if mux else skip
    while separator in text and len(pieces) != most:
        if (end := find(text, start, separator)) == len(text):
            break
        pieces.append(text[start:end])
        start = end + 1
    return [*pieces, text[start:]]


def unbraced(text: str, *, mux: bool = False) -> str:
    """Without the braces that it opens with, as the body of a command is.

    TinyMUX drops the first and last characters if they are braces, whether or not they pair.
    """
    text = text.strip(" ")
    if not text.startswith("{"):
        return text
    if mux:
        return text[1:-1].strip(" ") if text.endswith("}") else text
    end = skip(text, 1, "}")
    return text[1:end] + text[end + 1 :]
