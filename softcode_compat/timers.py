"""Keeps a timer from doubling when the queue outlasts a stop and each STARTUP then runs again.

A timer is an entry that waits, for a time or a semaphore. Its mark stands for its executor and
actions, so each lap of a loop has the same one.
"""

import zlib
from collections.abc import Collection

from softcode_compat.queue import Entry

_LONGEST_TRAIL = 16
_MOST_REMEMBERED = 20_000


def descend(entry: Entry, parent: Entry | None) -> None:
    """Note on a new entry where it comes from."""
    if parent is not None:
        entry.startup, entry.kept = parent.startup, parent.kept
        entry.trail, entry.repeats = parent.trail, parent.repeats
    if entry.waits:
        mark = _mark(entry)
        entry.repeats = mark in entry.trail
        entry.trail = (*(other for other in entry.trail if other != mark), mark)[-_LONGEST_TRAIL:]


def set_again(entries: Collection[Entry]) -> list[Entry]:
    """Those that a STARTUP led to, but for the side jobs that its loops have set going."""
    started = [entry for entry in entries if entry.startup is not None]
    laps = {entry.trail[-1]: entry.trail for entry in started if entry.repeats}
    return [
        entry
        for entry in started
        if all(entry.trail[-1] in laps[mark] for mark in entry.trail if mark in laps)
    ]


class StartupTimers:
    """The timers that STARTUPs have led to since the game started."""

    def __init__(self) -> None:
        self._values: dict[int, int] = {}  # By mark: a hash of what it was first given.

    def note(self, entry: Entry) -> bool:
        """Remember a STARTUP's timer, and say whether it is a new one."""
        if entry.startup is None or not entry.waits or len(self._values) >= _MOST_REMEMBERED:
            return False
        if (mark := _mark(entry)) in self._values:
            return False
        self._values[mark] = hash(tuple(entry.values()))
        return True

    def doubles(self, entry: Entry) -> bool:
        """Whether a timer that comes from before the stop is a STARTUP's loop, or its very copy."""
        if not (entry.kept and entry.waits) or (values := self._values.get(_mark(entry))) is None:
            return False
        return entry.repeats or values == hash(tuple(entry.values()))


def _mark(entry: Entry) -> int:
    return zlib.crc32(ascii(entry.actions).encode()) << 32 | entry.executor
