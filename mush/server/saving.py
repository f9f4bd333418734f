"""Hands changes to the writer, and sends no confirmation before its save is done."""

import logging
from collections.abc import Iterable
from typing import TYPE_CHECKING, cast

from commands.account.outage import Outage
from mush import tasks
from mush.net.upkeep import log_fault
from mush.server.connection import Connection
from mush.server.runtime import Runtime
from mush.world.changes import Unsavable
from mush.world.saved import ON_DEMAND

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

log = logging.getLogger(__name__)

_SENT_AT_A_TIME = 64
_RETRY_SECONDS = 2.0


class Saving:
    """Starts saves, and holds each player's output until the save behind it is committed."""

    def __init__(self, server: "GameServer", runtime: Runtime) -> None:
        self._server = server
        self._runtime = runtime
        self._holding: set[Connection] = set()
        self.last_submitted = self.last_committed = 0
        # By kind and key, the documents on their way to the database, with their tickets.
        self._documents: dict[tuple[str, str], tuple[int, str | None]] = {}
        self._owed = False  # Whether there are changes whose save has been put off.
        self._store_fault: str | None = None
        self._encoding_fault: str | None = None
        self._told: str | None = None  # The cause of the pause, as players last heard of it.

    def save_then_speak(self) -> None:
        """Save what has changed, and hold what has been said since the last flush until then."""
        if not self.is_due or self._server.stopped:
            return
        if self._server.tasks.unfinished:
            self.put_off(holding=True)
            return
        self._hold_unsent(self._save_all())
        self._pause_or_resume()

    @property
    def is_due(self) -> bool:
        return self._owed or self._server.game.world.changes.waiting

    def put_off(self, holding: bool) -> None:
        """Nothing is saved while work is half done. What has been said of it waits too."""
        changes = self._server.game.world.changes
        if changes.waiting:
            self._owed, changes.waiting = True, False
            if holding:
                self._hold_unsent(self.last_submitted + 1)

    def _hold_unsent(self, ticket: int) -> None:
        unsent = cast("set[Connection]", self._server.game.sessions.unsent)
        for session in unsent:
            session.hold(ticket)
        self._holding |= unsent
        unsent.clear()

    def save_and_hold(self) -> int:
        """Hand over every change. What has been said waits for the ticket returned."""
        self._server.tasks.finish()
        ticket = self._save_all()
        for connection in self._server.connections:
            connection.hold(ticket)
        self._holding |= self._server.connections
        self._pause_or_resume()
        return ticket

    def save_and_close(self) -> None:
        """The last save. Everyone is hung up on once it is committed."""
        game = self._server.game
        game.fighters.save_to_stop()
        ticket = self.save_and_hold()
        game.sessions.announce_all(
            "The game is going down." + " Everything is saved." * (not game.paused)
        )
        if game.paused:
            self.flush()  # The save may never be done.
        for connection in list(self._server.connections):
            connection.close()
            connection.hold(ticket)

    def _save_all(self) -> int:
        """If nothing can be handed over, the ticket is that of the next save that can."""
        self._owed = False
        try:
            batch = self._server.game.world.changes.take()
        except Unsavable as error:
            if self._encoding_fault is None:
                log_fault(f"saving {error}", error.__cause__ or error)
                self._runtime.reactor.callLater(_RETRY_SECONDS, self._retry)
            self._encoding_fault = (
                f"A fault keeps {error} from being saved. See the server's log. "
                "Stop and start the server to go back to the last save."
            )
            return self.last_submitted + 1
        self._encoding_fault = None
        self.last_submitted = self._runtime.save(batch)
        for kind, key, body in batch.records:
            if kind.startswith(ON_DEMAND):
                self._documents[kind, key] = self.last_submitted, body
        return self.last_submitted

    def read_record(self, kind: str, key: str) -> str | None:
        """A document as it now is, whether or not it has been committed."""
        if changed := self._server.game.world.changes.unsaved(kind, key):
            return changed.body
        if (kind, key) in self._documents:
            return self._documents[kind, key][1]
        return self._runtime.read_record(kind, key)

    def _retry(self) -> None:
        if self._encoding_fault and not self._server.stopped:
            self._server.game.world.changes.waiting = True
            self.save_then_speak()
            self._runtime.reactor.callLater(_RETRY_SECONDS, self._retry)

    def flush(self, only: Iterable[Connection] | None = None) -> None:
        """In a task, a crowd is sent to in slices."""
        if not (unsent := cast("set[Connection]", self._server.game.sessions.unsent)):
            return
        in_order = not self._server.game.paused
        waiting = list(unsent if only is None else unsent.intersection(only))
        unsent.difference_update(waiting)
        for at in range(0, len(waiting), _SENT_AT_A_TIME):
            if at:
                tasks.check()
            for connection in waiting[at : at + _SENT_AT_A_TIME]:
                # One that has been told more since is left to whoever told it.
                if connection not in unsent:
                    connection.flush(self.last_committed, in_order)

    def committed(self, ticket: int) -> None:
        self.last_committed = ticket
        if self._documents:
            self._documents = {k: sent for k, sent in self._documents.items() if sent[0] > ticket}
        for connection in list(self._holding):
            if connection.flush(ticket, in_order=not self._server.game.paused):
                self._holding.remove(connection)
            if connection.inbox or connection.gone:
                self._server.wake(connection)

    def failed(self, reason: str) -> None:
        self._store_fault = reason
        self.save_then_speak()  # Or the news would be held along with that save.
        self._pause_or_resume()

    def recovered(self) -> None:
        self._store_fault = None
        self._pause_or_resume()

    def _pause_or_resume(self) -> None:
        game, reason = self._server.game, self._store_fault or self._encoding_fault
        if reason == self._told:
            return
        self._told, game.paused = reason, reason is not None
        if reason is None:
            log.info("Saving works again")
            game.sessions.announce_all("The game can save again, and play goes on.")
        else:
            log.error("Saving has failed, so play is paused: %s", reason)
            game.part(Outage).begin(reason)
            self.flush()
        self._server.wake()
