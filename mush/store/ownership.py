"""The stamp that each commit replaces, which proves that nobody else has written since the last."""

import secrets

from sqlalchemy import Connection, bindparam, select

from mush.store import bulk
from mush.store.errors import Displaced
from mush.store.tables import records

KIND, _KEY = "(store)", "stamp"  # A record that is no part of the game.

_ROW = (records.c.kind == KIND, records.c.key == _KEY)
_READ = select(records.c.body).where(*_ROW)
_REPLACE = (
    records.update()
    .where(*_ROW, records.c.body.in_([bindparam("last"), bindparam("next")]))
    .values(body=bindparam("next"))
)
WRITTEN_BY_ANOTHER = "another server or command has changed it"


def read_stamp(connection: Connection) -> str | None:
    stamp: str | None = connection.scalar(_READ)
    return stamp


class Ownership:
    """One opener's claim. Either of two stamps is its own, since a commit's answer can be lost."""

    def __init__(self) -> None:
        self._token = secrets.token_hex(16)
        self._commits = 0
        self.stamp = ""

    def begin(self, connection: Connection, changed: bool) -> None:
        """Take up the stamp that is there. Merely opening a database displaces nobody."""
        if changed or (found := read_stamp(connection)) is None:
            bulk.upsert(connection, records, [(KIND, _KEY, self._next)])
            self.committed()
        else:
            self.stamp = found

    def wrote(self, stamp: str) -> bool:
        return self._token in stamp

    def prove(self, connection: Connection) -> None:
        if read_stamp(connection) not in (self.stamp, self._next):
            raise Displaced(WRITTEN_BY_ANOTHER)

    def advance(self, connection: Connection) -> None:
        """The first step of a commit. The row stays locked until the transaction ends."""
        if connection.execute(_REPLACE, {"last": self.stamp, "next": self._next}).rowcount != 1:
            raise Displaced(WRITTEN_BY_ANOTHER)

    def committed(self) -> None:
        self.stamp = self._next
        self._commits += 1

    @property
    def _next(self) -> str:
        return f'"{self._token}-{self._commits}"'  # JSON, like any record.
