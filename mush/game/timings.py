"""How the server has been running lately. `@stats`, the health check and metrics read this."""

import math
import resource
import sys
from collections import deque
from collections.abc import Iterable
from pathlib import Path

KEPT = 10_000  # Of each kind of timing.
SLOW = 0.001  # Seconds. A quicker command is not worth recording.
SHARES = (0.5, 0.95, 0.99, 1.0)


class Timings:
    """Times are in seconds."""

    def __init__(self, started: float, segments: deque[tuple[float, float]]) -> None:
        self.started = started  # Monotonic.
        self.segments = segments  # The clock's history.
        self.collections: deque[float] = deque(maxlen=KEPT)
        self.commits: deque[float] = deque(maxlen=KEPT)
        self.bots: deque[float] = deque(maxlen=KEPT)  # From a question to its answer.
        self.slow: dict[str, tuple[float, int]] = {}  # By command: its worst time, slow uses.

    def note_slow(self, command: str, seconds: float) -> None:
        """Give a declared name, never what was typed: that could be a password."""
        worst, uses = self.slow.get(command, (0.0, 0))
        self.slow[command] = (max(worst, seconds), uses + 1)

    def timings(self) -> dict[str, list[float]]:
        # Copied first, since a garbage collection may add to a deque during a loop over it.
        segments = list(self.segments)
        return {
            "late": [late for late, _ in segments],
            "took": [took for _, took in segments],
            "gc": list(self.collections),
            "commit": list(self.commits),
            "bot": list(self.bots),
        }

    def reset(self) -> None:
        for kept in (self.segments, self.collections, self.commits, self.bots, self.slow):
            kept.clear()


def percentiles(times: Iterable[float]) -> list[float]:
    """One for each of `SHARES`, by nearest rank. With no times, they are zero."""
    ranked = sorted(times) or [0.0]
    return [ranked[math.ceil(share * len(ranked)) - 1] for share in SHARES]


def resident_bytes() -> int:
    """The process's memory now, or its peak where the system tells only that."""
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()
    except OSError:
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        return peak if sys.platform == "darwin" else peak * 1024
