"""Functions that choose which of their arguments to evaluate."""

import operator
from collections.abc import Callable, Iterator, Sequence

from softcode_compat import ansi, wildcards
from softcode_compat.code import Code
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Dialect, Takes, function
from softcode_compat.values import flag, is_number, leading_integer, number, truth

_ORDERS = {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge}
_CODE, _PENN, _MUX = Takes.CODE, Dialect.PENN, Dialect.MUX


@function("if", takes=_CODE)
@function("ifelse", takes=_CODE, penn=(3, 3), mux=(3, 3))
def if_(f: Frame, condition: Code, then: Code, otherwise: Code | None = None) -> str:
    """Evaluates <then> if the condition is true, and <otherwise> if not."""
    if truth(f, condition.run(f)):
        return then.run(f)
    return otherwise.run(f) if otherwise else ""


def switch_match(f: Frame, pattern: str, subject: str) -> tuple[str, ...] | None:
    """What the wildcards stood for, or None. A pattern such as `>5` compares instead."""
    if not f.mux:
        pattern, subject = ansi.strip(pattern), ansi.strip(subject)
    if not pattern.startswith(("<", ">")):
        return wildcards.captures(pattern, subject)
    sign = pattern[:2] if pattern[:2] in _ORDERS and not f.mux else pattern[0]
    bound = pattern[len(sign) :]
    if is_number(f, bound) and is_number(f, subject):
        return () if _ORDERS[sign](number(f, subject), number(f, bound)) else None
    return () if _ORDERS[sign](subject, bound) else None


def numbered(found: Sequence[str]) -> dict[str, str]:
    """What wildcards stood for, as $0 and the rest."""
    return dict(zip("0123456789", found, strict=False)) if found else {}


def _switch(f: Frame, code: Code, cases: Sequence[Code], *, exact: bool, every: bool) -> str:
    subject = code.run(f)
    switches, captures = f.switches, f.captures

    def result(body: Code, found: Sequence[str]) -> str:
        if exact and not f.mux:
            return body.run(f)
        if not f.mux:
            f.captures = (*captures, numbered(found))
        return body.with_tokens(f, "#$")(subject) if "#$" in body.text else body.run(f)

    f.switches = (*switches, subject)
    try:
        text, matched = "", False
        for at in range(1, len(cases), 2):
            f.budget.check()
            pattern = cases[at - 1].run(f)
            same = () if exact and pattern == subject else None
            if (found := same if exact else switch_match(f, pattern, subject)) is not None:
                text, matched = (
                    ansi.clip(text + result(cases[at], found), f.engine.limits.buffer),
                    True,
                )
                if not every:
                    break
        return result(cases[-1], ()) if len(cases) % 2 and not matched else text
    finally:
        f.switches, f.captures = switches, captures


@function("switch", takes=_CODE, penn=(3, MANY), mux=(2, MANY))
def switch(f: Frame, text: Code, *pattern_and_result: Code) -> str:
    """The result after the first wildcard pattern that matches, or else an odd last argument.
    A pattern may be >5 or <5, and #$ in a result is the text: switch(cat,c*,a #$,no) is "a cat".
    """
    return _switch(f, text, pattern_and_result, exact=False, every=False)


@function("switchall", takes=_CODE, only=_PENN, penn=(3, MANY))
def switchall(f: Frame, text: Code, *pattern_and_result: Code) -> str:
    """As switch(), but joins the results of every pattern that matches."""
    return _switch(f, text, pattern_and_result, exact=False, every=True)


@function("case", takes=_CODE, penn=(3, MANY), mux=(2, MANY))
def case(f: Frame, text: Code, *value_and_result: Code) -> str:
    """As switch(), but the text must equal a value exactly, letter case included."""
    return _switch(f, text, value_and_result, exact=True, every=False)


@function("caseall", takes=_CODE, only=_PENN, penn=(3, MANY))
def caseall(f: Frame, text: Code, *value_and_result: Code) -> str:
    """As case(), but joins the results of every value that is equal."""
    return _switch(f, text, value_and_result, exact=True, every=True)


def _values(f: Frame, codes: Sequence[Code]) -> Iterator[str]:
    for code in codes:
        f.budget.check()
        yield code.run(f)


def _cond(f: Frame, cases: Sequence[Code], *, wanted: bool, every: bool) -> str:
    text, matched = "", False
    for value, body in zip(_values(f, cases[:-1:2]), cases[1::2], strict=True):
        if truth(f, value) == wanted:
            text, matched = ansi.clip(text + body.run(f), f.engine.limits.buffer), True
            if not every:
                break
    return cases[-1].run(f) if len(cases) % 2 and not matched else text


