"""The steps of a reboot: try the new code, save, hand over, exec; and then take over."""

import contextlib
import logging
import os
import signal
import sys
import threading
from collections.abc import Callable
from typing import Any

from twisted.internet import process as children

from commands.account.who_list import WhoList
from commands.character.activity import Activity
from mush.engine.inputs import Json
from mush.net.tcp import TelnetFactory
from mush.net.upkeep import log_fault
from mush.server.game_server import GameServer
from mush.server.reboot import dry_run, handover_state, listeners, play, sessions
from mush.store.database import Database, StoreError

log = logging.getLogger(__name__)

QUIET_SECONDS = 5.0  # The longest wait for slow commands, such as a login, to end.
SAVE_SECONDS = 5.0
_POLL_SECONDS = 0.02
_NOT_SAVING = "the game cannot save just now."


class Rebooter:
    """Replaces the running code with the code on disk, keeping players connected."""

    def __init__(self, reactor: Any, server: GameServer, database: Database) -> None:
        self._reactor, self._server, self._game = reactor, server, server.game
        self._database = database
        self._under_way = False
        self._progress = threading.Condition()
        self._committed = 0

    def committed(self, ticket: int) -> None:
        """Called on the writer's thread."""
        with self._progress:
            self._committed = ticket
            self._progress.notify()

    def begin(self, notice: str, refused: Callable[[str], None]) -> None:
        def refuse(reason: str) -> None:
            log.warning("No reboot: %s", reason)
            refused(f"No reboot: {reason}")
            self._server.wake()

        def give_up(reason: str) -> None:
            self._under_way = False
            refuse(reason)

        def try_new_code() -> None:
            reason = dry_run.objection(self._game.settings)
            if reason is None:
                deadline = self._server.monotonic() + QUIET_SECONDS
                self._reactor.callFromThread(self._when_quiet, deadline, notice, give_up)
            else:
                self._reactor.callFromThread(give_up, reason)

        if self._under_way:
            refuse("one is already under way.")
        elif self._game.paused:
            refuse(_NOT_SAVING)
        else:
            self._under_way = True
            threading.Thread(target=try_new_code, name="reboot-dry-run", daemon=True).start()

    def on_signal(self) -> None:
        def tell_wizards(text: str) -> None:
            for player in self._game.sessions.online:
                if player.is_wizard:
                    self._game.sessions.announce(player, text)

        self.begin("The game is rebooting.", tell_wizards)

    def _when_quiet(self, deadline: float, notice: str, give_up: Callable[[str], None]) -> None:
        if self._server.stopped:
            return
        if self._server.slow_work.busy and self._server.monotonic() < deadline:
            self._reactor.callLater(_POLL_SECONDS, self._when_quiet, deadline, notice, give_up)
            return
        try:
            if self._game.paused or not self._save_everything():
                give_up(_NOT_SAVING)
                return
            handover = {
                "reboots": self._game.part(WhoList).reboots,
                "play": play.pack(self._game),
                "lock": self._database.lock_descriptor(),
            }
            handover["stamp"] = self._database.stamp
            file = handover_state.blank()
        except StoreError as error:
            give_up(str(error))
            return
        except Exception as error:
            log_fault("preparing a reboot", error)
            give_up("something went wrong. The fault has been logged.")
            return
        try:
            self._exec(file, handover, notice)
        except Exception as error:  # Connections are half handed over, so there is no way back.
            log_fault("a reboot", error)
            self._server.shut_down()

    def _save_everything(self) -> bool:
        """Save and wait, blocking the reactor so that nothing happens before the exec."""
        game = self._game
        game.runner.catch_up()
        for player in game.sessions.online:
            game.part(Activity).left(player)
        game.fighters.save_to_stop()
        ticket = self._server.saving.save_and_hold()
        if game.world.changes.stuck:
            return False
        with self._progress:
            if not self._progress.wait_for(lambda: self._committed >= ticket, SAVE_SECONDS):
                return False
        self._server.saving.committed(ticket)
        return True

    def _exec(self, file: int, handover: Json, notice: str) -> None:
        log.info("Rebooting")
        self._game.sessions.announce_all(notice)
        self._server.saving.flush()
        handover |= {"sessions": sessions.pack(self._server), "listeners": listeners.descriptors()}
        clients = {s["telnet"]["descriptor"] for s in handover["sessions"] if "telnet" in s}
        for writer in self._reactor.getWriters():
            if writer.fileno() not in clients:
                writer.doWrite()  # The last words to those who are not handed over.
        environment = handover_state.write(file, handover)
        for descriptor in (handover["lock"], *handover["listeners"].values(), *clients):
            os.set_inheritable(descriptor, True)
        _end_workers()
        signal.signal(signal.SIGUSR1, signal.SIG_IGN)  # Or a second one would kill the new code.
        sys.stdout.flush()
        os.execve(sys.executable, dry_run.command_line(), environment)

    def take_over(self, factory: TelnetFactory, handover: Json) -> None:
        listeners.close_unclaimed()
        sessions.unpack(self._server, factory, handover["sessions"])
        play.unpack(self._game, handover["play"])
        self._game.part(WhoList).reboots = handover.get("reboots", 0) + 1
        self._game.sessions.announce_all("The reboot is done.")
        log.info("Rebooted, with %d connections", len(self._server.connections))


def _end_workers() -> None:
    """End the child processes, which the new code would not know of and so never reap."""
    for pid in list(children.reapProcessHandlers):
        with contextlib.suppress(OSError):
            os.kill(pid, signal.SIGKILL)
            os.waitpid(pid, 0)
