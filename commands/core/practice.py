"""Where a newcomer can practise fighting."""

from typing import TYPE_CHECKING

from mush.combat.consent import RoomPolicy, policy_of
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def way_to_practice(game: "Mush") -> Obj | None:
    """The oldest visible exit from the start room to a room of mock fights."""
    ways = sorted(game.world.exits(game.start_room.id), key=lambda way: way.id)
    seen = (way for way in ways if "DARK" not in way.flags)
    return next((w for w in seen if policy_of(game.world.get(w.home)) is RoomPolicy.MOCK), None)


def lessons_start_in_lobby(game: "Mush") -> bool:
    """They do if it is safe and leads to no mock room. An imported lobby is left to its game."""
    safe = policy_of(game.start_room) is RoomPolicy.SAFE
    return safe and not game.imported and way_to_practice(game) is None
