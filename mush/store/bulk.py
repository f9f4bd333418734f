"""Writes many rows with little Python, since the writer's thread shares the GIL with the clock."""

from collections.abc import Collection
from functools import lru_cache
from itertools import chain

from sqlalchemy import ColumnElement, Connection, Table

# The driver gives up the GIL for each statement, and may wait 5 ms to have it back. With a
# statement to each row, a busy game would stretch one commit to seconds.
_ROWS_AT_ONCE = 100


def upsert(connection: Connection, table: Table, rows: Collection[tuple[object, ...]]) -> None:
    """Insert or replace. Values are in the order of the columns, and no two rows share a key."""
    values, width = tuple(chain.from_iterable(rows)), len(table.c)
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    step = _ROWS_AT_ONCE * width
    whole = len(values) - len(values) % step
    if whole:
        chunks = [values[start : start + step] for start in range(0, whole, step)]
        connection.exec_driver_sql(_statement(table, mark, _ROWS_AT_ONCE), chunks)
    if rest := values[whole:]:
        connection.exec_driver_sql(_statement(table, mark, len(rest) // width), rest)


def delete(
    connection: Connection,
    table: Table,
    column: str,
    keys: list[int] | list[str],
    *where: ColumnElement[bool],
) -> None:
    for start in range(0, len(keys), _ROWS_AT_ONCE):
        chosen = table.c[column].in_(keys[start : start + _ROWS_AT_ONCE])
        connection.execute(table.delete().where(chosen, *where))


@lru_cache(maxsize=256)
def _statement(table: Table, mark: str, rows: int) -> str:
    """SQLite and PostgreSQL spell this alike."""
    names = ",".join(f'"{c.name}"' for c in table.c)
    key = ",".join(f'"{c.name}"' for c in table.primary_key)
    rest = ",".join(f'"{c.name}"=excluded."{c.name}"' for c in table.c if not c.primary_key)
    values = ",".join([f"({','.join([mark] * len(table.c))})"] * rows)
    action = f"UPDATE SET {rest}" if rest else "NOTHING"
    return f'INSERT INTO "{table.name}" ({names}) VALUES {values} ON CONFLICT ({key}) DO {action}'
