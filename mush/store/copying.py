"""Puts a whole game into a database: a copy into an empty one, or a restore over another."""

import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, func, inspect, select
from sqlalchemy.exc import SQLAlchemyError

from mush.store import migrations, tables
from mush.store.backend import Backend, backend_for
from mush.store.backup_folder import BackupFolder, unused_name
from mush.store.backups import (
    attempt,
    copy_rows,
    file_of,
    replacing,
    revision_of,
    snapshot,
    verify,
    write_backup,
)
from mush.store.database import Database
from mush.store.errors import StoreError
from mush.store.sqlite import Sqlite

_VERSION = Table(
    migrations.VERSION_TABLE, MetaData(), Column("version_num", String(32), primary_key=True)
)
_LOGS = ("-wal", "-journal")  # Beside a SQLite file, these hold part of its contents.


def copy(source: str, target: str) -> int:
    """Copy a stopped game into an empty database, and return how many objects it has."""
    with (
        contextlib.closing(backend_for(source)) as origin,
        contextlib.closing(backend_for(target)) as destination,
        contextlib.ExitStack() as stack,
    ):
        with attempt(f"copy from {origin.label}"):
            origin.connect_read_only().close()  # Taking a missing file would make it.
            stack.enter_context(origin.connect_exclusively())
        staged, objects = stack.enter_context(_staged(origin, "copy from"))
        with attempt(f"copy to {destination.label}"), destination.connect_exclusively() as held:
            with held.begin():
                if _names_in(held):
                    raise StoreError("it is not empty. To replace a game, use mush restore")
                _fill(held, staged)
            destination.adopt(held)
        return objects


def restore(backup: str, target: str, folder: BackupFolder, now: float) -> Path | None:
    """Replace a stopped game with a backup, and return where the replaced game is kept."""
    with (
        contextlib.closing(backend_for(backup)) as origin,
        contextlib.closing(backend_for(target)) as destination,
    ):
        if file_of(origin) is None:
            raise StoreError("A backup is a file. To copy from PostgreSQL, use mush copy.")
        if file_of(origin) == file_of(destination):
            raise StoreError("The backup and the database are the same file.")
        with (
            _staged(origin, "restore from") as (staged, _),
            attempt(f"restore to {destination.label}"),
        ):
            if isinstance(destination, Sqlite):
                return _replace_file(destination, staged, now)
            return _replace_tables(destination, staged, folder, now)


@contextlib.contextmanager
def _staged(origin: Backend, verb: str) -> Iterator[tuple[Path, int]]:
    """A scratch copy that is verified, migrated and known to load, and its count of objects."""
    with contextlib.ExitStack() as stack:
        with attempt(f"{verb} {origin.label}"):
            file = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "game.db"
            with origin.connect_read_only() as source:
                if revision_of(source) not in (None, *migrations.REVISIONS):
                    raise StoreError("a newer release of Segment wrote it, so upgrade this one")
                snapshot(source, file)
            verify(file)
            with contextlib.closing(Database.open(str(file))) as database:
                objects = len(database.load().objects)
                database.commit()  # A stamp of its own, which no running server takes for its.
            if not objects:
                raise StoreError("it holds no game")
        yield file, objects


def _replace_file(destination: Sqlite, staged: Path, now: float) -> Path | None:
    """The old file is kept byte for byte, since it may be too damaged to read."""
    file, kept = destination.lock(), None
    with contextlib.suppress(SQLAlchemyError):
        if file.exists():
            with destination.connect_read_only() as connection:
                _holds_game(connection)
    with replacing(file) as partial:
        shutil.copyfile(staged, partial)
        if file.exists():
            owner = file.stat()
            with contextlib.suppress(PermissionError):  # Root may restore a service's game.
                os.chown(partial, owner.st_uid, owner.st_gid)
        if parts := [each for each in ("", *_LOGS) if _has_contents(Path(f"{file}{each}"))]:
            kept = unused_name(file.parent, f"{file.stem}-replaced", now)
            for part in parts:
                with replacing(Path(f"{kept}{part}")) as duplicate:
                    shutil.copyfile(f"{file}{part}", duplicate)
        for part in (*_LOGS, "-shm"):
            Path(f"{file}{part}").unlink(missing_ok=True)
    return kept


def _replace_tables(
    destination: Backend, staged: Path, folder: BackupFolder, now: float
) -> Path | None:
    kept = None
    with destination.connect_exclusively() as held, held.begin():
        if _holds_game(held):
            folder.make()
            kept = unused_name(folder.path, f"{folder.game}-replaced", now)
            write_backup(destination, kept)
            tables.metadata.drop_all(held)
            _VERSION.drop(held)
        _fill(held, staged)
    return kept


def _fill(target: Connection, staged: Path) -> None:
    tables.metadata.create_all(target)
    _VERSION.create(target)
    with (
        contextlib.closing(backend_for(str(staged))) as backend,
        backend.connect_read_only() as source,
    ):
        for table in (*tables.metadata.sorted_tables, _VERSION):
            copy_rows(table, source, target)
            count = select(func.count()).select_from(table)
            if target.scalar(count) != source.scalar(count):
                raise StoreError(f"not every row of {table.name} arrived")


def _names_in(connection: Connection) -> list[str]:
    inspector = inspect(connection)
    return inspector.get_table_names() + inspector.get_view_names()


def _holds_game(connection: Connection) -> bool:
    """False if it is empty. Anything else is refused."""
    names = _names_in(connection)
    if names and _VERSION.name not in names:
        raise StoreError("it holds another program's tables")
    return bool(names)


def _has_contents(file: Path) -> bool:
    return file.exists() and file.stat().st_size > 0
