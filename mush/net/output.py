"""Turns the game's text into the bytes that one kind of terminal should get."""

import functools
import re

from mush.net import charsets, mxp
from mush.net.colour import downgrade
from mush.net.controls import CONTROL, ESCAPE_SEQUENCE
from mush.net.link import Colour
from mush.net.telnet import escape

RESET = "\x1b[0m"
BELL = "\x87"  # What a wizard's beep() gives. BEL itself is removed, like every other control.

_LONGEST_REMEMBERED = 1000
_PLAIN = bytes(range(32, 127)) + b"\t\n"
_SPECIAL = re.compile(rf"\x1b\[(?P<sgr>[0-9;]{{0,64}})m|{ESCAPE_SEQUENCE}|{CONTROL}")
_LINK_OR_SPECIAL = re.compile(f"{mxp.LINK}|{_SPECIAL.pattern}")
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
    lines = [
        (_clean if len(line) > _LONGEST_REMEMBERED else _clean_once)(line, colour)
        for line in text.split("\n")
    ]
    return _encode(_close_colour("\n".join(lines)), charset)


def render_with_links(read_link: mxp.LinkReader, text: str, colour: Colour, charset: str) -> bytes:
    """As `render`, for a client that agreed to MXP."""
    if "\x1b[9" not in text:
        return render(text, colour, charset)

    def rewrite(found: re.Match[str]) -> str:
        if found["label"] is None:
            return _allowed(found, colour)
        label = charsets.encode(_clean(found["label"], colour), charset).decode(charset)
        command = read_link(*found.group("seal", "exit", "label"))
        return mxp.link(label, command) if command else label

    text = _LINK_OR_SPECIAL.sub(rewrite, text)
    return _encode(text if colour is Colour.NONE else _close_colour(text), charset)


def _allowed(special: re.Match[str], colour: Colour) -> str:
    if special["sgr"] is not None:
        return downgrade(special["sgr"], colour)
    return "\a" if special[0] == BELL else ""


def _clean(text: str, colour: Colour) -> str:
    return text if text.isprintable() else _SPECIAL.sub(lambda m: _allowed(m, colour), text)


_clean_once = functools.lru_cache(maxsize=512)(_clean)  # A crowd has few kinds of terminal.


def _encode(text: str, charset: str) -> bytes:
    return escape(charsets.encode(text, charset)).replace(b"\n", b"\r\n")


def _close_colour(text: str) -> str:
    last = text.rfind("\x1b")
    return text if last < 0 or text.startswith(RESET, last) else text + RESET
