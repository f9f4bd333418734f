"""Compiled code is closures. Each dialect's parser builds them from these."""

import re
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from softcode_compat.ansi import clip
from softcode_compat.budget import Budget
from softcode_compat.code import Code, Run, fill_marks
from softcode_compat.errors import INVOCATION_LIMIT, RECURSION_LIMIT, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Function, Takes
from softcode_compat.rules import DISABLED, SIDE_EFFECTS

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

Node = str | Run  # A str is constant.

SGR = re.compile(r"\x1b\[[0-9;]*m")
# Looking these up is several times quicker than int().
SMALL = {str(n): n for n in range(-100, 2049)}


def runnable(node: Node) -> Run:
    return (lambda frame: node) if isinstance(node, str) else node


def sequence(parts: Sequence[Node], limit: int) -> Node:
    merged: list[Node] = []
    for part in parts:
        if isinstance(part, str) and merged and isinstance(merged[-1], str):
            merged[-1] += part
        elif part:
            merged.append(part)
    if len(merged) < 2:
        only = merged[0] if merged else ""
        return clip(only, limit) if isinstance(only, str) else only

    def joined(frame: Frame) -> str:
        text = ""
        for part in merged:
            piece = part if isinstance(part, str) else part(frame)
            if len(text) <= limit:
                text += piece
        if len(text) < limit:
            return text
        frame.budget.check()
        return clip(text, limit)

    return joined


def mark(character: str) -> Run:
    """Stands for `##` or one of its kind."""
    return lambda frame: frame.tokens.get(character, "") if frame.tokens else ""


def capitalised(node: Node) -> Node:
    if isinstance(node, str):
        return node[:1].upper() + node[1:]
    return lambda frame: (text := node(frame))[:1].upper() + text[1:]


def call(engine: "Engine", function: Function, args: Sequence[Node]) -> Node:
    """`args` are nodes, or for a function that takes code, the arguments' text."""
    if function.least == 0 and not engine.mux and list(args) == [""]:
        args = []
    if not function.least <= len(args) <= function.most:
        return _miscounted(engine, function, args)
    if not engine.rules.function_side_effects and len(args) >= SIDE_EFFECTS.get(
        function.name, MANY
    ):
        return DISABLED
    limit = engine.limits.buffer
    if function.takes is Takes.CODE:
        return _lazy_call(function.run, [Code(engine, str(arg)) for arg in args], limit)
    if function.takes is Takes.LITERAL:
        args = [_literal(str(arg)) for arg in args]
    elif function.takes is Takes.PLAIN:
        args = [_plain(arg) for arg in args]
    runs = [runnable(arg) for arg in args]
    if len(runs) == 1:
        return _call_one(function.run, runs[0], function.least == 0 and not engine.mux, limit)
    if len(runs) == 2 and isinstance(args[1], str):
        if function.on_integers and args[1] in SMALL:
            return _call_on_integers(function.run, function.on_integers, runs[0], args[1])
        return _call_with_constant(function.run, runs[0], args[1], limit)
    if len(runs) == 2:
        return _call_two(function.run, runs[0], runs[1], limit)
    return _call_many(function.run, runs, limit)


def _literal(text: str) -> Run:
    return lambda frame: fill_marks(text, frame)


def _plain(node: Node) -> Node:
    if isinstance(node, str):
        return SGR.sub("", node)
    return lambda frame: SGR.sub("", text) if "\x1b" in (text := node(frame)) else text


def _miscounted(engine: "Engine", function: Function, args: Sequence[Node]) -> Run:
    """The arguments are still evaluated, for their side effects."""
    least, most = function.least, function.most
    if least == most:
        expected = f"{least}"
    elif least + 1 == most:
        expected = f"{least} OR {most}"
    elif most == MANY and not engine.mux:
        expected = f"AT LEAST {least}"
    else:
        expected = f"BETWEEN {least} AND {min(most, 100) if most == MANY else most}"
    got = "" if engine.mux else f" BUT GOT {len(args)}"
    message = f"#-1 FUNCTION ({function.name}) EXPECTS {expected} ARGUMENTS{got}"
    evaluated = function.takes in (Takes.TEXT, Takes.PLAIN)
    runs = [runnable(arg) for arg in args if evaluated]
    return _call_many(lambda *_: message, runs, engine.limits.buffer)


