"""Work that is done off the reactor, and the way back into the game with its result."""

from collections import deque
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from mush.bots.worker import Question
from mush.engine.inputs import Json
from mush.server.connection import Connection
from mush.server.runtime import Runtime
from mush.world.session import Session

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

T = TypeVar("T")

_SLICE = 0.002


class SlowWork:
    """Runs work in threads or processes, and passes each result back to the game."""

    def __init__(self, server: "GameServer", runtime: Runtime) -> None:
        self._server = server
        self._runtime = runtime
        self.busy: list[Connection | None] = []  # Whom each piece of slow work is for.
        self.finished: deque[Callable[[], None]] = deque()  # What follows each.

    def background(
        self,
        session: Session | None,
        work: Callable[[], T],
        then: Callable[[T], None],
        hashing: bool = False,
    ) -> None:
        connection = cast(Connection | None, session)

        def carry_on(step: Callable[[Any], None], value: object) -> None:
            self.busy.remove(connection)
            if connection is not None:
                connection.waiting = False  # First, since the step may start more slow work.
            if not (self._server.stopped or (connection is not None and connection.closing)):
                self._server.guarded(connection, step, value)
            self._server.wake(connection)

        def finish(step: Callable[[Any], None], value: object) -> None:
            self.finished.append(lambda: carry_on(step, value))
            self._server.wake()

        if connection is not None:
            connection.waiting = True
        self.busy.append(connection)
        context = copy_context()
        start = self._runtime.in_hashing_thread if hashing else self._runtime.in_thread
        start(
            lambda: context.run(work),
            lambda result: finish(then, result),
            lambda error: finish(lambda _: self._server.fault(connection, error), None),
        )

    def take_finished(self) -> None:
        """Pass on some finished work: a slice at a time, so a rush of logins delays nobody."""
        deadline = self._server.monotonic() + _SLICE
        while self.finished and self._server.monotonic() < deadline:
            self.finished.popleft()()

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]:
        return self._runtime.run_module(module, request, partial(self._carry_on, then))

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        self._runtime.think(question, partial(self._carry_on, then))

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        self._runtime.reactor.callLater(seconds, self._carry_on, lambda _: then(), None)

    def _carry_on(self, then: Callable[[Any], None], answer: object) -> None:
        if not self._server.stopped:
            step = partial(self._server.guarded, None, then, answer)
            if self._server.tasks.unfinished:
                self.finished.append(step)
            else:
                self._server.tasks.run(step)
            self._server.wake()
