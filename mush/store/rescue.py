"""Writes a game from a server's memory to a new SQLite file."""

import contextlib
from collections.abc import Sequence
from pathlib import Path

from mush.store.backups import attempt, replacing, verify
from mush.store.database import Database
from mush.world.saved import Batch, RecordRow


def write_rescue(database: Database, unsaved: Sequence[Batch], world: Batch, file: Path) -> None:
    """Write `world`, which is every object, every record and the input logs of running fights.

    Journals, documents and the archive of fights come too, if they can be read.
    """
    with attempt(f"write {file}"):
        file.parent.mkdir(0o700, parents=True, exist_ok=True)
        with replacing(file) as partial:
            database.salvage(partial)
            with contextlib.closing(Database.open(str(partial))) as copy:
                old = copy.load()
                emptying = Batch(
                    destroyed=[row.id for row in old.objects],
                    records=[
                        RecordRow(kind, key, None)
                        for kind in old.records
                        for key in old.records[kind]
                    ],
                )
                copy.commit(emptying, *unsaved, world)
            verify(partial)
