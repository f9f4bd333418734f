"""What has changed since the last save."""

import json
from collections.abc import Callable, Hashable, Sequence

from mush.world.objects import Obj
from mush.world.saved import ArchiveRow, Batch, JournalRow, RecordRow


class Changes:
    def __init__(self) -> None:
        self.waiting = False
        self._objects: dict[int, Obj | None] = {}
        self._records: dict[tuple[str, str], Callable[[], object]] = {}
        self._journal: list[JournalRow] = []
        self._archive: dict[Hashable, Callable[[], Sequence[ArchiveRow]]] = {}

    def obj(self, dbref: int, obj: Obj | None) -> None:
        """None says that it was destroyed."""
        self._objects[dbref] = obj
        self.waiting = True

    def record(self, kind: str, key: str, produce: Callable[[], object]) -> None:
        """`produce` gives the record as it is when saved, or None to delete it."""
        self._records[kind, key] = produce
        self.waiting = True

    def journal(self, row: JournalRow) -> None:
        self._journal.append(row)
        self.waiting = True

    def archive(self, key: Hashable, produce: Callable[[], Sequence[ArchiveRow]]) -> None:
        """`produce` is called at the save, once for each key."""
        self._archive[key] = produce
        self.waiting = True

    def take(self) -> Batch:
        objects, self._objects = self._objects, {}
        records, self._records = self._records, {}
        journal, self._journal = self._journal, []
        archive, self._archive = self._archive, {}
        self.waiting = False
        return Batch(
            objects=[obj.to_row() for obj in objects.values() if obj is not None],
            destroyed=[dbref for dbref, obj in objects.items() if obj is None],
            records=[RecordRow(*key, _encode(produce())) for key, produce in records.items()],
            journal=journal,
            archive=[row for produce in archive.values() for row in produce()],
        )


def _encode(body: object) -> str | None:
    return None if body is None else json.dumps(body, separators=(",", ":"))
