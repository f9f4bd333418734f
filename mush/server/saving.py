"""Hands changes to the writer, and sends no confirmation before its save is done."""

import logging
from typing import TYPE_CHECKING, cast

from commands.account.outage import Outage
from mush.server.connection import Connection
from mush.server.faults import FAULT, log_fault
from mush.server.machine import Machine
from mush.world.post import system_line

if TYPE_CHECKING:
    from mush.server.hub import Hub

log = logging.getLogger(__name__)


class Saving:
    def __init__(self, hub: "Hub", machine: Machine) -> None:
        self._hub = hub
        self._machine = machine
        self._holding: set[Connection] = set()
        self.last_committed = 0

    def save_then_speak(self) -> None:
        """Whatever has been said since the last flush waits until what has changed is saved."""
        changes = self._hub.game.world.changes
        if not changes.waiting or self._hub.stopped:
            return
        unsent = cast("set[Connection]", self._hub.game.post.unsent)
        known, left_out = changes.stuck, list[str]()

        def failed(what: str, error: Exception) -> None:
            log_fault(f"saving {what}", error)
            left_out.append(what)

        ticket = self._machine.save(changes.take(failed))
        if left_out:
            for session in unsent:
                session.lines[:] = [system_line(FAULT)]  # What was not saved is not confirmed.
            for player in self._hub.game.post.online:
                if player.is_wizard and not known:
                    news = f"A fault keeps {left_out[0]} from being saved. See the server's log."
                    self._hub.game.post.announce(player, news)
        for session in unsent:
            session.hold(ticket)
            self._holding.add(session)
        unsent.clear()

    def save_and_hold(self) -> int:
        """Hand over every change. What has been said waits for the ticket returned."""
        ticket = self._save_all()
        for connection in self._hub.connections:
            connection.hold(ticket)
        self._holding |= self._hub.connections
        return ticket

    def save_and_close(self) -> None:
        """The last save. Everyone is hung up on once it is committed."""
        game = self._hub.game
        game.referee.save_all()
        ticket = self._save_all()
        saved = "" if game.world.changes.stuck else " Everything is saved."
        game.post.announce_all(f"The game is going down.{saved}")
        for connection in list(self._hub.connections):
            connection.close()
            connection.hold(ticket)
            self._holding.add(connection)

    def _save_all(self) -> int:
        changes = self._hub.game.world.changes
        return self._machine.save(changes.take(lambda what, e: log_fault(f"saving {what}", e)))

    def flush(self) -> None:
        unsent = cast("set[Connection]", self._hub.game.post.unsent)
        for connection in unsent:
            connection.flush(self.last_committed, in_order=not self._hub.game.paused)
        unsent.clear()

    def committed(self, ticket: int) -> None:
        self.last_committed = ticket
        for connection in list(self._holding):
            if connection.flush(ticket, in_order=not self._hub.game.paused):
                self._holding.remove(connection)
            if connection.inbox or connection.gone:
                self._hub.wake(connection)

    def failed(self, reason: str) -> None:
        log.error("Saving has failed, so play is paused: %s", reason)
        self.save_then_speak()  # Or the news would be held along with that save.
        self._hub.game.paused = True
        self._hub.game.part(Outage).begin(reason)
        self.flush()
        self._hub.wake()

    def recovered(self) -> None:
        log.info("Saving works again")
        self._hub.game.paused = False
        self._hub.game.post.announce_all("The game can save again, and play goes on.")
        self._hub.wake()
