"""What has changed since the last save."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress

from mush import tasks
from mush.compact_json import compact
from mush.world.objects import Obj
from mush.world.saved import Batch, JournalRow, KeyedRow, ObjectRow, RecordRow

_MANY = 100  # Objects.


class Unsavable(Exception):
    """A bug keeps a change from being encoded. The message names it, and the cause is chained."""


class Changes:
    """Collects changes, and encodes them only when a save takes them."""

    def __init__(self) -> None:
        self.waiting = False
        self._objects: dict[int, Obj | None] = {}
        self._encoded: dict[int, ObjectRow | None] = {}  # Of `_objects`, done ahead of the save.
        self._records: dict[tuple[str, str], Callable[[], object]] = {}
        self._journal: list[JournalRow] = []
        self._archive: dict[Hashable, Callable[[], Sequence[KeyedRow]]] = {}
        self._archive_rows: list[KeyedRow] = []  # Produced already, which happens only once.
        self.stuck = False  # Whether the last `take` failed.

    def obj(self, dbref: int, obj: Obj | None) -> None:
        """None says that it was destroyed."""
        self._objects[dbref] = obj
        if self._encoded:
            self._encoded.pop(dbref, None)
        self.waiting = True

    def record(self, kind: str, key: str, produce: Callable[[], object]) -> None:
        """`produce` gives the record as it is when saved, or None to delete it."""
        self._records[kind, key] = produce
        self.waiting = True

    def unsaved(self, kind: str, key: str) -> RecordRow | None:
        """The record as the next save would write it, if it has changed since the last."""
        produce = self._records.get((kind, key))
        return None if produce is None else RecordRow(kind, key, _encode(produce()))

    def journal(self, row: JournalRow) -> None:
        self._journal.append(row)
        self.waiting = True

    def archive(self, key: Hashable, produce: Callable[[], Sequence[KeyedRow]]) -> None:
        """`produce` is called at the save, once for each key."""
        self._archive[key] = produce
        self.waiting = True

    def encode_ahead(self) -> None:
        """Do the slow part of a large save in slices. Any fault is left for `take` to report."""
        if len(self._objects) - len(self._encoded) > _MANY:
            for dbref in tasks.paced(self._objects.keys() - self._encoded.keys()):
                self._encoded[dbref] = None  # So that nothing is tried twice.
                with suppress(Exception):
                    if obj := self._objects[dbref]:
                        self._encoded[dbref] = obj.to_row()

    def take(self) -> Batch:
        """Every change. If one cannot be encoded, this raises `Unsavable` and all of them stay."""
        objects, self._objects = self._objects, {}
        records, self._records = self._records, {}
        journal, self._journal = self._journal, []
        archive, self._archive = self._archive, {}
        encoded, self._encoded = self._encoded, {}
        self.waiting = False
        object_rows, record_rows = [], []
        what: tuple[str, object]
        try:
            for dbref, obj in objects.items():
                what = "object", dbref
                if obj is not None:
                    object_rows.append(encoded.get(dbref) or obj.to_row())
            for key, produce in records.items():
                what = "record", key
                record_rows.append(RecordRow(*key, _encode(produce())))
            for entry in list(archive):
                what = "an entry of", "the archive"
                self._archive_rows += archive[entry]()
                del archive[entry]
        except Exception as error:
            self._objects, self._records = objects | self._objects, records | self._records
            self._journal, self._archive = journal + self._journal, archive | self._archive
            self.stuck = True
            raise Unsavable("{} {}".format(*what)) from error
        archive_rows, self._archive_rows, self.stuck = self._archive_rows, [], False
        destroyed = [dbref for dbref, obj in objects.items() if obj is None]
        return Batch(object_rows, destroyed, record_rows, journal, archive_rows)


def _encode(body: object) -> str | None:
    return None if body is None else compact(body)
