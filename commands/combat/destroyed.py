"""A fight ends with the place that it is in."""

from typing import TYPE_CHECKING

from commands.core import extensions
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.DESTROYING
def _call_off(game: "Mush", place: Obj) -> None:
    """Before anyone is sent home, or the last to go would be the winner."""
    game.fights.call_off(place.id)
