"""A player's fights, when their data is exported or deleted."""

from typing import Any

from commands.core import extensions
from commands.core.mush import Mush
from commands.fight_logs.exporting import narrators
from mush.combat import archive
from mush.fight_rows import ErasedPoses, FightRow
from mush.modes import mode_missing
from mush.reports.text import as_text
from mush.world.objects import Obj

MOST_LISTED, MOST_IN_FULL = 1000, 20


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    """The latest have their text, as the player could know it."""
    fights, objid, narrator_for = game.services.fights, player.objid, narrators(game)

    def described(row: FightRow, in_full: bool) -> dict[str, str]:
        line = dict(zip(map(str.lower, archive.HEADINGS), archive.describe(row), strict=True))
        if in_full and (kept := fights.read(row.number)):
            history = archive.history_from(kept)
            if not mode_missing(history.input_log.mode):
                line["log"] = as_text(
                    history, archive.fighters_in(row, objid), narrator_for(history)
                )
        return line

    def read() -> list[dict[str, str]]:
        rows = (row for row in fights.latest(fighter=objid, limit=MOST_LISTED) if row.ended)
        return [described(row, at < MOST_IN_FULL) for at, row in enumerate(rows)]

    held["fights"] = read


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    """The fights are others' too, so only the poses go."""
    row = ErasedPoses(player.objid)
    game.world.changes.archive(row.key(), lambda: [row])
