"""Who may know that a player is connected."""

from mush.world import permissions
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

HIDDEN = "hidden"  # In a player's `data`.


def may_hide(player: Obj) -> bool:
    return permissions.is_privileged(player) or permissions.has_power(player, "HIDE")


def is_hidden(player: Obj) -> bool:
    return bool(player.data.get(HIDDEN) or "DARK" in player.flags) and may_hide(player)


def sees_online(game: BaseGame, viewer: Obj | None, player: Obj) -> bool:
    """Whether the viewer can tell that the player is on. None is someone not logged in."""
    if player not in game.sessions.online:
        return False
    return not is_hidden(player) or bool(
        viewer and (viewer is player or permissions.sees_all(viewer))
    )


def seen_online(game: BaseGame, viewer: Obj | None) -> list[Obj]:
    """The connected players whom the viewer can see, the newest first."""
    return [
        player for player in reversed(game.sessions.online) if sees_online(game, viewer, player)
    ]
