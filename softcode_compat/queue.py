"""Action lists that wait their turn, their time or a semaphore. It is told the time."""

import heapq
import itertools
from collections import Counter, deque
from collections.abc import Callable, Mapping, Sequence

import attrs

Semaphore = tuple[int, str]  # An object and one of its attributes.

_BURST_SECONDS = 0.5  # CPU that an owner may use at once, before being held to their share.
_LONG_AGO = float("-inf")


@attrs.define(eq=False)
class Entry:
    actions: str
    owner: int
    executor: int
    enactor: int
    caller: int
    args: Sequence[str] = ()
    named_args: Mapping[str, str] | None = None
    registers: dict[str, str] = attrs.field(factory=dict)
    loops: tuple[tuple[str, int], ...] = ()
    switches: tuple[str, ...] = ()
    captures: tuple[Mapping[str, str], ...] = ()
    attribute: str = ""
    due: float | None = None  # With a semaphore too, this is when it gives up waiting.
    semaphore: Semaphore | None = None
    pid: int = 0
    cause: int | None = None  # The enactor of the code that led to it, with no wait between.
    # Where it comes from: see `softcode_compat.timers`.
    startup: int | None = None  # The object whose STARTUP led to it.
    kept: bool = False  # It, or what led to it, is from before the last stop.
    trail: tuple[int, ...] = ()  # The marks of the timers that led to it, then its own.
    repeats: int = 0  # If its own had come up before, so many of the last make one lap.

    @property
    def waits(self) -> bool:
        return self.due is not None or self.semaphore is not None

    def values(self) -> list[str]:
        """All the text that its actions can read as arguments, registers and the like."""
        named = (self.named_args or {}, self.registers, *self.captures)
        items = (item for item, _ in self.loops)
        texts = (*self.args, *self.switches, *items, *(v for one in named for v in one.values()))
        return [text for text in texts if text]


class Queue:
    """Each owner's entries run in order, and owners take turns."""

    def __init__(self, share: float, timed_out: Callable[[Entry], None]) -> None:
        self._share = share
        self._timed_out = timed_out
        self._pids = itertools.count(1)
        self.entries: dict[int, Entry] = {}  # By pid, oldest first.
        self._counts: Counter[int] = Counter()
        self._ready: dict[int, deque[Entry]] = {}
        self._timers: list[tuple[float, int]] = []
        self._blocked: dict[Semaphore, dict[Entry, None]] = {}
        self._paid_until: dict[int, float] = {}
        self._resting_until: dict[int, float] = {}

    def count(self, owner: int) -> int:
        return self._counts[owner]

    def add(self, entry: Entry) -> None:
        entry.pid = next(self._pids)
        self.entries[entry.pid] = entry
        self._counts[entry.owner] += 1
        if entry.semaphore is not None:
            self._blocked.setdefault(entry.semaphore, {})[entry] = None
        if entry.due is not None:
            self.retime(entry, entry.due)
        elif entry.semaphore is None:
            self._make_ready(entry)

    def readmit(self, entry: Entry) -> None:
        """Add an entry of another queue under its old pid. They must come oldest first."""
        self._pids = itertools.count(max(entry.pid, next(self._pids)))
        self.add(entry)

    def retime(self, entry: Entry, due: float) -> None:
        """For an entry that is waiting."""
        entry.due = due
        heapq.heappush(self._timers, (due, entry.pid))
        if len(self._timers) > 2 * len(self.entries) + 100:
            self._timers = [(e.due, pid) for pid, e in self.entries.items() if e.due is not None]
            heapq.heapify(self._timers)

    def blocked_on(self, semaphore: Semaphore) -> list[Entry]:
        return list(self._blocked.get(semaphore, ()))

    def release(self, entry: Entry) -> None:
        """Let a waiting entry run."""
        self._unblock(entry)
        self._make_ready(entry)

    def drop(self, entry: Entry) -> None:
        if entry.pid not in self.entries:
            return
        if not entry.waits:
            self._ready[entry.owner].remove(entry)
            if not self._ready[entry.owner]:
                del self._ready[entry.owner]
        self._unblock(entry)
        self._forget(entry)

    def pop(self, now: float) -> Entry | None:
        while self._timers and self._timers[0][0] <= now:
            due, pid = heapq.heappop(self._timers)
            if (entry := self.entries.get(pid)) is not None and entry.due == due:
                if entry.semaphore is not None:
                    self._timed_out(entry)
                self.release(entry)
        for owner, waiting in self._ready.items():
            if self._rested_at(owner) <= now:
                entry = waiting.popleft()
                del self._ready[owner]
                if waiting:
                    self._ready[owner] = waiting
                self._forget(entry)
                return entry
        return None

    def charge(self, owner: int, seconds: float, now: float) -> None:
        self._paid_until[owner] = max(self._paid_until.get(owner, now), now) + seconds / self._share

    def rest(self, owner: int, until: float) -> None:
        """Pass an owner over until then, whatever they have in hand."""
        self._resting_until[owner] = until

    def next_due(self) -> float | None:
        """When `pop` may next have something."""
        if not self.entries:
            return None
        times = [self._rested_at(owner) for owner in self._ready]
        return min([*times, *(due for due, _ in self._timers[:1])], default=None)

    def _rested_at(self, owner: int) -> float:
        paid = self._paid_until.get(owner, _LONG_AGO) - _BURST_SECONDS / self._share
        return max(paid, self._resting_until.get(owner, _LONG_AGO))

    def _make_ready(self, entry: Entry) -> None:
        self._ready.setdefault(entry.owner, deque()).append(entry)

    def _unblock(self, entry: Entry) -> None:
        if entry.semaphore is not None:
            del self._blocked[entry.semaphore][entry]
            if not self._blocked[entry.semaphore]:
                del self._blocked[entry.semaphore]
        entry.due = entry.semaphore = None

    def _forget(self, entry: Entry) -> None:
        del self.entries[entry.pid]
        self._counts[entry.owner] -= 1
