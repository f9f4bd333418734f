"""Shares the reactor's time among typed lines, queued code and the Turn's save."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

from commands.core.budgets import COSTLY
from commands.core.runner import Runner
from mush.net.upkeep import Timer
from mush.server.connection import Connection

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

_SLICE = 0.006  # Seconds of commands before the sockets get a turn.
_PASTE_SLICE = 0.001  # The same, if a segment is due or only pasted lines are left.
# A long line counts as several, so that one player's speech cannot overflow a listener's backlog.
_CHARACTERS_PER_COMMAND = 1000
_QUEUE_SLICE, _QUEUE_ENTRIES = 0.002, 200
_SAVE_MARGIN = 0.05  # Time for the writer to finish too, as it shares the interpreter.
_GIVE_WAY_SECONDS = 1
_REST, _THREAD_POLL = 0.0001, 0.002


class CommandScheduler:
    """Runs typed lines and queued code in short slices, between segments."""

    def __init__(self, server: "GameServer", reactor: Any) -> None:
        self._server = server
        self._game = server.game
        self._reactor = reactor
        self._monotonic = server.monotonic
        self._ready: dict[Connection, None] = {}  # In order of turn.
        self._giving_way: dict[Connection, float] = {}  # And until when, at the latest.
        self._queue_was_costly = False
        self._awake = False
        self._alarm = Timer()  # For the queue's next entry.

    def forget(self, connection: Connection) -> None:
        self._giving_way.pop(connection, None)

    def wake(self, connection: Connection | None = None) -> None:
        if connection is not None:
            self._ready[connection] = None
        if not self._awake:
            self._awake = True
            self._reactor.callLater(0, self.run)

    def run(self) -> None:
        """A line from each connection in turn, so that one who floods delays nobody."""
        runner = self._game.runner
        ready, queue, now = self._ready, runner.queue, self._monotonic()
        began, served, ran, tasks = now, 0, False, self._server.tasks
        waiters = list(ready) if tasks.unfinished else ()
        count = len(ready)
        deadline = min(now + _SLICE, max(self._server.clock.due, now + _PASTE_SLICE))
        while ready and not self._server.stopped:
            connection = next(iter(ready))
            del ready[connection]
            waiting = len(queue.entries)
            if not (connection.waiting or connection.running or connection.choked):
                tasks.run(partial(self._serve, connection, now))
            # An installer's next line may depend on this one.
            if ran := len(queue.entries) > waiting and connection not in self._giving_way:
                self._run_queue()
            now, served = self._monotonic(), served + 1
            if served == count:  # What is left was pasted, and may hold up nobody's answer.
                deadline = now if len(ready) < count else began + _PASTE_SLICE
            if now >= deadline:
                break
        if tasks.unfinished:
            self._between_slices(waiters)
            return
        if self._server.slow_work.finished:
            tasks.run(self._server.slow_work.take_finished)
        if served and self._queue_was_costly:
            self._queue_was_costly = False  # These answers go out before it has another turn.
        elif not ran and runner.next_due() is not None and not runner.calming:
            self._run_queue()
        if not tasks.unfinished:
            tasks.run(self._wind_up)
        saving = bool(self._game.fighters.due) and not tasks.unfinished and self._go_on_saving()
        self._awake = False
        self._server.saving.save_then_speak()
        self._server.saving.flush()
        more = ready or saving or self._server.slow_work.finished or tasks.unfinished
        if more and not self._server.stopped:
            self.wake()
        else:
            self._set_alarm()

    def _wind_up(self) -> None:
        self._server.publish()
        self._game.world.changes.encode_ahead()

    def _between_slices(self, served: Iterable[Connection]) -> None:
        """Answer those who have gone ahead of long work, and then give it another slice."""
        self._server.saving.save_then_speak()
        self._server.saving.flush(served if self._server.tasks.in_segment else None)
        went = self._server.tasks.go_on()
        self._awake = False
        if went or self._ready:
            self.wake()
        else:
            self._alarm.set(self._reactor, _THREAD_POLL, self.wake)

    def _go_on_saving(self) -> bool:
        """The Turn's save stands back just before a segment, whose tick sets it going again."""
        margin = min(_SAVE_MARGIN, self._game.segment_seconds / 4)
        if 0 < self._server.clock.due - self._monotonic() < margin:
            return False
        return self._game.fighters.save_some()

    def _run_queue(self) -> None:
        if self._server.tasks.unfinished:
            return
        deadline = self._monotonic() + _QUEUE_SLICE

        def run(runner: Runner) -> None:
            for _ in range(_QUEUE_ENTRIES):
                if self._server.stopped or not runner.run_next() or self._monotonic() > deadline:
                    return

        self._server.tasks.run(partial(self._server.guarded, None, run, self._game.runner))
        self._queue_was_costly = self._game.runner.calming

    def _set_alarm(self) -> None:
        self._alarm.cancel()
        if (due := self._game.runner.next_due()) is not None and not self._server.stopped:
            self._alarm.set(self._reactor, max(due - self._monotonic(), _REST), self.wake)

    def _serve(self, connection: Connection, now: float) -> None:
        if not connection.inbox:
            if connection.gone:
                connection.running = True
                self._server.guarded(connection, self._server.let_go, connection)
                connection.running = False
            return
        if connection in self._giving_way and self._gives_way(connection, now):
            return
        cost = 1 + len(connection.inbox[0]) // _CHARACTERS_PER_COMMAND
        if connection.allowance is not None and (wait := connection.allowance.take(now, cost)):
            connection.waiting = True
            self._reactor.callLater(wait, self._resume, connection)
            return
        runner = self._game.runner
        charged, calm_until = connection.player and connection.allowance, runner.calm_until
        cpu = runner.cpu() if charged else 0
        connection.running = True
        self._server.guarded(connection, self._server.take_line, connection)
        connection.running = False
        if runner.calm_until > calm_until:
            self._giving_way[connection] = self._monotonic() + _GIVE_WAY_SECONDS
        if charged and connection.allowance is not None:
            took = self._monotonic() - now
            seconds = (
                min(took, runner.cpu() - cpu) if took > COSTLY else took
            ) + runner.output_seconds()
            if seconds > COSTLY:  # Typed code is held to the same share as queued code.
                connection.allowance.charge(seconds / self._game.settings.softcode.cpu_share)
        if connection.inbox or connection.gone:
            self._ready[connection] = None

    def _gives_way(self, connection: Connection, now: float) -> bool:
        """After a costly line, the next waits for a quiet moment, and for what that one queued."""
        wait = min(self._game.runner.calm_until + COSTLY, self._giving_way[connection]) - now
        if wait <= 0:
            del self._giving_way[connection]
            return False
        connection.waiting = True
        self._reactor.callLater(wait, self._resume, connection)
        return True

    def _resume(self, connection: Connection) -> None:
        connection.waiting = False
        self.wake(connection)
