"""The segment clock."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

from mush.game.timings import KEPT
from mush.net.upkeep import Timer

log = logging.getLogger(__name__)


class SegmentClock:
    """Ticks on monotonic time without drift. After a stall it resumes; it never catches up."""

    def __init__(
        self,
        reactor: Any,
        monotonic: Callable[[], float],
        length: Callable[[], float],
        tick: Callable[[], None],
    ) -> None:
        self._reactor = reactor
        self._monotonic = monotonic
        self._length = length
        self._tick = tick
        self.history: deque[tuple[float, float]] = deque(maxlen=KEPT)  # Lateness, duration.
        self.around_tick: Callable[[], AbstractContextManager[None]] = nullcontext
        self.as_task: Callable[[Callable[[], None]], None] = lambda work: work()
        self._began = 0.0  # When the current segment was due to begin.
        self._timer = Timer()

    @property
    def due(self) -> float:
        """When the next segment begins."""
        return self._began + self._length()

    def start(self) -> None:
        self._began = self._monotonic()
        self._wait()

    def retime(self) -> None:
        if self._timer.left is not None:
            self._began = max(self._began, self._monotonic() - self._length())
            self._wait()

    def stop(self) -> None:
        self._timer.cancel()

    @property
    def overdue(self) -> float | None:
        """Seconds since the next segment should have begun, or None if the clock is stopped."""
        if self._timer.left is None:
            return None
        return max(self._monotonic() - self._began - self._length(), 0)

    def _wait(self) -> None:
        self._timer.set(self._reactor, max(self.due - self._monotonic(), 0), self._wake)

    def _wake(self) -> None:
        now, length = self._monotonic(), self._length()
        due = self._began + length
        self._began = due if now - due < length / 2 else now
        self._wait()
        self.as_task(partial(self._timed_tick, now, due))

    def _timed_tick(self, now: float, due: float) -> None:
        with self.around_tick():
            try:
                self._tick()
            except Exception:
                log.exception("A fault in the clock's tick")
            self.history.append((max(now - due, 0), self._monotonic() - now))
