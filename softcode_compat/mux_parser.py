"""TinyMUX's rules of evaluation, applied once to give closures.

Unlike PennMUSH, it finds where a group ends before reading it, and an opener that is never closed
is plain text.
"""

import re
from typing import TYPE_CHECKING, NamedTuple

from softcode_compat import mux_percent, nodes
from softcode_compat.budget import Budget
from softcode_compat.code import MARKS
from softcode_compat.errors import CALL_LIMIT, RECURSION_LIMIT
from softcode_compat.frame import Frame
from softcode_compat.library import Function, Takes
from softcode_compat.scanning import skip_mux
from softcode_compat.shapes import Node, Run

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

# How a stretch of code is read.
CALLS = 1  # Text before the first parenthesis may name a function.
MUST_CALL = 2  # It is an error if it names none.
STRIPS_BRACES = 4
NO_BRACKETS = 8
DEFERRED = 16  # For a function that evaluates later: only backslashes and extra spaces go.
KEEPS_SPACES = 32

_ORDINARY = re.compile(r"[^[({%\\ \x01-\x03\x1b]+(?: [^[({%\\ \x01-\x03\x1b]+)*")
_MARKS = frozenset(MARKS.values())
_MOST_ARGUMENTS = 100
_GUESSES = 12


def parse(engine: "Engine", text: str, command: bool, budget: Budget | None = None) -> Node:
    """`command` keeps braces, as `think` and u() do. All else drops one level of them."""
    how = CALLS if command else CALLS | STRIPS_BRACES
    return _Parser(engine, text, budget).read(0, len(text), how)


def evaluate_as(frame: Frame, text: str, how: int) -> str:
    """For the functions that read their text by rules of their own."""
    budget = frame.budget
    if budget.depth_left <= 0:
        return RECURSION_LIMIT
    budget.depth_left -= 1
    try:
        return nodes.runnable(_Parser(frame.engine, text, budget).read(0, len(text), how))(frame)
    finally:
        budget.depth_left += 1


