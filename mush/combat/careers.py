"""A player's sheets for the rule sets that are played in missions."""

import copy

from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.modes import MODE_NAMES
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

_SHEETS = "sheets"  # In a player's `data`, by rule set.


def sheet_of(game: BaseGame, player: Obj, mode: Mode) -> Json:
    """A copy of what they have kept, or else a fresh sheet. Empty if the mode has no career."""
    kept: Json | None = player.data.get(_SHEETS, {}).get(mode.rules)
    if kept is not None:
        return copy.deepcopy(kept)
    return mode.career.fresh() if mode.career else {}


def keep_sheet(game: BaseGame, player: Obj, mode: Mode, sheet: Json) -> None:
    player.data[_SHEETS] = player.data.get(_SHEETS, {}) | {mode.rules: copy.deepcopy(sheet)}
    game.world.save(player)


def played(player: Obj) -> list[str]:
    """The rule sets for which they have kept a sheet. One whose plugin has gone is left out."""
    return [rules for rules in player.data.get(_SHEETS, ()) if rules in MODE_NAMES]


def missing(game: BaseGame, player: Obj, mode: Mode) -> list[str]:
    """What their sheet names and the mode's data lacks."""
    return mode.career.missing(sheet_of(game, player, mode)) if mode.career else []


def notice(game: BaseGame, player: Obj, mode: Mode, whose: str = "Your") -> str:
    """What is said of a sheet that cannot all be used. Empty if it can."""
    if not (lacking := missing(game, player, mode)):
        return ""
    return (
        f"{whose} {mode.name} sheet has what the game's data now lacks: {'; '.join(lacking)}."
        " It is kept for when the data returns; until then the sheet plays without it, or with a"
        f" stand-in. +chargen/{mode.name}/drop missing gives it up."
    )
