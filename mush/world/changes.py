"""What has changed since the last save."""

import json
from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from mush.world.objects import Obj
from mush.world.saved import ArchiveRow, Batch, JournalRow, ObjectRow, RecordRow

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


def _raise(_what: str, error: Exception) -> None:
    raise error


class Changes:
    def __init__(self) -> None:
        self.waiting = False
        self._objects: dict[int, Obj | None] = {}
        self._records: dict[tuple[str, str], Callable[[], object]] = {}
        self._journal: list[JournalRow] = []
        self._archive: dict[Hashable, Callable[[], Sequence[ArchiveRow]]] = {}
        self._stuck_objects: dict[int, Obj | None] = {}
        self._stuck_records: dict[tuple[str, str], Callable[[], object]] = {}
        self._stuck_archive: dict[Hashable, Callable[[], Sequence[ArchiveRow]]] = {}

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

    def take(self, failed: Callable[[str, Exception], None] = _raise) -> Batch:
        """Whatever cannot be encoded is left out, and tried again at each later save.

        `failed` gets its name, once for each time that it changed.
        """
        objects, self._objects = self._objects, {}
        records, self._records = self._records, {}
        journal, self._journal = self._journal, []
        archive, self._archive = self._archive, {}
        self.waiting = False

        def encoded(
            what: str, fresh: dict[K, V], stuck: dict[K, V], encode: Callable[[K, V], T]
        ) -> list[T]:
            rows, due = [], stuck | fresh
            stuck.clear()
            for key, value in due.items():
                try:
                    rows.append(encode(key, value))
                except Exception as error:
                    stuck[key] = value
                    if key in fresh:
                        failed(f"{what} {key}", error)
            return rows

        found = encoded("object", objects, self._stuck_objects, _row_or_dbref)
        rows = encoded("record", records, self._stuck_records, _record_row)
        groups = encoded("archive entry", archive, self._stuck_archive, lambda _, make: make())
        return Batch(
            objects=[row for row in found if not isinstance(row, int)],
            destroyed=[dbref for dbref in found if isinstance(dbref, int)],
            records=rows,
            journal=journal,
            archive=[row for group in groups for row in group],
        )

    @property
    def stuck(self) -> bool:
        """Whether the last save left anything out."""
        return bool(self._stuck_objects or self._stuck_records or self._stuck_archive)


def _row_or_dbref(dbref: int, obj: Obj | None) -> ObjectRow | int:
    return dbref if obj is None else obj.to_row()


def _record_row(key: tuple[str, str], produce: Callable[[], object]) -> RecordRow:
    return RecordRow(*key, _encode(produce()))


def _encode(body: object) -> str | None:
    return None if body is None else json.dumps(body, separators=(",", ":"))
