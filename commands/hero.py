"""The world's own characters follow the Hero rules. Commands that know so reach them here."""

from typing import cast

from mush.game.game import Game
from mush.rules.hero.view import View
from mush.world.objects import Obj


def hero_view(game: Game, obj: Obj) -> View:
    return cast(View, game.fighters.holder(obj).view(obj.ref))
