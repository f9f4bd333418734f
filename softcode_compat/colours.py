"""The ways of naming a colour in softcode, and the palettes behind them."""

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from typing import TypeAlias

from softcode_compat.ansi import PLAIN, Style, restyled

Rgb: TypeAlias = tuple[int, ...]

LETTERS = "xrgybmcw"

_SHARED_CODES = {
    "h": "1",
    "u": "4",
    "f": "5",
    "i": "7",
    **{letter: str(30 + n) for n, letter in enumerate(LETTERS)},
    **{letter: str(40 + n) for n, letter in enumerate(LETTERS.upper())},
}
_MUX_CODES = _SHARED_CODES | {"n": "0"}
# Each part is turned off by name, so that surrounding colour does not fill it in again.
_NORMAL = "22;24;25;27;39;49"
_PENN_CODES = _SHARED_CODES | {"H": "22", "U": "24", "F": "25", "I": "27"}
_PENN_CODES |= {"d": "39", "D": "49", "n": _NORMAL}
_LETTER_OF = {code: letter for letter, code in _PENN_CODES.items()}

_PENN_TOKEN = re.compile(r"([/!]?)(<[^>]*>?|[+#\d][^\s/!]*|[^/!])")
_MUX_TOKEN = re.compile(r"(/?)(<[^<>]*>|[^/])")
_HEX = re.compile(r"#([\da-f]{6})|<\s*#([\da-f]{6})\s*>", re.ASCII)
_DECIMAL = re.compile(r"<\s*(\d{1,3})\s+(\d{1,3})\s+(\d{1,3})\s*>", re.ASCII)
_INDEX = re.compile(r"(?:\+xterm)?(\d{1,3})|0x([\da-f]{1,2})", re.ASCII)

_BASIC = (
    "000000 800000 008000 808000 000080 800080 008080 c0c0c0 "
    "808080 ff0000 00ff00 ffff00 0000ff ff00ff 00ffff ffffff"
)
_LEVELS = (0, 95, 135, 175, 215, 255)
XTERM: tuple[Rgb, ...] = (
    *(tuple(bytes.fromhex(colour)) for colour in _BASIC.split()),
    *((red, green, blue) for red in _LEVELS for green in _LEVELS for blue in _LEVELS),
    *((grey,) * 3 for grey in range(8, 239, 10)),
)


@cache
def named() -> dict[str, Rgb]:
    table = tomllib.loads(files("softcode_compat").joinpath("colours.toml").read_text("utf-8"))
    return {name: tuple(bytes.fromhex(colour)) for name, colour in table.items()}


def _extended(token: str) -> str | None:
    """What follows the 38 or 48 of a colour that is not one letter."""
    rgb = named().get(token[1:]) if token.startswith("+") else None
    if found := _HEX.fullmatch(token):
        rgb = tuple(bytes.fromhex(found[1] or found[2]))
    elif found := _DECIMAL.fullmatch(token):
        rgb = tuple(map(int, found.groups()))
    elif found := _INDEX.fullmatch(token):
        index = int(found[1]) if found[1] else int(found[2], 16)
        return f"5;{index}" if index < len(XTERM) else None
    return f"2;{';'.join(map(str, rgb))}" if rgb and max(rgb) < 256 else None


@lru_cache(maxsize=512)
def style_for(codes: str, mux: bool) -> Style | None:
    """The style that the first argument of ansi() names. None if PennMUSH would refuse it."""
    style = PLAIN
    letters, tokens = (_MUX_CODES, _MUX_TOKEN) if mux else (_PENN_CODES, _PENN_TOKEN)
    for behind, token in tokens.findall(codes):
        if len(token) == 1 and (mux or token not in "+#<0123456789"):
            letter = token.upper() if behind and not mux and token in LETTERS else token
            if letter in letters:
                style = restyled(style, letters[letter])
        elif colour := _extended(token.lower()):
            style = restyled(style, f"{48 if behind else 38};{colour}")
        elif not mux:
            return None
    return style


def rgb_of(parameter: str, bright: bool = False) -> Rgb:
    """The colour of a style's foreground or background."""
    code, *rest = map(int, parameter.split(";"))
    if not rest:
        return XTERM[code % 10 % 9 + (8 if bright or code >= 90 else 0)]
    return XTERM[rest[1] % len(XTERM)] if rest[0] == 5 else tuple(n % 256 for n in rest[1:])


def nearest(rgb: Rgb, among: range) -> int:
    """The xterm colour that is most like this one."""
    return min(among, key=lambda n: sum((a - b) ** 2 for a, b in zip(rgb, XTERM[n], strict=True)))


def spelling(parameter: str) -> str:
    """One part of a style, as PennMUSH's ansi() takes it."""
    if parameter in _LETTER_OF:
        return _LETTER_OF[parameter]
    if parameter[2:5] == ";5;":
        return f"+xterm{parameter[5:]}"
    return f"#{bytes(rgb_of(parameter)).hex()}"


def codes_for(style: Style) -> str:
    """The reverse of `style_for`, in PennMUSH's dialect."""
    if ";".join(style) == _NORMAL:
        return "n"
    parts = (style.blink, style.bold, style.inverse, style.underline)
    effects = "".join(spelling(part) for part in parts if part)
    front, back = (spelling(part) if part else "" for part in style[-2:])
    return f"{effects}{front}!{back}" if len(back) > 1 else effects + back + front
