"""Rooms and chat in the forms that Mudlet's own mapper and chat tabs read."""

from collections.abc import Iterable

from mush.world.objects import Obj

PAGE_CHANNEL = "tell"  # Its Tells tab takes a channel whose name holds this word.
ROOM_ZERO = 1_000_000_000  # Its mapper takes only numbers above 0.

_DIRECTIONS = {
    "north": "n",
    "northeast": "ne",
    "east": "e",
    "southeast": "se",
    "south": "s",
    "southwest": "sw",
    "west": "w",
    "northwest": "nw",
    "up": "u",
    "down": "d",
    "in": "in",
    "out": "out",
}


def room_number(dbref: int) -> int:
    return dbref or ROOM_ZERO


def exits(titled: Iterable[tuple[str, Obj]]) -> dict[str, int]:
    """Room numbers by direction, or else by title. An exit that leads to no fixed room has none."""
    found: dict[str, int] = {}
    for title, way in titled:
        if way.home >= 0:
            direction = _direction(way)
            key = title if direction is None or direction in found else direction
            found.setdefault(key, room_number(way.home))
    return found


def _direction(way: Obj) -> str | None:
    """The shortest name of its direction that it answers to, since the mapper types that.

    An initial alone is no direction: `Shop;s` need not lie south.
    """
    names = [name.lower() for name in way.names]
    if names[0] in _DIRECTIONS.values():
        return names[0]
    for name in names:
        if short := _DIRECTIONS.get(name):
            return short if short in names else name
    return None
