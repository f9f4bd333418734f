"""The archive of fights: read on demand, and never held in memory."""

from collections.abc import Callable, Collection, Sequence
from contextlib import AbstractContextManager
from typing import Any

from sqlalchemy import Connection, Select, Table, exists, or_, select

from mush.fight_rows import (
    CheckpointRow,
    DroppedLog,
    ErasedPoses,
    Expiry,
    FightRow,
    KeptFight,
    KeptLog,
    PageRow,
    RulesRow,
    StepsRow,
    with_steps,
)
from mush.store import bulk, fight_poses
from mush.store.tables import checkpoints, fight_pages, fight_steps, fighters, fights, rules_data
from mush.store.text import escape, unescape
from mush.world.saved import KeyedRow

_LARGEST = 2**63 - 1


class Fights:
    """Reads the stored fights. `reading` gives a connection that sees one moment."""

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
            digests, record = row.digests.split(), unescape(row.record)
            if record and row.log is not None:
                found = connection.execute(_rows_of(fight_steps, [row.log]))
                record = with_steps(record, map(StepsRow._make, found))
            pages = connection.scalars(
                select(fight_pages.c.lines)
                .where(fight_pages.c.number == number)
                .order_by(fight_pages.c.page)
            ).all()
            rules = connection.execute(select(rules_data).where(rules_data.c.digest.in_(digests)))
            return KeptFight(
                FightRow(number, row.ended, unescape(row.summary), record, digests),
                [unescape(page) for page in pages],
                {digest: unescape(body) for digest, body in rules},
            )

    def logs(self, ids: Collection[int]) -> dict[int, KeptLog]:
        found = {log: KeptLog([], []) for log in ids}
        with self._reading() as connection:
            for row in connection.execute(_rows_of(fight_steps, ids)):
                found[row.log].steps.append(StepsRow(*row))
            for row in connection.execute(_rows_of(checkpoints, ids)):
                found[row.log].checkpoints.append(CheckpointRow(*row))
        return found

    def rules_of(self, digest: str) -> str | None:
        with self._reading() as connection:
            body = connection.scalar(select(rules_data.c.body).where(rules_data.c.digest == digest))
        return None if body is None else unescape(body)


def _rows_of(table: Table, logs: Collection[int]) -> Select[Any]:
    return select(table).where(table.c.log.in_(logs)).order_by(*table.primary_key)


def write(connection: Connection, rows: Sequence[KeyedRow]) -> None:
    """Takes merged rows. Safe to repeat. Deletions come last, so that they see what is written."""
    kept = [row for row in rows if type(row) is FightRow]
    points = [row for row in rows if type(row) is CheckpointRow]
    values: dict[Table, Collection[tuple[object, ...]]] = {
        rules_data: [(row.digest, escape(row.body)) for row in rows if type(row) is RulesRow],
        fights: [
            (number, ended, " ".join(digests), escape(summary), escape(record), log)
            for number, ended, summary, record, digests, _, log in kept
        ],
        fight_steps: [row for row in rows if type(row) is StepsRow],  # Its JSON is ASCII.
        checkpoints: [row for row in points if row.state],
        fight_pages: [
            (row.number, row.page, escape(row.lines)) for row in rows if type(row) is PageRow
        ],
        fighters: {(row.number, who) for row in kept for who in row.fighters},
    }
    for table, written in values.items():
        bulk.upsert(connection, table, written)
    undone = [row for row in points if not row.state]
    for log in {row.log for row in undone}:
        positions = [row.kept for row in undone if row.log == log]
        bulk.delete(connection, checkpoints, "kept", positions, checkpoints.c.log == log)
    dropped = [row.log for row in rows if type(row) is DroppedLog]
    ended = [row.log for row in kept if row.ended and row.log is not None]
    bulk.delete(connection, fight_steps, "log", dropped)
    bulk.delete(connection, checkpoints, "log", dropped + ended)
    for row in rows:
        if type(row) is Expiry:
            _expire(connection, row)
        elif type(row) is ErasedPoses:
            fight_poses.erase(connection, row.objid)


def _expire(connection: Connection, expiry: Expiry) -> None:
    column = fights.c
    too_old = or_(column.ended < expiry.ended_before, column.number <= expiry.up_to_number)
    expired = select(column.number).where(column.ended.is_not(None), too_old)
    for table in (fight_pages, fighters):
        connection.execute(table.delete().where(table.c.number.in_(expired)))
    logs = expired.with_only_columns(column.log)
    connection.execute(fight_steps.delete().where(fight_steps.c.log.in_(logs)))
    connection.execute(fights.delete().where(column.ended.is_not(None), too_old))
    needed = exists().where(column.digests.contains(rules_data.c.digest))
    connection.execute(
        rules_data.delete().where(~needed, rules_data.c.digest.not_in(expiry.spared))
    )
