"""Decides whether a database is ours, and brings its tables up to date."""

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect, select

from mush.store import migrations, tables
from mush.store.errors import StoreError

_version = Table(
    migrations.VERSION_TABLE, MetaData(), Column("version_num", String(32), primary_key=True)
)


def is_outdated(connection: Connection) -> bool:
    """Whether it needs a migration. Raises for a database that this release must not touch."""
    if not (names := _names(connection)):
        return False
    if _version.name not in names:
        raise StoreError("it holds another program's tables")
    revision = connection.scalar(select(_version.c.version_num))
    if revision is not None and revision not in migrations.REVISIONS:
        raise StoreError("a newer release of Segment wrote it, so upgrade this one")
    return revision != migrations.REVISIONS[-1]


def bring_up_to_date(connection: Connection) -> None:
    """Make or migrate the tables. A database that is refused is not written to."""
    if not _names(connection):
        _create(connection)
    elif is_outdated(connection):
        migrations.upgrade(connection)


def _names(connection: Connection) -> list[str]:
    inspector = inspect(connection)
    return inspector.get_table_names() + inspector.get_view_names()


def require_current(connection: Connection) -> None:
    """For a reader, which cannot migrate."""
    if _version.name not in inspect(connection).get_table_names():
        raise StoreError("it holds no game")
    if connection.scalar(select(_version.c.version_num)) != migrations.REVISIONS[-1]:
        raise StoreError("another release of Segment wrote it")


def _create(connection: Connection) -> None:
    """Go straight to the newest revision, which spares a first launch the import of Alembic."""
    tables.metadata.create_all(connection)
    _version.create(connection)
    connection.execute(_version.insert().values(version_num=migrations.REVISIONS[-1]))
