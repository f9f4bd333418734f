"""What one command may spend."""

from collections.abc import Iterable, Iterator
from time import monotonic, thread_time
from typing import TypeVar

import attrs

from softcode_compat.errors import OutOfTime

T = TypeVar("T")

_UNMEASURED = 0.002  # Reading CPU time is a system call, so quick commands never do.


@attrs.frozen
class Limits:
    buffer: int
    invocations: int
    recursion: int
    nesting: int = 100


class Budget:
    __slots__ = ("_cpu_ends", "_seconds", "calls_left", "deadline", "depth_left", "piped")

    def __init__(self, limits: Limits, seconds: float) -> None:
        self.calls_left = limits.invocations
        self.depth_left = limits.recursion - 1
        self.deadline = monotonic() + min(seconds, _UNMEASURED)
        self.piped = ""  # TinyMUX's %|.
        self._seconds = seconds
        self._cpu_ends: float | None = None

    def check(self) -> None:
        """Call it in any loop that could run long. A busy machine is not held against the code."""
        if monotonic() > self.deadline:
            cpu = thread_time()
            if self._cpu_ends is None:
                self._cpu_ends = cpu + max(self._seconds - _UNMEASURED, self._seconds / 2)
            if cpu >= self._cpu_ends:
                raise OutOfTime
            self.deadline = monotonic() + self._cpu_ends - cpu

    def paced(self, items: Iterable[T]) -> Iterator[T]:
        """The items, for as long as there is time."""
        for item in items:
            if monotonic() > self.deadline:
                self.check()
            yield item

    def excuse(self, seconds: float) -> None:
        """Give back CPU time that someone else's code has just used."""
        if self._cpu_ends is None:
            self.deadline += seconds
        else:
            self._cpu_ends += seconds

    def seconds_left(self) -> float:
        if self._cpu_ends is None:
            self._cpu_ends = thread_time() + self._seconds
        return max(self._cpu_ends - thread_time(), 0)
