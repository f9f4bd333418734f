"""The server as a process: the real reactor, threads, database and signals."""

import contextlib
import gc
import logging
import resource
import secrets
import signal
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from twisted.internet.error import ReactorNotRunning
from twisted.internet.task import deferLater

from mush.datafile import DataError
from mush.net.census import Census, Limits
from mush.server.child import run_module
from mush.server.faults import log_fault
from mush.server.hub import Hub
from mush.server.ports import open_ports
from mush.server.setup import data_folder
from mush.store.database import Database
from mush.store.writer import Writer
from mush.world.accounts import password_problem
from mush.world.saved import Batch, KeptFights
from mush.world.settings import Settings
from mush.world.starter import FIRST_WIZARD, build_starter_world

T = TypeVar("T")

log = logging.getLogger(__name__)

_THREADS = 2
_LAST_SAVE_SECONDS = 30
_GOODBYE_SECONDS = 0.1


class Process:
    def __init__(self, settings: Settings, database: Database) -> None:
        from twisted.internet import reactor

        self.reactor: Any = reactor
        # Twisted's timers follow the wall clock, and would all stall if it were set back.
        self.reactor.seconds = time.monotonic  # type: ignore[method-assign]
        self.now, self.monotonic = time.time, time.monotonic
        self.read_journal = database.read_journal
        self.fights: KeptFights = database.fights
        self.run_module = partial(run_module, self.reactor)
        self._settings = settings
        self._database = database
        self._threads = ThreadPoolExecutor(_THREADS, "slow")
        self._all_saved = False
        self._hub = Hub(settings, self, database.load())

    def in_thread(
        self, work: Callable[[], T], then: Callable[[T], None], failed: Callable[[Exception], None]
    ) -> None:
        def finish(future: Future[T]) -> None:
            if not future.cancelled():
                error = future.exception()
                outcome = (failed, error) if error else (then, future.result())
                self.reactor.callFromThread(*outcome)

        self._threads.submit(work).add_done_callback(finish)

    def save(self, batch: Batch) -> int:
        return self._writer.submit(batch)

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

    def run(self, wizard_password: str | None, say: Callable[[str], None]) -> bool:
        """Serve until stopped, and return whether everything was saved."""
        hub, on_reactor = self._hub, self.reactor.callFromThread
        address, census = self._listen()
        page = self._open_website(census)
        if not hub.game.world.objects:
            self._found_game(wizard_password, say)
        self._writer = Writer(
            self._database,
            on_committed=lambda ticket: on_reactor(hub.committed, ticket),
            on_failing=lambda reason: on_reactor(hub.saving_failed, reason),
            on_recovered=lambda: on_reactor(hub.saving_recovered),
        )
        gc.freeze()  # What is loaded stays, so the collector need never walk it.
        self.reactor.addSystemEventTrigger("before", "shutdown", self._stop)
        self.reactor.callWhenRunning(self._catch_signals)
        self.reactor.callWhenRunning(hub.start)
        name = self._settings.game.name
        where = f"{address.host}:{address.port}" + (f" and at {page}" if page else "")
        self.reactor.callWhenRunning(say, f"{name} is listening on {where}")
        self.reactor.run()
        return self._all_saved

    def _listen(self) -> tuple[Any, Census]:
        server, limits = self._settings.server, self._settings.limits
        _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
        caps = Limits(
            line_bytes=limits.line_bytes,
            backlog_bytes=limits.backlog_bytes,
            connections=0 if server.bench else limits.connections,
            per_address=0 if server.bench else limits.connections_per_address,
        )
        return open_ports(self.reactor, self._hub, caps)

    def _open_website(self, census: Census) -> str | None:
        if not self._settings.server.web:
            return None
        from mush.server.website import open_website  # Importing autobahn takes 0.15 s.

        return open_website(self.reactor, self._settings.server, self._hub.accept, census)

    def _found_game(self, given: str | None, say: Callable[[str], None]) -> None:
        given = (given or "").strip()  # As the login screen does.
        game, password = self._hub.game, given or secrets.token_urlsafe(12)
        if problem := password_problem(password, 1):
            raise DataError(f"MUSH_WIZARD_PASSWORD: {problem}")
        build_starter_world(game, game.passwords.hash(password), data_folder(self._settings))
        self._database.commit(game.world.changes.take())
        if not given:
            say(f"A new game. Shown only once, your login is:  connect {FIRST_WIZARD} {password}")

    def _stop(self) -> Any:
        try:
            self._hub.stop()
            handed_over = True
        except Exception as error:
            log_fault("the last save", error)
            handed_over = False
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._all_saved = self._writer.close(_LAST_SAVE_SECONDS) and handed_over
        if self._all_saved:
            log.info("Everything is saved")
        else:
            log.error("The last changes could not be saved")
        return deferLater(self.reactor, _GOODBYE_SECONDS)
