"""The one thread that commits, so that the game never waits for the disk."""

import logging
import threading
from collections.abc import Callable
from typing import TypeVarTuple

from mush.store.database import Database
from mush.store.errors import StoreError, reason_for
from mush.world.saved import Batch

FIRST_RETRY_SECONDS = 0.05
LONGEST_RETRY_SECONDS = 2.0

_log = logging.getLogger(__name__)
_Arguments = TypeVarTuple("_Arguments")


class Writer:
    """Commits batches in order. All that wait are committed as one group.

    The callbacks run on the writer's thread. `on_committed` gets the highest ticket that is now
    safe. When commits start to fail, `on_failing` gets a sentence that is fit to show, once; the
    batches are kept and tried again, and `on_recovered` follows the commit that succeeds.
    """

    def __init__(
        self,
        database: Database,
        *,
        on_committed: Callable[[int], None],
        on_failing: Callable[[str], None],
        on_recovered: Callable[[], None],
    ) -> None:
        self._database = database
        self._on_committed = on_committed
        self._on_failing = on_failing
        self._on_recovered = on_recovered
        self._changed = threading.Condition()
        self._unsaved: list[Batch] = []
        self._last_ticket = 0
        self._closing = False
        self._abandoned = False
        self._retry_now = threading.Event()
        # A daemon, so that a database that never answers cannot keep the process alive.
        self._thread = threading.Thread(target=self._run, name="store-writer", daemon=True)
        self._thread.start()

    def submit(self, batch: Batch) -> int:
        """Queue a batch and return its ticket at once. Tickets count up from 1."""
        with self._changed:
            if self._closing:
                raise StoreError("Nothing can be saved after the writer has been closed.")
            self._unsaved.append(batch)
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
            return not self._unsaved

    def _run(self) -> None:
        failing = False
        delay = FIRST_RETRY_SECONDS
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._unsaved or self._closing)
                if self._abandoned or not self._unsaved:
                    return
                group, ticket = tuple(self._unsaved), self._last_ticket
            reason = self._try_commit(group)
            if reason is None:
                with self._changed:
                    del self._unsaved[: len(group)]
                _notify(self._on_committed, ticket)
                if failing:
                    _notify(self._on_recovered)
                failing, delay = False, FIRST_RETRY_SECONDS
            else:
                if not failing:
                    _notify(self._on_failing, reason)
                self._retry_now.wait(delay)
                self._retry_now.clear()
                failing, delay = True, min(delay * 2, LONGEST_RETRY_SECONDS)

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
