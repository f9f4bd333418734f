"""Keeps a timer from doubling when the queue outlasts a stop and each STARTUP then runs again.

A timer is an entry that waits, for a time or a semaphore. Its mark stands for its executor, the
attribute that set it, and the commands that it runs. Their arguments are left out, since `#$`, `##`
and `@force` write new ones into each lap of a loop.
"""

import re
import zlib
from collections.abc import Collection

from softcode_compat.queue import Entry

_LONGEST_TRAIL = 16
_MOST_REMEMBERED = 20_000
# The first word, each @command, and the attribute that a @trigger or an @include runs.
_COMMANDS = re.compile(r"@(?:tr|inc)\S* +[^=;,}]*|@\w+|^\+?\w+", re.IGNORECASE)


def descend(entry: Entry, parent: Entry | None) -> None:
    """Note on a new entry where it comes from."""
    if parent is not None:
        entry.startup, entry.kept = parent.startup, parent.kept
        entry.trail, entry.repeats = parent.trail, parent.repeats
    if entry.waits:
        mark = _mark(entry)
        entry.repeats = len(entry.trail) - entry.trail.index(mark) if mark in entry.trail else 0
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
        self._marks: set[int] = set()
        self._copies: set[int] = set()

    def note(self, entry: Entry) -> bool:
        """Remember a STARTUP's timer, and say whether it is a new one."""
        if entry.startup is None or not entry.waits or len(self._marks) >= _MOST_REMEMBERED:
            return False
        if (mark := _mark(entry)) in self._marks:
            return False
        self._marks.add(mark)
        self._copies.add(_copy(entry))
        return True

    def doubles(self, entry: Entry) -> bool:
        """Whether a timer that comes from before the stop is a STARTUP's loop, or its very copy."""
        if not (entry.kept and entry.waits):
            return False
        lap = entry.trail[-entry.repeats :] if entry.repeats else ()
        return not self._marks.isdisjoint(lap) or _copy(entry) in self._copies


def _mark(entry: Entry) -> int:
    outline = " ".join([entry.attribute, *_COMMANDS.findall(entry.actions)])
    return zlib.crc32(ascii(outline).encode()) << 32 | entry.executor


def _copy(entry: Entry) -> int:
    return hash((entry.executor, entry.actions, *entry.values()))
