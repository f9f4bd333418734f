"""TinyMUX's percent substitutions."""

import re
from string import ascii_letters, digits

from softcode_compat import nodes
from softcode_compat.shapes import Node, Run
from softcode_compat.substitutions import COMMON, argument, own_attribute, register

RESET = "\x1b[0m"

_SIMPLE: dict[str, Node] = {
    **COMMON,
    ":": ":",
    "|": lambda frame: frame.budget.piped,
    "m": lambda frame: frame.command,
}
_CAPITALISING = frozenset("AMNOPQSV")
_COLOURS = {
    **dict(zip("nhufi", (0, 1, 4, 5, 7), strict=True)),
    **{letter: 30 + index for index, letter in enumerate("xrgybmcw")},
    **{letter: 40 + index for index, letter in enumerate("XRGYBMCW")},
}
_HEX = re.compile(r"#([0-9a-fA-F]{2})([0-9a-fA-F]{2})([0-9a-fA-F]{2})")
_DECIMAL = re.compile(r"([0-9]{1,3}) ([0-9]{1,3}) ([0-9]{1,3})")
_NUMBER = re.compile(r"[0-9]{1,4}")


def read(text: str, at: int) -> tuple[Node, int]:
    """The substitution whose percent sign is just before `at`, and where it ends."""
    letter = text[at : at + 1]
    node, end = _substitution(letter, text, at + 1)
    return nodes.capitalised(node) if letter in _CAPITALISING else node, end


def _substitution(letter: str, text: str, at: int) -> tuple[Node, int]:
    kind, which = letter.lower(), text[at : at + 1]
    if kind not in ("q", "v", "i", "x", "c", "="):
        return _SIMPLE.get(kind, letter), at
    if not which or which == "\x1b":
        return "", at
    if kind == "q":
        return register(which) if which in ascii_letters + digits else "", at + 1
    if kind == "v":
        return own_attribute(kind + which) if which in ascii_letters else "", at + 1
    if kind == "i":
        return (_loop_text(int(which)), at + 1) if which in digits else (letter, at)
    if which == "<":
        if (close := text.find(">", at)) < 0:
            return "", at
        inside = text[at + 1 : close]
        return _named(inside) if kind == "=" else _exact_colour(inside, letter.isupper()), close + 1
    if kind == "=":
        return "", at
    return (f"\x1b[{_COLOURS[which]}m", at + 1) if which in _COLOURS else (letter, at)


def _loop_text(level: int) -> Run:
    return lambda frame: frame.loops[-1 - level].text if level < len(frame.loops) else ""


def _named(name: str) -> Node:
    number = _NUMBER.match(name)
    return argument(int(number[0])) if number else own_attribute(name)


def _exact_colour(written: str, background: bool) -> str:
    if found := _HEX.fullmatch(written) or _DECIMAL.fullmatch(written):
        levels = [int(level, 16 if found.re is _HEX else 10) for level in found.groups()]
        if max(levels) < 256:
            return f"\x1b[{48 if background else 38};2;{';'.join(map(str, levels))}m"
    return ""
