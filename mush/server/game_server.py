"""Joins the game to its connections, its clock and its saves."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from commands.account.presence import depart
from commands.core import extensions
from commands.core.mush import Mush
from commands.gmcp.feed import Feed
from mush.combat.crashes import Crashes
from mush.game.timings import Timings
from mush.net.link import Link
from mush.net.upkeep import log_fault
from mush.server import placeholder
from mush.server.clock import SegmentClock
from mush.server.connection import Connection, Request
from mush.server.gmcp_requests import GmcpRequests
from mush.server.login import Login
from mush.server.monitoring.health import Health
from mush.server.runtime import Runtime
from mush.server.saving import Saving
from mush.server.scheduler import CommandScheduler
from mush.server.scrollback import Scrollbacks
from mush.server.setup import open_game
from mush.server.throttle import Allowance
from mush.server.workers.slow_work import SlowWork
from mush.settings import Settings
from mush.store.errors import StoreError
from mush.tasks import Tasks, wait_for_turn
from mush.text import SPOKEN
from mush.world.saved import Contents
from mush.world.sessions import system_line

T = TypeVar("T")

log = logging.getLogger(__name__)

_UNREADABLE = "The game cannot read its database just now. Try again later."
FAULT = "Something went wrong with that. The fault has been logged."


class GameServer:
    """Accepts connections, passes their lines to the game, and runs its clock."""

    def __init__(self, settings: Settings, runtime: Runtime, contents: Contents) -> None:
        self._runtime = runtime
        self._reactor = runtime.reactor
        self.stopped = False
        self.connections: set[Connection] = set()
        self.saving = Saving(self, runtime)
        self.tasks = Tasks(runtime.monotonic, runtime.start_thread, self._set_aside)
        self.slow_work = slow = SlowWork(self, runtime)
        # The server is the game's `Services`.
        self.now, self.monotonic = runtime.now, runtime.monotonic
        self.read_journal, self.shut_down = runtime.read_journal, runtime.shut_down
        self.background, self.run_module = slow.background, slow.run_module
        self.think, self.later = slow.think, slow.later
        self.fights, self.read_record = runtime.fights, self.saving.read_record
        self.game: Mush = open_game(settings, self, contents)
        self.game.runner.overtaking = lambda: self.tasks.overtaking
        self.clock = SegmentClock(
            self._reactor, self.monotonic, lambda: self.game.segment_seconds, self._tick
        )
        self.clock.as_task = partial(self.tasks.run, is_segment=True)
        self.retime = self.clock.retime
        self.timings = Timings(self.monotonic(), self.clock.history)
        self.health = Health(self)
        self.scrollbacks = Scrollbacks(self.game.sessions.online.__contains__)
        self.login = Login(self)
        self._signals = GmcpRequests(self, self.login)
        self._feed = self.game.part(Feed)
        self._scheduler = CommandScheduler(self, self._reactor)
        self.wake = self._scheduler.wake

    def start(self) -> None:
        self.clock.start()
        self.guarded(None, Crashes.started, self.game.crashes)
        self.guarded(None, extensions.STARTED.fire, self.game)
        self.wake()

    @contextmanager
    def _set_aside(self, is_segment: bool) -> Iterator[None]:
        self.saving.put_off(holding=not is_segment)
        self.wake()
        with self.game.runner.set_aside():
            yield

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        self._runtime.reboot(notice, refused)

    def accept(self, link: Link) -> Connection:
        connection = self.admit(link)
        self.login.greet(connection)
        self.wake()
        return connection

    def admit(self, link: Link) -> Connection:
        limits, bench = self.game.settings.limits, self.game.settings.server.bench
        allowance = Allowance(limits.command_burst, limits.commands_per_second, self.monotonic())
        connection = Connection(self, link, None if bench else allowance)
        self.connections.add(connection)
        self._await_login(connection)
        return connection

    def _await_login(self, connection: Connection) -> None:
        if connection.login_timer is not None:
            connection.login_timer.cancel()
        seconds = self.game.settings.limits.login_seconds
        connection.login_timer = self._reactor.callLater(seconds, self._time_out, connection)

    def log_out(self, connection: Connection) -> None:
        """Take a connection's player out of the game, and show it the login screen again."""
        if (player := connection.player) is not None:
            log.info("%s logged out", player.name)
            self.login.revoke_tokens(connection, player)
            depart(self.game, connection, player)
            self.scrollbacks.left(player)
            connection.player = None
            self._feed.forget(connection)
            self._await_login(connection)
            self.login.greet(connection)

    def _time_out(self, connection: Connection) -> None:
        connection.login_timer = None
        if connection.player is None and not connection.closing:
            self.game.sessions.write(connection, "You took too long to log in. Goodbye.")
            connection.close()

    def let_go(self, connection: Connection) -> None:
        """Take a connection's player out of the game, as it closes."""
        wait_for_turn()
        if not self.stopped and placeholder.hold(self.game, connection, self._reactor):
            return
        if connection.login_timer is not None:
            connection.login_timer.cancel()
            connection.login_timer = None
        if (player := connection.player) is not None and not self.stopped:
            log.info("%s disconnected", player.name)
            if connection.closing:
                self.login.revoke_tokens(connection, player)
            depart(self.game, connection, player)
            self.scrollbacks.left(player)
        self._feed.forget(connection)
        self.connections.discard(connection)
        self._scheduler.forget(connection)
        self.game.sessions.unsent.add(connection)
        self.wake()

    def take_line(self, connection: Connection) -> None:
        line = connection.next_line()
        if connection.player is None or isinstance(line, Request):
            wait_for_turn(to_fight=connection.player is not None)
        if isinstance(line, Request):
            self._signals.take(connection, line)
        elif connection.player is not None:
            connection.typed_at = self.game.steady.now()
            self.game.runner.typed(connection.player, line, connection)
        elif (answer := connection.answer) is not None:
            connection.answer = None
            answer(line)
        else:
            self.login.line(connection, line)

    def guarded(self, connection: Connection | None, step: Callable[[T], None], value: T) -> None:
        try:
            layout = SPOKEN.set(connection is not None and connection.screen_reader)
            try:
                step(value)
            finally:
                SPOKEN.reset(layout)
            self.game.runner.catch_up()
            if not self.tasks.in_segment:  # Or it would come before the rest of the segment's news.
                self.game.presenter.status.show()
        except Exception as error:
            self.fault(connection, error)

    def fault(self, connection: Connection | None, error: Exception) -> None:
        if isinstance(error, StoreError):
            log.warning("%s", error)
            wizard = connection is not None and connection.player and connection.player.is_wizard
            news = _UNREADABLE + (f" The cause: {error}" if wizard else "")
        else:
            log_fault("a command", error)
            news = FAULT
        if connection is not None:
            self.game.sessions.write(connection, system_line(news))

    def publish(self, ticked: bool = False) -> None:
        try:
            self._feed.publish(ticked)
        except Exception as error:
            log_fault("the data feed", error)

    def _tick(self) -> None:
        try:
            self.game.tick()
            self.game.presenter.status.show()
            self.publish(ticked=True)
        finally:
            self.saving.flush()
            # Moves, softcode and saving follow on a later turn, once these lines have gone out.
            self._reactor.callLater(0, self._after_tick)

    def _after_tick(self) -> None:
        if not self.stopped:
            self.tasks.run(partial(self.guarded, None, lambda _: None, None))
            self._scheduler.run()

    def stop(self) -> None:
        self.tasks.finish()
        self.guarded(None, extensions.STOPPING.fire, self.game)
        self.clock.stop()
        self.stopped = True
        self.saving.save_and_close()
