"""Watches the clock, saving and the garbage collector."""

import gc
from collections import deque
from time import perf_counter
from typing import TYPE_CHECKING

from mush.world.gauges import KEPT

if TYPE_CHECKING:
    from mush.server.hub import Hub

STALLED_SECONDS, UNSAVED_SECONDS = 10, 30


class Health:
    def __init__(self, hub: "Hub") -> None:
        self._hub = hub
        self._unsaved: deque[tuple[int, float]] = deque()  # Ticket, and when it was handed over.
        self._collecting_since = 0.0

    def problem(self) -> str | None:
        """Anyone may ask, so it gives no cause. The log has that."""
        hub = self._hub
        if (overdue := hub.clock.overdue) is None or overdue > STALLED_SECONDS:
            return "the clock has stopped"
        if hub.game.paused:
            return "saving fails"
        if self._unsaved and hub.monotonic() - self._unsaved[0][1] > UNSAVED_SECONDS:
            return "the database does not answer"
        return None

    def report(self) -> tuple[bool, str]:
        problem = self.problem()
        return problem is None, f"unhealthy: {problem}" if problem else "healthy"

    def submitted(self, ticket: int) -> int:
        if len(self._unsaved) < KEPT:
            self._unsaved.append((ticket, self._hub.monotonic()))
        return ticket

    def committed(self, ticket: int) -> None:
        while self._unsaved and self._unsaved[0][0] <= ticket:
            self._hub.gauges.commits.append(self._hub.monotonic() - self._unsaved.popleft()[1])

    def time_collections(self) -> None:
        """For the rest of the process's life."""
        gc.callbacks.append(self._collecting)

    def _collecting(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collecting_since = perf_counter()
        else:
            self._hub.gauges.collections.append(perf_counter() - self._collecting_since)
