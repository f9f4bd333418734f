"""The processes in which missions' bots think. They are started when needed, and then kept."""

import contextlib
import json
from collections import deque
from collections.abc import Callable
from typing import Any

import attrs
from twisted.internet.error import ProcessExitedAlready
from twisted.internet.protocol import ProcessProtocol

from mush.bots.worker import MOST_SECONDS, Question
from mush.engine.inputs import Json
from mush.server.workers.child import MOST_LOGGED, spawn

MOST_WORKERS = 2
_MODULE = "mush.bots.worker"


@attrs.define
class _Job:
    question: Question
    then: Callable[[Json], None]
    retried: bool = False


class _Worker(ProcessProtocol):
    def __init__(self, pool: "BotWorkers") -> None:
        self.pool = pool
        self.process: Any = None
        self.digests: dict[str, str] = {}
        self.job: _Job | None = None
        self.timer: Any = None
        self._answer = self._complaints = b""

    def outReceived(self, data: bytes) -> None:
        self._answer += data
        if self._answer.endswith(b"\n"):
            line, self._answer = self._answer, b""
            try:
                answer = json.loads(line)
            except ValueError:
                self.pool.retire(self, f"its worker said {line[:MOST_LOGGED]!r}")
            else:
                self.pool.answered(self, answer)

    def errReceived(self, data: bytes) -> None:
        self._complaints = (self._complaints + data)[-MOST_LOGGED:]

    def outConnectionLost(self) -> None:
        self.pool.retire(self, f"its worker ended: {self._complaints!r}", retry=True)

    def release(self) -> _Job | None:
        job, self.job = self.job, None
        if self.timer is not None and self.timer.active():
            self.timer.cancel()
        return job


class BotWorkers:
    def __init__(self, reactor: Any) -> None:
        self._reactor = reactor
        self._workers: list[_Worker] = []
        self._queue: deque[_Job] = deque()  # At most one for each fighter in a mission.

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        self._queue.append(_Job(question, then))
        self._hand_out()

    def stop(self) -> None:
        self._queue.clear()
        for worker in list(self._workers):
            worker.release()
            self.retire(worker, "the server is stopping")

    def answered(self, worker: _Worker, answer: Json) -> None:
        job = worker.release()
        self._hand_out()
        if job is not None:
            job.then(answer)

    def retire(self, worker: _Worker, why: str, retry: bool = False) -> None:
        if worker not in self._workers:
            return
        self._workers.remove(worker)
        with contextlib.suppress(ProcessExitedAlready, OSError):
            worker.process.signalProcess("KILL")
        if retry and worker.job is not None and not worker.job.retried:
            self._queue.appendleft(attrs.evolve(worker.job, retried=True))
            worker.release()
        self.answered(worker, {"fault": why})

    def _hand_out(self) -> None:
        while self._queue:
            worker = next((one for one in self._workers if one.job is None), None)
            if worker is None and len(self._workers) >= MOST_WORKERS:
                return
            job = self._queue.popleft()
            try:
                worker = worker or self._start()
            except OSError as error:
                self._reactor.callLater(0, job.then, {"fault": f"no worker would start: {error}"})
                continue
            worker.job, late = job, f"it thought for over {MOST_SECONDS} seconds"
            worker.timer = self._reactor.callLater(MOST_SECONDS, self.retire, worker, late)
            worker.process.write(job.question.line(worker.digests))

    def _start(self) -> _Worker:
        worker = _Worker(self)
        worker.process = spawn(self._reactor, _MODULE, worker)
        self._workers.append(worker)
        return worker
