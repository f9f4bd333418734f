"""SQLite's date and JSON functions, whose rules PennMUSH's own are defined by."""

import sqlite3
from functools import cache

from softcode_compat.errors import SoftError

Cell = str | float | None


@cache
def _connection() -> sqlite3.Connection:
    """It has no tables, and players' text only ever reaches it as a bound value."""
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    connection.text_factory = lambda raw: raw.decode(errors="replace")
    return connection


def rows(query: str, *values: str, error: str) -> list[tuple[Cell, ...]]:
    try:
        return _connection().execute(query, values).fetchall()
    except (sqlite3.Error, UnicodeError):
        raise SoftError(error) from None
