"""Takes each connection's lines in turn, and sends no confirmation before its save is done."""

import logging
from collections import deque
from collections.abc import Callable, Sequence
from contextvars import copy_context
from functools import partial
from typing import Any, Protocol, TypeVar, cast

from commands.account.outage import Outage
from commands.account.presence import depart
from commands.core import extensions
from commands.core.mush import Mush
from commands.core.runner import COSTLY, Runner
from commands.feed.feed import Feed
from mush.bots.thinker import Question
from mush.engine.inputs import Json
from mush.net.link import Link
from mush.server.clock import SegmentClock
from mush.server.connection import Connection, Request
from mush.server.faults import log_fault
from mush.server.health import Health
from mush.server.login import Login
from mush.server.setup import open_game
from mush.server.signals import Signals
from mush.server.throttle import Allowance
from mush.text import SPOKEN
from mush.world.gauges import Gauges
from mush.world.post import system_line
from mush.world.saved import Batch, Contents, JournalRow, KeptFights
from mush.world.session import Session
from mush.world.settings import Settings

T = TypeVar("T")

log = logging.getLogger(__name__)

_SLICE = 0.006  # Seconds of commands before the sockets get a turn.
_PASTE_SLICE = 0.001  # The same, if a segment is due or only pasted lines are left.
# A long line counts as several, so that one player's speech cannot overflow a listener's backlog.
_CHARACTERS_PER_COMMAND = 1000
_QUEUE_SLICE, _QUEUE_ENTRIES = 0.002, 200
_SAVE_MARGIN = 0.05  # Time for the writer to finish too, as it shares the interpreter.
_GIVE_WAY_SECONDS = 1
_REST = 0.0001
_FAULT = "Something went wrong with that. The fault has been logged."


class Machine(Protocol):
    """The real world outside the hub, which tests replace."""

    reactor: Any
    fights: KeptFights

    def now(self) -> float: ...

    def monotonic(self) -> float: ...

    def in_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None: ...

    def in_hashing_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None: ...

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]: ...

    def think(self, question: Question, then: Callable[[Json], None]) -> None: ...

    def save(self, batch: Batch) -> int:
        """Returns a ticket, which later comes back through `Hub.committed`."""

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]: ...

    def shut_down(self) -> None: ...

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None: ...


