"""Each server's stored colour becomes SGR codes; other markup and control characters go."""

import re

from softcode_compat.ansi import RESET, Styled, opening
from softcode_compat.colours import XTERM, style_for

_CONTROLS = re.compile("[\x00-\x08\x0b-\x1a\x1c-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_PENN_TAG = re.compile("\x02([^\x02\x03]*)\x03")
# A palette colour may be followed by exact values for its red, green and blue.
_MUX_COLOUR = re.compile("[\uf500-\uf507]|[\uf600-\uf7ff][\U000f0000-\U000f05ff]*")
# From version 5, two code points hold all three: half of red and green, then the rest and blue.
_MUX_5_COLOUR = re.compile(
    "[\uf600-\uf7ff]?([\U000f0000-\U000f0fff\U000f2000-\U000f2fff])"
    "([\U000f1000-\U000f1fff\U000f3000-\U000f3fff])"
)
_MUX_5_BEHIND = 0x2000
_MUX_EFFECTS, _MUX_PALETTE, _MUX_CHANNELS = 0xF500, 0xF600, 0xF0000


def from_penn(text: str) -> str:
    if text.isprintable():
        return text
    opened: list[str] = []

    def code(tag: re.Match[str]) -> str:
        kind, codes = tag[1][:1], tag[1][1:]
        if kind != "c":
            return ""  # Pueblo or HTML.
        if not codes.startswith("/"):
            style = style_for(codes, False)
            opened.append(opening(style) if style else "")
            return opened[-1]
        del opened[0 if codes == "/a" else -1 :]
        return RESET + "".join(opened)

    return _tidy(_PENN_TAG.sub(code, text))


def from_mux(text: str) -> str:
    return text if text.isprintable() else _tidy(_MUX_COLOUR.sub(_mux_code, text))


def from_mux_5(text: str) -> str:
    return text if text.isprintable() else from_mux(_MUX_5_COLOUR.sub(_mux_5_code, text))


def _mux_5_code(found: re.Match[str]) -> str:
    first, second = ord(found[1]), ord(found[2])
    red = first >> 4 & 0xF0 | second >> 8 & 0xF
    return f"\x1b[{4 if first & _MUX_5_BEHIND else 3}8;2;{red};{first & 0xFF};{second & 0xFF}m"


def _mux_code(found: re.Match[str]) -> str:
    first, *channels = map(ord, found[0])
    if first < _MUX_PALETTE:
        return f"\x1b[{first - _MUX_EFFECTS}m"
    behind, index = divmod(first - _MUX_PALETTE, 256)
    layer = 4 if behind else 3
    if not channels:
        return f"\x1b[{layer}{index}m" if index < 8 else f"\x1b[{layer}8;5;{index}m"
    rgb = list(XTERM[index])
    for point in channels:
        channel, level = divmod(point - _MUX_CHANNELS, 256)
        rgb[channel % 3] = level
    return f"\x1b[{layer}8;2;{';'.join(map(str, rgb))}m"


def _tidy(text: str) -> str:
    return str(Styled.of(_CONTROLS.sub("", text)))


def bare_name(text: str) -> str:
    """One line, with no colour."""
    return " ".join(Styled.of(text).text.split())
