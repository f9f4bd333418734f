"""The server as a process: the real reactor, threads, database and signals."""

import contextlib
import logging
import secrets
import signal
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from twisted.internet.error import ReactorNotRunning
from twisted.internet.task import deferLater

from commands.account.screens import hidden_files
from mush.datafile import DataError
from mush.engine.inputs import Json
from mush.fight_rows import KeptFights
from mush.folder.layout import strays
from mush.game.starter import FIRST_WIZARD, build_starter_world
from mush.net.connection_limiter import ConnectionLimiter, Limits
from mush.net.tcp import TelnetFactory
from mush.net.upkeep import log_fault
from mush.server.backups import BackupSchedule
from mush.server.game_server import GameServer
from mush.server.gc_policy import GcPolicy
from mush.server.open_files import raise_open_file_limit
from mush.server.ports import open_ports
from mush.server.reboot import listeners
from mush.server.reboot.rebooter import Rebooter
from mush.server.rescue import Rescue
from mush.server.starting import keeping_everything, load_reactor
from mush.server.workers.bots import BotWorkers
from mush.server.workers.child import run_module
from mush.server.workers.threads import Workers
from mush.settings import Settings, data_folder
from mush.store.database import Database
from mush.store.writer import Writer
from mush.world.accounts import password_problem
from mush.world.saved import Batch

T = TypeVar("T")

log = logging.getLogger(__name__)

_LAST_SAVE_SECONDS = 30
_GOODBYE_SECONDS = 0.1
# A commit waits this long for a busy reactor after each statement, as the clock does for a report.
_THREAD_SWITCH_SECONDS = 0.001


