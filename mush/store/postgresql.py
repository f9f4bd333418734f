"""A game in a PostgreSQL database."""

from sqlalchemy import URL, Connection, Executable, Table, create_engine, func, select
from sqlalchemy.dialects.postgresql import insert
from sqlalchemy.exc import ArgumentError, ProgrammingError

from mush.store.errors import StoreError

_LOCK_KEY = int.from_bytes(b"Segment")

# Without these a silent server blocks a commit for many minutes. The URL may override them.
_DEFAULT_OPTIONS = {"connect_timeout": "5", "tcp_user_timeout": "15000", "keepalives_idle": "5"}


class Postgresql:
    def __init__(self, url: URL) -> None:
        self.label = "the PostgreSQL database"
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
                if not connection.scalar(select(func.pg_try_advisory_lock(_LOCK_KEY))):
                    raise StoreError("another server is using it")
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

    def upsert(self, table: Table) -> Executable:
        statement = insert(table)
        rest = {c.name: statement.excluded[c.name] for c in table.c if not c.primary_key}
        if not rest:
            return statement.on_conflict_do_nothing()
        return statement.on_conflict_do_update(index_elements=table.primary_key, set_=rest)

    def close(self) -> None:
        self.engine.dispose()
