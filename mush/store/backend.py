"""What differs between kinds of database, and the choice of one from a file name or URL."""

import re
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, Connection, Engine, make_url
from sqlalchemy.exc import ArgumentError

from mush.store.errors import StoreError
from mush.store.ownership import Ownership

# Wide enough for a mistyped URL: as a file name it would be shown, password and all.
_LOOKS_LIKE_URL = re.compile(r"://|^[\w+]{2,}:(/|.*@)")


class Backend(Protocol):
    label: str  # Names the database in messages
    backup_stem: Path  # How the name of the backup made before a migration begins
    engine: Engine

    def connect_exclusively(self) -> Connection:
        """The connection to write through. Raises `StoreError` if another server has one."""

    def connect_read_only(self) -> Connection:
        """One that takes no lock and cannot write. Its transaction sees a single moment."""

    def adopt(self, connection: Connection) -> None:
        """Apply lasting settings, once the database is known to be ours."""

    def check_in_place(self, connection: Connection, owner: Ownership, wrote: bool) -> None:
        """Raise `Displaced` unless the next launch would find what the connection has written.

        What has only been removed is put back, and the connection is then invalidated.
        """

    def keep_lock(self) -> None:
        """Take the lock again, if it can be lost while the connection lives and has been."""

    def stand_down(self, connection: Connection) -> None:
        """Stay out of the way of whoever has the database now."""

    def lock_descriptor(self, connection: Connection) -> int:
        """The lock is held for as long as this stays open."""

    def inherit_lock(self, descriptor: int) -> None:
        """Have `connect_exclusively` take the lock over, without its ever being free."""

    def close(self) -> None:
        """Let another server have the database."""


def backend_for(file_or_url: str) -> Backend:
    """Each backend is imported on demand, since loading a SQL dialect slows the launch."""
    if not _LOOKS_LIKE_URL.search(file_or_url):
        return _sqlite(file_or_url)
    url = _parse(file_or_url)
    kind = url.get_backend_name()
    if kind == "sqlite":
        if url.host or url.username or url.query or url.get_driver_name() != "pysqlite":
            raise StoreError("A SQLite URL is sqlite:/// followed by a file name and no options.")
        return _sqlite(url.database or "")
    if kind not in ("postgresql", "postgres"):
        raise StoreError(f"The database must be SQLite or PostgreSQL, not {kind}.")
    if file_or_url.count("@") > 1:
        # Part of the password would be taken for the host, and shown when that is not found.
        raise StoreError("In the database URL, write an @ within a name or password as %40.")
    from mush.store.postgresql import Postgresql

    return Postgresql(url)


def _parse(text: str) -> URL:
    try:
        return make_url(text)
    except (ArgumentError, ValueError):
        raise StoreError(
            "The database URL is not of the form postgresql://USER:PASSWORD@HOST:PORT/NAME."
        ) from None


def _sqlite(file: str) -> Backend:
    if file in ("", ":memory:") or "\x00" in file:
        raise StoreError("The database needs a file name, such as game.db.")
    from mush.store.sqlite import Sqlite

    return Sqlite(Path(file))
