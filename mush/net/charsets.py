"""The character sets that we speak, and readable substitutes for what a client's set lacks."""

import functools
import re
import unicodedata

UTF8, LATIN1, ASCII = BEST_FIRST = ("utf-8", "latin-1", "ascii")

_SPELLINGS = {"utf8": UTF8, "latin1": LATIN1, "iso88591": LATIN1, "ascii": ASCII, "usascii": ASCII}
_MISSING = {ASCII: re.compile(r"[^\x00-\x7f]"), LATIN1: re.compile(r"[^\x00-\xff]")}

# Only what Unicode's own decompositions do not cover.
_LOOK_ALIKES = {
    "'": "‘’‚‛′´ʼʻ",
    '"': "“”„‟″«»",
    "-": "‐‑‒–—―−─━┄┈╌",
    "=": "═",
    "|": "│┃║¦",
    "+": "┌┐└┘├┤┬┴┼╔╗╚╝╠╣╦╩╬╭╮╯╰†",
    "#": "█▓▒■",
    "*": "•●★☆◆°",
    ".": "·░",
    "/": "÷⁄",
    "<": "‹◀",
    ">": "›▶",
    "^": "↑▲",
    "v": "↓▼",
    "x": "×",
    "!": "¡",
    "->": "→⇒",
    "<-": "←⇐",
    "<=": "≤",
    ">=": "≥",
    "!=": "≠",
    "~": "≈",
    "+/-": "±",
    "(c)": "©",
    "(R)": "®",
    "EUR": "€",
    "GBP": "£",
    "JPY": "¥",
    "c": "¢",
    "ss": "ß",
    "ae": "æ",
    "AE": "Æ",
    "oe": "œ",
    "OE": "Œ",
    "th": "þ",
    "Th": "Þ",
    "o": "ø○",
    "O": "Ø",
    "d": "ðđ",
    "D": "ÐĐ",
    "l": "ł",
    "L": "Ł",
    "i": "ı",
    "u": "µ",
}
_SUBSTITUTES = {char: plain for plain, chars in _LOOK_ALIKES.items() for char in chars}


def lookup(name: str) -> str | None:
    """Our name for a character set however it is spelled, or None if we do not speak it."""
    return _SPELLINGS.get(re.sub(r"[-_ ]", "", name.lower()))


def encode(text: str, charset: str) -> bytes:
    if charset != UTF8 and not text.isascii():
        composed = unicodedata.normalize("NFC", text)
        text = _MISSING[charset].sub(lambda found: _substitute(found[0]), composed)
    return text.encode(charset, "replace")


@functools.lru_cache(maxsize=2048)
def _substitute(char: str) -> str:
    if char.isascii():
        return char
    if char in _SUBSTITUTES:
        return _SUBSTITUTES[char]
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    parts = unicodedata.normalize("NFKD", char)
    if parts != char and "?" not in (plain := "".join(map(_substitute, parts))):
        return plain
    # As wide as the character, so that columns stay in line.
    return "??" if unicodedata.east_asian_width(char) in "WF" else "?"
