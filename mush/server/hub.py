"""Takes each connection's lines in turn, and sends no confirmation before its save is done."""

import logging
from collections.abc import Callable, Sequence
from typing import Any, Protocol, TypeVar, cast

from commands.account.presence import depart
from commands.core.shell import Shell
from mush.net.link import Link
from mush.server.clock import SegmentClock
from mush.server.connection import Connection
from mush.server.faults import log_fault
from mush.server.login import Login
from mush.server.setup import open_game
from mush.server.throttle import Allowance
from mush.world.game import Game
from mush.world.post import system_line
from mush.world.saved import Batch, Contents, JournalRow
from mush.world.session import Session
from mush.world.settings import Settings

T = TypeVar("T")

log = logging.getLogger(__name__)

_SLICE = 0.004  # Seconds of commands before the clock and the sockets get a turn.
# A long line counts as several, so that one player's speech cannot overflow a listener's backlog.
_CHARACTERS_PER_COMMAND = 1000
_FAULT = "Something went wrong with that. The fault has been logged."


class Machine(Protocol):
    """The real world outside the hub, which tests replace."""

    reactor: Any

    def now(self) -> float: ...

    def monotonic(self) -> float: ...

    def in_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None: ...

    def save(self, batch: Batch) -> int:
        """Returns a ticket, which later comes back through `Hub.committed`."""

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]: ...

    def shut_down(self) -> None: ...


