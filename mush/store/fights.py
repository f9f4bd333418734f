"""The archive of fights: read on demand, and never held in memory."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager

from sqlalchemy import Connection, Table, exists, or_, select

from mush.store import bulk
from mush.store.tables import fight_pages, fighters, fights, rules_data
from mush.store.text import escape, unescape
from mush.world.saved import ArchiveRow, Expiry, FightRow, KeptFight, PageRow, RulesRow

_LARGEST = 2**63 - 1


class Fights:
    """`reading` gives a connection that sees one moment of the database."""

    def __init__(self, reading: Callable[[], AbstractContextManager[Connection]]) -> None:
        self._reading = reading

    def latest(
        self, *, fighter: str | None = None, before: int | None = None, limit: int
    ) -> list[FightRow]:
        column = fights.c
        query = select(column.number, column.ended, column.summary)
        if fighter is not None:
            query = query.join(fighters, fighters.c.number == column.number)
            query = query.where(fighters.c.fighter == fighter)
        if before is not None:
            query = query.where(column.number < min(before, _LARGEST))
        with self._reading() as connection:
            rows = connection.execute(query.order_by(column.number.desc()).limit(limit)).all()
        return [FightRow(number, ended, unescape(summary)) for number, ended, summary in rows]

    def read(self, number: int) -> KeptFight | None:
        if not 0 < number <= _LARGEST:
            return None
        with self._reading() as connection:
            row = connection.execute(select(fights).where(fights.c.number == number)).first()
            if row is None:
                return None
            digests = row.digests.split()
            pages = connection.scalars(
                select(fight_pages.c.lines)
                .where(fight_pages.c.number == number)
                .order_by(fight_pages.c.page)
            ).all()
            rules = connection.execute(select(rules_data).where(rules_data.c.digest.in_(digests)))
            return KeptFight(
                FightRow(number, row.ended, unescape(row.summary), unescape(row.record), digests),
                [unescape(page) for page in pages],
                {digest: unescape(body) for digest, body in rules},
            )


def write(connection: Connection, rows: Sequence[ArchiveRow]) -> None:
    """Takes merged rows. Safe to repeat. Expiry comes last, so that it sees what they need."""
    kept = [row for row in rows if type(row) is FightRow]
    values: dict[Table, Collection[tuple[object, ...]]] = {
        rules_data: [(row.digest, escape(row.body)) for row in rows if type(row) is RulesRow],
        fights: [
            (row.number, row.ended, " ".join(row.digests), escape(row.summary), escape(row.record))
            for row in kept
        ],
        fight_pages: [
            (row.number, row.page, escape(row.lines)) for row in rows if type(row) is PageRow
        ],
        fighters: {(row.number, who) for row in kept for who in row.fighters},
    }
    for table, written in values.items():
        bulk.upsert(connection, table, written)
    for row in rows:
        if type(row) is Expiry:
            _expire(connection, row)


def _expire(connection: Connection, expiry: Expiry) -> None:
    column = fights.c
    too_old = or_(column.ended < expiry.ended_before, column.number <= expiry.up_to_number)
    expired = select(column.number).where(column.ended.is_not(None), too_old)
    for table in (fight_pages, fighters):
        connection.execute(table.delete().where(table.c.number.in_(expired)))
    connection.execute(fights.delete().where(column.ended.is_not(None), too_old))
    needed = exists().where(column.digests.contains(rules_data.c.digest))
    connection.execute(rules_data.delete().where(~needed))
