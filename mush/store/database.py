"""An open game database: everything is loaded once, and changes are committed in batches."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Self

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, func, select
from sqlalchemy.exc import SQLAlchemyError

from mush.store import fights, schema, tables
from mush.store.backend import Backend, backend_for
from mush.store.errors import StoreError, reason_for
from mush.store.text import digest, escape, fold, unescape
from mush.world.saved import Batch, Contents, JournalRow, ObjectRow

__all__ = ["Database", "StoreError"]

_Values = dict[str, object]

_DELETE_OBJECT = tables.objects.delete().where(tables.objects.c.id == bindparam("id"))
_DELETE_RECORD = tables.records.delete().where(
    tables.records.c.kind == bindparam("kind"), tables.records.c.key == bindparam("key")
)
_MAX_LIMIT = 2**31 - 1


class Database:
    """Every method may be called from any thread, and raises `StoreError` when it fails."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._upsert_object = backend.upsert(tables.objects)
        self._upsert_record = backend.upsert(tables.records)
        self._upsert_line = backend.upsert(tables.journal)
        self._writing = threading.Lock()
        self._connection: Connection | None = None
        self._closed = False
        self._last_line = 0
        self.fights = fights.Fights(self._reading)

    @classmethod
    def open(cls, file_or_url: str) -> Self:
        """Take sole use of a database, making it or migrating it if need be."""
        database = cls(backend_for(file_or_url))
        try:
            database._prepare()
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
        """Every object, in order of id, and every record."""
        with self._attempt("read"), self._writing:
            connection = self._exclusive_connection()
            with connection.begin():
                return Contents(_load_objects(connection), _load_records(connection))

    def commit(self, *batches: Batch) -> None:
        """Apply the batches in order, in one transaction.

        Within a batch, objects are destroyed after they are written. It is safe to repeat a commit
        that raised, even if only the acknowledgement was lost: journal lines are numbered here
        rather than by the database, so they are not doubled.
        """
        with self._attempt("write to"), self._writing:
            lines = [line for batch in batches for line in batch.journal]
            numbered = [_line_values(*each) for each in enumerate(lines, self._last_line + 1)]
            steps = [
                *self._object_steps(batches),
                *self._record_steps(batches),
                (self._upsert_line, numbered),
            ]
            connection = self._exclusive_connection()
            with connection.begin():
                for statement, rows in steps:
                    if rows:
                        connection.execute(statement, rows)
                archived = [row for batch in batches for row in batch.archive]
                fights.write(connection, self._backend.upsert, archived)
            self._last_line += len(lines)

    def read_records(self, kind: str) -> dict[str, dict[str, str]]:
        """The records of one kind, as `Contents` holds them, without taking the database."""
        with self._reading() as connection:
            return _load_records(connection, tables.records.c.kind == escape(kind))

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
        with self._attempt("read"):
            self._require_open()
            with self._backend.engine.connect() as connection:
                rows = connection.execute(query).all()
        return [JournalRow(journal, time, *map(unescape, texts)) for time, *texts in rows]

    def close(self) -> None:
        """Wait for any commit in progress, then let another server have the database."""
        with self._writing:
            self._closed = True
            if self._connection is not None:
                self._connection.close()
                self._connection = None
            self._backend.close()

    def _prepare(self) -> None:
        with self._attempt("open"):
            connection = self._exclusive_connection()
            with connection.begin():
                schema.bring_up_to_date(connection)
                self._last_line = connection.scalar(select(func.max(tables.journal.c.id))) or 0
            self._backend.adopt(connection)

    @contextmanager
    def _attempt(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (StoreError, SQLAlchemyError, OSError, OverflowError) as error:
            # The cause is dropped because a traceback would print the values that it quotes.
            raise StoreError(f"Cannot {verb} {self._backend.label}: {reason_for(error)}.") from None

    @contextmanager
    def _reading(self) -> Iterator[Connection]:
        with self._attempt("read"):
            self._require_open()
            with self._backend.connect_read_only() as connection:
                yield connection

    def _require_open(self) -> None:
        if self._closed:
            raise StoreError("it has been closed")

    def _exclusive_connection(self) -> Connection:
        self._require_open()
        if self._connection is not None and self._connection.invalidated:
            # SQLAlchemy would reconnect by itself, but without taking the lock again.
            self._connection.close()
            self._connection = None
        if self._connection is None:
            self._connection = self._backend.connect_exclusively()
        return self._connection

    def _object_steps(self, batches: Sequence[Batch]) -> list[tuple[Executable, list[_Values]]]:
        latest: dict[int, ObjectRow | None] = {}
        for batch in batches:
            latest.update((row.id, row) for row in batch.objects)
            latest.update(dict.fromkeys(batch.destroyed))
        return [
            (_DELETE_OBJECT, [{"id": id_} for id_, row in latest.items() if row is None]),
            (self._upsert_object, [_object_values(row) for row in latest.values() if row]),
        ]

    def _record_steps(self, batches: Sequence[Batch]) -> list[tuple[Executable, list[_Values]]]:
        latest = {(row.kind, row.key): row.body for batch in batches for row in batch.records}
        deleted: list[_Values] = []
        written: list[_Values] = []
        for (kind, key), body in latest.items():
            if body is None:
                deleted.append({"kind": escape(kind), "key": escape(key)})
            else:
                written.append({"kind": escape(kind), "key": escape(key), "body": escape(body)})
        return [(_DELETE_RECORD, deleted), (self._upsert_record, written)]


def _object_values(row: ObjectRow) -> _Values:
    values: _Values = row._asdict()
    values.update(kind=escape(row.kind), name=escape(row.name), details=escape(row.details))
    return values


def _line_values(number: int, line: JournalRow) -> _Values:
    return {
        "id": number,
        "journal": escape(line.journal),
        "time": line.time,
        "actor": escape(line.actor),
        "subject": escape(line.subject),
        "text": escape(line.text),
        "subject_digest": digest(line.subject),
        "folded": fold(line.actor, line.subject, line.text),
    }


def _load_objects(connection: Connection) -> list[ObjectRow]:
    rows = connection.execute(select(tables.objects).order_by(tables.objects.c.id))
    return [
        ObjectRow(
            id_, unescape(kind), unescape(name), owner, at, home, parent, zone, unescape(rest)
        )
        for id_, kind, name, owner, at, home, parent, zone, rest in rows
    ]


def _load_records(connection: Connection, *where: ColumnElement[bool]) -> dict[str, dict[str, str]]:
    records: dict[str, dict[str, str]] = {}
    for kind, key, body in connection.execute(select(tables.records).where(*where)):
        records.setdefault(unescape(kind), {})[unescape(key)] = unescape(body)
    return records
