"""Who is running some code, and all that its substitutions can read."""

from collections.abc import Callable, Mapping, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from softcode_compat.budget import Budget
from softcode_compat.errors import RECURSION_LIMIT, SoftError
from softcode_compat.host import Routine

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

_LAMBDA = "#lambda/"
_APPLY = "#apply"


class Frame:
    __slots__ = (
        "args",
        "attribute",
        "budget",
        "callee",
        "caller",
        "captures",
        "command",
        "debug",
        "enactor",
        "engine",
        "evaluated",
        "executor",
        "loops",
        "mux",
        "named_args",
        "registers",
        "switches",
        "tokens",
        "typed",
    )

    def __init__(
        self,
        engine: "Engine",
        budget: Budget,
        executor: int,
        enactor: int,
        caller: int,
        args: Sequence[str] = (),
        registers: dict[str, str] | None = None,
    ) -> None:
        self.engine = engine
        self.mux = engine.mux
        self.budget = budget
        self.executor, self.enactor, self.caller = executor, enactor, caller
        self.args = args
        self.named_args: Mapping[str, str] | None = None  # From a regexp $-command.
        self.registers = {} if registers is None else registers  # By upper-case name.
        # These three grow inward: the innermost is last.
        self.loops: tuple[Loop, ...] = ()
        self.switches: tuple[str, ...] = ()
        self.captures: tuple[Mapping[str, str], ...] = ()  # For $0 and $<NAME>; upper-case keys.
        self.tokens: Mapping[str, str] | None = None  # See `Code.with_tokens`.
        self.attribute = ""  # %=
        self.debug: bool | None = None  # Whether its attribute's flags have it traced, or not.
        self.command = ""  # %c
        self.evaluated = ""  # %u, for a hook
        self.typed = ""  # The command with all its spaces, if a person has just typed it.
        self.callee: Frame | None = None  # One frame serves all the attributes that it calls.

    def evaluate(self, text: str, keep_braces: bool = False) -> str:
        """Evaluate text as more code in this frame. Only TinyMUX heeds `keep_braces`."""
        budget = self.budget
        if budget.depth_left <= 0:
            return RECURSION_LIMIT
        budget.depth_left -= 1
        try:
            return self.engine.evaluate(text, self, keep_braces and self.mux)
        finally:
            budget.depth_left += 1

    def child(self, executor: int, args: Sequence[str]) -> "Frame":
        """The frame of an attribute that this one calls. They share registers."""
        frame = Frame(
            self.engine, self.budget, executor, self.enactor, self.executor, args, self.registers
        )
        frame.command, frame.evaluated = self.command, self.evaluated
        if self.mux:
            frame.loops = self.loops
        return frame

    def acting_as(self, executor: int) -> "Frame":
        """This same frame with another executor, as objeval() needs."""
        frame = self.child(executor, self.args)
        frame.loops, frame.switches, frame.captures = self.loops, self.switches, self.captures
        frame.tokens, frame.named_args = self.tokens, self.named_args
        return frame

    def routine(self, spec: str) -> Routine | None:
        """What `attr`, `obj/attr`, `#lambda/code` or `#apply[N]/function` names."""
        if spec.startswith("#") and not spec[1:2].isdigit():
            head, slash, rest = spec.partition("/")
            if head.lower() + slash == _LAMBDA:
                return Routine(self.executor, "#LAMBDA", rest)
            if head.lower().startswith(_APPLY) and slash:
                return Routine(self.executor, "#APPLY", self._applied(head[len(_APPLY) :], rest))
        return self.engine.routines.get((self.executor, spec)) or self.engine.routine(
            self.executor, spec
        )

    def _applied(self, count: str, function: str) -> str:
        if function.upper() not in self.engine.functions:
            raise SoftError(f"#-1 FUNCTION ({function.upper()}) NOT FOUND")
        many = int(count) if count.isascii() and count.isdigit() and len(count) < 3 else 1
        return f"{function}({','.join(f'%{n}' if n < 10 else f'v({n})' for n in range(many))})"

    def call(self, routine: Routine, args: Sequence[str], keep_braces: bool = False) -> str:
        """Run an attribute as its object, as u() does."""
        engine, budget = self.engine, self.budget
        if monotonic() > budget.deadline:
            budget.check()
        if routine.prepared != engine.epoch + keep_braces:
            self._prepare(routine, keep_braces)
        if (program := routine.program) is None or budget.depth_left <= 0:
            halted = engine.host.is_halted(routine.obj)
            return (
                routine.text
                if halted
                else self._of(routine, args).evaluate(routine.text, keep_braces)
            )
        if (frame := self.callee) is None:
            frame = self.callee = self.child(routine.obj, args)
        frame.executor, frame.caller, frame.args = routine.obj, self.executor, args
        frame.attribute, frame.debug = routine.label, routine.debug
        if self.mux:
            frame.loops = self.loops
        budget.depth_left -= 1
        try:
            if program.cold_runs:
                program.warm(engine, budget)
            return program.run(frame)
        except RecursionError:  # Deep nesting at every level of a deep recursion.
            return RECURSION_LIMIT
        finally:
            budget.depth_left += 1

    def _of(self, routine: Routine, args: Sequence[str]) -> "Frame":
        frame = self.child(routine.obj, args)
        frame.attribute, frame.debug = routine.label, routine.debug
        return frame

    def _prepare(self, routine: Routine, keep_braces: bool) -> None:
        engine, routine.program = self.engine, None
        traced = routine.debug or (routine.debug is None and routine.obj in engine.traced)
        if not (traced or engine.host.is_halted(routine.obj)):
            routine.program = engine.compiled(routine.text, keep_braces and self.mux, self.budget)
        routine.prepared = engine.epoch + keep_braces

    def calling(self, routine: Routine, times: int) -> Callable[..., str]:
        """`call` as a function of the arguments, for a loop of about so many turns."""
        engine, budget, epoch = self.engine, self.budget, self.engine.epoch
        self._prepare(routine, False)
        if routine.program is None or budget.depth_left <= 0:
            return lambda *args: self.call(routine, args)
        routine.program.warm(engine, budget, times)
        frame, run = self._of(routine, ()), routine.program.run

        def call(*args: str) -> str:
            if engine.epoch != epoch or monotonic() > budget.deadline:
                return self.call(routine, args)
            frame.args = args
            budget.depth_left -= 1
            try:
                return run(frame)
            finally:
                budget.depth_left += 1

        return call


class Loop:
    """One level of iter() or @dolist."""

    __slots__ = ("broken", "number", "text")

    def __init__(self, text: str = "", number: int = 0) -> None:
        self.text = text
        self.number = number  # From 1.
        self.broken = False
