"""Where a newcomer can practise fighting."""

from typing import TYPE_CHECKING

from mush.combat.consent import RoomPolicy, policy_of
from mush.text import plain
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def ways_to_practice(game: "Mush") -> list[Obj]:
    """The visible exits from the start room to rooms of mock fights, oldest first."""
    ways = sorted(game.world.exits(game.start_room.id), key=lambda way: way.id)
    seen = (way for way in ways if "DARK" not in way.flags)
    return [way for way in seen if policy_of(game.world.get(way.home)) is RoomPolicy.MOCK]


def way_to_practice(game: "Mush") -> Obj | None:
    return next(iter(ways_to_practice(game)), None)


def word_for(way: Obj) -> str:
    """What a player types to take an exit."""
    return plain(way.name).partition(";")[0].lower()


def lessons_start_in_lobby(game: "Mush") -> bool:
    """They do if it is safe and leads to no mock room. An imported lobby is left to its game."""
    safe = policy_of(game.start_room) is RoomPolicy.SAFE
    return safe and not game.imported and way_to_practice(game) is None
