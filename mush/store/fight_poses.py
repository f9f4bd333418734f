"""Taking a deleted player's poses out of the archive of fights."""

import json
from typing import Any

from sqlalchemy import Connection, select

from mush.compact_json import compact
from mush.store import bulk
from mush.store.tables import fight_pages, fight_steps, fighters, fights
from mush.store.text import escape, unescape

DELETED = "(A deleted character's pose.)"

_POSE = '"pose"'


def erase(connection: Connection, objid: str) -> None:
    """Both the order and its event get the same words, so that a replay still agrees."""
    column = fights.c
    query = (
        select(column.number, column.log, column.summary, column.record)
        .join(fighters, fighters.c.number == column.number)
        .where(fighters.c.fighter == objid, column.ended.is_not(None))
    )
    for number, log, summary, record in connection.execute(query).all():
        objids = json.loads(unescape(summary))["objids"]
        theirs = {who for who, known in objids.items() if known == objid}
        if _POSE in record:  # An older fight has its steps here.
            changed = escape(_without(unescape(record), theirs))
            connection.execute(
                fights.update().where(column.number == number).values(record=changed)
            )
        posed = fight_steps.c.log == log, fight_steps.c.steps.contains(_POSE)
        steps = connection.execute(select(fight_steps).where(*posed)).all()
        bulk.upsert(connection, fight_steps, [(*r[:3], _without(r.steps, theirs)) for r in steps])
        posed = fight_pages.c.number == number, fight_pages.c.lines.contains(_POSE)
        pages = [
            (
                *row[:2],
                escape("\n".join(_without(x, theirs) for x in unescape(row.lines).split("\n"))),
            )
            for row in connection.execute(select(fight_pages).where(*posed))
        ]
        bulk.upsert(connection, fight_pages, pages)


def _without(text: str, theirs: set[str]) -> str:
    """The JSON, with other words in each order and event that holds a pose of these fighters."""

    def erased(found: dict[str, Any]) -> dict[str, Any]:
        key = "text" if found.get("type") == "pose" else "pose"
        mine = key in found and isinstance(who := found.get("who"), str) and who in theirs
        return found | {key: DELETED} if mine else found

    return compact(json.loads(text, object_hook=erased))
