"""One timer that visits every link, so that routers do not forget the quiet ones."""

from typing import Any, Protocol

# Links are visited a few at a time, so that thousands never hold up the game.
LINKS_AT_ONCE = 100
REST_SECONDS = 0.01


class Kept(Protocol):
    def keep_alive(self) -> None: ...


class KeepAlive:
    """Visits each open link at a steady interval, on one shared timer."""

    def __init__(self, reactor: Any, seconds: float) -> None:
        """Zero seconds means never."""
        self._reactor = reactor
        self._seconds = seconds
        self._links: set[Kept] = set()
        self._timer: Any = None

    def add(self, link: Kept) -> None:
        if self._seconds:
            if not self._links:
                self._timer = self._reactor.callLater(self._seconds, self._visit, [])
            self._links.add(link)

    def remove(self, link: Kept) -> None:
        if link in self._links:
            self._links.remove(link)
            if not self._links:
                self._timer.cancel()

    def _visit(self, remaining: list[Kept]) -> None:
        remaining = remaining or list(self._links)
        now, later = remaining[:LINKS_AT_ONCE], remaining[LINKS_AT_ONCE:]
        wait = REST_SECONDS if later else self._seconds
        self._timer = self._reactor.callLater(wait, self._visit, later)
        for link in now:
            link.keep_alive()
