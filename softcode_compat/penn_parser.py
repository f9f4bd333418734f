"""PennMUSH's rules of evaluation, applied once to give closures."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from softcode_compat import nodes
from softcode_compat.budget import Budget
from softcode_compat.code import MARKS
from softcode_compat.errors import CALL_LIMIT, NOT_AN_INTEGER, OUT_OF_RANGE
from softcode_compat.frame import Frame
from softcode_compat.library import Function, Takes
from softcode_compat.scanning import skip
from softcode_compat.shapes import Node, Run
from softcode_compat.substitutions import COMMON, own_attribute, register

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

# How a stretch of code is read.
CALLS = 1  # Text before the first parenthesis may name a function.
MUST_CALL = 2  # It is an error if it names none.
STRIPS_BRACES = 4
COMMAND = 8  # Braces around the whole are dropped first, and what they hold is read as usual.

_ORDINARY = re.compile(r"[^][(){},%\\$> \x01-\x03\x1b]+(?: [^][(){},%\\$> \x01-\x03\x1b]+)*")
_SPACES = re.compile(" *")
_CAPTURE = re.compile(r"\$(?:(\d)|<([\w.-]+)>)")
_MARKS = frozenset(MARKS.values())
_GUESSES = 12
_UNWARNED = frozenset(("SET", "REVERSE", "SHA1"))  # PennMUSH's own take no comma at all.

_SUBSTITUTIONS: dict[str, Node] = {
    **COMMON,
    " ": "% ",
    "~": COMMON["n"],
    "c": lambda frame: frame.command,
    "u": lambda frame: frame.evaluated or frame.command,
    "=": lambda frame: frame.attribute,
    "?": lambda frame: (
        f"{frame.engine.limits.invocations - frame.budget.calls_left} "
        f"{max(frame.engine.limits.recursion - 1 - frame.budget.depth_left - (not frame.typed), 0)}"
    ),
}


def parse(engine: "Engine", text: str, command: bool, budget: Budget | None = None) -> Node:
    how = CALLS | STRIPS_BRACES | (COMMAND if command else 0)
    return _Parser(engine, text, budget).read(how, "")


class _Parser:
    def __init__(self, engine: "Engine", text: str, budget: Budget | None, depth: int = 0) -> None:
        self.engine = engine
        self.budget = budget
        self.text = text
        self.at = 0
        self.depth = depth

    def read(self, how: int, stops: str) -> Node:
        """Up to, but not over, the first of `stops`."""
        if self.budget:
            self.budget.check()
        if self.depth > self.engine.limits.nesting:
            self.at = skip(self.text, self.at, stops)
            return CALL_LIMIT
        self.depth += 1
        text, spaced = self.text, False
        parts: list[Node] = []
        self._pass_spaces()
        start = self.at
        if not text.startswith("{", self.at):
            how &= ~COMMAND
        while self.at < len(text) and (character := text[self.at]) not in stops:
            if ordinary := _ORDINARY.match(text, self.at):
                self.at = ordinary.end()
                spaced = spaced or " " in ordinary[0]
                parts.append(ordinary[0])
                continue
            if self.budget:
                self.budget.check()
            self.at += 1
            if character == " ":
                self._pass_spaces()
                parts.append(" ")
                spaced = True
            elif character == "(" and how & CALLS:
                how &= ~CALLS
                parts = [self._call(self._joined(parts), how)]
            else:
                parts.append(self._special(character, how))
                how &= ~COMMAND
        if spaced and text[self.at - 1] == " " and isinstance(parts[-1], str):
            parts[-1] = parts[-1].removesuffix(" ")
        self.depth -= 1
        if tracer := self.engine.tracer:
            return tracer.wrap(text[start : self.at].rstrip(" "), self._joined(parts))
        return self._joined(parts)

    def _joined(self, parts: Sequence[Node]) -> Node:
        return nodes.sequence(parts, self.engine.limits.buffer)

    def _pass_spaces(self) -> None:
        if self.text.startswith(" ", self.at):
            self.at = _SPACES.match(self.text, self.at).end()  # type: ignore[union-attr]

    def _take(self) -> str:
        character = self.text[self.at : self.at + 1]
        self.at += len(character)
        return character

    def _special(self, character: str, how: int) -> Node:
        if character == "[":
            return self._brackets(how)
        if character == "%":
            return self._percent(how)
        if character == "{":
            return self._braces(how)
        if character == "(":
            return self._parentheses(how & ~STRIPS_BRACES)
        if character == "\\":
            return "" if self.text.startswith("\x1b", self.at) else self._take()
        if character in _MARKS:
            return nodes.mark(character)
        pattern = _CAPTURE if character == "$" else nodes.SGR
        if match := pattern.match(self.text, self.at - 1):
            self.at = match.end()
            return _capture(match[0], match[1] or match[2]) if character == "$" else match[0]
        return character

    def _brackets(self, how: int) -> Node:
        """Typed lines differ in their text but share their code, so outer brackets are cached."""
        start, cache = self.at, self.engine.fragments
        outermost = self.depth == 1 and how & STRIPS_BRACES
        end = start
        for _ in range(_GUESSES if outermost else 0):
            if not (end := self.text.find("]", end) + 1):
                break
            if (known := cache.get(self.text[start:end])) is not None:
                self.at = end
                return known
        node = self.read(how & ~COMMAND | CALLS | MUST_CALL, "]")
        if self._take() and outermost:
            cache.put(self.text[start : self.at], node)
        return node

    def _braces(self, how: int) -> Node:
        inner = self.read(how & ~COMMAND if how & COMMAND else how & ~(STRIPS_BRACES | CALLS), "}")
        closer = self._take()
        return inner if how & (STRIPS_BRACES | COMMAND) else self._joined(["{", inner, closer])

    def _parentheses(self, how: int) -> Node:
        opener = "( " if self.text.startswith(" ", self.at) else "("
        self.at += len(opener) - 1
        inner = self.read(how, ")")
        spaced = self.text.endswith(" ", 0, self.at)
        closer = self._take()
        return self._joined([opener, inner, " " if closer and spaced else "", closer])

    def _call(self, name: Node, how: int) -> Node:
        if isinstance(name, str):
            if function := self.engine.functions.get(name.upper()):
                return self._arguments(function, how)
            if not how & MUST_CALL:
                return self._joined([name, self._parentheses(how)])
        start, self.at = self.at, skip(self.text, self.at, ")")
        self._take()
        if isinstance(name, str):
            return nodes.not_found(name)
        engine, rest, depth = self.engine, self.text[start : self.at], self.depth

        def found(known: str, budget: Budget) -> Node:
            return _Parser(engine, rest, budget, depth)._arguments(engine.functions[known], how)

        def plain(budget: Budget) -> Node:
            return _Parser(engine, rest, budget, depth)._parentheses(how)

        return nodes.computed_call(engine, name, found, plain, how & MUST_CALL)

    def _arguments(self, function: Function, how: int) -> Node:
        args: list[Node] = []
        while True:
            if self.budget:
                self.budget.check()
            last = function.greedy and len(args) + 1 >= function.most
            stops, start = ")" if last else ",)", self.at
            if function.takes is Takes.LITERAL:
                self.at = _skip_literal(self.text, start)
                args.append(self.text[start : self.at])
            elif function.takes is Takes.CODE:
                self.at = skip(self.text, start, stops)
                code = self.text[start : self.at]
                args.append(_without_braces(code) if how & STRIPS_BRACES else code)
            else:
                args.append(self.read(how & ~MUST_CALL | CALLS, stops))
                warns = last and function.name not in _UNWARNED
                if warns and skip(self.text, start, ",)") < self.at:
                    args[-1] = _warning_of_comma(function.name, nodes.runnable(args[-1]))
            if self._take() != ",":
                return nodes.call(self.engine, function, args)

    def _percent(self, how: int) -> Node:
        if not (letter := self._take()):
            return "%"
        node = self._substitution(letter, how)
        return nodes.capitalised(node) if letter.isupper() else node

    def _substitution(self, letter: str, how: int) -> Node:
        kind = letter.lower()
        if kind not in "qi$vwx":
            return _SUBSTITUTIONS.get(kind, letter)
        if not (which := self._take()):
            return ""
        if kind == "i":
            return _level(which, lambda frame: [loop.text for loop in frame.loops])
        if kind == "$":
            return _level(which, lambda frame: frame.switches)
        if kind != "q":
            return own_attribute(kind + which)
        if which != "<":
            return register(which)
        name = self.read(how & ~STRIPS_BRACES, ">")
        self._take()
        return register(name)


def _warning_of_comma(name: str, argument: Run) -> Run:
    """A last argument with a bare comma in it, of which PennMUSH tells the code's owner."""

    def warned(frame: Frame) -> str:
        host, where = frame.engine.host, f" in {frame.attribute}" if frame.attribute else ""
        host.notify(
            host.owner(frame.executor),
            f"Unescaped comma in final arg of {name} by #{frame.executor}{where}."
            " This behavior is deprecated.",
        )
        return argument(frame)

    return warned


