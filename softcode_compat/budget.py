"""What one command may spend."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from time import monotonic, thread_time
from typing import TypeVar

import attrs

from softcode_compat.errors import OutOfTime

T = TypeVar("T")

_AT_A_TIME = 64
_UNMEASURED = 0.002  # Reading CPU time is a system call, so quick commands never do.


@attrs.frozen
class Limits:
    buffer: int
    invocations: int
    recursion: int
    nesting: int = 100


class Budget:
    __slots__ = ("_cpu_ends", "_pause", "calls_left", "deadline", "depth_left", "piped", "seconds")

    def __init__(
        self, limits: Limits, seconds: float, pause: Callable[[], None] | None = None
    ) -> None:
        """`pause` is called every so often, and may let other work run for a while."""
        self._pause = pause
        self.calls_left = limits.invocations
        self.depth_left = limits.recursion - 1
        self.deadline = monotonic() + min(seconds, _UNMEASURED)
        self.piped = ""  # TinyMUX's %|.
        self.seconds = seconds
        self._cpu_ends: float | None = None

    def check(self) -> None:
        """Call it in any loop that could run long. A busy machine is not held against the code."""
        if monotonic() > self.deadline:
            cpu = thread_time()
            if self._cpu_ends is None:
                self._cpu_ends = cpu + max(self.seconds - _UNMEASURED, self.seconds / 2)
            if cpu >= self._cpu_ends:
                raise OutOfTime
            left = self._cpu_ends - cpu
            if self._pause is not None:
                self._pause()
                self._cpu_ends, left = thread_time() + left, min(left, _UNMEASURED)
            self.deadline = monotonic() + left

    def paced(self, items: Iterable[T]) -> Iterable[T]:
        """A copy of the items, for as long as there is time. Each must be quick to deal with."""
        if len(copied := list(items)) <= _AT_A_TIME:
            return copied
        return chain.from_iterable(self._in_runs(copied))

    def _in_runs(self, items: list[T]) -> Iterator[list[T]]:
        for at in range(0, len(items), _AT_A_TIME):
            self.check()
            yield items[at : at + _AT_A_TIME]

    def excuse(self, seconds: float) -> None:
        """Give back CPU time that someone else's code has just used."""
        if self._cpu_ends is None:
            self.deadline += seconds
        else:
            self._cpu_ends += seconds

    def seconds_left(self) -> float:
        if self._cpu_ends is None:
            self._cpu_ends = thread_time() + self.seconds
        return max(self._cpu_ends - thread_time(), 0)
