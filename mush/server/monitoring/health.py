"""Watches the clock, saving and the garbage collector."""

import gc
from collections import deque
from time import perf_counter
from typing import TYPE_CHECKING

from mush.game.timings import KEPT

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

STALLED_SECONDS, UNSAVED_SECONDS = 10, 30


class Health:
    """Timings of the clock, saves and collections, and whether they show a problem."""

    def __init__(self, server: "GameServer") -> None:
        self._server = server
        self._unsaved: deque[tuple[int, float]] = deque()  # Ticket, and when it was handed over.
        self._collecting_since = 0.0

    def problem(self) -> str | None:
        """What is wrong, if anything. Anyone may ask, so the cause is only in the log."""
        server = self._server
        if (overdue := server.clock.overdue) is None or overdue > STALLED_SECONDS:
            return "the clock has stopped"
        if server.game.paused:
            return "saving fails"
        if self._unsaved and server.monotonic() - self._unsaved[0][1] > UNSAVED_SECONDS:
            return "the database does not answer"
        return None

    def report(self) -> tuple[bool, str]:
        problem = self.problem()
        return problem is None, f"unhealthy: {problem}" if problem else "healthy"

    def submitted(self, ticket: int) -> int:
        if len(self._unsaved) < KEPT:
            self._unsaved.append((ticket, self._server.monotonic()))
        return ticket

    def committed(self, ticket: int) -> None:
        while self._unsaved and self._unsaved[0][0] <= ticket:
            self._server.timings.commits.append(
                self._server.monotonic() - self._unsaved.popleft()[1]
            )

    def time_collections(self) -> None:
        """Time each garbage collection, for the rest of the process's life."""
        gc.callbacks.append(self._collecting)

    def _collecting(self, phase: str, _: object) -> None:
        if phase == "start":
            self._collecting_since = perf_counter()
        else:
            self._server.timings.collections.append(perf_counter() - self._collecting_since)
