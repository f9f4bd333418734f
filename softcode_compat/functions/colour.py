"""Adding colour and markup to text, and taking them off."""

import html

from softcode_compat import ansi, colours, wildcards
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.characters import unaccented
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import RANGE_ERROR, integer

_FORMS = {
    **dict.fromkeys(("hex", "x"), "hex"),
    **dict.fromkeys(("rgb", "r"), "rgb"),
    **dict.fromkeys(("16color", "c"), "letters"),
    **dict.fromkeys(("256color", "xterm256", "d"), "index"),
    **dict.fromkeys(("xterm256x", "h"), "hex index"),
    "name": "name",
    "auto": "auto",
}
_MORTAL_TAGS = (
    "a acronym address b big blockquote br caption center cite code dd del dir div dl dt em font "
    "h1 h2 h3 h4 h5 h6 hr i img ins kbd li listing menu ol p pre s samp small span strike strong "
    "sub sup table tbody td tfoot th thead tr tt u ul var xmp"
)


def _require_wizard(f: Frame) -> None:
    if not f.engine.host.is_wizard(f.executor):
        raise SoftError(PERMISSION_DENIED)


@function("ansi", only=Dialect.PENN, greedy=True)
def coloured(f: Frame, codes: str, text: str) -> str:
    """Colours text. Codes: xrgybmcw (capitals for the background), h bright, u underline, f flash,
    i inverse, n normal; or +name, #rrggbb, <r g b> or 0-255, with / before a background.
    ansi(hr,Ouch) is bright red, and ansi(+gold/+navy,Hi) is gold on navy."""
    codes = ansi.strip(codes)
    style = colours.style_for(codes, False)
    if style is None:
        return text and f"#-1 INVALID ANSI DEFINITION: {codes} {text}"
    return ansi.clip(ansi.paint(style, text), f.engine.limits.buffer)


@function("ansi", only=Dialect.MUX)
def coloured_pairs(f: Frame, codes: str, text: str, *more_pairs: str) -> str:
    """Colours text. Codes: xrgybmcw (capitals for the background), h bright, u underline, f flash,
    i inverse, n normal; or <#rrggbb> or <r g b>, with / before a background."""
    result = ansi.paint(colours.style_for(codes, True) or ansi.PLAIN, text)
    for at in range(1, len(more_pairs), 2):
        f.budget.check()
        result += coloured_pairs(f, more_pairs[at - 1], more_pairs[at])
    return ansi.clip(result, f.engine.limits.buffer)


@function("stripansi", only=Dialect.PENN, greedy=True)
@function("stripansi", only=Dialect.MUX)
def stripansi(f: Frame, text: str) -> str:
    """The text without its colour."""
    return ansi.strip(text)


def _described(parameter: str, form: str, bright: bool, behind: bool) -> str:
    rgb, spelling = colours.rgb_of(parameter, bright), colours.spelling(parameter)
    if form == "hex":
        return f"#{bytes(rgb).hex()}"
    if form == "rgb":
        return " ".join(map(str, rgb))
    if form == "name":
        names = [name for name, colour in colours.named().items() if colour == rgb]
        return " ".join(names) or "#-1 NO MATCHING COLOR NAME"
    if form in ("index", "hex index"):
        exact = spelling.removeprefix("+xterm")
        among = range(16) if len(spelling) == 1 else range(16, len(colours.XTERM))
        index = int(exact) if exact.isdigit() else colours.nearest(rgb, among)
        return str(index) if form == "index" else f"{index:x}"
    if form == "letters" and len(spelling) > 1:
        index = colours.nearest(rgb, range(16))
        spelling, bright = colours.LETTERS[index % 8], bright or index >= 8
    if len(spelling) > 1:
        return f"/{spelling}" if behind else spelling
    return spelling.upper() if behind else spelling + "h" * bright


@function("colors", only=Dialect.PENN, takes=Takes.PLAIN)
def colors(f: Frame, pattern_or_colour: str = "", form: str | None = None) -> str:
    """Lists the colour names that match a pattern, or gives a colour in another form: hex, rgb,
    16color, xterm256, xterm256x, name or auto. Add the word styles to keep h, u, f and i."""
    if form is None:
        names = list(colours.named())
        if pattern_or_colour:
            names += [f"xterm{index}" for index in range(len(colours.XTERM))]
        return " ".join(name for name in names if wildcards.matches(pattern_or_colour or "*", name))
    style = colours.style_for(pattern_or_colour, False)
    if style is None:
        raise SoftError("#-1 INVALID COLOR")
    if style.foreground in ("", "39") and style.background in ("", "49"):
        raise SoftError("#-1 COLORS() REQUIRES AT LEAST ONE COLOR")
    words = [word for word in form.split() if word != "styles"]
    if not _FORMS.keys() >= set(words):
        raise SoftError("#-1 INVALID ARGUMENT")
    chosen = _FORMS[words[-1]] if words else "hex"
    result = ""
    if "styles" in form:
        effects = ("" if style.foreground else style.bold, *style[1:4])
        result = "".join(colours.spelling(effect) for effect in effects if len(effect) == 1)
    if style.foreground:
        result += _described(style.foreground, chosen, style.bold == "1", behind=False)
    if style.background:
        back = _described(style.background, chosen, bright=False, behind=True)
        if chosen not in ("letters", "auto"):
            result += "/"
        elif chosen == "auto" and ";" in style.foreground and len(back) == 1:
            result += " "
        result += back
    return result


@function("render", only=Dialect.PENN)
def render(f: Frame, text: str, formats: str) -> str:
    """Text as it is sent out. Formats: html, noaccents, markup (keeps colour), ansi (wizards)."""
    words = set(formats.lower().split())
    others = words - {"ansi", "html", "markup"}
    if not all("noaccents".startswith(word) for word in others):
        raise SoftError("#-1 INVALID SECOND ARGUMENT")
    if "ansi" in words:
        _require_wizard(f)
    elif "markup" not in words:
        text = ansi.strip(text)
    if others:
        text = unaccented(text)
    return html.escape(text).replace("&#x27;", "'") if "html" in words else text


_BELL = "\x87"  # No input can hold it, and a terminal is sent it as BEL.


@function("beep", takes=Takes.PLAIN, mux=(0, 0))
def beep(f: Frame, count: str = "1") -> str:
    """For wizards. Text that rings the bell of whoever is shown it, up to five times."""
    _require_wizard(f)
    if not 1 <= (times := integer(f, count)) <= 5:
        raise SoftError(RANGE_ERROR)
    return _BELL * times


def _check_tag(f: Frame, name: str) -> None:
    if name.lower() not in _MORTAL_TAGS.split() and not f.engine.host.is_wizard(f.executor):
        raise SoftError("#-1")


@function("html", only=Dialect.PENN)
def raw_tag(f: Frame, tag: str) -> str:
    """For wizards: any Pueblo tag. Every client here is a plain one, and sees nothing."""
    _require_wizard(f)
    return ""


@function("tag", only=Dialect.PENN)
@function("endtag", only=Dialect.PENN, penn=(1, 1))
def tag(f: Frame, name: str, *parameters: str) -> str:
    """Opens or closes a Pueblo tag. Every client here is a plain one, and sees nothing."""
    _check_tag(f, name)
    return ""


@function("tagwrap", only=Dialect.PENN)
def tagwrap(f: Frame, name: str, parameters_or_text: str, text: str | None = None) -> str:
    """Text inside a Pueblo tag. Every client here is a plain one, and sees only the text."""
    _check_tag(f, name)
    return parameters_or_text if text is None else text
