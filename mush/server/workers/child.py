"""Work for another process: a line of JSON goes to it, and JSON comes back."""

import contextlib
import json
import logging
import os
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol
from twisted.python.failure import Failure

from mush.engine.inputs import Json

log = logging.getLogger(__name__)

_SETTINGS = "MUSH_"  # They may hold passwords.
_MOST_LOGGED = 2000


class Child(ProcessProtocol):
    """A process that runs a module, and answers each line that it is sent with a line of JSON.

    Its input is left open, so that it can tell when the server has gone. Once it has been killed,
    neither callback is called.
    """

    def __init__(
        self,
        reactor: Any,
        module: str,
        answered: Callable[[Any], None],
        failed: Callable[[str], None],
    ) -> None:
        self._answered, self._failed = answered, failed
        self._line, self._complaints = bytearray(), b""
        self._wanted = True
        environment = {k: value for k, value in os.environ.items() if not k.startswith(_SETTINGS)}
        arguments = [sys.executable, "-P", "-m", module]
        self._process = reactor.spawnProcess(self, sys.executable, arguments, environment)

    def send(self, line: bytes) -> None:
        self._process.write(line)

    def kill(self) -> None:
        self._wanted = False
        with contextlib.suppress(ProcessExitedAlready, OSError):
            self._process.signalProcess("KILL")

    def outReceived(self, data: bytes) -> None:
        self._line += data
        if self._wanted and data.endswith(b"\n"):
            line, self._line = self._line, bytearray()
            try:
                answer = json.loads(line)
            except ValueError:
                self._fail(f"said {bytes(line[:_MOST_LOGGED])!r}")
            else:
                self._answered(answer)

    def errReceived(self, data: bytes) -> None:
        self._complaints = (self._complaints + data)[-_MOST_LOGGED:]

    def processEnded(self, reason: Failure) -> None:
        self._fail(f"ended: {reason.value} {self._complaints!r}")

    def _fail(self, how: str) -> None:
        if self._wanted:
            self.kill()
            self._failed(how)


def run_module(
    reactor: Any, module: str, request: Json, then: Callable[[Any], None]
) -> Callable[[], None]:
    """Ask one question of a new process, and return what cancels it. A failure answers None."""

    def answered(answer: Any) -> None:
        child.kill()
        then(answer)

    def failed(how: str) -> None:
        log.error("A worker process failed: it %s", how)
        then(None)

    child = Child(reactor, module, answered, failed)
    child.send(json.dumps(request).encode() + b"\n")
    return child.kill
