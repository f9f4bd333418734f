"""Work for another process: a line of JSON goes to it, and JSON comes back."""

import contextlib
import json
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet.error import ProcessDone, ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from mush.engine.inputs import Json

log = logging.getLogger(__name__)

_SETTINGS = "MUSH_"  # They may hold passwords.
MOST_LOGGED = 2000


class _Child(ProcessProtocol):
    def __init__(self, then: Callable[[Any], None]) -> None:
        self._then = then
        self._answer = self._complaints = b""
        self.cancelled = False

    def outReceived(self, data: bytes) -> None:
        self._answer += data

    def errReceived(self, data: bytes) -> None:
        self._complaints = (self._complaints + data)[-MOST_LOGGED:]

    def processEnded(self, reason: Failure) -> None:
        if self.cancelled:
            return
        answer = None
        if isinstance(reason.value, ProcessDone):
            with contextlib.suppress(ValueError):
                answer = json.loads(self._answer)
        if answer is None:
            log.error("A worker process failed: %s %r", reason.value, self._complaints)
        self._then(answer)


def spawn(reactor: Any, module: str, protocol: ProcessProtocol) -> Any:
    environment = {key: value for key, value in os.environ.items() if not key.startswith(_SETTINGS)}
    arguments = [sys.executable, "-P", "-m", module]
    return reactor.spawnProcess(protocol, sys.executable, arguments, environment)


def run_module(
    reactor: Any, module: str, request: Json, then: Callable[[Any], None]
) -> Callable[[], None]:
    """Its input is left open, so that it can tell when the server has gone."""
    child = _Child(then)
    process = spawn(reactor, module, child)
    process.write(json.dumps(request).encode() + b"\n")

    def cancel() -> None:
        child.cancelled = True
        with contextlib.suppress(ProcessExitedAlready):
            process.signalProcess("KILL")

    return cancel
