"""Backups, as wizards see them. The server makes them."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Protocol

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.text import duration, table
from mush.world.objects import Obj
from mush.world.saved import Contents

_MOST_LISTED = 100

Listing = Sequence[tuple[float, Path, int]]  # When, where and how many bytes, newest first.


class Maker(Protocol):
    def start(self) -> None:
        """Begin a backup of all that has happened so far. `Backups` is told how it ends."""

    def listed(self) -> Listing | str:
        """A string says why they cannot be listed. It is slow."""

    def seconds_to_next(self) -> float | None: ...


@extensions.part
class Backups:
    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self.maker: Maker | None = None
        self.running = False
        self.asker: Obj | None = None
        self.failure: str | None = None  # Until a backup succeeds.

    def made(self, file: str, size: int) -> None:
        told = self._wizards() if self.failure else []
        self.failure = None
        self._finish(told, f"The backup is complete: {file} ({_size(size)}).")

    def failed(self, reason: str) -> None:
        self.failure = f"The last backup failed. {reason}"
        self._finish(self._wizards(), self.failure)

    def _wizards(self) -> list[Obj]:
        return [player for player in self._game.sessions.online if player.is_wizard]

    def _finish(self, told: list[Obj], text: str) -> None:
        if self.asker is not None and self.asker not in told:
            told.append(self.asker)
        self.running, self.asker = False, None
        for wizard in told:
            self._game.sessions.announce(wizard, text)


@extensions.CONNECTED
def _warn(game: Mush, player: Obj) -> None:
    if player.is_wizard and (failure := game.part(Backups).failure):
        game.sessions.announce(player, failure)


@command("@backup", "\n/list", switches=("list",), wizard=True, harmless=True)
def backup(call: Call) -> None:
    """Back up the game while play goes on, or list the backups and when the next is due.

    To restore one, stop the game and run: mush restore <file>
    """
    if call.text:
        raise call.misused()
    if "list" in call.switches:
        call.later(_maker(call).listed, _lister(call))
        return
    _begin(call)
    call.tell("Backing up. You will be told when it is done.")


@command(
    "@dump", switches=("flatfile", "structure", "text", "paranoid", "debug", "nofork"), wizard=True
)
def dump(call: Call) -> None:
    """Save every fight as it stands, then back up the game. See also: help @backup

    Nothing depends on it: changes are saved as they are made, and fights once a Turn.
    The old servers' switches are accepted, and all make the same backup.
    """
    if call.text:
        raise call.misused()
    _begin(call)
    call.game.fighters.save_all()
    call.tell("Dumping. Everything is saved, and you will be told when the backup is done.")


def _maker(call: Call) -> Maker:
    if (maker := call.game.part(Backups).maker) is None:
        raise Refusal("This game has no database to back up.")
    return maker


def _begin(call: Call) -> None:
    backups, maker = call.game.part(Backups), _maker(call)
    if backups.running:
        raise Refusal("A backup is being made. Try again when it is done.")
    if not call.game.paused:
        call.game.audit(call.actor, "", f"{call.command.name}: Started a backup.")
    backups.asker = call.actor
    maker.start()


def _lister(call: Call) -> Callable[[Listing | str], None]:
    def show(found: Listing | str) -> None:
        if isinstance(found, str):
            lines = [found]
        elif found:
            rows = [
                (f"{datetime.fromtimestamp(time, UTC):%Y-%m-%d %H:%M}", file.name, _size(size))
                for time, file, size in found[:_MOST_LISTED]
            ]
            lines = [*table(["When (UTC)", "File", "Size"], rows, max_width=call.width)]
            lines.append(f"{len(found):,} in {found[0][1].parent}")
        else:
            lines = ["There are no backups yet."]
        backups, wait = call.game.part(Backups), _maker(call).seconds_to_next()
        if backups.failure:
            lines.append(backups.failure)
        if backups.running:
            lines.append("One is being made now.")
        elif wait is None:
            lines.append("None is scheduled.")
        else:
            lines.append(f"The next is due in {duration(wait)}.")
        call.show(lines)

    return show


def _size(size: int) -> str:
    return f"{size / 1e6:,.1f} MB"
