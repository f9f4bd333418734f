"""Makes backups when they are due or asked for."""

import logging
from collections.abc import Callable
from typing import Any

import attrs

from commands.admin.backups import Backups, Listing
from mush.net.upkeep import Timer
from mush.server.game_server import GameServer
from mush.server.rescue import Rescue
from mush.server.runtime import Runtime
from mush.store.backup_folder import BackupFolder
from mush.store.errors import StoreError

log = logging.getLogger(__name__)

_WORKER = "mush.store.backup_worker"
_AFTER_LAUNCH = 60  # Seconds, as are the rest. Players are busy logging in until then.
_RETRY = 600
_LONGEST = 3600
_POLL = 0.02


class BackupSchedule:
    """Starts each backup. The newest file says when one is due, so restarts do not delay it."""

    def __init__(self, server: GameServer, runtime: Runtime, rescue: Rescue | None = None) -> None:
        self._server, self._runtime, self._rescue = server, runtime, rescue
        self._settings = settings = server.game.settings
        self._folder = BackupFolder(settings.server.db, settings.backups)
        self._interval = settings.backups.interval_minutes * 60
        self._timer = Timer()  # For the next backup, or the next step of this one.
        self._backups = server.game.part(Backups)
        self._backups.maker = self

    def resume(self) -> None:
        if self._interval:
            self._server.background(None, self.listed, self._plan_first)

    def listed(self) -> Listing | str:
        try:
            return self._folder.listed()
        except StoreError as error:
            return str(error)

    def seconds_to_next(self) -> float | None:
        return self._timer.left

    def start(self) -> None:
        self._backups.running = True
        # On a later turn, when the server has handed over what this one changed.
        self._after(0, lambda: self._await_commit(self._server.saving.last_submitted))

    def _plan_first(self, found: Listing | str) -> None:
        if self._timer.left is not None:
            return
        now = self._runtime.now()
        ages = [] if isinstance(found, str) else [now - time for time, _, _ in found]
        # A file from the future was made under a wrong clock.
        age = min((age for age in ages if age > -_AFTER_LAUNCH), default=self._interval)
        self._after(max(self._interval - age, min(_AFTER_LAUNCH, self._interval)), self.start)

    def _await_commit(self, ticket: int) -> None:
        if self._server.saving.last_committed < ticket and not self._server.game.paused:
            self._after(_POLL, lambda: self._await_commit(ticket))
            return
        if self._rescue and self._server.game.paused and self._backups.asker:
            self._finish(self._from_memory(self._rescue))
            return
        if self._rescue and self._rescue.displaced:
            self._finish({"error": "The database is no longer this server's."})
            return
        request = {
            "db": self._settings.server.db,
            "settings": attrs.asdict(self._settings.backups),
            "now": self._runtime.now(),
        }
        try:
            cancel = self._server.run_module(_WORKER, request, self._finish)
        except OSError as error:
            self._finish({"error": f"Its process could not start: {error.strerror}."})
            return

        def give_up() -> None:
            cancel()
            self._finish({"error": "It was stopped after an hour."})

        self._after(_LONGEST, give_up)

    def _from_memory(self, rescue: Rescue) -> dict[str, Any]:
        try:
            file = rescue.write()
        except StoreError as error:
            return {"error": str(error)}
        return {"file": str(file), "size": file.stat().st_size}

    def _finish(self, answer: dict[str, Any] | None) -> None:
        answer = answer or {"error": "Its process ended early. The server's log has more."}
        if reason := answer.get("error"):
            log.error("A backup failed: %s", reason)
            self._backups.failed(reason)
        else:
            log.info("Backed up to %s", answer["file"])
            self._backups.made(answer["file"], answer["size"])
        self._timer.cancel()
        if self._interval:
            self._after(min(_RETRY, self._interval) if reason else self._interval, self.start)
        self._server.wake()

    def _after(self, seconds: float, step: Callable[[], None]) -> None:
        self._timer.set(self._runtime.reactor, seconds, step)
