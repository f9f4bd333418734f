"""Limits on how often things may be done."""

from collections.abc import Hashable

_MOST_KEYS = 50_000


class Allowance:
    """A rate limit that allows a burst, then a steady rate."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, burst: int, rate: float, now: float) -> None:
        self._burst, self._rate = burst, rate
        self._left, self._at = float(burst), now

    def take(self, now: float, cost: int) -> float:
        """Pay, going into debt if need be, and return 0; or return the seconds to wait first."""
        self._left = min(self._left + (now - self._at) * self._rate, self._burst)
        self._at = now
        if self._left < 1:
            return (1 - self._left) / self._rate + 1e-6
        self._left -= cost
        return 0

    def charge(self, seconds: float) -> None:
        """Take away what so many seconds would earn."""
        self._left -= seconds * self._rate


class Strikes:
    """Counts tries by key. At the limit, the key must wait until a period has passed."""

    def __init__(self, limit: int, period: float) -> None:
        self._limit, self._period = limit, period
        self._tries: dict[Hashable, list[float]] = {}

    def wait(self, key: Hashable, now: float) -> float:
        recent = self._recent(key, now)
        return recent[-self._limit] + self._period - now if len(recent) >= self._limit else 0

    def add(self, key: Hashable, now: float) -> None:
        recent = self._recent(key, now)
        self._tries.pop(key, None)
        self._tries[key] = [*recent, now]
        if len(self._tries) > _MOST_KEYS:
            del self._tries[next(iter(self._tries))]

    def forgive(self, key: Hashable) -> None:
        if tries := self._tries.get(key):
            tries.pop()

    def _recent(self, key: Hashable, now: float) -> list[float]:
        return [at for at in self._tries.get(key, ()) if now - at < self._period]