class Hub:
    def __init__(self, settings: Settings, machine: Machine, contents: Contents) -> None:
        self._machine = machine
        self._reactor = machine.reactor
        self.now, self.monotonic = machine.now, machine.monotonic
        self.read_journal, self.shut_down = machine.read_journal, machine.shut_down
        self.fights = machine.fights
        self.game: Mush = open_game(settings, self, contents)
        self.clock = SegmentClock(
            self._reactor, self.monotonic, lambda: self.game.segment_seconds, self._tick
        )
        self.retime = self.clock.retime
        self.gauges = Gauges(self.monotonic(), self.clock.history)
        self.health = Health(self)
        self.connections: set[Connection] = set()
        self.busy: list[Connection | None] = []  # Whom each piece of slow work is for.
        self._login = Login(self)
        self._signals = Signals(self, self._login)
        self._feed = self.game.part(Feed)
        self._ready: dict[Connection, None] = {}  # In order of turn.
        self._giving_way: dict[Connection, float] = {}  # And until when, at the latest.
        self._holding: set[Connection] = set()
        self._finished: deque[Callable[[], None]] = deque()  # What follows each slow work.
        self._committed = 0
        self._queue_was_costly = False
        self._awake = False
        self._stopped = False
        self._alarm: Any = None  # For the queue's next entry.

    def start(self) -> None:
        self.clock.start()
        self._guarded(None, extensions.STARTED.fire, self.game)
        self.wake()

    @property
    def stopped(self) -> bool:
        return self._stopped

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        self._machine.reboot(notice, refused)

    def accept(self, link: Link) -> Connection:
        connection = self.admit(link)
        self._login.greet(connection)
        self.wake()
        return connection

    def admit(self, link: Link) -> Connection:
        limits, bench = self.game.settings.limits, self.game.settings.server.bench
        allowance = Allowance(limits.command_burst, limits.commands_per_second, self.monotonic())
        connection = Connection(self, link, None if bench else allowance)
        self.connections.add(connection)
        connection.login_timer = self._reactor.callLater(
            limits.login_seconds, self._time_out, connection
        )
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
            if connection.closing:
                self._login.revoke_tokens(connection, player)
            depart(self.game, connection, player)
        self._feed.forget(connection)
        self.connections.discard(connection)
        self._giving_way.pop(connection, None)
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
        runner = self.game.runner
        ready, queue, now = self._ready, runner.queue, self.monotonic()
        began, waiters, served, ran = now, len(ready), 0, False
        deadline = min(now + _SLICE, max(self.clock.due, now + _PASTE_SLICE))
        while ready and not self._stopped:
            connection = next(iter(ready))
            del ready[connection]
            waiting = len(queue.entries)
            self._serve(connection, now)
            # An installer's next line may depend on this one.
            if ran := len(queue.entries) > waiting and connection not in self._giving_way:
                self._run_queue()
            now, served = self.monotonic(), served + 1
            if served == waiters:  # What is left was pasted, and may hold up nobody's answer.
                deadline = now if len(ready) < waiters else began + _PASTE_SLICE
            if now >= deadline:
                break
        self._take_finished()
        if served and self._queue_was_costly:
            self._queue_was_costly = False  # These answers go out before it has another turn.
        elif not ran and runner.next_due() is not None and not runner.calming:
            self._run_queue()
        self._publish()
        saving = bool(self.game.referee.due) and self._go_on_saving()
        self._awake = False
        if self.game.world.changes.waiting and not self._stopped:
            self._save_then_speak()
        self.flush()
        if (ready or saving or self._finished) and not self._stopped:
            self.wake()
        else:
            self._set_alarm()

    def _go_on_saving(self) -> bool:
        """The Turn's save stands back just before a segment, whose tick sets it going again."""
        margin = min(_SAVE_MARGIN, self.game.segment_seconds / 4)
        if 0 < self.clock.due - self.monotonic() < margin:
            return False
        return self.game.referee.save_some()

    def _take_finished(self) -> None:
        """A slice at a time, or a rush of logins would hold up those already playing."""
        deadline = self.monotonic() + _QUEUE_SLICE
        while self._finished and self.monotonic() < deadline:
            self._finished.popleft()()

    def _run_queue(self) -> None:
        deadline = self.monotonic() + _QUEUE_SLICE

        def run(runner: Runner) -> None:
            for _ in range(_QUEUE_ENTRIES):
                if self._stopped or not runner.run_next() or self.monotonic() > deadline:
                    return

        self._guarded(None, run, self.game.runner)
        self._queue_was_costly = self.game.runner.calming

    def _set_alarm(self) -> None:
        if self._alarm is not None and self._alarm.active():
            self._alarm.cancel()
        if (due := self.game.runner.next_due()) is not None and not self._stopped:
            self._alarm = self._reactor.callLater(max(due - self.monotonic(), _REST), self.wake)

    def _serve(self, connection: Connection, now: float) -> None:
        if connection.waiting or connection.choked:
            return
        if not connection.inbox:
            if connection.gone:
                self._guarded(connection, self.let_go, connection)
            return
        if connection in self._giving_way and self._gives_way(connection, now):
            return
        cost = 1 + len(connection.inbox[0]) // _CHARACTERS_PER_COMMAND
        if connection.allowance is not None and (wait := connection.allowance.take(now, cost)):
            connection.waiting = True
            self._reactor.callLater(wait, self._resume, connection)
            return
        playing, calm_until = connection.player is not None, self.game.runner.calm_until
        self._guarded(connection, self._take_line, connection)
        if self.game.runner.calm_until > calm_until:
            self._giving_way[connection] = now + _GIVE_WAY_SECONDS
        if playing and connection.allowance is not None:
            seconds = self.monotonic() - now + self.game.runner.output_seconds()
            if seconds > COSTLY:  # Typed code is held to the same share as queued code.
                connection.allowance.charge(seconds / self.game.settings.softcode.cpu_share)
        if connection.inbox or connection.gone:
            self._ready[connection] = None

    def _gives_way(self, connection: Connection, now: float) -> bool:
        """After a costly line, the next waits for a quiet moment, and for what that one queued."""
        wait = min(self.game.runner.calm_until + COSTLY, self._giving_way[connection]) - now
        if wait <= 0:
            del self._giving_way[connection]
            return False
        connection.waiting = True
        self._reactor.callLater(wait, self._resume, connection)
        return True

    def _resume(self, connection: Connection) -> None:
        connection.waiting = False
        self.wake(connection)

    def _take_line(self, connection: Connection) -> None:
        line = connection.next_line()
        if isinstance(line, Request):
            self._signals.take(connection, line)
        elif connection.player is not None:
            connection.typed_at = self.now()
            self.game.runner.typed(connection.player, line, connection)
        elif (answer := connection.answer) is not None:
            connection.answer = None
            answer(line)
        else:
            self._login.line(connection, line)

    def _guarded(self, connection: Connection | None, step: Callable[[T], None], value: T) -> None:
        try:
            layout = SPOKEN.set(connection is not None and connection.screen_reader)
            try:
                step(value)
            finally:
                SPOKEN.reset(layout)
            self.game.runner.catch_up()
            self.game.herald.show_status()
        except Exception as error:
            self._fault(connection, error)

    def _publish(self, ticked: bool = False) -> None:
        try:
            self._feed.publish(ticked)
        except Exception as error:
            log_fault("the data feed", error)

    def _save_then_speak(self) -> None:
        """Whatever has been said since the last flush waits until what has changed is saved."""
        unsent = cast("set[Connection]", self.game.post.unsent)
        changes = self.game.world.changes
        known, left_out = changes.stuck, list[str]()

        def failed(what: str, error: Exception) -> None:
            log_fault(f"saving {what}", error)
            left_out.append(what)

        ticket = self._machine.save(changes.take(failed))
        if left_out:
            for session in unsent:
                session.lines[:] = [system_line(_FAULT)]  # What was not saved is not confirmed.
            for player in self.game.post.online:
                if player.is_wizard and not known:
                    news = f"A fault keeps {left_out[0]} from being saved. See the server's log."
                    self.game.post.announce(player, news)
        for session in unsent:
            session.hold(ticket)
            self._holding.add(session)
        unsent.clear()

    def save_and_hold(self) -> int:
        """Hand over every change. What has been said waits for the ticket returned."""
        changes = self.game.world.changes
        ticket = self._machine.save(changes.take(lambda what, e: log_fault(f"saving {what}", e)))
        for connection in self.connections:
            connection.hold(ticket)
        self._holding |= self.connections
        return ticket

    def _fault(self, connection: Connection | None, error: Exception) -> None:
        log_fault("a command", error)
        if connection is not None:
            self.game.post.write(connection, system_line(_FAULT))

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
            if not (self._stopped or (connection is not None and connection.closing)):
                self._guarded(connection, step, value)
            self.wake(connection)

        def finish(step: Callable[[Any], None], value: object) -> None:
            self._finished.append(lambda: carry_on(step, value))
            self.wake()

        if connection is not None:
            connection.waiting = True
        self.busy.append(connection)
        context = copy_context()
        start = self._machine.in_hashing_thread if hashing else self._machine.in_thread
        start(
            lambda: context.run(work),
            lambda result: finish(then, result),
            lambda error: finish(lambda _: self._fault(connection, error), None),
        )

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]:
        return self._machine.run_module(module, request, partial(self._carry_on, then))

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        self._machine.think(question, partial(self._carry_on, then))

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        self._reactor.callLater(seconds, self._carry_on, lambda _: then(), None)

    def _carry_on(self, then: Callable[[Any], None], answer: object) -> None:
        if not self._stopped:
            self._guarded(None, then, answer)
            self.wake()

    def _tick(self) -> None:
        try:
            self.game.tick()
            self.game.herald.show_status()
            self._publish(ticked=True)
        finally:
            self.flush()
            # Moves, softcode and saving follow on a later turn, once these lines have gone out.
            self._reactor.callLater(0, self._after_tick)

    def _after_tick(self) -> None:
        if not self._stopped:
            self._guarded(None, lambda _: None, None)
            self._pump()

    def flush(self) -> None:
        unsent = cast("set[Connection]", self.game.post.unsent)
        for connection in unsent:
            connection.flush(self._committed, in_order=not self.game.paused)
        unsent.clear()

    @property
    def last_committed(self) -> int:
        return self._committed

    def committed(self, ticket: int) -> None:
        self._committed = ticket
        for connection in list(self._holding):
            if connection.flush(ticket, in_order=not self.game.paused):
                self._holding.remove(connection)
            if connection.inbox or connection.gone:
                self.wake(connection)

    def saving_failed(self, reason: str) -> None:
        log.error("Saving has failed, so play is paused: %s", reason)
        if self.game.world.changes.waiting and not self._stopped:
            self._save_then_speak()  # Or the news would be held along with that save.
        self.game.paused = True
        self.game.part(Outage).begin(reason)
        self.flush()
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
        self.game.referee.save_all()
        changes = self.game.world.changes
        ticket = self._machine.save(changes.take(lambda what, e: log_fault(f"saving {what}", e)))
        saved = "" if changes.stuck else " Everything is saved."
        self.game.post.announce_all(f"The game is going down.{saved}")
        for connection in list(self.connections):
            connection.close()
            connection.hold(ticket)
            self._holding.add(connection)
