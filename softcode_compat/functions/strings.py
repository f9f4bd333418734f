"""Measuring, cutting, joining and comparing text."""

import re
from collections.abc import Iterable, Iterator

from softcode_compat import ansi, lists, wildcards
from softcode_compat.ansi import ESCAPE, Styled
from softcode_compat.errors import OUT_OF_RANGE, SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import set_register
from softcode_compat.library import MANY, Dialect, Takes, function
from softcode_compat.values import (
    NOT_INTEGERS,
    NOT_NUMBERS,
    NOT_POSITIVE,
    RANGE_ERROR,
    flag,
    integer,
    is_integer,
    strict_integer,
    strict_number,
)

_DBREF = re.compile(r"#([0-9]{1,10})(?::[0-9]+)?")


def counted(f: Frame, text: str) -> str:
    """TinyMUX counts a newline as two characters. `uncounted` undoes this."""
    return text.replace("\n", "\r\n") if f.mux else text


def uncounted(text: str) -> str:
    return text.replace("\r", "")


def _cut(f: Frame, text: str, start: int, stop: int | None = None) -> str:
    if f.mux and "\n" in text:
        return uncounted(ansi.cut(counted(f, text), start, stop))
    return ansi.cut(text, start, stop) if ESCAPE in text else text[start:stop]


def _span(f: Frame, first: str, length: str) -> tuple[int, int]:
    """A negative length counts leftward from the first character."""
    start, count = integer(f, first, NOT_INTEGERS), integer(f, length, NOT_INTEGERS)
    if start < 0 and not f.mux:
        raise SoftError(RANGE_ERROR)
    if count < 0:
        start, count = start + count + 1, -count
    if f.mux:
        return max(start, 0), max(start + count, 0)
    return max(start, 0), max(start, 0) + count


def _count(f: Frame, length: str) -> int:
    if (count := integer(f, length)) < 0:
        raise SoftError(RANGE_ERROR)
    return count


def _replaced(f: Frame, text: Styled, spans: Iterable[tuple[int, int]], new: str) -> str:
    """The new text takes on the colour of its place, unless it has its own."""
    styles, result, at = text.each_style(), "", 0
    for start, stop in spans:
        f.budget.check()
        inside = start < stop or (0 < start < len(text) and styles[start - 1] == styles[start])
        style = styles[start] if inside and start < len(text) else ansi.PLAIN
        result += str(text[at:start]) + ansi.paint(style, new)
        at = stop
        if len(result) > 4 * f.engine.limits.buffer:  # Merging like colours shortens it again.
            break
    else:
        result += str(text[at:])
    return ansi.clip(ansi.paint(ansi.PLAIN, result), f.engine.limits.buffer)


@function("strlen", greedy=True, penn=(1, 1))
def strlen(f: Frame, text: str = "") -> str:
    """How many characters the text has, not counting colour."""
    return str(ansi.length(text) + (text.count("\n") if f.mux else 0))


@function("strmem", greedy=True, only=Dialect.MUX)
def strmem(f: Frame, text: str = "") -> str:
    """How many bytes the text takes in UTF-8, colour included."""
    return str(len(counted(f, text).encode(errors="replace")))


@function("mid")
def mid(f: Frame, text: str, first: str, length: str) -> str:
    """Part of the text, counting from 0: mid(abcdef,2,3) is cde. A negative length goes left."""
    return _cut(f, text, *_span(f, first, length))


@function("left")
@function("strtrunc", only=Dialect.MUX)
def left(f: Frame, text: str, length: str) -> str:
    """The first so many characters."""
    return _cut(f, text, 0, _count(f, length))


@function("right")
def right(f: Frame, text: str, length: str) -> str:
    """The last so many characters."""
    count = _count(f, length)
    return _cut(f, text, -count) if count else ""


@function("delete")
@function("strdelete", only=Dialect.PENN)
def delete(f: Frame, text: str, first: str, length: str) -> str:
    """The text without a part, counting from 0: delete(abcdef,1,2) is adef."""
    start, stop = _span(f, first, length)
    styled = Styled.of(counted(f, text))
    return uncounted(str(styled[:start] + styled[stop:]))


