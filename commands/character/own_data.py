"""A player's sheets, points and rolls, in the export of their data. All go with the character."""

import json
from typing import Any

import attrs

from commands.character.accounts import LEDGER, Accounts
from commands.character.power_drafts import PowerDrafts
from commands.character.roll_record import RollRecord
from commands.core import extensions
from commands.core.mush import Mush
from commands.hero import hero_view
from mush.combat.careers import played, sheet_of
from mush.designer.exported import export
from mush.world.objects import Obj

_LEDGER_LINES = 10_000


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    account, rolls = game.part(Accounts).of(player), game.part(RollRecord).rolls.values()
    held["sheet"] = json.loads(export(player.name, hero_view(game, player).me.derived.sheet))
    held["careers"] = {
        name: sheet_of(game, player, game.mode_named(name)) for name in played(player)
    }
    held["experience"] = attrs.asdict(account)
    held["power_drafts"] = attrs.asdict(game.part(PowerDrafts).of(player))
    held["rolls"] = [{"time": r.time, "text": r.line} for r in rolls if r.owner == player.id]
    held["ledger"] = lambda: [
        {"time": row.time, "by": row.actor, "text": row.text}
        for row in game.services.read_journal(LEDGER, subject=account.ledger, limit=_LEDGER_LINES)
    ]
