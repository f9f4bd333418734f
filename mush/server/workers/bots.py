"""The processes in which missions' bots think. They are started when needed, and then kept."""

from collections import deque
from collections.abc import Callable
from functools import partial
from typing import Any

import attrs

from mush.bots.worker import MOST_SECONDS, Question
from mush.engine.inputs import Json
from mush.net.upkeep import Timer
from mush.server.workers.child import Child

MOST_WORKERS = 2
_MODULE = "mush.bots.worker"


@attrs.define
class _Job:
    question: Question
    then: Callable[[Json], None]
    retried: bool = False


class _Worker(Child):
    def __init__(self, reactor: Any, pool: "BotWorkers") -> None:
        self.digests: dict[str, str] = {}
        self.job: _Job | None = None
        self.timer = Timer()
        super().__init__(
            reactor,
            _MODULE,
            answered=lambda answer: pool.answered(self, answer),
            failed=lambda how: pool.retire(self, f"its worker {how}", retry=True),
        )

    def release(self) -> _Job | None:
        job, self.job = self.job, None
        self.timer.cancel()
        return job


class BotWorkers:
    """Hands each bot's question to a free process, and replaces one that fails or is late."""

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
        self._workers.remove(worker)
        worker.kill()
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
                if worker is None:
                    self._workers.append(worker := _Worker(self._reactor, self))
            except OSError as error:
                self._reactor.callLater(0, job.then, {"fault": f"no worker would start: {error}"})
                continue
            worker.job, late = job, f"it thought for over {MOST_SECONDS} seconds"
            worker.timer.set(self._reactor, MOST_SECONDS, partial(self.retire, worker, late))
            worker.send(job.question.line(worker.digests))
