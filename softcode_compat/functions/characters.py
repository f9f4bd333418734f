"""Text one character at a time: case, codes, accents and substitution."""

import re
import unicodedata
from itertools import islice
from string import ascii_letters, ascii_lowercase, ascii_uppercase, digits

from softcode_compat import ansi
from softcode_compat.ansi import Styled
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import NOT_POSITIVE, flag, integer, is_integer

_UNEQUAL = "#-1 STRING LENGTHS MUST BE EQUAL"
_UNPRINTABLE = "#-1 UNPRINTABLE CHARACTER"
_LAST_LATIN_1 = 0xFF
_LAST_UNICODE = 0x10FFFF

_RANGE = re.compile(r"(.)-(.)|.", re.DOTALL)
_MUX_RANGE = re.compile(r"([a-z])-([a-zA-Z])|([A-Z])-([A-Z])|([0-9])-([0-9])|.", re.DOTALL)
_MUX_ALPHABET = ascii_lowercase + ascii_uppercase + digits

_MARKS = dict(zip("`'^~:o,", "\u0300\u0301\u0302\u0303\u0308\u030a\u0327", strict=True))
_ACCENTED = {
    letter + sign: joined
    for letter in ascii_letters
    for sign, mark in _MARKS.items()
    if max(joined := unicodedata.normalize("NFC", letter + mark)) <= chr(_LAST_LATIN_1)
} | {"?u": "¿", "!u": "¡", '<"': "«", '>"': "»", "sB": "ß", "P|": "Þ", "p|": "þ", "D-": "Ð"}
_ACCENTED["o&"] = "ð"
_SPELLED_OUT = str.maketrans(
    {"ß": "ss", "Æ": "AE", "æ": "ae", "«": "<<", "»": ">>"}
    | dict(zip("¿¡ÞþÐðØø", "?!PpDoOo", strict=True))
)
_COMBINING = re.compile("[\u0300-\u036f]")

_MUX_TAKES_AN = re.compile(
    r"(?!e[uw]|onc?e|uni(?![nmd])|unim[oa]|u[bcfhjkqrst][aeiou])[aeiou]"
    r"|h(?:our|onest|onou?r|eir)|y[lt]"
)


def _printable(character: str) -> bool:
    return character.isprintable() or character == "\xa0"


def _upper(text: str) -> str:
    """Unlike `str.upper`, it keeps the length: ß stays."""
    upper = text.upper()
    if len(upper) == len(text):
        return upper
    return "".join([big if len(big := small.upper()) == 1 else small for small in text])


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    bare = _COMBINING.sub("", unicodedata.normalize("NFD", text.translate(_SPELLED_OUT)))
    return unicodedata.normalize("NFC", bare)


@function("lcstr", greedy=True)
@function("lcstr2", only=Dialect.PENN, takes=Takes.PLAIN)
def lcstr(f: Frame, text: str) -> str:
    """The text in lower case."""
    return text.lower()


@function("ucstr", greedy=True)
def ucstr(f: Frame, text: str) -> str:
    """The text in upper case."""
    return ansi.change(text, _upper)


@function("ucstr2", only=Dialect.PENN, takes=Takes.PLAIN)
def ucstr2(f: Frame, text: str) -> str:
    """The text in upper case, even where that makes it longer, as ß becomes SS."""
    return text.upper()


@function("capstr", greedy=True)
def capstr(f: Frame, text: str) -> str:
    """The text with its first character in upper case."""
    styled = Styled.of(text)
    return str(Styled(_upper(styled.text[:1]) + styled.text[1:], styled.styles))


@function("isword", only=Dialect.PENN, takes=Takes.PLAIN)
@function("isword", only=Dialect.MUX)
def isword(f: Frame, text: str) -> str:
    """Whether the text is all letters."""
    return flag(text.isalpha())


@function("art", takes=Takes.PLAIN)
def art(f: Frame, word: str) -> str:
    """The article for a word: a or an."""
    word = word.lower()
    vowel = _MUX_TAKES_AN.match(word) if f.mux else word.startswith(tuple("aeiou"))
    return "an" if vowel else "a"


