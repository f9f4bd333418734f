"""Making text safe to evaluate, or into code that gives it back."""

import re

from softcode_compat import ansi, colours, lists
from softcode_compat.ansi import PLAIN, Style
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function

_SPECIAL = "$%(),;[\\]^{}"
_ESCAPED = str.maketrans({character: f"\\{character}" for character in _SPECIAL})
_BLANKED = str.maketrans(dict.fromkeys(_SPECIAL, " "))
_MUX_BLANKED = str.maketrans(dict.fromkeys(_SPECIAL.replace("^", ""), " "))
_WHITE = str.maketrans({"\n": "%r", "\t": "%t"})
_PERCENTED = str.maketrans({character: f"%{character}" for character in "%[](){}"}) | _WHITE
_PERCENTED |= str.maketrans({"\\": "\\\\"})
_SPACES = re.compile(" +")
_LONG_GAP = 5


@function("escape", greedy=True)
def escape(f: Frame, text: str) -> str:
    """Puts \\ at the start and before each special character, so that evaluation gives it back."""
    pieces = [(style, piece.translate(_ESCAPED)) for style, piece in ansi.runs(text)]
    if pieces and not pieces[0][1].startswith("\\"):
        pieces[0] = pieces[0][0], "\\" + pieces[0][1]
    return "".join([ansi.paint(style, piece) for style, piece in pieces])


@function("secure", greedy=True)
def secure(f: Frame, text: str) -> str:
    """Turns each character that evaluation would act on into a space."""
    table = _MUX_BLANKED if f.mux else _BLANKED
    return ansi.change(text, lambda piece: piece.translate(table))


def _gap(found: re.Match[str]) -> str:
    """Spaces that survive compression: never two together, and none at either end."""
    size = len(found[0])
    if size >= _LONG_GAP:
        return f"[space({size})]"
    last = found.end() == len(found.string)
    first = found.start() == 0 and size > last
    between = size - first - last
    return "%b" * first + " %b" * (between // 2) + " " * (between % 2) + "%b" * last


@function("decompose", only=Dialect.PENN, greedy=True)
def decompose(f: Frame, text: str) -> str:
    """Code that evaluates to this text, with its spacing and colour."""

    def coded(style: Style, piece: str) -> str:
        code = _SPACES.sub(_gap, piece.translate(_ESCAPED | _WHITE))
        return code if style == PLAIN else f"[ansi({colours.codes_for(style)},{code})]"

    return lists.joined(f, (coded(*stretch) for stretch in ansi.runs(text)), "")


def _substitutions(old: Style, new: Style) -> str:
    """The %x codes that lead from one style to the next."""
    codes = ""
    if any(was and not now for was, now in zip(old, new, strict=True)):
        codes, old = "%xn", PLAIN
    for part, was, now in zip(Style._fields, old, new, strict=True):
        if now != was and len(letter := colours.spelling(now)) == 1:
            codes += f"%x{letter}"
        elif now != was:
            colour = bytes(colours.rgb_of(now)).hex().upper()
            codes += f"%{'X' if part == 'background' else 'x'}<#{colour}>"
    return codes


@function("translate", only=Dialect.MUX)
def translate(f: Frame, text: str, kind: str) -> str:
    """With p or 1, writes colour, spacing and brackets as % codes. Otherwise it drops colour and
    makes newlines into spaces."""
    if kind[:1] not in ("p", "P", "1"):
        return ansi.strip(text).replace("\n", " ")
    codes, previous = [], PLAIN
    for style, piece in ansi.runs(text):
        f.budget.check()
        codes += [_substitutions(previous, style), piece.translate(_PERCENTED)]
        previous = style
    return re.sub(" (?= )", "%b", "".join(codes))
