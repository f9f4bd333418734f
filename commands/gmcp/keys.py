"""Hot keys. A move keeps the key that it was first given, until its player gives it another."""

import string
from typing import TYPE_CHECKING

from mush.engine.inputs import Json
from mush.engine.shown import Rank
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

MODULE = "combat.keys"
KEYS = frozenset("123456789" + string.ascii_lowercase)
MOST_FIGHTERS, MOST_MOVES = 30, 100

_STORED = "hot_keys"  # In a player's `data`: by fighter, each move's key, or "" if it was cleared.
_FIRST_CHOICES = {"defence": "678", "attack": "12345", "move": "6789", "other": "9876"}


def stored(player: Obj, fighter: str) -> dict[str, str]:
    return dict(player.data.get(_STORED, {}).get(fighter, {}))


def _keep(game: "Mush", player: Obj, fighter: str, keys: dict[str, str]) -> None:
    if keys != stored(player, fighter) and not game.paused:
        others = [pair for pair in player.data.get(_STORED, {}).items() if pair[0] != fighter]
        kept = dict(list(keys.items())[-MOST_MOVES:])
        player.data[_STORED] = dict([*others, (fighter, kept)][-MOST_FIGHTERS:])
        game.world.save(player)


def keyed(game: "Mush", player: Obj, fighter: str, moves: list[Json]) -> list[Json]:
    """The moves with their keys. A usual one that is new takes a free key of its kind."""
    keys = stored(player, fighter)
    for kind, choices in _FIRST_CHOICES.items():
        for move in moves:
            new = move["kind"] == kind and move["rank"] == Rank.USUAL and move["id"] not in keys
            if new and (free := [key for key in choices if key not in keys.values()]):
                keys[move["id"]] = free[0]
    _keep(game, player, fighter, keys)
    return [{**move, "key": key} if (key := keys.get(move["id"])) else move for move in moves]


def assign(game: "Mush", player: Obj, fighter: str, move: str, key: str) -> None:
    """Give a move a key, or with "" none. The move that had the key gets this one's old key."""
    keys = stored(player, fighter)
    old = keys.get(move, "")
    swapped = {other: old for other, theirs in keys.items() if key and theirs == key}
    _keep(game, player, fighter, keys | swapped | {move: key})
