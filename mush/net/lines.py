"""Turns what a player typed into clean lines."""

import re

import attrs

from mush.net import charsets
from mush.net.controls import CONTROL, ESCAPE_SEQUENCE

_ESCAPE_SEQUENCE = re.compile(ESCAPE_SEQUENCE)
_CONTROL = re.compile(CONTROL)
_BACKSPACES = "\b\x7f"


@attrs.frozen
class Line:
    text: str


@attrs.frozen
class Refused:
    reason: str


class LineBuffer:
    """The line being typed. Never holds more than one byte past its limit."""

    __slots__ = ("_limit", "_typed")

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._typed = b""

    def add(self, data: bytes) -> None:
        self._typed += data[: self._limit + 1 - len(self._typed)] if self._limit else data

    def clear(self) -> None:
        self._typed = b""

    def finish(self, charset: str) -> Line | Refused:
        typed, self._typed = self._typed, b""
        if 0 < self._limit < len(typed):
            return Refused(f"That line was dropped: it is longer than {self._limit:,} bytes.")
        try:
            # Clients that can only be sent ASCII, such as plain telnet, may still type UTF-8.
            text = typed.decode(charset if charset == charsets.LATIN1 else charsets.UTF8)
        except UnicodeDecodeError:
            return Refused(
                "That line was dropped: it is not valid UTF-8. "
                "Set your client's character set to UTF-8, or type plain ASCII."
            )
        return Line(text if text.isprintable() else _clean(text))


def _clean(text: str) -> str:
    text = _ESCAPE_SEQUENCE.sub("", text).replace("\t", " ")
    kept: list[str] = []
    for char in text:
        if char in _BACKSPACES:
            del kept[-1:]
        else:
            kept.append(char)
    return _CONTROL.sub("", "".join(kept))
