"""The one thread that commits, so that the game never waits for the disk."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVarTuple

from mush.store.database import Database
from mush.store.errors import StoreError, reason_for
from mush.store.merging import merge
from mush.world.saved import Batch

FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 2.0
STALL_SECONDS = 4.0  # A commit that takes longer counts as failing until it ends.
MOST_WAITING = 64  # Batches. Any more are merged.

_log = logging.getLogger(__name__)
_Arguments = TypeVarTuple("_Arguments")


class Writer:
    """Commits batches in order. All that wait are committed as one group.

    The callbacks run on the writer's threads. `on_committed` gets the highest ticket that is now
    safe. When commits start to fail or one hangs, `on_failing` gets a sentence that is fit to show,
    once; the batches are kept and tried again, and `on_recovered` follows the commit that succeeds.
    """

    def __init__(
        self,
        database: Database,
        *,
        on_committed: Callable[[int], None],
        on_failing: Callable[[str], None],
        on_recovered: Callable[[], None],
        stall_seconds: float = STALL_SECONDS,
    ) -> None:
        self._database = database
        self._on_committed = on_committed
        self._on_failing = on_failing
        self._on_recovered = on_recovered
        self._changed = threading.Condition()
        self._waiting: list[Batch] = []
        self._saved_ticket = 0
        self._last_ticket = 0
        self._closing = False
        self._abandoned = False
        self._retry_now = threading.Event()
        self._health = threading.Lock()  # Keeps news of failure and of recovery in order.
        self._failing = False
        self._trying_since: float | None = None
        self._ended = threading.Event()
        # A daemon, so that a database that never answers cannot keep the process alive.
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()
        threading.Thread(
            target=self._watch, args=(stall_seconds,), name="store-watch", daemon=True
        ).start()

    def submit(self, batch: Batch) -> int:
        """Queue a batch and return its ticket at once. Tickets count up from 1."""
        with self._changed:
            if self._closing:
                raise StoreError("Nothing can be saved after the writer has been closed.")
            self._waiting.append(batch)
            if len(self._waiting) > MOST_WAITING:
                self._waiting = [merge(self._waiting)]
            self._last_ticket += 1
            self._changed.notify()
            return self._last_ticket

    def close(self, timeout: float) -> bool:
        """Go on committing for at most `timeout` seconds, stop, and say whether all was saved."""
        with self._changed:
            self._closing = True
            self._changed.notify()
        self._retry_now.set()
        self._thread.join(timeout)
        with self._changed:
            self._abandoned = True
            self._retry_now.set()
            self._ended.set()
            return self._saved_ticket == self._last_ticket

    def _run(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._waiting or self._closing)
                if self._abandoned or not self._waiting:
                    return
                group, ticket = tuple(self._waiting), self._last_ticket
                self._waiting = []
            self._trying_since = time.monotonic()
            reason = self._try_commit(group)
            with self._changed:
                if reason is None:
                    self._saved_ticket = ticket
                else:
                    self._waiting[:0] = group
            with self._health:
                self._trying_since = None
                if reason is None:
                    _notify(self._on_committed, ticket)
                self._report(reason)
            if reason is None:
                delay = FIRST_RETRY_SECONDS
                del group  # Or an idle writer would keep a whole Turn's rows in memory.
            else:
                self._retry_now.wait(delay)
                self._retry_now.clear()
                delay = min(delay * 2, LONGEST_RETRY_SECONDS)

    def _watch(self, seconds: float) -> None:
        while not self._ended.wait(seconds / 4):
            with self._health:
                since = self._trying_since
                if since is not None and time.monotonic() - since >= seconds:
                    self._report(f"The database has not answered for {seconds:g} seconds.")

    def _report(self, reason: str | None) -> None:
        was_failing, self._failing = self._failing, reason is not None
        if reason is not None and not was_failing:
            _notify(self._on_failing, reason)
        elif reason is None and was_failing:
            _notify(self._on_recovered)

    def _try_commit(self, group: tuple[Batch, ...]) -> str | None:
        """Return why the commit failed, or None when it did not."""
        try:
            self._database.commit(*group)
        except StoreError as error:
            return str(error)
        except Exception as error:
            return f"Cannot write to the database: {reason_for(error)}."
        return None


def _notify(callback: Callable[[*_Arguments], None], *arguments: *_Arguments) -> None:
    try:
        callback(*arguments)
    except Exception:
        _log.exception("A callback of the store's writer failed; saving goes on.")
