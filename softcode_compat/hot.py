"""Turns closures into one Python function, which gives the same text and spends the same limits.

The source holds only names and numbers that are made here. Every text and function is passed in
as a value, so nothing that a player wrote is ever read as Python.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from types import CodeType
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from softcode_compat import ansi, budget, nodes, values
from softcode_compat.code import Code
from softcode_compat.errors import INVOCATION_LIMIT, RECURSION_LIMIT, SoftError
from softcode_compat.functions import branching
from softcode_compat.library import Function
from softcode_compat.shapes import (
    Argument,
    Called,
    Joined,
    Lazy,
    Mark,
    Node,
    Plain,
    Register,
    Run,
    shape_of,
)

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

_DEEPEST = 16  # Python allows 20 blocks inside each other.
_SIGNS: dict[object, str] = {
    operator.add: "+",
    operator.sub: "-",
    operator.mul: "*",
    operator.floordiv: "//",
    operator.mod: "%",
}
_TESTS: dict[object, str] = {
    operator.lt: "<",
    operator.le: "<=",
    operator.gt: ">",
    operator.ge: ">=",
    operator.eq: "==",
    operator.ne: "!=",
}


class _Value(NamedTuple):
    """A Python expression that is cheap, and gives the same however late it is evaluated."""

    code: str
    may_be_int: bool = False  # If so it is an int or a str, and otherwise always a str.

    @property
    def text(self) -> str:
        return f"f'{{{self.code}}}'" if self.may_be_int else self.code


def compiled(engine: "Engine", node: Node, spending: budget.Budget) -> Run:
    writer = _Writer(engine, spending)
    writer.line(f"return {writer.value(node).text}")
    source = "\n".join(["def run(f):", " b = f.budget; args = f.args", *writer.lines])
    exec(_code_of(source), writer.names)
    return cast(Run, writer.names.pop("run"))


@lru_cache(maxsize=512)  # Code that differs only in its texts has one source.
def _code_of(source: str) -> CodeType:
    return compile(source, "<softcode>", "exec")


class _Writer:
    def __init__(self, engine: "Engine", spending: budget.Budget) -> None:
        self._engine, self._budget, self._limit = engine, spending, engine.limits.buffer
        self.lines: list[str] = []
        self.names: dict[str, Any] = {
            "__builtins__": {"int": int, "len": len, "str": str, "type": type},
            "CALLS": INVOCATION_LIMIT,
            "DEPTH": RECURSION_LIMIT,
            "ESCAPE": ansi.ESCAPE,
            "SoftError": SoftError,
            "WHOLE": values.WHOLE,
            "clip": ansi.clip,
            "monotonic": budget.monotonic,  # type: ignore[attr-defined]
            "overflowing": nodes.overflowing,
            "truth": values.truth,
            "uncoloured": nodes.SGR.sub,
        }
        self._indent, self._depth, self._count = 1, 0, 0

    def line(self, code: str) -> None:
        self.lines.append(" " * self._indent + code)

    @contextmanager
    def _block(self, head: str) -> Iterator[None]:
        self.line(f"{head}:")
        self._indent += 1
        yield
        self._indent -= 1

    def _constant(self, value: object) -> str:
        self.names[name := f"k{len(self.names)}"] = value
        return name

    def _new(self, code: str = "") -> str:
        self._count += 1
        if code:
            self.line(f"v{self._count} = {code}")
        return f"v{self._count}"

    def value(self, node: Node) -> _Value:
        if isinstance(node, str):
            return _Value(self._constant(node))
        self._budget.check()
        self._depth += 1
        found = self._shaped(node) if self._depth <= _DEEPEST else None
        self._depth -= 1
        return found or _Value(self._new(f"{self._constant(node)}(f)"))

    def _shaped(self, node: Run) -> _Value | None:
        match shape_of(node):
            case Argument(at):
                return _Value(self._new(f"args[{at:d}] if len(args) > {at:d} else ''"))
            case Register(key):
                return _Value(self._new(f"f.registers.get({self._constant(key)}, '')"))
            case Mark(character):
                mark = self._constant(character)
                return _Value(self._new(f"f.tokens.get({mark}, '') if f.tokens else ''"))
            case Plain(inner):
                text = (found := self.value(inner)).code
                coloured = f"type({text}) is str and " * found.may_be_int + f"ESCAPE in {text}"
                stripped = self._new(f"uncoloured('', {text}) if {coloured} else {text}")
                return _Value(stripped, found.may_be_int)
            case Joined(parts):
                return self._joined(parts)
            case Called(function, args):
                return self._called(function, args)
            case Lazy(function, codes):
                return self._lazy(function, codes)
        return None

    def _joined(self, parts: Sequence[Node]) -> _Value:
        pieces = [self.value(part) for part in parts]
        text = self._new("f'" + "".join(f"{{{piece.code}}}" for piece in pieces) + "'")
        apart = ", ".join(piece.text for piece in pieces)
        self.line(f"if len({text}) >= {self._limit:d}: {text} = overflowing(f, ({apart}))")
        return _Value(text)

    # Functions that take text

    def _called(self, function: Function, args: Sequence[Node]) -> _Value:
        result, shortcut = self._new(), function.on_integers
        self.line(f"if b.calls_left <= 0: {result} = CALLS")
        with self._block("else"):
            given = [self.value(arg) for arg in args]
            self.line("b.calls_left -= 1")
            texts = "".join(f", {each.text}" for each in given)
            call = f"{self._constant(function.run)}(f{texts})"
            if len(given) == 1 and function.least == 0 and not self._engine.mux:
                call += f" if {given[0].text} else {self._constant(function.run)}(f)"
            if shortcut is None or len(args) + len(shortcut.implied) != 2:
                self._call(result, call)
                return _Value(result)
            self._on_integers(result, shortcut.operate, [*args, *shortcut.implied], given)
            with self._block("else"):
                self._call(result, call)
        return _Value(result, True)

    def _call(self, result: str, call: str) -> None:
        self.line("if monotonic() > b.deadline: b.check()")
        self.line(f"try: {result} = {call}")
        self.line(f"except SoftError as error: {result} = str(error)")
        limit = f"{self._limit:d}"
        with self._block("else"):
            self.line(f"if len({result}) > {limit}: {result} = clip({result}, {limit})")

    def _on_integers(
        self, result: str, operate: object, args: Sequence[Node], given: Sequence[_Value]
    ) -> None:
        """An `if` that works on whole numbers. Anything else is left to the function itself."""
        tests, operands = [], []
        for at, arg in enumerate(args):
            if isinstance(arg, str) and values.WHOLE[arg] is not None:
                operands.append(f"({values.WHOLE[arg]:d})")
                continue
            code, number = given[at].code, self._new()
            read = f"{code} if type({code}) is int else " * given[at].may_be_int + f"WHOLE[{code}]"
            tests.append(f"({number} := {read}) is not None")
            operands.append(number)
        one, two = operands
        if operate in _TESTS:
            worked = f"1 if {one} {_TESTS[operate]} {two} else 0"
        elif operate in _SIGNS:
            worked = f"{one} {_SIGNS[operate]} {two}"
        else:
            worked = f"{self._constant(operate)}({one}, {two})"
        if operate in (operator.floordiv, operator.mod):  # The dialects differ on the rest.
            tests.append(f"{one} >= 0 and {two} > 0")
        elif operate is operator.mul:  # A zero may have a sign, and a float loses digits.
            most = f"{values.MOST_WHOLE:d}"
            tests.append(f"(-{most} < {worked} < {most}) and ({worked} or {one} >= 0 <= {two})")
        self.line(f"if {' and '.join(tests) or 'True'}: {result} = {worked}")

    # Functions that take code

    def _lazy(self, function: Function, codes: Sequence[Code]) -> _Value | None:
        forms: dict[object, Callable[[str, Sequence[Code]], None]] = {
            branching.if_: self._if,
            branching.switch: self._switch,
            branching.case: self._case,
        }
        # What is pasted over #$ is read as code, so such a result is compiled on its own.
        if function.run not in forms or any("#$" in code.text for code in codes):
            return None
        result = self._new()
        self.line(f"if b.calls_left <= 0: {result} = CALLS")
        self.line(f"elif b.depth_left <= 0: {result} = DEPTH")
        with self._block("else"):
            self.line("b.calls_left -= 1; b.depth_left -= 1")
            with self._block("try"):
                forms[function.run](result, codes)
            self.line("finally: b.depth_left += 1")
        return _Value(result, True)

    def _node(self, code: Code) -> Node:
        return self._engine.compiled(code.text, budget=self._budget).node

    def _give(self, result: str, code: Code | None) -> None:
        node = self._node(code) if code else ""
        self.line(f"{result} = {(found := self.value(node)).code}")
        if not isinstance(node, str) and not isinstance(shape_of(node), Called | Joined | Lazy):
            self.line(f"{result} = clip({found.text}, {self._limit:d})")

    def _if(self, result: str, codes: Sequence[Code]) -> None:
        holds = self.value(self._node(codes[0]))
        known = f"{holds.code} if type({holds.code}) is int else " * holds.may_be_int
        with self._block(f"if ({known}truth(f, {holds.code}))"):
            self._give(result, codes[1])
        with self._block("else"):
            self._give(result, codes[2] if codes[2:] else None)

    def _case(self, result: str, codes: Sequence[Code]) -> None:
        self._switch(result, codes, exact=True)

    def _switch(self, result: str, codes: Sequence[Code], exact: bool = False) -> None:
        subject, cases = self._new(self.value(self._node(codes[0])).text), codes[1:]
        if self._engine.mux:  # Nothing there reads the subject or the wildcards back.
            self._cases(result, subject, cases, exact, "")
            return
        outer = self._new("f.switches, f.captures")
        self.line(f"f.switches += ({subject},)")
        self._depth += 1
        with self._block("try"):
            self._cases(result, subject, cases, exact, "" if exact else outer)
        self._depth -= 1
        self.line(f"finally: f.switches, f.captures = {outer}")

    def _cases(
        self, result: str, subject: str, cases: Sequence[Code], exact: bool, outer: str
    ) -> None:
        found = self._new()
        self.line(f"{result} = None")
        for at in range(0, len(cases) + 1, 2):
            with self._block(f"if {result} is None"):
                last = at + 1 >= len(cases)
                test = "True" if last else self._fits(found, subject, cases[at], exact)
                with self._block(f"if {test}"):
                    if outer:
                        kept = "{}" if last else f"{self._constant(branching.numbered)}({found})"
                        self.line(f"f.captures = (*{outer}[1], {kept})")
                    body = cases[at + (not last) :][:1]
                    self._give(result, body[0] if body else None)

    def _fits(self, found: str, subject: str, code: Code, exact: bool) -> str:
        """A test of whether the subject fits a pattern, which leaves the wildcards in `found`."""
        pattern = self.value(node := self._node(code)).text
        if exact:
            return f"{subject} == {pattern}"
        match = f"{self._constant(branching.switch_match)}(f, {pattern}, {subject})"
        if isinstance(node, str) and node.isascii() and node.isalnum():
            same = f"() if {subject}.lower() == {self._constant(node.lower())} else None"
            match = f"({same}) if {subject}.isascii() and ESCAPE not in {subject} else {match}"
        else:
            self.line("if monotonic() > b.deadline: b.check()")
        return f"({found} := {match}) is not None"
