"""A game in a PostgreSQL database."""

import os
import threading
import time
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import URL, Connection, create_engine, func, inspect, select
from sqlalchemy.exc import ArgumentError, ProgrammingError

from mush.store.errors import StoreError
from mush.store.ownership import Ownership

_LOCK_KEY = int.from_bytes(b"Segment")
_QUEUEING_SECONDS = 0.1
_RETURN_SECONDS = 3.0  # After PostgreSQL starts, a running game is back within this time.

# Without these a silent server blocks a commit for many minutes. The URL may override them.
_DEFAULT_OPTIONS = {"connect_timeout": "5", "tcp_user_timeout": "15000", "keepalives_idle": "5"}


class Postgresql:
    def __init__(self, url: URL) -> None:
        self.label = "the PostgreSQL database"
        self.backup_stem = Path(f"{quote(url.database or 'postgresql', safe='')}.db").absolute()
        self._inherited: int | None = None
        self._had_lock = False
        if url.drivername.partition("+")[2] not in ("", "psycopg"):
            raise StoreError("PostgreSQL is used through psycopg: start the URL with postgresql://")
        url = url.set(drivername="postgresql+psycopg", query={**_DEFAULT_OPTIONS, **url.query})
        try:
            self.engine = create_engine(
                url, hide_parameters=True, pool_pre_ping=True, client_encoding="utf8"
            )
        except ImportError:
            raise StoreError(
                "PostgreSQL needs a driver: run pip install 'psycopg[binary]'."
            ) from None
        except (ArgumentError, ValueError):
            raise StoreError("The database URL has an option that is not valid.") from None

    def connect_exclusively(self) -> Connection:
        """The lock lives and dies with this connection, so nothing is written without it."""
        try:
            connection = self.engine.connect()
        except ProgrammingError:
            raise StoreError("its URL has an option that is not valid") from None
        try:
            with connection.begin():
                if connection.scalar(select(func.current_setting("server_encoding"))) != "UTF8":
                    raise StoreError("its encoding must be UTF8, to hold whatever players type")
                if self._inherited is not None:
                    self._succeed_to_lock(connection, self._inherited)
                else:
                    self._take_lock(connection)
                self._had_lock = True
                connection.exec_driver_sql("SET lock_timeout = '1s'")
                connection.exec_driver_sql("SET synchronous_commit = on")
        except BaseException:
            connection.invalidate()
            connection.close()
            raise
        return connection

    def connect_read_only(self) -> Connection:
        return self.engine.connect().execution_options(
            isolation_level="REPEATABLE READ", postgresql_readonly=True
        )

    def adopt(self, connection: Connection) -> None:
        """Lasting settings are the business of the database's administrator."""

    def check_in_place(self, connection: Connection, owner: Ownership, wrote: bool) -> None:
        """PostgreSQL ends every session before it drops a database."""

    def keep_lock(self) -> None:
        """It lasts as long as the connection."""

    def stand_down(self, connection: Connection) -> None:
        connection.invalidate()

    def lock_descriptor(self, connection: Connection) -> int:
        return int(connection.connection.fileno())

    def inherit_lock(self, descriptor: int) -> None:
        self._inherited = descriptor

    def _take_lock(self, connection: Connection) -> None:
        """A restart of PostgreSQL frees the lock, so a newcomer lets a running game go first."""
        if not self._had_lock and inspect(connection).get_table_names():
            up = connection.exec_driver_sql("SELECT now() - pg_postmaster_start_time()")
            time.sleep(max(0, _RETURN_SECONDS - abs(up.scalar_one().total_seconds())))
        if not connection.scalar(select(func.pg_try_advisory_lock(_LOCK_KEY))):
            raise StoreError("another server is using it")

    def _succeed_to_lock(self, connection: Connection, old_socket: int) -> None:
        """Queue for the lock first, and only then end the old session, so nobody gets between."""
        self._inherited = None
        connection.exec_driver_sql("SET lock_timeout = '10s'")
        threading.Timer(_QUEUEING_SECONDS, os.close, [old_socket]).start()
        connection.execute(select(func.pg_advisory_lock(_LOCK_KEY)))

    def close(self) -> None:
        self.engine.dispose()
