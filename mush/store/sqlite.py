"""A game in one SQLite file."""

import contextlib
import fcntl
import os
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, event

from mush.store import schema
from mush.store.errors import StoreError

_OWNER_ONLY = 0o600
_BUSY_SECONDS = 1.0  # How long another program may hold the file before a commit fails
_HEADER = b"SQLite format 3\x00"


class Sqlite:
    def __init__(self, file: Path) -> None:
        self.label = f"the database {file}"
        # Resolved, so that every spelling of the path leads to the same lock.
        self._file = Path(os.path.realpath(os.path.expanduser(file)))
        self.backup_stem = self._file
        # A file apart: closing any handle on the database itself would drop SQLite's own locks.
        self._lock_file = Path(f"{self._file}.lock")
        self._lock: int | None = None
        self.engine = create_engine(
            URL.create("sqlite", database=str(self._file)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _sync_every_commit)
        event.listen(self.engine, "begin", _begin)
        self._reader = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(
                f"{self._file.as_uri()}?mode=ro", _BUSY_SECONDS, isolation_level=None, uri=True
            ),
            poolclass=NullPool,
            hide_parameters=True,
        )
        event.listen(self._reader, "begin", _begin)

    def lock(self) -> Path:
        """Keep servers off the file, whatever it holds, and return its path."""
        if not self._file.parent.is_dir():
            raise StoreError(f"the folder {self._file.parent} does not exist")
        if self._file.exists() and not self._file.is_file():
            raise StoreError("it is not an ordinary file")
        self._lock = _take_lock(self._lock_file)
        return self._file

    def connect_exclusively(self) -> Connection:
        if self._lock is None:
            self.lock()
            self._create_or_check_file()
            if Path(f"{self._file}-wal").exists():
                # A writer folds a crash's log into the file, even if it only looks and leaves.
                with self._reader.connect() as reader:
                    schema.is_outdated(reader)
        return self.engine.connect()

    def connect_read_only(self) -> Connection:
        if not self._file.is_file():
            raise StoreError("there is no such file")
        return self._reader.connect()

    def adopt(self, connection: Connection) -> None:
        for suffix in ("", "-wal", "-shm"):
            # A file that another user owns and lets us write is theirs to protect.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                os.chmod(f"{self._file}{suffix}", _OWNER_ONLY)
        # Through the driver, because the mode cannot change inside a transaction.
        try:
            connection.connection.cursor().execute("PRAGMA journal_mode=WAL")
        except sqlite3.OperationalError as error:
            raise StoreError(str(error)) from None

    def lock_descriptor(self, connection: Connection) -> int:
        assert self._lock is not None
        return self._lock

    def inherit_lock(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._lock = descriptor

    def close(self) -> None:
        self.engine.dispose()
        if self._lock is not None:
            with contextlib.suppress(OSError):  # Left behind, it locks nobody out
                self._lock_file.unlink()
            os.close(self._lock)
            self._lock = None

    def _create_or_check_file(self) -> None:
        """SQLite would make the file world-readable, and would overwrite a one-byte file."""
        with open(os.open(self._file, os.O_RDWR | os.O_CREAT, _OWNER_ONLY), "rb") as file:
            if file.read(len(_HEADER)) not in (b"", _HEADER):
                raise StoreError("the file is not a SQLite database")


def _take_lock(file: Path) -> int:
    """Return a descriptor that holds the lock, which the kernel frees however the process ends."""
    while True:
        lock = os.open(file, os.O_RDWR | os.O_CREAT, _OWNER_ONLY)
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            os.close(lock)
            if isinstance(error, BlockingIOError):
                raise StoreError("another server is using it") from None
            raise
        # A server that was closing may have removed the file since it was opened here.
        with contextlib.suppress(FileNotFoundError):
            if os.path.samestat(os.fstat(lock), file.stat()):
                return lock
        os.close(lock)


def _sync_every_commit(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")


def _begin(connection: Connection) -> None:
    """Left to itself, the driver runs reads and changes of schema outside any transaction."""
    connection.exec_driver_sql("BEGIN")
