"""Mutes and bans, each of which ends by itself."""

import enum
from typing import NamedTuple

from mush.text import span
from mush.world.base_game import BaseGame
from mush.world.objects import Obj


class Penalty(enum.StrEnum):
    """Each is also a note of the world's, which holds its sanctions by objid."""

    MUTE = "muted"
    BAN = "banned"


class Sanction(NamedTuple):
    until: float  # Unix time.
    by: str
    reason: str


def in_force(game: BaseGame, penalty: Penalty) -> dict[str, Sanction]:
    """By objid."""
    stored = {key: Sanction(*each) for key, each in game.world.note(penalty, {}).items()}
    return {key: each for key, each in stored.items() if each.until > game.services.now()}


def on(game: BaseGame, player: Obj, penalty: Penalty) -> Sanction | None:
    stored = game.world.note(penalty)
    found = stored and stored.get(player.objid)
    return Sanction(*found) if found and found[0] > game.services.now() else None


def impose(game: BaseGame, player: Obj, penalty: Penalty, sanction: Sanction | None) -> None:
    """None lifts it."""
    others = {key: each for key, each in in_force(game, penalty).items() if key != player.objid}
    game.world.set_note(penalty.value, others | ({player.objid: sanction} if sanction else {}))


def notice(game: BaseGame, player: Obj, penalty: Penalty) -> str:
    """What the player is told of it. Empty if they are not under it."""
    if (found := on(game, player, penalty)) is None or player.is_wizard:
        return ""
    left = span(found.until - game.services.now())
    return f"You are {penalty} for another {left}." + f" Reason: {found.reason}" * bool(
        found.reason
    )


def why_silent(game: BaseGame, speaker: Obj) -> str:
    """Empty if it may speak. A mute or a ban silences a player's objects too."""
    if not (game.world.note(Penalty.MUTE) or game.world.note(Penalty.BAN)):
        return ""
    owner = game.world.objects.get(speaker.owner, speaker)
    return notice(game, owner, Penalty.MUTE) or notice(game, owner, Penalty.BAN)