def _offset(f: Frame, text: str) -> int:
    if (offset := integer(f, text, NOT_INTEGERS)) < 0:
        raise SoftError(OUT_OF_RANGE)
    return offset


@function("strinsert", only=Dialect.PENN, greedy=True)
def strinsert(f: Frame, text: str, position: str, new: str) -> str:
    """Puts new text after so many characters: strinsert(abef,2,cd) is abcdef."""
    start = _offset(f, position)
    return _replaced(f, Styled.of(text), [(start, start)], new)


@function("strreplace", only=Dialect.PENN)
def strreplace(f: Frame, text: str, first: str, length: str, new: str) -> str:
    """Replaces a part, counting from 0: strreplace(abcdef,1,2,-) is a-def."""
    start, count, styled = _offset(f, first), _offset(f, length), Styled.of(text)
    return text if start > len(styled) else _replaced(f, styled, [(start, start + count)], new)


def _places(f: Frame, text: str, part: str, step: int) -> Iterator[int]:
    at = -step
    while (at := text.find(part, at + step)) >= 0:
        f.budget.check()
        yield at


def _edited(f: Frame, text: str, old: str, new: str) -> str:
    if old in ("^", "$"):
        return new + text if old == "^" else text + new
    if f.mux and not old:
        return text
    if f.mux and old in ("\\^", "\\$", "%^", "%$"):
        old = old[1]
    if ESCAPE not in text:
        most = f.engine.limits.buffer // max(len(new), 1) + 1
        return text.replace(old, new, most) if old else lists.joined(f, text, new)
    styled = Styled.of(text)
    if not old:
        return _replaced(f, styled, ((at, at) for at in range(1, len(styled))), new)
    found = _places(f, styled.text, old, len(old))
    return _replaced(f, styled, ((at, at + len(old)) for at in found), new)


@function("edit")
def edit(f: Frame, text: str, old: str, new: str, *more_pairs: str) -> str:
    """Replaces every <old> with <new>, pair after pair. ^ is the start and $ the end.
    edit(banana,a,o,$,!) is bonono!"""
    limit = f.engine.limits.buffer
    text = ansi.clip(_edited(f, text, ansi.strip(old), new), limit)
    for at in range(1, len(more_pairs), 2):
        f.budget.check()
        text = ansi.clip(_edited(f, text, ansi.strip(more_pairs[at - 1]), more_pairs[at]), limit)
    return text


def _around(f: Frame, text: str, mark: str) -> tuple[str, str]:
    if not mark and f.mux:
        return text, ""
    mark = ansi.strip(mark) or " "
    if f.mux and mark == " ":
        text = _trimmed(f, text, " ", "b")
    if ESCAPE not in text:
        head, _, tail = text.partition(mark)
        return head, tail
    styled = Styled.of(text)
    at = styled.text.find(mark)
    return (text, "") if at < 0 else (str(styled[:at]), str(styled[at + len(mark) :]))


@function("before", penn=(2, 2))
def before(f: Frame, text: str, mark: str = " ") -> str:
    """What comes before the first <mark>, or all of the text if there is none."""
    return _around(f, text, mark)[0]


@function("after", penn=(2, 2))
def after(f: Frame, text: str, mark: str = " ") -> str:
    """What comes after the first <mark>, or nothing if there is none."""
    return _around(f, text, mark)[1]


@function("pos", takes=Takes.PLAIN)
def pos(f: Frame, part: str, text: str) -> str:
    """Where the part first appears, counting from 1, or #-1."""
    at = counted(f, text).find(counted(f, part)) if part or not f.mux else -1
    return "#-1" if at < 0 else str(at + 1)


@function("lpos", takes=Takes.PLAIN)
def lpos(f: Frame, text: str, character: str) -> str:
    """Every place that a character appears, counting from 0: lpos(banana,a) is 1 3 5."""
    wanted = (counted(f, character) if f.mux else character[:1]) or " "
    return lists.joined(f, map(str, _places(f, counted(f, text), wanted, 1)), " ")


