"""The evaluator for one game: a dialect, its functions, and a cache of compiled code."""

import copy
import re
import sys
from collections.abc import Callable, Container, Sequence
from importlib import import_module
from typing import Generic, TypeVar

from softcode_compat.ansi import clip
from softcode_compat.budget import Budget, Limits
from softcode_compat.errors import RECURSION_LIMIT
from softcode_compat.frame import Frame
from softcode_compat.host import Host, Routine
from softcode_compat.library import Dialect, Function, functions_for
from softcode_compat.program import Program
from softcode_compat.rules import Rules
from softcode_compat.shapes import Node
from softcode_compat.tracing import Tracer

T = TypeVar("T")

DEFAULT_LIMITS = {
    Dialect.PENN: Limits(buffer=8191, invocations=25_000, recursion=50),
    Dialect.MUX: Limits(buffer=7999, invocations=25_000, recursion=500),
}

# Text with none of this evaluates to itself, in both dialects.
_ACTIVE = re.compile(r"[\[{(%\\$\x01-\x03]|  |^ | $")
_CACHED_CHARACTERS = 1_000_000
_PYTHON_FRAMES = 12_000


class Cache(Generic[T]):
    """By source text. It is emptied when full, which is cheaper than keeping an order of use."""

    def __init__(self) -> None:
        self._entries: dict[str, T] = {}
        self._size = 0
        self.get = self._entries.get

    def put(self, text: str, value: T) -> None:
        if self._size > _CACHED_CHARACTERS:
            self.clear()
        self._size += len(text) + 50
        self._entries[text] = value

    def clear(self) -> None:
        self._entries.clear()
        self._size = 0


class Engine:
    def __init__(self, host: Host, dialect: Dialect, limits: Limits | None = None) -> None:
        self.host = host
        self.dialect = dialect
        self.mux = dialect is Dialect.MUX
        self.limits = limits or DEFAULT_LIMITS[dialect]
        self.rules = Rules()
        self.traced: Container[int] = ()  # The objects whose code is traced.
        self.tracer: Tracer | None = None  # Only the twin that compiles traced code has one.
        self._twin: Engine | None = None
        self.builtins = functions_for(dialect)
        self.functions = dict(self.builtins)
        self.routines: dict[tuple[int, str], Routine] = {}
        self.matches: dict[tuple[int, str], object] = {}  # Names that the host has looked up.
        self.epoch = 0
        self.fragments: Cache[Node] = Cache()  # The parser's own.
        self._compiled: tuple[Cache[Program], Cache[Program]] = (Cache(), Cache())
        parser = import_module(f"softcode_compat.{dialect}_parser")
        self._parse: Callable[[Engine, str, bool, Budget | None], Node] = parser.parse
        sys.setrecursionlimit(max(sys.getrecursionlimit(), _PYTHON_FRAMES))

    def frame(
        self,
        executor: int,
        seconds: float,
        enactor: int | None = None,
        caller: int | None = None,
        args: Sequence[str] = (),
        registers: dict[str, str] | None = None,
    ) -> Frame:
        """The start of a command, with a fresh budget of CPU seconds."""
        self.forget_lookups()
        enactor = executor if enactor is None else enactor
        caller = enactor if caller is None else caller
        return Frame(self, Budget(self.limits, seconds), executor, enactor, caller, args, registers)

    def evaluate(self, text: str, frame: Frame, command: bool = False) -> str:
        """`command` says that the text is a command's argument. Raises `OutOfTime`.

        In TinyMUX it keeps braces, which is right for `think`; most other commands drop them.
        """
        if (frame.executor in self.traced or frame.debug) and frame.debug is not False:
            return self._evaluate_traced(text, frame, command)
        program = self._compiled[command].get(text)
        if program is None and not _ACTIVE.search(text):
            return clip(text, self.limits.buffer)
        frame.callee = None  # Whoever holds the frame may have changed it since.
        try:
            program = program or self.compiled(text, command, frame.budget)
            if program.cold_runs:
                program.warm(self, frame.budget)
            return program.run(frame)
        except RecursionError:  # Deep nesting at every level of a deep recursion.
            return RECURSION_LIMIT

    def _evaluate_traced(self, text: str, frame: Frame, command: bool) -> str:
        if (twin := self._twin) is None:
            twin = copy.copy(self)
            twin.tracer, twin.fragments, twin._compiled = Tracer(), Cache(), (Cache(), Cache())
            self._twin = twin._twin = twin
        try:
            return twin.compiled(text, command, frame.budget).run(frame)
        except RecursionError:
            return RECURSION_LIMIT

    def compiled(self, text: str, command: bool = False, budget: Budget | None = None) -> Program:
        cache = self._compiled[command]
        if (program := cache.get(text)) is None:
            program = Program(self._parse(self, text, command, budget), len(text))
            cache.put(text, program)
        return program

    def routine(self, executor: int, spec: str) -> Routine | None:
        """`Host.routine`, remembered until `forget_lookups`."""
        if (routine := self.host.routine(executor, spec)) is not None:
            self.routines[executor, spec] = routine
        return routine

    def forget_lookups(self) -> None:
        """The host calls it when the world changes, and before each command."""
        self.epoch += 2  # The odd numbers are for routines that keep their braces.
        if self.routines or self.matches:
            self.routines.clear()
            self.matches.clear()

    def define(self, name: str, function: Function | None) -> None:
        """Add, replace or (with None) remove a function, as @function does."""
        if function is None:
            self.functions.pop(name, None)
        else:
            self.functions[name] = function
        self._forget_compiled()

    def configure(self, limits: Limits, rules: Rules) -> None:
        if (limits, rules) != (self.limits, self.rules):
            self.limits, self.rules = limits, rules
            self._forget_compiled()

    def _forget_compiled(self) -> None:
        self._twin = None
        self.forget_lookups()
        for cache in (*self._compiled, self.fragments):
            cache.clear()