class Process:
    """Starts the server, runs the reactor, and saves and stops on a signal."""

    def __init__(self, settings: Settings, database: Database) -> None:
        self.reactor: Any = load_reactor()
        # Twisted's timers follow the wall clock, and would all stall if it were set back.
        self.reactor.seconds = time.monotonic
        self.now, self.monotonic = time.time, time.monotonic
        self.read_journal, self.read_record = database.read_journal, database.read_record
        self.fights: KeptFights = database.fights
        self.run_module = partial(run_module, self.reactor)
        self._bot_workers = BotWorkers(self.reactor)
        self.think = self._bot_workers.think
        self._settings = settings
        self._database = database
        self._workers = Workers(self.reactor)
        self.in_thread, self.in_hashing_thread = self._workers.slow, self._workers.hashing
        self._aside = ThreadPoolExecutor(1, "aside")
        self._writer: Writer  # From when the game is served.
        self._all_saved = False
        with keeping_everything():
            contents = database.load()
            self._server = GameServer(settings, self, contents)
            self._rescue = Rescue(self._server, database, contents, lambda: self._writer.unsaved())
        self._rebooter = Rebooter(self.reactor, self._server, database)
        self.reboot = self._rebooter.begin

    def _written(self, ticket: int) -> None:
        """On the writer's thread, since a reboot waits for it with the reactor blocked."""
        self.reactor.callFromThread(self._committed, ticket)
        self._rebooter.committed(ticket)

    def start_thread(self, work: Callable[[], T], /) -> "Future[T]":
        return self._aside.submit(work)

    def save(self, batch: Batch) -> int:
        self._rescue.note(batch)
        return self._server.health.submitted(self._writer.submit(batch))

    def _committed(self, ticket: int) -> None:
        self._server.health.committed(ticket)
        self._server.saving.committed(ticket)

    def shut_down(self) -> None:
        self.reactor.callLater(0, self._stop_reactor)

    def _stop_reactor(self) -> None:
        with contextlib.suppress(ReactorNotRunning):  # Asked twice.
            self.reactor.stop()

    def _catch_signals(self) -> None:
        """SIGHUP is a closed terminal, unless nohup has said to ignore it."""
        hangup = [] if signal.getsignal(signal.SIGHUP) is signal.SIG_IGN else [signal.SIGHUP]
        for number in (signal.SIGTERM, signal.SIGINT, *hangup):
            signal.signal(number, lambda *_: self.reactor.callFromThread(self._stop_reactor))
        reboot = self._rebooter.on_signal
        signal.signal(signal.SIGUSR1, lambda *_: self.reactor.callFromThread(reboot))

    def run(
        self, wizard_password: str | None, say: Callable[[str], None], handover: Json | None = None
    ) -> bool:
        """Serve until stopped, and return whether everything was saved."""
        server, on_reactor = self._server, self.reactor.callFromThread
        if handover:
            listeners.inherit(handover["listeners"])
        address, factory = self._listen()
        page = self._open_website(factory.limiter)
        if page:
            server.game.web_address = (self._settings.server.web_url.strip() or page).rstrip("/")
        self._open_metrics()
        for stray in (*strays(self._settings), *hidden_files(server.game)):
            log.warning("%s", stray)
        if not server.game.world.objects:
            self._found_game(wizard_password, say)
        self._writer = Writer(
            self._database,
            on_committed=self._written,
            on_failing=lambda reason: on_reactor(server.saving.failed, reason),
            on_recovered=lambda: on_reactor(server.saving.recovered),
            on_displaced=lambda reason: on_reactor(self._rescue.stand_down, reason),
        )
        if handover:
            self._rebooter.take_over(factory, handover)
        sys.setswitchinterval(_THREAD_SWITCH_SECONDS)
        server.clock.around_tick = GcPolicy(time.monotonic).held_off
        self.reactor.addSystemEventTrigger("before", "shutdown", self._stop)
        self.reactor.callWhenRunning(self._catch_signals)
        self.reactor.callWhenRunning(server.start)
        server.health.time_collections()
        self.reactor.callWhenRunning(BackupSchedule(server, self, self._rescue).resume)
        name = self._settings.game.name
        where = f"{address.host}:{address.port}" + (f" and at {page}" if page else "")
        self.reactor.callWhenRunning(say, f"{name} is listening on {where}")
        self.reactor.run()
        return self._all_saved

    def _listen(self) -> tuple[Any, TelnetFactory]:
        server, limits = self._settings.server, self._settings.limits
        raise_open_file_limit()
        caps = Limits(
            line_bytes=limits.line_bytes,
            backlog_bytes=limits.backlog_bytes,
            connections=0 if server.bench else limits.connections,
            per_address=0 if server.bench else limits.connections_per_address,
        )
        return open_ports(self.reactor, self._server, caps)

    def _open_website(self, limiter: ConnectionLimiter) -> str | None:
        if not self._settings.server.web:
            return None
        from mush.server.front_page import front_page
        from mush.server.website import open_website

        return open_website(
            self.reactor,
            self._settings.server,
            self._server.accept,
            limiter,
            self._server.health.report,
            self._server.game.page,
            partial(front_page, self._server.game),
        )

    def _open_metrics(self) -> None:
        if (metrics := self._settings.metrics).port is None:
            return
        try:
            from mush.server.monitoring.metrics import open_metrics
        except ModuleNotFoundError as error:
            extra = "the metrics extra. From the checkout: pip install '.[metrics]'"
            raise DataError(f"metrics.port needs {extra}") from error
        open_metrics(self.reactor, self._server, metrics.host, metrics.port)

    def _found_game(self, given: str | None, say: Callable[[str], None]) -> None:
        given = (given or "").strip()  # As the login screen does.
        game, password = self._server.game, given or secrets.token_urlsafe(12)
        if problem := password_problem(password, 1):
            raise DataError(f"MUSH_WIZARD_PASSWORD: {problem}")
        build_starter_world(game, game.passwords.hash(password), data_folder(self._settings))
        self._rescue.note(batch := game.world.changes.take())
        self._database.commit(batch)
        if not given:
            say(f"A new game. Shown only once, your login is:  connect {FIRST_WIZARD} {password}")

    def _stop(self) -> Any:
        try:
            self._server.stop()
            handed_over = not self._server.game.world.changes.stuck
        except Exception as error:
            log_fault("the last save", error)
            handed_over = False
        self._workers.stop()
        self._bot_workers.stop()
        committed = self._writer.close(_LAST_SAVE_SECONDS)
        self._all_saved = committed and handed_over
        if self._all_saved:
            log.info("Everything is saved")
        else:
            log.error("The last changes could not be saved")
        if not committed:
            log.error("%s", self._rescue.attempt())
        return deferLater(self.reactor, _GOODBYE_SECONDS)
