"""What a telnet connection and a browser's both need: one timer, and a way to log a fault."""

import logging
import traceback
from collections.abc import Callable
from typing import Any

log = logging.getLogger(__name__)


class Timer:
    """Setting it drops whatever it was set to do before."""

    __slots__ = ("_call",)

    def __init__(self) -> None:
        self._call: Any = None

    def set(self, reactor: Any, seconds: float, action: Callable[[], None]) -> None:
        self.cancel()
        self._call = reactor.callLater(seconds, action)

    def cancel(self) -> None:
        if self._call is not None and self._call.active():
            self._call.cancel()
        self._call = None


def log_fault(address: str, error: Exception) -> None:
    """The exception's message is left out: it may quote a line that holds a password."""
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("%s while serving %s\n%s", type(error).__name__, address, frames)
