"""Gets the game out of memory and into a file, when its database cannot take it."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from mush.net.upkeep import log_fault
from mush.server.game_server import GameServer
from mush.store.backup_folder import BackupFolder, unused_name
from mush.store.database import Database, StoreError
from mush.store.rescue import write_rescue
from mush.world.saved import ON_DEMAND, Batch, Contents, RecordRow

_FAULT = "A fault keeps the game from being written out of memory."


class Rescue:
    """Writes the game in memory to a new file, when its database has failed."""

    def __init__(
        self,
        server: GameServer,
        database: Database,
        contents: Contents,
        unsaved: Callable[[], Sequence[Batch]],
    ) -> None:
        self._server, self._database, self._unsaved = server, database, unsaved
        # Objects can be encoded at any time, but each record is known only to its own part.
        self._records = {kind: dict(bodies) for kind, bodies in contents.records.items()}
        self.displaced = False

    def note(self, batch: Batch) -> None:
        """Take note of a batch. Every one that is handed to the writer passes through here."""
        for kind, key, body in batch.records:
            if body is None or kind.startswith(ON_DEMAND):  # The database has those.
                self._records.get(kind, {}).pop(key, None)
            else:
                self._records.setdefault(kind, {})[key] = body

    def stand_down(self, reason: str) -> None:
        """Pause for good, since the database is no longer this server's."""
        self.displaced = True
        if not self._server.stopped:  # A stop makes its own attempt.
            self._server.saving.failed(f"{reason} This server will save no more. {self.attempt()}")

    def attempt(self) -> str:
        """Write the file, and return a sentence on how that went."""
        try:
            return f"The game as this server has it is in {self.write()}."
        except StoreError as error:
            return str(error)
        except Exception as error:
            log_fault("writing the game out of memory", error)
            return _FAULT

    def write(self) -> Path:
        """Write the file, in the backup folder or else the temporary one. It blocks the reactor."""
        game, settings = self._server.game, self._server.game.settings
        if not self._server.stopped:
            game.fighters.save_all()
            self._server.saving.save_then_speak()
        if game.world.changes.stuck:
            raise StoreError(_FAULT)
        world = Batch(
            objects=[obj.to_row() for obj in game.world.objects.values()],
            records=[
                RecordRow(kind, key, body)
                for kind, bodies in self._records.items()
                for key, body in bodies.items()
            ],
            archive=game.fighters.archive.whole_logs(game.fighters.room_fights.values()),
        )
        backups = BackupFolder(settings.server.db, settings.backups)

        def write_in(folder: Path) -> Path:
            file = unused_name(folder, f"{backups.game}-rescued", self._server.now())
            write_rescue(self._database, self._unsaved(), world, file)
            return file

        try:
            return write_in(backups.path)
        except (StoreError, OSError):
            return write_in(Path(tempfile.gettempdir()))