# The calls below repeat their accounting on purpose: a shared helper would cost a third more.


def _call_one(run: Callable[..., str], first: Run, optional: bool, limit: int) -> Run:
    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        text = first(frame)
        budget.calls_left -= 1
        if monotonic() > budget.deadline:
            budget.check()
        try:
            text = run(frame) if optional and not text else run(frame, text)
        except SoftError as error:
            return str(error)
        return text if len(text) <= limit else clip(text, limit)

    return called


def _call_with_constant(run: Callable[..., str], first: Run, two: str, limit: int) -> Run:
    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        one = first(frame)
        budget.calls_left -= 1
        if monotonic() > budget.deadline:
            budget.check()
        try:
            text = run(frame, one, two)
        except SoftError as error:
            return str(error)
        return text if len(text) <= limit else clip(text, limit)

    return called


def _call_on_integers(
    run: Callable[..., str], operate: Callable[[int, int], int], first: Run, two: str
) -> Run:
    """As in add(%0,1). The short cut is too brief to need a look at the clock."""
    constant, small = SMALL[two], SMALL.get

    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        one = first(frame)
        budget.calls_left -= 1
        # A zero may have a sign, which only the function knows about.
        if (value := small(one)) is not None and (result := operate(value, constant)):
            return f"{result}"
        budget.check()
        try:
            return run(frame, one, two)
        except SoftError as error:
            return str(error)

    return called


def _call_two(run: Callable[..., str], first: Run, second: Run, limit: int) -> Run:
    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        one, two = first(frame), second(frame)
        budget.calls_left -= 1
        if monotonic() > budget.deadline:
            budget.check()
        try:
            text = run(frame, one, two)
        except SoftError as error:
            return str(error)
        return text if len(text) <= limit else clip(text, limit)

    return called


def _call_many(run: Callable[..., str], args: Sequence[Run], limit: int) -> Run:
    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        values = [arg(frame) for arg in args]
        budget.calls_left -= 1
        budget.check()
        try:
            text = run(frame, *values)
        except SoftError as error:
            return str(error)
        return text if len(text) <= limit else clip(text, limit)

    return called


def _lazy_call(run: Callable[..., str], codes: Sequence[Code], limit: int) -> Run:
    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        if budget.depth_left <= 0:
            return RECURSION_LIMIT
        budget.calls_left -= 1
        budget.check()
        budget.depth_left -= 1
        try:
            text = run(frame, *codes)
        except SoftError as error:
            return str(error)
        finally:
            budget.depth_left += 1
        return text if len(text) <= limit else clip(text, limit)

    return called


def computed_call(
    engine: "Engine",
    name: Run,
    found: Callable[[str, Budget], Node] | None,
    plain: Callable[[Budget], Node],
    must_call: int,
) -> Run:
    """A call whose name is itself code. `plain` reads it as text, and `found`, if it can be, as a
    call to the named function.
    """
    compiled: dict[str | None, Run] = {}
    trims = must_call and engine.mux

    def called(frame: Frame) -> str:
        text = name(frame)
        written = text.rstrip() if trims else text
        key = written.upper()
        if key not in engine.functions:
            if must_call:
                return not_found(written)[: engine.limits.buffer]
        elif found:
            if key not in compiled:
                compiled[key] = runnable(found(key, frame.budget))
            return compiled[key](frame)
        if None not in compiled:
            compiled[None] = runnable(plain(frame.budget))
        return clip(text + compiled[None](frame), engine.limits.buffer)

    return called


def not_found(name: str) -> str:
    return f"#-1 FUNCTION ({SGR.sub('', name).upper()}) NOT FOUND"