@function("chr", takes=Takes.PLAIN)
def character_for(f: Frame, code: str) -> str:
    """The printable character with this code: chr(65) is A."""
    if f.mux and not is_integer(f, code):
        raise SoftError("#-1 ARGUMENT MUST BE A NUMBER")
    number = integer(f, code, NOT_POSITIVE)
    if not f.mux and (number < 0 or not code.strip()):
        raise SoftError(NOT_POSITIVE)
    if not f.mux and number > _LAST_LATIN_1:
        raise SoftError("#-1 THIS ISN'T UNICODE")
    if not 0 <= number <= _LAST_UNICODE or not _printable(chr(number)):
        raise SoftError(_UNPRINTABLE)
    return chr(number)


@function("ord", takes=Takes.PLAIN)
def code_of(f: Frame, character: str) -> str:
    """A character's code: ord(A) is 65."""
    if len(character) != 1 or (f.mux and character == "\n"):
        raise SoftError(f"#-1 FUNCTION {'' if f.mux else '(ORD) '}EXPECTS ONE CHARACTER")
    if not f.mux and not _printable(character):
        raise SoftError(_UNPRINTABLE)
    return str(ord(character))


def _penn_ranges(f: Frame, spec: str) -> str:
    if not all(_printable(character) for character in set(spec) - {"\n"}):
        raise SoftError("#-1 TR CANNOT ACCEPT NONPRINTING CHARS")
    characters, room = "", f.engine.limits.buffer
    for found in _RANGE.finditer(spec):
        if found[1] is None:
            characters += found[0]
        elif room > 0:
            first, last = ord(found[1]), ord(found[2])
            step = 1 if first <= last else -1
            stretch = list(map(chr, islice(range(first, last + step, step), room)))
            characters += "".join(filter(_printable, stretch))
            room -= len(stretch)
    return characters


def _mux_range(found: re.Match[str]) -> str:
    first, last = _MUX_ALPHABET.find(found[0][0]), _MUX_ALPHABET.find(found[0][-1])
    return _MUX_ALPHABET[first : last + 1] if found.lastindex else found[0]


@function("tr", penn=(3, 3))
def tr(f: Frame, text: str, old: str = "", new: str = "") -> str:
    """Swaps each old character for the new one in the same place. a-z is a range.
    tr(hello,el,ip) is hippo."""
    old, new = (
        _MUX_RANGE.sub(_mux_range, spec) if f.mux else _penn_ranges(f, spec)
        for spec in (ansi.strip(old), ansi.strip(new))
    )
    if len(old) != len(new):
        raise SoftError(_UNEQUAL)
    table = str.maketrans(old, new)
    return ansi.change(text, lambda piece: piece.translate(table))


@function("strip", only=Dialect.MUX, takes=Takes.PLAIN)
def strip(f: Frame, text: str, characters: str = "") -> str:
    """The text without its colour or any of these characters."""
    return text.translate(dict.fromkeys(map(ord, characters)))


@function("accent")
def accent(f: Frame, text: str, template: str) -> str:
    """Accents each letter as the template says, with ` ' ^ ~ : o or a comma.
    accent(cafe,---') is café."""
    styled, signs = Styled.of(text), ansi.strip(template)
    if len(styled) != len(signs):
        raise SoftError(_UNEQUAL)
    pairs = zip(styled.text, signs, strict=True)
    letters = [_ACCENTED.get(letter + sign, letter) for letter, sign in pairs]
    return str(Styled("".join(letters), styled.styles))


@function("stripaccents", mux=(1, 1))
def stripaccents(f: Frame, text: str, smart: str = "") -> str:
    """The text with plain letters for accented ones. <smart> is accepted and changes nothing."""
    if f.mux:
        return unaccented(re.sub("[ßÆæ]", "?", text)).encode("ascii", "replace").decode()
    return unaccented(text)


@function("brackets", only=Dialect.PENN, takes=Takes.PLAIN)
def brackets(f: Frame, text: str) -> str:
    """How many of each of [ ] ( ) { } the text has."""
    return " ".join(str(text.count(bracket)) for bracket in "[](){}")
