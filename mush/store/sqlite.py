"""A game in one SQLite file."""

import contextlib
import logging
import os
import shutil
import sqlite3
from pathlib import Path

from sqlalchemy import URL, Connection, NullPool, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

from mush.store import schema
from mush.store.backups import replacing, snapshot, verify
from mush.store.errors import Displaced, StoreError
from mush.store.file_locks import OWNER_ONLY, is_at, lock_database, take_lock_file
from mush.store.ownership import Ownership, read_stamp

_log = logging.getLogger(__name__)

_BUSY_SECONDS = 1.0  # How long another program may hold the file before a commit fails
_HEADER = b"SQLite format 3\x00"
_MODE_AT, _WAL_MODE = 18, b"\x02\x02"  # In the header


class Sqlite:
    def __init__(self, file: Path) -> None:
        self.label = f"the database {file}"
        # Resolved, so that every spelling of the path leads to the same lock.
        self._file = Path(os.path.realpath(os.path.expanduser(file)))
        self.backup_stem = self._file
        self._lock_file, self._wal, self._shm = (
            Path(f"{self._file}{suffix}") for suffix in (".lock", "-wal", "-shm")
        )
        self._lock: int | None = None
        self._handle: int | None = None  # Closed last, since that drops SQLite's own locks.
        self._seen: os.stat_result | None = None  # The file, as this process last left it.
        self._stamp_in_file: str | None = None  # Then, and leaving aside the -wal file.
        self._logs: dict[Path, int | None] = {}  # The inodes of the -wal and -shm files.
        self._overwritten = False
        self.engine = create_engine(
            URL.create("sqlite", database=str(self._file)),
            connect_args={"timeout": _BUSY_SECONDS, "isolation_level": None},
            hide_parameters=True,
        )
        event.listen(self.engine, "connect", _sync_every_commit)
        event.listen(self.engine, "begin", _begin)
        self._reader = create_engine(
            "sqlite://", creator=self._open_to_read, poolclass=NullPool, hide_parameters=True
        )
        event.listen(self._reader, "begin", _begin)

    def lock(self) -> Path:
        """Keep servers off the file, whatever it holds, and return its path."""
        if not self._file.parent.is_dir():
            raise StoreError(f"the folder {self._file.parent} does not exist")
        if self._file.exists() and not self._file.is_file():
            raise StoreError("it is not an ordinary file")
        self._hold_lock_file()
        with contextlib.suppress(FileNotFoundError, PermissionError):
            self._hold_file()
        return self._file

    def connect_exclusively(self) -> Connection:
        if self._handle is None:
            self.lock()
            # SQLite would make the file world-readable, and would overwrite a one-byte file.
            if os.pread(self._hold_file(os.O_CREAT), len(_HEADER), 0) not in (b"", _HEADER):
                raise StoreError("the file is not a SQLite database")
            if self._wal.exists():
                # A writer folds a crash's log into the file, even if it only looks and leaves.
                with self._reader.connect() as reader:
                    schema.is_outdated(reader)
        return self.engine.connect()

    def connect_read_only(self) -> Connection:
        if not self._file.is_file():
            raise StoreError("there is no such file")
        return self._reader.connect()

    def adopt(self, connection: Connection) -> None:
        for file in (self._file, self._wal, self._shm):
            # A file that another user owns and lets us write is theirs to protect.
            with contextlib.suppress(FileNotFoundError, PermissionError):
                file.chmod(OWNER_ONLY)
        # Through the driver, because the mode cannot change inside a transaction.
        try:
            cursor = connection.connection.cursor()
            cursor.execute("PRAGMA journal_mode=WAL")
            cursor.execute("PRAGMA schema_version")  # Reading makes the -wal and -shm files.
            cursor.close()
        except sqlite3.OperationalError as error:
            raise StoreError(str(error)) from None
        self._logs = {file: _inode(file) for file in (self._wal, self._shm)}
        self._seen, self._stamp_in_file = self._file.stat(), self._read_stamp_in_file()

    def check_in_place(self, connection: Connection, owner: Ownership, wrote: bool) -> None:
        assert self._seen is not None
        try:
            found = self._file.stat()
        except FileNotFoundError:
            self._put_back(connection)
            return
        if not os.path.samestat(found, self._seen):
            self._give_up("its file has been replaced")
        if (found.st_mtime_ns, found.st_size) != (self._seen.st_mtime_ns, self._seen.st_size):
            self._check_contents(owner, wrote)
            self._seen = found
        if any(_inode(file) != inode for file, inode in self._logs.items()):
            self._put_back(connection)

    def keep_lock(self) -> None:
        self._hold_lock_file()

    def lock_descriptor(self, connection: Connection) -> int:
        assert self._lock is not None
        return self._lock

    def inherit_lock(self, descriptor: int) -> None:
        os.set_inheritable(descriptor, False)
        self._lock = descriptor
        if not self._file.exists():
            raise StoreError("its file was removed during the reboot")

    def stand_down(self, connection: Connection) -> None:
        """The connection stays, since it may be the only way left to the old file."""

    def close(self) -> None:
        if self._overwritten and is_at(self._hold_file(), self._file):
            # SQLite folds the old -wal file in as it closes, unless the file has been replaced.
            with contextlib.suppress(OSError), replacing(self._file) as partial:
                shutil.copyfile(self._file, partial)
        self._overwritten = False
        self.engine.dispose()
        self._release_file()
        if self._lock is not None:
            with contextlib.suppress(OSError):  # Left behind, it locks nobody out
                if is_at(self._lock, self._lock_file):
                    self._lock_file.unlink()
            os.close(self._lock)
            self._lock = None

    def _hold_lock_file(self) -> None:
        old = self._lock
        if old is None or not is_at(old, self._lock_file):
            self._lock = take_lock_file(self._lock_file)
            if old is not None:
                os.close(old)

    def _hold_file(self, flags: int = 0) -> int:
        if self._handle is None:
            self._handle = os.open(self._file, os.O_RDWR | flags, OWNER_ONLY)
            try:
                lock_database(self._handle)
            except StoreError:
                self._release_file()
                raise
        return self._handle

    def _release_file(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None

    def _check_contents(self, owner: Ownership, wrote: bool) -> None:
        """The file has been written to: by a checkpoint, or by a copy over it."""
        stamp = self._read_stamp_in_file()
        foreign = stamp not in (None, self._stamp_in_file) and not owner.wrote(stamp or "")
        if os.pread(self._hold_file(), 2, _MODE_AT) != _WAL_MODE or (foreign and not wrote):
            self._overwritten = True
            self._give_up("its file has been overwritten")
        self._stamp_in_file = stamp

    def _read_stamp_in_file(self) -> str | None:
        """None if it cannot be read, as happens after a partial checkpoint."""
        engine = create_engine(
            "sqlite://", creator=lambda: self._open("immutable=1"), poolclass=NullPool
        )
        with contextlib.suppress(SQLAlchemyError), engine.connect() as connection:
            return read_stamp(connection)
        return None

    def _give_up(self, reason: str) -> None:
        for file, inode in self._logs.items():
            if _inode(file) == inode:  # Left there, it would damage the file that has the name now.
                file.unlink(missing_ok=True)
        raise Displaced(reason)

    def _put_back(self, connection: Connection) -> None:
        """Write the file anew through the connection, which still reaches all that was removed."""
        if not self._file.parent.is_dir():
            raise Displaced("its folder has been removed")
        self._hold_lock_file()
        with replacing(self._file) as partial:
            snapshot(connection, partial)
            verify(partial)
            if _inode(self._file) not in (None, os.fstat(self._hold_file()).st_ino):
                self._give_up("its file has been replaced")
            for file in self._logs:
                file.unlink(missing_ok=True)
        connection.invalidate()
        self._release_file()
        _log.warning("Part of %s was removed while in use. It has been put back whole", self.label)

    def _open_to_read(self) -> sqlite3.Connection:
        """Where SQLite cannot make its -shm file, no server is running, so no lock is needed."""
        if self._shm.exists() or os.access(self._file.parent, os.W_OK):
            return self._open("mode=ro")
        if not self._wal.exists():
            return self._open("immutable=1")
        connection = self._open("mode=ro&vfs=unix-none")
        connection.execute("PRAGMA locking_mode=EXCLUSIVE")  # Keeps the log's index in memory.
        return connection

    def _open(self, options: str) -> sqlite3.Connection:
        uri = f"{self._file.as_uri()}?{options}"
        return sqlite3.connect(uri, _BUSY_SECONDS, isolation_level=None, uri=True)


def _inode(file: Path) -> int | None:
    try:
        return file.stat().st_ino
    except FileNotFoundError:
        return None


def _sync_every_commit(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")


def _begin(connection: Connection) -> None:
    """Left to itself, the driver runs reads and changes of schema outside any transaction."""
    connection.exec_driver_sql("BEGIN")
