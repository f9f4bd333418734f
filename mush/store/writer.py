"""The one thread that commits, so that the game never waits for the disk."""

import logging
import threading
import time
from collections.abc import Callable
from typing import TypeVarTuple

from mush.store.database import Database
from mush.store.errors import Displaced, StoreError, reason_for
from mush.store.merging import merge
from mush.world.saved import Batch

FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 2.0
STALL_SECONDS = 4.0  # A commit that takes longer counts as failing until it ends.
CHECK_SECONDS = 1.0  # How often an idle writer makes sure that it still has the database.
MOST_WAITING = 64  # Batches. Any more are merged.

_log = logging.getLogger(__name__)
_Arguments = TypeVarTuple("_Arguments")


class Writer:
    """Commits batches in order. All that wait are committed as one group.

    The callbacks run on the writer's threads. `on_committed` gets the highest ticket that is now
    safe. When commits start to fail or one hangs, `on_failing` gets a sentence that is fit to show,
    once; the batches are kept and tried again, and `on_recovered` follows the commit that succeeds.
    If the database is no longer this server's, `on_displaced` is told why, and the writer stops.
    """

    def __init__(
        self,
        database: Database,
        *,
        on_committed: Callable[[int], None],
        on_failing: Callable[[str], None],
        on_recovered: Callable[[], None],
        on_displaced: Callable[[str], None] | None = None,
        stall_seconds: float = STALL_SECONDS,
        check_seconds: float = CHECK_SECONDS,
    ) -> None:
        self._database = database
        self._on_committed = on_committed
        self._on_failing = on_failing
        self._on_recovered = on_recovered
        self._on_displaced = on_displaced or on_failing
        self._check_seconds = check_seconds
        self._changed = threading.Condition()
        self._waiting: list[Batch] = []
        self._group: tuple[Batch, ...] = ()  # What is being committed.
        self._displaced = False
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

    def unsaved(self) -> list[Batch]:
        """What has been submitted and is not known to be committed, in order."""
        with self._changed:
            return [*self._group, *self._waiting]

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
            return self._saved_ticket == self._last_ticket and not self._displaced

    def _run(self) -> None:
        delay = FIRST_RETRY_SECONDS
        while True:
            with self._changed:
                patience = 0 if self._failing else self._check_seconds
                self._changed.wait_for(lambda: self._waiting or self._closing, patience)
                if self._abandoned or (self._closing and not self._waiting):
                    return
                self._group, ticket = tuple(self._waiting), self._last_ticket
                self._waiting = []
            self._trying_since = time.monotonic()
            reason = self._try_commit()
            with self._changed:
                committed = reason is None and bool(self._group)
                if committed:
                    self._saved_ticket = ticket
                else:
                    self._waiting[:0] = self._group
                self._group = ()
            with self._health:
                self._trying_since = None
                if reason is not None and self._displaced:
                    _notify(self._on_displaced, reason)
                    return
                if committed:
                    _notify(self._on_committed, ticket)
                self._report(reason)
            if reason is None:
                delay = FIRST_RETRY_SECONDS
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

    def _try_commit(self) -> str | None:
        """Return why it failed, or None. With nothing to commit, the database is only checked."""
        try:
            if self._group:
                self._database.commit(*self._group)
            else:
                self._database.check()
        except Displaced as error:
            self._displaced = True
            return str(error)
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