@function("cond", takes=_CODE, only=_PENN, penn=(2, MANY))
def cond(f: Frame, *condition_and_result: Code) -> str:
    """The result after the first true condition, or else an odd last argument."""
    return _cond(f, condition_and_result, wanted=True, every=False)


@function("condall", takes=_CODE, only=_PENN, penn=(2, MANY))
def condall(f: Frame, *condition_and_result: Code) -> str:
    """As cond(), but joins the results of every true condition."""
    return _cond(f, condition_and_result, wanted=True, every=True)


@function("ncond", takes=_CODE, only=_PENN, penn=(2, MANY))
def ncond(f: Frame, *condition_and_result: Code) -> str:
    """The result after the first false condition, or else an odd last argument."""
    return _cond(f, condition_and_result, wanted=False, every=False)


@function("ncondall", takes=_CODE, only=_PENN, penn=(2, MANY))
def ncondall(f: Frame, *condition_and_result: Code) -> str:
    """As ncond(), but joins the results of every false condition."""
    return _cond(f, condition_and_result, wanted=False, every=True)


def _first(f: Frame, codes: Sequence[Code], is_wanted: Callable[[str], bool]) -> str:
    value = ""
    for value in _values(f, codes):
        if is_wanted(value):
            break
    return value


def _all(f: Frame, codes: Sequence[Code], is_wanted: Callable[[str], bool]) -> str:
    separator, text = codes[-1].run(f), ""
    for value in filter(is_wanted, _values(f, codes[:-1])):
        text = ansi.clip(text + separator + value if text else value, f.engine.limits.buffer)
    return text


@function("firstof", takes=_CODE, only=_PENN)
def firstof(f: Frame, *value: Code) -> str:
    """The first true value, or else the last. Those after it are not evaluated."""
    return _first(f, value, lambda text: truth(f, text))


@function("strfirstof", takes=_CODE, only=_PENN, penn=(2, MANY))
def strfirstof(f: Frame, *value: Code) -> str:
    """The first value that is not empty. Those after it are not evaluated."""
    return _first(f, value, bool)


@function("allof", takes=_CODE, only=_PENN, penn=(2, MANY))
def allof(f: Frame, *values_then_separator: Code) -> str:
    """Every true value, joined by the last argument: allof(a,0,b,|) is a|b."""
    return _all(f, values_then_separator, lambda text: truth(f, text))


@function("strallof", takes=_CODE, only=_PENN, penn=(2, MANY))
def strallof(f: Frame, *values_then_separator: Code) -> str:
    """Every value that is not empty, joined by the last argument."""
    return _all(f, values_then_separator, bool)


def _truths(f: Frame, codes: Sequence[Code], numeric: bool = False) -> Iterator[bool]:
    for value in _values(f, codes):
        yield leading_integer(value) != 0 if numeric else truth(f, value)


@function("cand", takes=_CODE, penn=(2, MANY))
def cand(f: Frame, *condition: Code) -> str:
    """As and(), but stops evaluating at the first false condition."""
    return flag(all(_truths(f, condition, numeric=f.mux)))


@function("cor", takes=_CODE, penn=(2, MANY))
def cor(f: Frame, *condition: Code) -> str:
    """As or(), but stops evaluating at the first true condition."""
    return flag(any(_truths(f, condition, numeric=f.mux)))


@function("candbool", takes=_CODE, only=_MUX)
def candbool(f: Frame, *condition: Code) -> str:
    """As andbool(), but stops evaluating at the first false condition."""
    return flag(all(_truths(f, condition)))


@function("corbool", takes=_CODE, only=_MUX)
def corbool(f: Frame, *condition: Code) -> str:
    """As orbool(), but stops evaluating at the first true condition."""
    return flag(any(_truths(f, condition)))


@function("ncand", "cnand", takes=_CODE, only=_PENN, penn=(1, MANY))
def ncand(f: Frame, *condition: Code) -> str:
    """1 if any condition is false. Those after it are not evaluated."""
    return flag(not all(_truths(f, condition)))


@function("ncor", takes=_CODE, only=_PENN, penn=(1, MANY))
def ncor(f: Frame, *condition: Code) -> str:
    """1 if no condition is true. It stops evaluating at a true one."""
    return flag(not any(_truths(f, condition)))
