"""An open game database: everything is loaded once, and changes are committed in batches."""

import logging
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

from sqlalchemy import ColumnElement, Connection, func, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from mush.store import bulk, fights, migrations, ownership, schema, tables
from mush.store.backend import Backend, backend_for
from mush.store.backups import snapshot, verify, write_backup
from mush.store.errors import Displaced, StoreError, reason_for
from mush.store.merging import merge
from mush.store.text import digest, escape, fold, unescape
from mush.world.saved import ON_DEMAND, Batch, Contents, JournalRow, ObjectRow, RecordRow

__all__ = ["Database", "StoreError"]

_log = logging.getLogger(__name__)

_MAX_LIMIT = 2**31 - 1
_CLOSING_SECONDS = 5.0


class Database:
    """Every method may be called from any thread, and raises `StoreError` when it fails."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._writing = threading.Lock()
        self._connection: Connection | None = None
        self._closed = False
        self._last_line = 0
        self._owner = ownership.Ownership()
        self._displaced: str | None = None  # Why, once it is.
        self.fights = fights.Fights(self._reading)

    @classmethod
    def open(
        cls, file_or_url: str, inherited_lock: int | None = None, stamp: str | None = None
    ) -> Self:
        """Take sole use of a database, making it or migrating it if need be.

        After a reboot, the lock and the stamp are those that the old process had.
        """
        database = cls(backend_for(file_or_url))
        try:
            database._prepare(inherited_lock, stamp)
        except BaseException:
            database.close()
            raise
        return database

    @classmethod
    def look_into(cls, file_or_url: str) -> Self:
        """For reading `fights`, even while a server has the database. Nothing is changed."""
        database = cls(backend_for(file_or_url))
        try:
            with database._reading() as connection:
                schema.require_current(connection)
        except BaseException:
            database.close()
            raise
        return database

    def load(self) -> Contents:
        """Every object, in order of id, and every record that is not read on demand."""
        with self._attempt("read"), self._writing:
            connection = self._exclusive_connection()
            with connection.begin():
                return Contents(_load_objects(connection), _launch_records(connection))

    def preview(self) -> Contents:
        """What `load` would give, without taking the database. Nothing if it needs migrating."""
        with self._reading() as connection:
            if schema.is_outdated(connection):
                return Contents()
            return Contents(_load_objects(connection), _launch_records(connection))

    def lock_descriptor(self) -> int:
        """Kept open through an exec and given to `open`, it keeps other servers out meanwhile."""
        with self._attempt("lock"), self._writing:
            return self._backend.lock_descriptor(self._exclusive_connection())

    @property
    def stamp(self) -> str:
        """What the last commit left as its mark."""
        return self._owner.stamp

    def check(self) -> None:
        """Raise if a commit would not reach this game's database. A lost lock is taken again."""
        with self._attempt("write to"), self._writing:
            with suppress(SQLAlchemyError):  # The connection may only have gone stale.
                self._prove()
                return
            self._prove()

    def commit(self, *batches: Batch) -> None:
        """Apply the batches in order, in one transaction.

        Within a batch, objects are destroyed after they are written. It is safe to repeat a commit
        that raised, even if only the acknowledgement was lost: journal lines are numbered here
        rather than by the database, so they are not doubled.

        Once anyone else has written to the database, this and all later ones raise `Displaced`.
        """
        with self._attempt("write to"), self._writing, self._as_owner() as connection:
            batch = merge(batches)
            numbered = [_line_values(*n) for n in enumerate(batch.journal, self._last_line + 1)]
            with connection.begin():
                self._owner.advance(connection)
                bulk.delete(connection, tables.objects, "id", list(batch.destroyed))
                bulk.upsert(connection, tables.objects, list(map(_object_values, batch.objects)))
                _write_records(connection, batch.records)
                bulk.upsert(connection, tables.journal, numbered)
                fights.write(connection, batch.archive)
            self._check_in_place(wrote=True)
            self._owner.committed()
            self._last_line += len(numbered)

    def salvage(self, file: Path) -> None:
        """Fill an empty file with what this opener committed, if that can still be read."""
        if not self._writing.acquire(timeout=_CLOSING_SECONDS):
            return
        try:
            if (connection := self._connection) is not None and not connection.invalidated:
                with connection.begin():
                    self._owner.prove(connection)
                    snapshot(connection, file)
                verify(file)
        except (StoreError, SQLAlchemyError, sqlite3.Error):
            file.write_bytes(b"")
        finally:
            self._writing.release()

    def read_records(self, kind: str) -> dict[str, dict[str, str]]:
        """The records of one kind, as `Contents` holds them, without taking the database."""
        with self._reading() as connection:
            return _load_records(connection, tables.records.c.kind == escape(kind))

    def read_record(self, kind: str, key: str) -> str | None:
        """One committed record, without waiting for a commit in progress."""
        column = tables.records.c
        query = select(column.body).where(column.kind == escape(kind), column.key == escape(key))
        with self._reading() as connection:
            body = connection.scalar(query)
        return None if body is None else unescape(body)

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> list[JournalRow]:
        """The newest lines first, without waiting for a commit in progress.

        `subject` is a whole subject, and `search` is literal text within the actor, subject or
        text. Both ignore case.
        """
        column = tables.journal.c
        query = (
            select(column.time, column.actor, column.subject, column.text)
            .where(column.journal == escape(journal))
            .order_by(column.id.desc())
            .limit(max(0, min(limit, _MAX_LIMIT)))
        )
        if subject is not None:
            query = query.where(column.subject_digest == digest(subject))
        if search:
            query = query.where(column.folded.contains(fold(search), autoescape=True))
        with self._reading() as connection:
            rows = connection.execute(query).all()
        return [JournalRow(journal, time, *map(unescape, texts)) for time, *texts in rows]

    def close(self) -> None:
        """Wait for any commit in progress, then let another server have the database.

        A commit that hangs is left behind, and keeps the lock until the process ends.
        """
        if not self._writing.acquire(timeout=_CLOSING_SECONDS):
            self._closed = True
            return
        try:
            self._closed = True
            if self._connection is not None:
                self._connection.close()
                self._connection = None
            self._backend.close()
        finally:
            self._writing.release()

    def _prepare(self, inherited_lock: int | None, stamp: str | None) -> None:
        with self._attempt("open"):
            if inherited_lock is not None:
                self._backend.inherit_lock(inherited_lock)
            connection = self._exclusive_connection()
            with connection.begin():
                outdated = schema.is_outdated(connection)
                if stamp is not None and ownership.read_stamp(connection) != stamp:
                    raise Displaced(f"{ownership.WRITTEN_BY_ANOTHER} during the reboot")
                if outdated:
                    self._back_up_for_migration()
                schema.bring_up_to_date(connection)
                self._owner.begin(connection, changed=outdated)
                self._last_line = connection.scalar(select(func.max(tables.journal.c.id))) or 0
            self._backend.adopt(connection)

    def _back_up_for_migration(self) -> None:
        """Under one name, so that a migration that fails at every launch cannot fill the disk."""
        file = Path(f"{self._backend.backup_stem}.before-{migrations.REVISIONS[-1]}")
        write_backup(self._backend, file)
        _log.warning("Migrating %s. A backup of it as it was is in %s", self._backend.label, file)

    @contextmanager
    def _attempt(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (StoreError, SQLAlchemyError, OSError, OverflowError) as error:
            # The cause is dropped because a traceback would print the values that it quotes.
            kind = Displaced if isinstance(error, Displaced) else StoreError
            raise kind(f"Cannot {verb} {self._backend.label}: {reason_for(error)}.") from None

    @contextmanager
    def _as_owner(self) -> Iterator[Connection]:
        self._require_open()
        try:
            yield self._check_in_place(wrote=False)
        except Displaced as error:
            self._displaced = str(error)
            if self._connection is not None:
                self._backend.stand_down(self._connection)
            raise

    def _check_in_place(self, wrote: bool) -> Connection:
        self._backend.check_in_place(self._exclusive_connection(), self._owner, wrote)
        return self._exclusive_connection()

    def _prove(self) -> None:
        with self._as_owner() as connection:
            with connection.begin():
                self._owner.prove(connection)
            self._backend.keep_lock()

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._attempt("read"):
            self._require_open()
            with self._backend.connect_read_only() as connection:
                yield connection

    def _require_open(self) -> None:
        if self._closed:
            raise StoreError("it has been closed")
        if self._displaced:
            raise Displaced(self._displaced)

    def _exclusive_connection(self) -> Connection:
        self._require_open()
        if self._connection is not None and self._connection.invalidated:
            # SQLAlchemy would reconnect by itself, but without taking the lock again.
            self._connection.close()
            self._connection = None
        if self._connection is None:
            connect = self._reconnect if self._owner.stamp else self._backend.connect_exclusively
            self._connection = connect()
        return self._connection

    def _reconnect(self) -> Connection:
        try:
            connection = self._backend.connect_exclusively()
        except StoreError:  # Whoever has the lock may have written, and then waiting is no use.
            with self._backend.connect_read_only() as reader:
                self._owner.prove(reader)
            raise
        try:
            with connection.begin():
                if not inspect(connection).has_table(tables.records.name):
                    raise Displaced("it has been emptied")
            self._backend.adopt(connection)
        except BaseException:
            connection.invalidate()
            connection.close()
            raise
        return connection


def _write_records(connection: Connection, rows: Sequence[RecordRow]) -> None:
    deleted: dict[str, list[str]] = {}
    written = []
    for kind, key, body in rows:
        if body is None:
            deleted.setdefault(escape(kind), []).append(escape(key))
        else:
            written.append((escape(kind), escape(key), escape(body)))
    for kind, keys in deleted.items():
        bulk.delete(connection, tables.records, "key", keys, tables.records.c.kind == kind)
    bulk.upsert(connection, tables.records, written)


def _object_values(row: ObjectRow) -> tuple[object, ...]:
    id_, kind, name, *references, details = row
    return (id_, escape(kind), escape(name), *references, escape(details))


def _line_values(number: int, line: JournalRow) -> tuple[object, ...]:
    texts = (line.actor, line.subject, line.text)
    searched_by = (digest(line.subject), fold(*texts))
    return (number, escape(line.journal), line.time, *map(escape, texts), *searched_by)


def _load_objects(connection: Connection) -> list[ObjectRow]:
    rows = connection.execute(select(tables.objects).order_by(tables.objects.c.id)).all()
    return [
        ObjectRow(
            id_, unescape(kind), unescape(name), owner, at, home, parent, zone, unescape(rest)
        )
        for id_, kind, name, owner, at, home, parent, zone, rest in rows
    ]


def _launch_records(connection: Connection) -> dict[str, dict[str, str]]:
    """The kinds are found one by one in the index, so that documents cost a launch nothing."""
    kind, kinds = tables.records.c.kind, [""]
    while found := connection.scalar(select(func.min(kind)).where(kind > kinds[-1])):
        kinds.append(found)
    return _load_records(connection, kind.in_([k for k in kinds if not k.startswith(ON_DEMAND)]))


def _load_records(connection: Connection, *where: ColumnElement[bool]) -> dict[str, dict[str, str]]:
    records: dict[str, dict[str, str]] = {}
    query = select(tables.records).where(tables.records.c.kind != ownership.KIND, *where)
    for kind, key, body in connection.execute(query):
        records.setdefault(unescape(kind), {})[unescape(key)] = unescape(body)
    return records
