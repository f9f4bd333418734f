"""The worker processes of a simulation."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from itertools import islice
from typing import Any

from mush import plugins
from mush.lab.simulation.tally import Tally

_WAITING_PER_JOB = 2  # Batches are made as they are needed, so memory stays flat.

_Worker = Callable[[Any], tuple[int, Tally]]  # Fights a batch.
_worker: _Worker  # Only in a worker process.


def share_out(
    worker: _Worker, batches: Iterator[Any], jobs: int, collect: Callable[[int, Tally], None]
) -> None:
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(jobs, initializer=_become, initargs=(worker,)) as pool:
        waiting: set[Future[tuple[int, Tally]]] = set()
        try:
            while True:
                room = jobs * _WAITING_PER_JOB - len(waiting)
                waiting |= {pool.submit(_fight, batch) for batch in islice(batches, room)}
                if not waiting:
                    return
                done, waiting = wait(waiting, return_when=FIRST_COMPLETED)
                for future in done:
                    collect(*future.result())
        except BaseException:
            for process in set(multiprocessing.active_children()) - others:
                process.kill()  # Or leaving the pool would wait for their batches.
            raise


def _become(worker: _Worker) -> None:
    global _worker
    _worker = worker
    plugins.load_in_worker()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if (parent := multiprocessing.parent_process()) is not None:
        parent.join()
        os._exit(1)


def _fight(batch: Any) -> tuple[int, Tally]:
    return _worker(batch)