@function("cat", mux=(0, MANY), penn=(1, MANY))
def cat(f: Frame, *texts: str) -> str:
    """Joins its arguments with spaces."""
    return lists.joined(f, texts, " ")


@function("strcat", mux=(0, MANY), penn=(1, MANY))
def strcat(f: Frame, *texts: str) -> str:
    """Joins its arguments with nothing between."""
    return lists.joined(f, texts, "")


@function("repeat")
def repeat(f: Frame, text: str, times: str) -> str:
    """The text, so many times over."""
    count, limit = integer(f, times), f.engine.limits.buffer
    if count < 0 and not f.mux:
        raise SoftError("#-1 ARGUMENT MUST BE NON-NEGATIVE INTEGER")
    if count <= 0 or not text:
        return ""
    size = ansi.length(text)
    if f.mux and size > 1 and size * count > limit:
        raise SoftError("#-1 STRING TOO LONG")
    style = ansi.PLAIN
    if ESCAPE in text and len(stretches := ansi.runs(text)) == 1:
        style, text = stretches[0]  # One code serves for the whole line.
    repeated = text * min(count, limit // len(text) + 1)
    return ansi.clip(repeated if style == ansi.PLAIN else ansi.paint(style, repeated), limit)


@function("space", takes=Takes.PLAIN, penn=(1, 1))
def space(f: Frame, count: str = "") -> str:
    """So many spaces."""
    size = integer(f, count, NOT_POSITIVE, bits=33)
    if not f.mux and (size < 0 or not count.strip()):
        raise SoftError(NOT_POSITIVE)
    if f.mux and size == 0 and not is_integer(f, count):
        size = 1
    return " " * max(min(size, f.engine.limits.buffer), 0)


@function("squish", penn=(1, 2))
def squish(f: Frame, text: str = "", character: str = "") -> str:
    """Makes each run of spaces, or of a character, into one. PennMUSH trims the ends too."""
    character = lists.separator(f, character)[0]
    if not f.mux:
        text = _trimmed(f, text, character, "b")
    if character * 2 not in text and ESCAPE not in text:
        return text
    styled = Styled.of(text)
    if styled.styles is None:
        return re.sub(f"({re.escape(character)})\\1+", r"\1", text)
    pair = character * 2
    return _picked(
        styled, [at for at in range(len(styled)) if styled.text[max(at - 1, 0) : at + 1] != pair]
    )


def _picked(text: Styled, places: list[int]) -> str:
    styles = text.styles and [text.styles[at] for at in places]
    return str(Styled("".join([text.text[at] for at in places]), styles))


def _trimmed(f: Frame, text: str, unwanted: str, side: str) -> str:
    """To PennMUSH `unwanted` is a set of characters, and to TinyMUX one string."""
    visible, unwanted, side = ansi.strip(text), ansi.strip(unwanted) or " ", side[:1].lower()
    start, stop = 0, len(visible)
    if f.mux and len(unwanted) > 1:
        while side != "r" and visible.startswith(unwanted, start):
            start += len(unwanted)
        while side != "l" and visible.endswith(unwanted, start, stop):
            stop -= len(unwanted)
    else:
        start = 0 if side == "r" else stop - len(visible.lstrip(unwanted))
        stop = stop if side == "l" else len(visible.rstrip(unwanted))
    return ansi.cut(text, start, stop)


@function("trim", only=Dialect.PENN)
def trim(f: Frame, text: str, characters: str = "", side: str = "") -> str:
    """As trimpenn(), or with the option tiny_trim_fun, as trimtiny()."""
    return (trimtiny if f.engine.rules.tiny_trim_fun else trimpenn)(f, text, characters, side)


@function("trimpenn", only=Dialect.PENN)
def trimpenn(f: Frame, text: str, characters: str = "", side: str = "") -> str:
    """Takes spaces, or these characters, off the ends. The side is l, r or b for both."""
    return _trimmed(f, text, characters, side)


@function("trim", only=Dialect.MUX)
@function("trimtiny", only=Dialect.PENN)
def trimtiny(f: Frame, text: str, side: str = "", characters: str = "") -> str:
    """Takes spaces, or these characters, off the ends. The side is l, r or b for both."""
    return _trimmed(f, text, characters, side)


@function("flip", "reverse", greedy=True)
def flip(f: Frame, text: str) -> str:
    """The text backward."""
    return str(Styled.of(text)[::-1])


@function("scramble", only=Dialect.PENN, greedy=True)
@function("scramble", only=Dialect.MUX)
def scramble(f: Frame, text: str) -> str:
    """The text's characters in a random order."""
    styled = Styled.of(text)
    places = list(range(len(styled)))
    f.engine.host.random.shuffle(places)
    return _picked(styled, places)


@function("merge")
def merge(f: Frame, text: str, other: str, characters: str) -> str:
    """Where the text has one of these characters, takes the other's: merge(a_c,xyz,_) is ayc."""
    first, second, gaps = Styled.of(text), Styled.of(other), ansi.strip(characters) or " "
    size = len(first)
    if size != len(second):
        raise SoftError("#-1 STRING LENGTHS MUST BE EQUAL")
    if f.mux and len(gaps) > 1:
        raise SoftError("#-1 TOO MANY CHARACTERS")
    places = [at + size if character in gaps else at for at, character in enumerate(first.text)]
    return _picked(first + second, places)


def _dbref(text: str) -> int | None:
    return int(found[1]) if (found := _DBREF.fullmatch(text)) else None


_NUMERIC_KINDS = {
    "N": (strict_integer, NOT_INTEGERS),
    "F": (strict_number, NOT_NUMBERS),
    "D": (_dbref, "#-1 INVALID DBREF"),
}


@function("comp", only=Dialect.PENN, takes=Takes.PLAIN)
@function("comp", only=Dialect.MUX, mux=(2, 2))
def comp(f: Frame, first: str, second: str, kind: str = "A") -> str:
    """-1, 0 or 1, as the first sorts before, with or after the second. PennMUSH's kinds:
    A text, I text in any case, N integers, F numbers, D dbrefs."""
    kind = kind[:1].upper()
    if kind in _NUMERIC_KINDS:
        read, error = _NUMERIC_KINDS[kind]
        one, two = read(first), read(second)
        if one is None or two is None:
            raise SoftError(error)
        return str((one > two) - (one < two))
    if kind == "I":
        first, second = first.upper(), second.upper()
    elif kind != "A":
        raise SoftError("#-1 INVALID THIRD ARGUMENT")
    if f.mux:  # Its colour codes sort after every letter.
        first, second = first.replace(ESCAPE, "\uf500"), second.replace(ESCAPE, "\uf500")
    return str((first > second) - (first < second))


@function("alphamin", takes=Takes.PLAIN)
def alphamin(f: Frame, word: str, *words: str) -> str:
    """The argument that sorts first."""
    return min((word, *words))


@function("alphamax", takes=Takes.PLAIN)
def alphamax(f: Frame, word: str, *words: str) -> str:
    """The argument that sorts last."""
    return max((word, *words))


@function("strmatch", only=Dialect.PENN, takes=Takes.PLAIN)
@function("strmatch", only=Dialect.MUX, mux=(2, 2))
def strmatch(f: Frame, text: str, pattern: str, registers: str = "") -> str:
    """Whether the whole text fits a pattern of * and ?, in any case. PennMUSH can keep what the
    wildcards matched in a list of registers, where - skips one."""
    if not registers:
        return flag(wildcards.matches(pattern, text))
    found = wildcards.captures(pattern, text)
    if found is None:
        return "0"
    result = "1"
    for at, name in enumerate(registers.split()):
        if name != "-":
            try:
                set_register(f, name, found[at] if at < len(found) else "")
            except SoftError as error:
                result += str(error)
    return result
