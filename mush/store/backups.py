"""Writes a backup: one moment of a game, as a SQLite file that a server can open."""

import contextlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import (
    BigInteger,
    Connection,
    Integer,
    MetaData,
    NullPool,
    String,
    Table,
    column,
    create_engine,
    inspect,
    select,
    table,
)
from sqlalchemy.exc import SQLAlchemyError

from mush.store import migrations
from mush.store.backend import Backend
from mush.store.errors import StoreError, reason_for

PARTIAL = ".partial"
_ROWS_AT_ONCE = 500


@contextlib.contextmanager
def attempt(what: str) -> Iterator[None]:
    """Turn any failure into a `StoreError` that is safe to show."""
    try:
        yield
    except (StoreError, SQLAlchemyError, OSError) as error:
        raise StoreError(f"Cannot {what}: {reason_for(error)}.") from None
    except sqlite3.Error as error:
        raise StoreError(f"Cannot {what}: {error}.") from None


def write_backup(backend: Backend, file: Path) -> None:
    """Back up what is committed, at whatever revision, without keeping a server waiting.

    The file is private to its owner, and appears only when it is whole, verified and on disk.
    """
    with attempt(f"back up {backend.label} to {file}"), backend.connect_read_only() as source:
        revision_of(source)
        with replacing(file) as partial:
            snapshot(source, partial)
            verify(partial)


def snapshot(source: Connection, file: Path) -> None:
    """Fill an empty file with what the connection's transaction sees."""
    with contextlib.closing(sqlite3.connect(file)) as target:
        target.execute("PRAGMA journal_mode=OFF")  # A file that fails is thrown away.
        original = source.connection.driver_connection
        if isinstance(original, sqlite3.Connection):
            original.backup(target)
            target.execute("PRAGMA journal_mode=DELETE")  # Reading it leaves no files beside it.
            return
        with create_engine("sqlite://", creator=lambda: target).begin() as connection:
            for each in _tables_in(source):
                each.create(connection)
                copy_rows(each, source, connection)


def copy_rows(rows_of: Table, source: Connection, target: Connection) -> None:
    query = select(rows_of).execution_options(yield_per=_ROWS_AT_ONCE)
    with source.execute(query) as result:
        for rows in result.mappings().partitions():
            target.execute(rows_of.insert(), [dict(row) for row in rows])


def file_of(backend: Backend) -> Path | None:
    """Where a SQLite game is. None for any other."""
    url = backend.engine.url
    return Path(url.database or "") if url.get_backend_name() == "sqlite" else None


def revision_of(connection: Connection) -> str | None:
    if migrations.VERSION_TABLE not in inspect(connection).get_table_names():
        raise StoreError("it holds no game")
    query = select(column("version_num", String)).select_from(table(migrations.VERSION_TABLE))
    revision: str | None = connection.scalar(query)
    return revision


def verify(file: Path) -> None:
    """Read every page of a file that nobody is writing."""
    with create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(file), poolclass=NullPool
    ).connect() as connection:
        if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
            raise StoreError("it is damaged")
        revision_of(connection)


def _tables_in(source: Connection) -> list[Table]:
    """As they stand, since a backup made before a migration has the tables of an older release."""
    found = MetaData()
    found.reflect(source)
    for each in found.tables.values():
        for field in each.columns:
            field.type = field.type.as_generic()
            if field.primary_key and len(each.primary_key) == 1 and type(field.type) is BigInteger:
                field.type = field.type.with_variant(Integer(), "sqlite")
    return found.sorted_tables


@contextlib.contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A private, empty file that takes the name once it is filled and on disk."""
    handle, name = tempfile.mkstemp(PARTIAL, f".{file.name}.", file.parent)
    try:
        yield Path(name)
        os.fsync(handle)
        os.replace(name, file)
    finally:
        os.close(handle)
        Path(name).unlink(missing_ok=True)
    folder = os.open(file.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