class _Parser(NamedTuple):
    engine: "Engine"
    text: str
    budget: Budget | None
    depth: int = 0

    def read(self, at: int, end: int, how: int, parts: list[Node] | None = None) -> Node:
        """The code from `at` to `end`, following any `parts` that are already read."""
        text, coloured, start = self.text, False, None if parts or how & DEFERRED else at
        how |= 0 if self.engine.rules.space_compress else KEEPS_SPACES
        after_space = not parts and not how & KEEPS_SPACES
        parts = parts or []
        while at < end:
            if ordinary := _ORDINARY.match(text, at, end):
                at, after_space = ordinary.end(), False
                parts.append(ordinary[0])
                continue
            if self.budget:
                self.budget.check()
            character = text[at]
            at += 1
            if character == " ":
                parts.append("" if after_space else " ")
            elif character == "(" and how & CALLS:
                how &= ~CALLS
                name = self._joined(parts)
                if isinstance(name, str):
                    node, at = self._after_name(name, at, end, how)
                else:
                    node, at = self._computed_call(name, at, end, how), end
                parts = [node]
            else:
                node, at = self._special(character, at, end, how)
                if character == "%" and isinstance(node, str) and node.startswith("\x1b"):
                    coloured = node != mux_percent.RESET
                parts.append(node)
            after_space = character == " " and not how & KEEPS_SPACES
        if after_space and parts:
            while parts and parts.pop() == "":
                pass
        whole = self._joined([*parts, mux_percent.RESET] if coloured else parts)
        tracer = self.engine.tracer
        return tracer.wrap(text[start:end], whole) if tracer and start is not None else whole

    def _inner(self, at: int, end: int, how: int) -> Node:
        if self.budget:
            self.budget.check()
        if self.depth >= self.engine.limits.nesting:
            return CALL_LIMIT
        return _Parser(self.engine, self.text, self.budget, self.depth + 1).read(at, end, how)

    def _joined(self, parts: list[Node]) -> Node:
        return nodes.sequence(parts, self.engine.limits.buffer)

    def _special(self, character: str, at: int, end: int, how: int) -> tuple[Node, int]:
        text = self.text
        if character == "[" and not how & NO_BRACKETS:
            return self._brackets(at, end, how)
        if character == "{":
            return self._braces(at, end, how)
        if character in "%\\" and text.startswith("\x1b", at):
            return "", at  # Escaping half of a colour code would break it.
        if character == "\\":
            return text[at : at + 1], at + 1
        if character == "%":
            return (text[at - 1 : at + 1], at + 1) if how & DEFERRED else mux_percent.read(text, at)
        if character in _MARKS and not how & DEFERRED:
            return nodes.mark(character), at
        if character == "\x1b" and (code := nodes.SGR.match(text, at - 1)):
            return code[0], code.end()
        return character, at

    def _brackets(self, at: int, end: int, how: int) -> tuple[Node, int]:
        """Typed lines differ in their text but share their code, so outer brackets are cached."""
        text, cache = self.text, self.engine.fragments
        style = "{" if how & STRIPS_BRACES else "["
        guess = at
        for _ in range(0 if self.depth else _GUESSES):
            if not (guess := text.find("]", guess) + 1):
                break
            if (known := cache.get(style + text[at:guess])) is not None:
                return known, guess
        if (close := skip_mux(text, at, "]")) == len(text):
            return "[", at
        node = self._inner(at, min(close, end), how | CALLS | MUST_CALL)
        if not self.depth and _is_self_contained(text[at:close]):
            cache.put(style + text[at : close + 1], node)
        return node, close + 1

    def _braces(self, at: int, end: int, how: int) -> tuple[Node, int]:
        if (close := skip_mux(self.text, at, "}")) == len(self.text):
            return "{", at
        inner = self._inner(at, min(close, end), how & ~(STRIPS_BRACES | CALLS | MUST_CALL))
        space = " " if self.text[at] == " " and not how & (DEFERRED | KEEPS_SPACES) else ""
        parts = [space, inner] if how & STRIPS_BRACES else ["{", space, inner, "}"]
        return self._joined(parts), close + 1

    def _after_name(self, name: str, at: int, end: int, how: int) -> tuple[Node, int]:
        """`at` is just past the parenthesis."""
        wanted = name.rstrip() if how & MUST_CALL else name
        function = self.engine.functions.get(wanted.upper())
        if function is None and how & MUST_CALL:
            return nodes.not_found(wanted), end
        spans = self._argument_spans(function, at) if function else None
        if function is None or spans is None:
            return name + "(", at
        if function.takes in (Takes.CODE, Takes.LITERAL):
            how = DEFERRED | NO_BRACKETS
        else:
            how = how & ~MUST_CALL | CALLS
        args = [self._inner(start, stop, how) for start, stop in spans if spans[-1][1] > at]
        return nodes.call(self.engine, function, args), spans[-1][1] + 1

    def _argument_spans(self, function: Function, at: int) -> list[tuple[int, int]] | None:
        """None if the call is never closed."""
        most = min(function.most, _MOST_ARGUMENTS) if function.greedy else _MOST_ARGUMENTS
        spans: list[tuple[int, int]] = []
        while True:
            stop = skip_mux(self.text, at, ")" if len(spans) + 1 >= most else ",)")
            if stop == len(self.text):
                return None
            spans.append((at, stop))
            if self.text[stop] == ")":
                return spans
            at = stop + 1

    def _computed_call(self, name: Run, at: int, end: int, how: int) -> Node:
        """The name decides how all the rest is read, so each reading waits until it is needed."""
        engine, text, depth = self.engine, self.text, self.depth
        closed = skip_mux(text, at, ")") < len(text)

        def rest(function_name: str, budget: Budget) -> Node:
            parser = _Parser(engine, text, budget, depth)
            node, after = parser._after_name(function_name, at, end, how)
            return parser.read(after, end, how, [node])

        def plain(budget: Budget) -> Node:
            return _Parser(engine, text, budget, depth).read(at, end, how, ["("])

        return nodes.computed_call(engine, name, rest if closed else None, plain, how & MUST_CALL)


def _is_self_contained(code: str) -> bool:
    """Whether reading it never looks past its end, as an unclosed opener would."""
    if re.search(r"%[xXcC=]<|%[qQvV][%\\]", code):
        return False
    code = re.sub(r"[%\\].", "", code)
    closers = []
    for found in re.findall(r"[][(){}]", code):
        if found in "([{":
            closers.append(")]}"["([{".index(found)])
        elif not closers or closers.pop() != found:
            return False
    return not closers
