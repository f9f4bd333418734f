"""What connections and the server both need: a timer, and a way to log a fault."""

import logging
import traceback
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)


class Timer:
    """At most one delayed call. Setting it drops whatever it was set to do before."""

    __slots__ = ("_call",)

    def __init__(self) -> None:
        self._call: Any = None

    @property
    def left(self) -> float | None:
        """The seconds until it goes off, or None if it is not set."""
        if self._call is None or not self._call.active():
            return None
        return float(self._call.getTime() - self._call.seconds())

    def set(self, reactor: Any, seconds: float, action: Callable[[], None]) -> None:
        self.cancel()
        self._call = reactor.callLater(seconds, action)

    def cancel(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()
        self._call = None


def log_fault(where: str, error: BaseException) -> None:
    """Log an exception's type and frames, but not its message, which could quote a password."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("A fault in %s: %s\n%s", where, type(error).__name__, frames)
