"""Matching, editing and choosing with regular expressions.

Each function has a twin whose name ends in `i`, which ignores case.
"""

from collections.abc import Iterator
from itertools import dropwhile, islice
from operator import not_

from softcode_compat import ansi, lists, regexes, values
from softcode_compat.code import Code
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.functions.registers import set_register
from softcode_compat.library import MANY, Takes, function

_CASES = (("", True, "Case counts."), ("i", False, "Case is ignored."))


def _captures(match: regexes.Match, text: ansi.Styled) -> dict[str, str]:
    """With the colour that they had in the text."""
    if text.styles is None:
        return regexes.captures_of(match)
    found = {str(group): str(text[start:end]) for group, (start, end) in enumerate(match.spans)}
    return found | {name.upper(): found[str(group)] for name, group in match.names.items()}


@function("isregexp", takes=Takes.PLAIN)
def isregexp(f: Frame, pattern: str) -> str:
    """Whether some text is a valid regular expression."""
    try:
        regexes.check(f, pattern)
    except SoftError:
        return "0"
    return "1"


def _declare_match(name: str, cased: bool, note: str) -> None:
    def run(f: Frame, text: str, pattern: str, registers: str = "") -> str:
        styled = ansi.Styled.of(text)
        match = regexes.search(f, ansi.strip(pattern), styled.text, cased)
        result = values.flag(match)
        captures = _captures(match, styled) if match and registers else {}
        for position, register in enumerate(ansi.strip(registers).upper().split()):
            group = str(position)
            if ":" in register and not f.mux:
                group, _, register = register.partition(":")
            if register == ("-1" if f.mux else "-"):
                continue
            try:
                set_register(f, register, captures.get(group, ""))
            except SoftError as error:
                result += "" if f.mux else str(error)
        return result

    run.__doc__ = (
        "Whether a regular expression matches. The registers get the whole match, then each\n"
        f"group; PennMUSH also takes group:register, and - to skip one. {note}"
    )
    function(name)(run)


def _declare_search(name: str, cased: bool, note: str, every: bool, positions: bool) -> None:
    def run(
        f: Frame, list_: str, pattern: str, separator: str = "", output_separator: str | None = None
    ) -> str:
        between, output = lists.separators(f, separator, output_separator)
        pattern = ansi.strip(pattern)
        regexes.check(f, pattern)
        found = (
            str(position) if positions else item
            for position, item in enumerate(lists.items(f, list_, between), 1)
            if regexes.search(f, pattern, ansi.strip(item), cased)
        )
        return lists.joined(f, dropwhile(not_, found), output) if every else next(found, "")

    what = "every item" if every else "the first item"
    run.__doc__ = (
        f"{'The position of ' + what if positions else what.capitalize()} "
        f"that a regular expression matches. {note}"
    )
    function(name, penn=(2, 4 if every or name == "regrab" else 3), mux=(2, 3))(run)


def _edited(f: Frame, text: str, pattern: str, new: Code, cased: bool, every: bool) -> str:
    styled, outer = ansi.Styled.of(text), f.captures

    def pieces() -> Iterator[str]:
        done = 0
        matches = regexes.search_all(f, pattern, styled.text, cased)
        for match in islice(matches, None if every else 1):
            start, end = match.spans[0]
            f.captures = (*outer, _captures(match, styled))
            yield str(styled[done:start]) + new.run(f)
            done = end
        yield str(styled[done:])

    try:
        return ansi.clip(lists.joined(f, pieces(), ""), f.engine.limits.buffer)
    finally:
        f.captures = outer


def _declare_edit(name: str, cased: bool, note: str, every: bool) -> None:
    def run(f: Frame, text: Code, *pattern_and_replacement: Code) -> str:
        result, pairs = text.run(f), pattern_and_replacement
        for pattern, new in zip(pairs[::2], pairs[1::2], strict=False):
            result = _edited(f, result, ansi.strip(pattern.run(f)), new, cased, every)
        return result

    run.__doc__ = (
        f"Replace {'every' if every else 'the first'} match of each regular expression in turn.\n"
        f"A replacement is evaluated with $0 as the match, and $1 or $<name> as a group. {note}"
    )
    function(name, takes=Takes.CODE, penn=(3, MANY), mux=(3, MANY))(run)


def _switched(
    f: Frame, text: str, cases: tuple[Code, ...], cased: bool, every: bool
) -> Iterator[str]:
    styled, outer, matched = ansi.Styled.of(text), f.captures, False
    for pattern, result in zip(cases[::2], cases[1::2], strict=False):
        try:
            match = regexes.search(f, ansi.strip(pattern.run(f)), styled.text, cased)
        except SoftError:
            continue  # A bad pattern just does not match.
        if match:
            f.captures, matched = (*outer, _captures(match, styled)), True
            yield result.with_tokens(f, "#$")(text)
            if not every:
                return
    if len(cases) % 2 and not matched:
        yield cases[-1].with_tokens(f, "#$")(text)


def _declare_switch(name: str, cased: bool, note: str, every: bool) -> None:
    def run(f: Frame, text: Code, *pattern_and_result: Code) -> str:
        subject, outer = text.run(f), (f.switches, f.captures)
        f.switches = (*f.switches, subject)
        try:
            return lists.joined(f, _switched(f, subject, pattern_and_result, cased, every), "")
        finally:
            f.switches, f.captures = outer

    run.__doc__ = (
        f"Like switch{'all' if every else ''}(), with regular expressions. In a result, $0 is the\n"
        f"match, and $1 or $<name> is a group. {note}"
    )
    function(name, takes=Takes.CODE, penn=(3, MANY), mux=(3, MANY))(run)


for _i, _cased, _note in _CASES:
    _declare_match(f"regmatch{_i}", _cased, _note)
    for _all, _every in (("", False), ("all", True)):
        _declare_search(f"regrab{_all}{_i}", _cased, _note, _every, positions=False)
        _declare_search(f"reglmatch{_all}{_i}", _cased, _note, _every, positions=True)
        _declare_edit(f"regedit{_all}{_i}", _cased, _note, _every)
        _declare_switch(f"reswitch{_all}{_i}", _cased, _note, _every)
