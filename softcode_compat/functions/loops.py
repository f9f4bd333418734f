"""iter(), and the functions that ask about the loops and switches around them."""

from collections.abc import Sequence
from typing import TypeVar

from softcode_compat import lists
from softcode_compat.code import Code
from softcode_compat.errors import NOT_AN_INTEGER, OUT_OF_RANGE, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import leading_integer, strict_integer

T = TypeVar("T")


def _separator(f: Frame, code: Code | None) -> str | None:
    if code is None:
        return None
    if not f.mux:
        return code.run(f)
    text = code.source(f)
    return text if len(text) == 1 else f.evaluate(text, keep_braces=True)


@function("iter", "parse", takes=Takes.CODE)
def iter_(
    f: Frame, list_: Code, code: Code, delimiter: Code | None = None, separator: Code | None = None
) -> str:
    """Evaluates the code for each item: iter(1 2,mul(%i0,2)) is 2 4. ## is the item too, but is
    evaluated again, so use %i0 for what others typed. #@ is its position.
    """
    between = lists.separator(f, _separator(f, delimiter))
    joint = lists.output_separator(f, _separator(f, separator), " ")
    return joint.join(code.for_each(f, lists.items(f, list_.run(f), between), len(joint)))


@function("list", takes=Takes.CODE, only=Dialect.MUX)
def list_(f: Frame, list_: Code, code: Code, delimiter: Code | None = None) -> str:
    """As iter(), but shows each result to the enactor on its own line, and returns nothing."""
    between = lists.separator(f, _separator(f, delimiter))
    items = lists.items(f, list_.run(f), between)
    code.for_each(f, items, 0, lambda line: f.engine.host.notify(f.enactor, line))
    return ""


def _level(f: Frame, levels: Sequence[T], written: str) -> T:
    depth: int | None
    if f.mux:
        depth = leading_integer(written)
    elif written in ("l", "L"):
        depth = len(levels) - 1
    elif (depth := strict_integer(written)) is None:
        raise SoftError(NOT_AN_INTEGER)
    if not 0 <= depth < len(levels):
        raise SoftError("" if f.mux else OUT_OF_RANGE)
    return levels[-1 - depth]


@function("itext", takes=Takes.PLAIN, penn=(1, 1))
def itext(f: Frame, level: str = "0") -> str:
    """The item of an iter(): level 0 is the innermost, 1 the one around it, L the outermost."""
    return _level(f, f.loops, level).text


@function("inum", takes=Takes.PLAIN, penn=(1, 1))
def inum(f: Frame, level: str = "0") -> str:
    """The position, from 1, of the item that itext() gives."""
    return str(_level(f, f.loops, level).number)


@function("ilev")
def ilev(f: Frame) -> str:
    """How deep in iter() this is: 0 in one, 1 in two, -1 in none."""
    return str(len(f.loops) - 1)


@function("ibreak", takes=Takes.PLAIN, only=Dialect.PENN)
def ibreak(f: Frame, loops: str = "1") -> str:
    """Ends the innermost iter(), or so many of them, after the present item."""
    if (count := strict_integer(loops)) is None:
        raise SoftError(NOT_AN_INTEGER)
    if not 0 <= count <= len(f.loops):
        raise SoftError("#-1 OUT OF RANGE")
    for loop in f.loops[len(f.loops) - count :]:
        loop.broken = True
    return ""


@function("stext", takes=Takes.PLAIN, only=Dialect.PENN)
def stext(f: Frame, level: str) -> str:
    """The text that a switch() is matching: level 0 is the innermost, L the outermost."""
    return _level(f, f.switches, level)


@function("slev", only=Dialect.PENN)
def slev(f: Frame) -> str:
    """How deep in switch() this is: 0 in one, 1 in two, -1 in none."""
    return str(len(f.switches) - 1)
