"""Telling a room that something in it has begun, or ceased, to listen."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from commands.core import hearing
from mush.world import permissions
from mush.world.objects import Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def _listens(game: "Mush", obj: Obj) -> bool:
    """In TinyMUX, MONITOR counts only along with a ^-pattern."""
    if not (game.mux and obj.hears) or "LISTEN" in obj.attributes or "PUPPET" in obj.flags:
        return obj.hears
    return any(text[:1] == "^" and ":" in text for text, _, _ in obj.attributes.values())


@contextmanager
def announcing(game: "Mush", obj: Obj, by_flag: bool = False) -> Iterator[None]:
    """Announce what the change made inside it does to the object's hearing."""
    heard = _listens(game, obj)
    yield
    if obj.kind is Kind.PLAYER or _listens(game, obj) == heard:
        return
    if by_flag and not game.mux:
        change = "is no longer listening" if heard else "is now listening"
    else:
        change = "loses its ears and becomes deaf" if heard else "grows ears and can now hear"
    hearing.notify_room(game, permissions.place_of(obj), f"{obj.title} {change}.", obj, but=(obj,))
