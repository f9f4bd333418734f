"""Threads for slow work, whose results come back to the reactor a few at a time."""

import contextlib
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

T = TypeVar("T")

_SLOW_THREADS = 2
_MOST_HASHING_THREADS = 4  # Each takes 64 MB while it works.
_NICENESS = 5
_SLICE = 0.002  # Seconds of results before the clock and the sockets get a turn.


class Workers:
    """The thread pools. Logins have their own, so that a rush of them delays no other work."""

    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        hashers = max(1, min(_cores() - 1, _MOST_HASHING_THREADS))  # One core is the reactor's.
        self._slow = ThreadPoolExecutor(_SLOW_THREADS, "slow")
        self._hashing = ThreadPoolExecutor(hashers, "hashing", _give_way)
        self._results: deque[Callable[[], None]] = deque()

    def slow(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None:
        self._slow.submit(work).add_done_callback(partial(self._finished, then, failed))

    def hashing(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None:
        self._hashing.submit(work).add_done_callback(partial(self._finished, then, failed))

    def stop(self) -> None:
        for threads in (self._slow, self._hashing):
            threads.shutdown(wait=False, cancel_futures=True)

    def _finished(
        self, then: Callable[[T], None], failed: Callable[[Any], None], future: Future[T]
    ) -> None:
        if not future.cancelled():
            error = future.exception()
            result = partial(failed, error) if error else partial(then, future.result())
            self._reactor.callFromThread(self._arrived, result)

    def _arrived(self, result: Callable[[], None]) -> None:
        self._results.append(result)
        if len(self._results) == 1:
            self._reactor.callLater(0, self._deliver)

    def _deliver(self) -> None:
        deadline = self._reactor.seconds() + _SLICE
        try:
            while self._results and self._reactor.seconds() < deadline:
                self._results.popleft()()
        finally:
            if self._results:
                self._reactor.callLater(0, self._deliver)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def _give_way() -> None:
    if sys.platform == "linux":  # Elsewhere, a priority is the whole process's.
        thread = threading.get_native_id()
        with contextlib.suppress(OSError):
            niceness = os.getpriority(os.PRIO_PROCESS, thread) + _NICENESS
            os.setpriority(os.PRIO_PROCESS, thread, niceness)
