"""An argument that its function evaluates when, and as often as, it likes."""

import re
from collections.abc import Callable, Sequence
from time import monotonic
from typing import TYPE_CHECKING

from softcode_compat.frame import Frame, Loop
from softcode_compat.program import Program
from softcode_compat.shapes import Run

if TYPE_CHECKING:
    from softcode_compat.engine import Engine

# What `##`, `#@` and `#$` become in compiled code. No input can hold these characters.
MARKS = {"##": "\x01", "#@": "\x02", "#$": "\x03"}

# Text that reads the same whether it is pasted into code and evaluated, or just output.
_INERT = re.compile(r"[^\[\]{}(),%\\$>\s\x00-\x1f#]+(?: [^\[\]{}(),%\\$>\s\x00-\x1f#]+)*|#-?\d+")
# A token that the characters before it would take a bite from.
_ENTANGLED = re.compile(
    r"(?:%(?:\\*[qivwxc$=])?|[\\#$])#[#@$]|(?:%[xc=]|\$)<|%q<[\w#@$.-]*+(?!>)", re.IGNORECASE
)


class Code:
    __slots__ = ("_engine", "_marked", "_program", "run", "text")

    def __init__(self, engine: "Engine", text: str) -> None:
        self._engine = engine
        self.text = text
        self.run: Run = self._run_cold
        self._program: Program | None = None  # Branches never taken are never compiled.
        self._marked: dict[tuple[str, ...], Program] = {}

    def _run_cold(self, frame: Frame) -> str:
        if (program := self._program) is None:
            program = self._program = self._engine.compiled(self.text, budget=frame.budget)
        program.warm(self._engine, frame.budget)
        if not program.cold_runs:
            self.run = program.run
        return program.run(frame)

    def source(self, frame: Frame) -> str:
        """The text, with whatever an enclosing iter() or switch() has pasted into it."""
        return fill_marks(self.text, frame)

    def with_tokens(self, frame: Frame, *tokens: str) -> Callable[..., str]:
        """A function of one value for each token, which pastes them into the code and runs it.

        The servers really do paste, so a value is evaluated and an outer `##` wins. Compiling for
        each value would be slow, so an inert value goes through a mark in code compiled once.
        """
        used = [(at, token) for at, token in enumerate(tokens) if token in self.text]
        if not used:
            return lambda *values: self.run(frame)
        marked, inert, outer = self._with_marks(frame, tokens), _INERT.fullmatch, frame.tokens
        pasted = dict(outer or ())
        slots = [(at, MARKS[token]) for at, token in used]

        def run(*values: str) -> str:
            for at, mark in slots:
                value = pasted[mark] = values[at]
                if marked is None or not (value.isalnum() or inert(value)):
                    return self._paste(frame, dict(zip(tokens, values, strict=True)))
            assert marked is not None
            marked.warm(self._engine, frame.budget)
            frame.tokens = pasted
            try:
                return marked.run(frame)
            finally:
                frame.tokens = outer

        return run

    def for_each(
        self,
        frame: Frame,
        items: Sequence[str],
        gap: int,
        show: Callable[[str], None] | None = None,
    ) -> list[str]:
        """Run as the body of iter(), until the results, `gap` apart, fill the buffer.

        With `show`, each goes there instead. This does the work of `with_tokens` in line, when
        it can, because no other loop is as hot.
        """
        budget, loop, results = frame.budget, Loop(), []
        loops, outer, room = frame.loops, frame.tokens, self._engine.limits.buffer
        pasted, run = dict(outer or ()), None
        if program := self._for_items(frame, items):
            program.warm(self._engine, budget, len(items))
            run = program.run
        item_mark = MARKS["##"] if run and "##" in self.text else ""
        number_mark = MARKS["#@"] if run and "#@" in self.text else ""
        if run is None:
            pasting = self.with_tokens(frame, "##", "#@")

            def run(frame: Frame) -> str:
                return pasting(loop.text, str(loop.number))

        frame.loops, frame.tokens = (*loops, loop), pasted
        try:
            for loop.number, loop.text in enumerate(items, 1):
                if item_mark:
                    pasted[item_mark] = loop.text
                if number_mark:
                    pasted[number_mark] = str(loop.number)
                result = run(frame)
                if show:
                    show(result)
                else:
                    results.append(result)
                    room -= len(result) + gap
                if loop.broken or room < -gap or budget.calls_left <= 0:
                    break
                if monotonic() > budget.deadline:
                    budget.check()
        finally:
            frame.loops, frame.tokens = loops, outer
        return results

    def _for_items(self, frame: Frame, items: Sequence[str]) -> Program | None:
        """Code that serves for every one of the items, if there is any."""
        if "##" not in self.text and "#@" not in self.text:
            return self._engine.compiled(self.text, budget=frame.budget)
        plain = "##" not in self.text or (all(items) and "".join(items).isalnum())
        if not plain and not all(map(_INERT.fullmatch, items)):
            return None
        return self._with_marks(frame, ("##", "#@"))

    def _with_marks(self, frame: Frame, tokens: tuple[str, ...]) -> Program | None:
        if tokens not in self._marked:
            marks = {token: MARKS[token] for token in tokens if token in self.text}
            # An enclosing loop's marks cannot be told from ours.
            if _ENTANGLED.search(self.text) or any(mark in self.text for mark in marks.values()):
                return None
            text = paste(self.text, marks)
            self._marked[tokens] = self._engine.compiled(text, budget=frame.budget)
        return self._marked[tokens]

    def _paste(self, frame: Frame, values: dict[str, str]) -> str:
        frame.budget.check()
        text = paste(self.source(frame), values, self._engine.limits.buffer)
        return self._engine.evaluate(text, frame)


def paste(text: str, values: dict[str, str], limit: int = 1 << 16) -> str:
    """Replace tokens such as `##`, in one pass."""
    pieces, size = [], 0
    for piece in re.split(r"(#[#@$])", text):
        pieces.append(values.get(piece, piece))
        size += len(pieces[-1])
        if size > limit:
            break
    return "".join(pieces)[:limit]


def fill_marks(text: str, frame: Frame) -> str:
    for mark, value in (frame.tokens or {}).items():
        text = text.replace(mark, value[: frame.engine.limits.buffer // max(text.count(mark), 1)])
    return text
