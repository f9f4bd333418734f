"""Text with colour in it, handled by its visible characters.

Colour travels in the text as SGR codes. Whatever comes out of here closes the colours that it
opens, and holds no code but bold, underline, blink, inverse and the colours themselves.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

ESCAPE = "\x1b"
RESET = "\x1b[0m"

# The buffer limit can cut a code short, so the `m` may be missing.
_CODE = re.compile(r"\x1b(?:\[([0-9;]*)m|\[?[0-9;]*)")
_PARAMETER = re.compile(r"[34]8;5;\d{1,3}|[34]8;2(?:;\d{1,3}){3}|\d+")


class Style(NamedTuple):
    """Each part is its SGR parameter, or empty if it is left to the surrounding text."""

    bold: str = ""
    underline: str = ""
    blink: str = ""
    inverse: str = ""
    foreground: str = ""
    background: str = ""


PLAIN = Style()

_PART_OF = {
    **dict.fromkeys(("1", "22"), "bold"),
    **dict.fromkeys(("4", "24"), "underline"),
    **dict.fromkeys(("5", "25"), "blink"),
    **dict.fromkeys(("7", "27"), "inverse"),
    **dict.fromkeys(map(str, (*range(30, 38), 39, *range(90, 98))), "foreground"),
    **dict.fromkeys(map(str, (*range(40, 48), 49, *range(100, 108))), "background"),
    "38;": "foreground",
    "48;": "background",
}


@lru_cache(maxsize=4096)
def restyled(style: Style, parameters: str) -> Style:
    """The style after an SGR code with these parameters."""
    for parameter in _PARAMETER.findall(parameters) or ["0"]:
        if not parameter.strip("0"):
            style = PLAIN
        elif part := _PART_OF.get(parameter[:3] if ";" in parameter else parameter):
            style = style._replace(**{part: parameter})
    return style


@lru_cache(maxsize=4096)
def opening(style: Style) -> str:
    return "" if style == PLAIN else f"\x1b[{';'.join(filter(None, style))}m"


@lru_cache(maxsize=4096)
def _within(outer: Style, inner: Style) -> Style:
    return Style(*(mine or theirs for mine, theirs in zip(inner, outer, strict=True)))


def runs(text: str) -> list[tuple[Style, str]]:
    """The visible text, in stretches of one style."""
    found: list[tuple[Style, str]] = []
    style = PLAIN
    for index, piece in enumerate(_CODE.split(text)):
        if index % 2:
            style = style if piece is None else restyled(style, piece)
        elif piece and found and found[-1][0] == style:
            found[-1] = style, found[-1][1] + piece
        elif piece:
            found.append((style, piece))
    return found


def _written(stretches: Iterable[tuple[Style, str]]) -> str:
    return "".join(
        [text if style == PLAIN else opening(style) + text + RESET for style, text in stretches]
    )


class Styled:
    """A string whose characters each have a style. Slice it, add to it, and `str()` it back."""

    __slots__ = ("styles", "text")

    def __init__(self, text: str = "", styles: list[Style] | None = None) -> None:
        self.text = text  # Only what is visible.
        self.styles = styles  # One for each character, or None if all are plain.

    @classmethod
    def of(cls, text: str) -> "Styled":
        if ESCAPE not in text:
            return cls(text)
        stretches = runs(text)
        styles: list[Style] = []
        for style, piece in stretches:
            styles += [style] * len(piece)
        return cls("".join([piece for _, piece in stretches]), styles)

    def __str__(self) -> str:
        if self.styles is None:
            return self.text
        stretches, at = [], 0
        for style, group in groupby(self.styles):
            start, at = at, at + len(list(group))
            stretches.append((style, self.text[start:at]))
        return _written(stretches)

    def __len__(self) -> int:
        return len(self.text)

    def __getitem__(self, where: slice) -> "Styled":
        return Styled(self.text[where], None if self.styles is None else self.styles[where])

    def __add__(self, other: "Styled") -> "Styled":
        if self.styles is None and other.styles is None:
            return Styled(self.text + other.text)
        return Styled(self.text + other.text, self.each_style() + other.each_style())

    def __mul__(self, times: int) -> "Styled":
        return Styled(self.text * times, None if self.styles is None else self.styles * times)

    def each_style(self) -> list[Style]:
        return [PLAIN] * len(self.text) if self.styles is None else self.styles

    def split(self, separator: str) -> list["Styled"]:
        pieces, at = [], 0
        for piece in self.text.split(separator):
            pieces.append(self[at : at + len(piece)])
            at += len(piece) + len(separator)
        return pieces


def strip(text: str) -> str:
    return _CODE.sub("", text) if ESCAPE in text else text


def length(text: str) -> int:
    return len(_CODE.sub("", text) if ESCAPE in text else text)


def cut(text: str, start: int, stop: int | None = None) -> str:
    """`text[start:stop]`, counting visible characters."""
    return str(Styled.of(text)[start:stop]) if ESCAPE in text else text[start:stop]


def split(text: str, separator: str) -> list[str]:
    """As `str.split` with a separator, whose colour is ignored. Each piece keeps its own."""
    if ESCAPE not in text:
        return text.split(separator)
    return [str(piece) for piece in Styled.of(text).split(separator)]


def paint(style: Style, text: str) -> str:
    """Give the text this style wherever its own does not say otherwise."""
    if ESCAPE in text:
        return _written((_within(style, inner), piece) for inner, piece in runs(text))
    return opening(style) + text + RESET if text and style != PLAIN else text


def clip(text: str, size: int) -> str:
    """At most `size` characters, codes included, with none cut short or left open."""
    if len(text) <= size or ESCAPE not in text:
        return text[:size]
    kept = text[: max(size - len(RESET), 0)]
    head, escape, tail = kept.rpartition(ESCAPE)
    return (head if escape and "m" not in tail else kept) + RESET


def change(text: str, how: Callable[[str], str]) -> str:
    """Apply a character-by-character change to what is visible."""
    if ESCAPE not in text:
        return how(text)
    return _written((style, how(piece)) for style, piece in runs(text))
