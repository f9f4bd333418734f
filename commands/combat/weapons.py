"""A fighter's weapons follow the things that they carry."""

from typing import TYPE_CHECKING

from commands.core import extensions
from mush.game import armoury
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.MOVED
def _moved(game: "Mush", obj: Obj, came_from: int) -> None:
    if armoury.weapon_key(obj):
        if came_from != obj.location:
            armoury.part_with(game, game.world.get(came_from), obj)
        armoury.take_stock(game, game.world.get(obj.location))


@extensions.DESTROYING
def _destroying(game: "Mush", obj: Obj) -> None:
    if armoury.weapon_key(obj):
        armoury.part_with(game, game.world.get(obj.location), obj)
