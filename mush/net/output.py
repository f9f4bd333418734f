"""Turns the game's text into the bytes that one kind of terminal should get."""

import re

from mush.net import charsets
from mush.net.colour import downgrade
from mush.net.controls import CONTROL, ESCAPE_SEQUENCE
from mush.net.link import Colour
from mush.net.telnet import escape

RESET = "\x1b[0m"

_PLAIN = bytes(range(32, 127)) + b"\t\n"
_SPECIAL = re.compile(rf"\x1b\[(?P<sgr>[0-9;]{{0,64}})m|{ESCAPE_SEQUENCE}|{CONTROL}")
# Any escape but the everyday codes, which every colour terminal takes as they are.
_UNUSUAL_ESCAPE = re.compile(r"\x1b(?!\[(?:[01];)?(?:[0-7]|[349][0-7])m)")


def render(text: str, colour: Colour, charset: str) -> bytes:
    """Text ready for the wire, with no colour left open and no line end added."""
    if text.isascii():
        data = text.encode()
        controls = data.translate(None, _PLAIN)
        if not controls:
            return data.replace(b"\n", b"\r\n")
        only_escapes = not controls.strip(b"\x1b")
        if only_escapes and colour is not Colour.NONE and not _UNUSUAL_ESCAPE.search(text):
            return _close_colour(text).encode().replace(b"\n", b"\r\n")

    def rewrite(found: re.Match[str]) -> str:
        return "" if found["sgr"] is None else downgrade(found["sgr"], colour)

    text = _close_colour(_SPECIAL.sub(rewrite, text))
    return escape(charsets.encode(text, charset)).replace(b"\n", b"\r\n")


def _close_colour(text: str) -> str:
    last = text.rfind("\x1b")
    return text if last < 0 or text.startswith(RESET, last) else text + RESET
