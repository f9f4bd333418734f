"""PennMUSH's DEBUG and TinyMUX's TRACE: each stretch of code, with what it came to."""

from softcode_compat.code import fill_marks
from softcode_compat.frame import Frame
from softcode_compat.nodes import runnable
from softcode_compat.shapes import Node

_MOST_LINES = 2000  # Whatever trace_output_limit says.


class Tracer:
    """Wraps compiled code so that it reports. Code that is not traced is compiled without it."""

    def __init__(self) -> None:
        self._depth = 0
        self._held: list[tuple[int, str]] = []  # Lines not yet shown, each with whose it is.
        self._count = 0

    def wrap(self, written: str, node: Node) -> Node:
        if node == written:
            return node
        run = runnable(node)

        def traced(frame: Frame) -> str:
            source = fill_marks(written, frame)
            head = f"#{frame.executor}!{' ' * (self._depth + 1)}{source}"
            if not frame.mux:
                self._held.append((frame.executor, f"{head} :"))
            self._depth += 1
            try:
                result = run(frame)
            except BaseException:
                self._held.clear()
                self._count = 0
                raise
            finally:
                self._depth -= 1
            if frame.mux:
                self._report_mux(frame, source, result)
                return result
            del self._held[-1:]  # Its own heading, unless something inside has shown that.
            if result != source:
                self._held.append((frame.executor, f"{head} => {result}"))
                self._show(frame)
            return result

        return traced

    def _report_mux(self, frame: Frame, source: str, result: str) -> None:
        me, rules = frame.executor, frame.engine.rules
        self._count += result != source
        if result != source and self._count <= min(rules.trace_output_limit, _MOST_LINES):
            self._held.append(
                (me, f"{frame.engine.host.name(me)}(#{me})}} '{source}' -> '{result}'")
            )
        if not (self._depth and rules.trace_topdown):
            self._held.reverse()
            self._count = 0
            self._show(frame)

    def _show(self, frame: Frame) -> None:
        lines, self._held = self._held, []
        for obj, line in lines:
            frame.engine.host.trace(obj, line[: frame.engine.limits.buffer])