def _without_braces(code: str) -> str:
    """Code that is evaluated later loses its outermost braces now, so `{add(1,2)}` is a call."""
    pieces: list[str] = []
    at = 0
    while "{" in code and (opener := skip(code, at, "{")) < len(code):
        closer = skip(code, opener + 1, "}")
        pieces += code[at:opener], code[opener + 1 : closer]
        at = closer + 1
    return "".join(pieces) + code[at:]


def _skip_literal(text: str, start: int) -> int:
    """In lit(), only parentheses nest, and only a percent sign escapes."""
    depth = 0
    for match in re.compile(r"%.|[()]", re.DOTALL).finditer(text, start):
        depth += (match[0] == "(") - (match[0] == ")")
        if depth < 0:
            return match.start()
    return len(text)


def _capture(written: str, name: str) -> Run:
    key = name.upper()
    return lambda frame: frame.captures[-1].get(key, "") if any(frame.captures) else written


def _level(which: str, levels_of: Callable[[Frame], Sequence[str]]) -> Run:
    def level(frame: Frame) -> str:
        levels = levels_of(frame)
        if levels and which in "lL":
            return levels[0]
        if levels and which not in "0123456789":
            return NOT_AN_INTEGER
        return levels[-1 - int(which)] if levels and int(which) < len(levels) else OUT_OF_RANGE

    return level