class Hub:
    def __init__(self, settings: Settings, machine: Machine, contents: Contents) -> None:
        self._machine = machine
        self._reactor = machine.reactor
        self.now, self.monotonic = machine.now, machine.monotonic
        self.read_journal, self.shut_down = machine.read_journal, machine.shut_down
        self.game: Game = open_game(settings, self, contents)
        self.shell = Shell(self.game)
        self.clock = SegmentClock(
            self._reactor, self.monotonic, lambda: self.game.segment_seconds, self._tick
        )
        self.retime = self.clock.retime
        self.connections: set[Connection] = set()
        self._login = Login(self)
        self._ready: dict[Connection, None] = {}  # In order of turn.
        self._holding: set[Connection] = set()
        self._committed = 0
        self._awake = False
        self._stopped = False

    def start(self) -> None:
        self.clock.start()

    def accept(self, link: Link) -> Connection:
        limits, bench = self.game.settings.limits, self.game.settings.server.bench
        allowance = Allowance(limits.command_burst, limits.commands_per_second, self.monotonic())
        connection = Connection(self, link, None if bench else allowance)
        self.connections.add(connection)
        connection.login_timer = self._reactor.callLater(
            limits.login_seconds, self._time_out, connection
        )
        self._login.greet(connection)
        self.wake()
        return connection

    def _time_out(self, connection: Connection) -> None:
        connection.login_timer = None
        if connection.player is None and not connection.closing:
            self.game.post.write(connection, "You took too long to log in. Goodbye.")
            connection.close()

    def let_go(self, connection: Connection) -> None:
        """The connection is closing or closed: its player leaves the game."""
        if connection.login_timer is not None:
            connection.login_timer.cancel()
            connection.login_timer = None
        if (player := connection.player) is not None and not self._stopped:
            log.info("%s disconnected", player.name)
            depart(self.game, connection, player)
        self.connections.discard(connection)
        self.game.post.unsent.add(connection)
        self.wake()

    def wake(self, connection: Connection | None = None) -> None:
        if connection is not None:
            self._ready[connection] = None
        if not self._awake:
            self._awake = True
            self._reactor.callLater(0, self._pump)

    def _pump(self) -> None:
        """A line from each connection in turn, so that one who floods delays nobody."""
        ready, now = self._ready, self.monotonic()
        deadline = now + _SLICE
        while ready and now < deadline and not self._stopped:
            connection = next(iter(ready))
            del ready[connection]
            self._serve(connection, now)
            now = self.monotonic()
        self._awake = False
        self.flush()
        if ready and not self._stopped:
            self.wake()

    def _serve(self, connection: Connection, now: float) -> None:
        if connection.waiting or connection.choked:
            return
        if not connection.inbox:
            if connection.gone:
                self._guarded(connection, self.let_go, connection)
            return
        cost = 1 + len(connection.inbox[0]) // _CHARACTERS_PER_COMMAND
        if connection.allowance is not None and (wait := connection.allowance.take(now, cost)):
            connection.waiting = True
            self._reactor.callLater(wait, self._resume, connection)
            return
        self._guarded(connection, self._take_line, connection)
        if connection.inbox or connection.gone:
            self._ready[connection] = None

    def _resume(self, connection: Connection) -> None:
        connection.waiting = False
        self.wake(connection)

    def _take_line(self, connection: Connection) -> None:
        line = connection.next_line()
        if connection.player is not None:
            connection.typed_at = self.now()
            self.shell.run(connection.player, line, connection)
        elif (answer := connection.answer) is not None:
            connection.answer = None
            answer(line)
        else:
            self._login.line(connection, line)

    def _guarded(self, connection: Connection | None, step: Callable[[T], None], value: T) -> None:
        """Run one step of the game. Whatever it says waits until whatever it changed is saved."""
        try:
            step(value)
            self.game.herald.show_status()
        except Exception as error:
            self._fault(connection, error)
        if self.game.world.changes.waiting:
            self._save_then_speak(connection)

    def _save_then_speak(self, connection: Connection | None) -> None:
        unsent = cast("set[Connection]", self.game.post.unsent)
        try:
            ticket = self._machine.save(self.game.world.changes.take())
        except Exception as error:
            if connection is not None:
                connection.lines.clear()  # What was not saved must not be confirmed.
            self._fault(connection, error)
            return
        for session in unsent:
            session.hold(ticket)
            self._holding.add(session)
        unsent.clear()

    def _fault(self, connection: Connection | None, error: Exception) -> None:
        log_fault("a command", error)
        if connection is not None:
            self.game.post.write(connection, system_line(_FAULT))

    def background(
        self, session: Session | None, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        connection = cast(Connection | None, session)

        def carry_on(step: Callable[[Any], None], value: object) -> None:
            if connection is not None:
                connection.waiting = False  # First, since the step may start more slow work.
            if not (self._stopped or (connection is not None and connection.closing)):
                self._guarded(connection, step, value)
            self.wake(connection)

        if connection is not None:
            connection.waiting = True
        self._machine.in_thread(
            work,
            lambda result: carry_on(then, result),
            lambda error: carry_on(lambda _: self._fault(connection, error), None),
        )

    def _tick(self) -> None:
        try:
            self.game.tick()
            self.game.herald.show_status()
        finally:
            self.flush()
            if self.game.world.changes.waiting:
                # On a later turn of the reactor, so that this segment's lines go out first.
                self._reactor.callLater(0, self._save)

    def _save(self) -> None:
        if self.game.world.changes.waiting and not self._stopped:
            self._machine.save(self.game.world.changes.take())

    def flush(self) -> None:
        unsent = cast("set[Connection]", self.game.post.unsent)
        for connection in unsent:
            connection.flush(self._committed, in_order=not self.game.paused)
        unsent.clear()

    def committed(self, ticket: int) -> None:
        self._committed = ticket
        for connection in list(self._holding):
            if connection.flush(ticket, in_order=not self.game.paused):
                self._holding.remove(connection)
            if connection.inbox or connection.gone:
                self.wake(connection)

    def saving_failed(self, reason: str) -> None:
        log.error("Saving has failed, so play is paused: %s", reason)
        self.game.paused = True
        for player in self.game.post.online:
            cause = f" The cause: {reason}" if player.is_wizard else ""
            self.game.post.announce(player, f"The game cannot save, so play is paused.{cause}")
        self.wake()

    def saving_recovered(self) -> None:
        log.info("Saving works again")
        self.game.paused = False
        self.game.post.announce_all("The game can save again, and play goes on.")
        self.wake()

    def stop(self) -> None:
        """Stop play, and hand over the last save. Everyone is hung up on once it is committed."""
        self.clock.stop()
        self._stopped = True
        self.game.post.announce_all("The game is going down. Everything is saved.")
        self.game.referee.save_all()
        ticket = self._machine.save(self.game.world.changes.take())
        for connection in list(self.connections):
            connection.close()
            connection.hold(ticket)
            self._holding.add(connection)
