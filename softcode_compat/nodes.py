"""Compiled code is closures. Each dialect's parser builds them from these."""

import re
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from softcode_compat.ansi import clip
from softcode_compat.budget import Budget
from softcode_compat.code import Code, fill_marks
from softcode_compat.errors import INVOCATION_LIMIT, RECURSION_LIMIT, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import MANY, Function, Takes
from softcode_compat.rules import DISABLED, SIDE_EFFECTS
from softcode_compat.shapes import Called, Joined, Lazy, Mark, Node, Plain, Run, shaped

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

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
        pieces = [part if isinstance(part, str) else part(frame) for part in merged]
        text = "".join(pieces)
        return text if len(text) < limit else overflowing(frame, pieces)

    return shaped(joined, Joined(merged))


def overflowing(frame: Frame, pieces: Sequence[str]) -> str:
    """As much of the pieces as the buffer holds."""
    frame.budget.check()
    text, limit = "", frame.engine.limits.buffer
    for piece in pieces:
        if len(text) <= limit:
            text += piece
    return clip(text, limit)


def mark(character: str) -> Run:
    """Stands for `##` or one of its kind."""
    return shaped(lambda f: f.tokens.get(character, "") if f.tokens else "", Mark(character))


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
        codes = [Code(engine, str(arg)) for arg in args]
        return shaped(_lazy_call(function.run, codes, limit), Lazy(function, codes))
    if function.takes is Takes.LITERAL:
        args = [_literal(str(arg)) for arg in args]
    elif function.takes is Takes.PLAIN:
        args = [_plain(arg) for arg in args]
    optional = len(args) == 1 and function.least == 0 and not engine.mux
    return shaped(_eager_call(function.run, args, limit, optional), Called(function, args))


def _literal(text: str) -> Run:
    return lambda frame: fill_marks(text, frame)


def _plain(node: Node) -> Node:
    if isinstance(node, str):
        return SGR.sub("", node)
    return shaped(lambda f: SGR.sub("", text) if "\x1b" in (text := node(f)) else text, Plain(node))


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
    return _eager_call(lambda *_: message, args if evaluated else (), engine.limits.buffer)


def _eager_call(
    run: Callable[..., str], args: Sequence[Node], limit: int, optional: bool = False
) -> Run:
    """With `optional`, an empty argument is left out."""

    def called(frame: Frame) -> str:
        budget = frame.budget
        if budget.calls_left <= 0:
            return INVOCATION_LIMIT
        values = []
        for arg in args:  # A comprehension would cost a call.
            values.append(arg if isinstance(arg, str) else arg(frame))
        budget.calls_left -= 1
        if monotonic() > budget.deadline:
            budget.check()
        try:
            text = run(frame) if optional and not values[0] else run(frame, *values)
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
        if monotonic() > budget.deadline:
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
