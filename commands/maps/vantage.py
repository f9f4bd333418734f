"""Whose picture of which fight someone gets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mush.engine.inputs import FighterId, Json
from mush.text import plain
from mush.world.combat.bout import Bout
from mush.world.combat.fair_play import is_private
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


class Vantage(NamedTuple):
    bout: Bout
    who: FighterId | None  # None for an onlooker.
    whole: bool = False


def vantage_of(game: "Mush", viewer: Obj) -> Vantage | None:
    """Their own fight, or else the one in their room, or else one that they +watch."""
    referee, fighter = game.referee, game.post.fighter_of(viewer)
    here = referee.bouts.get(fighter.location)
    if referee.bout_of(fighter) or (here and fighter.id in here.seats):
        bout, _, _, who = referee.standpoint(fighter)
        return Vantage(bout, who) if bout else None
    if here is not None:
        return Vantage(here, None)
    for bout in referee.bouts.values():
        if viewer.id in bout.spectators and not is_private(game.world.get(bout.room)):
            return Vantage(bout, None)
    return None


def named_picture(game: "Mush", vantage: Vantage) -> Json | None:
    """The fight's picture, with each fighter's `name`, and a `side` that is null for one alone."""
    if (picture := vantage.bout.fight.picture(vantage.who, vantage.whole)) is None:
        return None
    return with_names(picture, game.herald.name_of, game.herald.side_name)


def with_names(
    picture: Json, name_of: Callable[[FighterId], str], side_name: Callable[[str], str]
) -> Json:
    def named(fighter: Json) -> Json:
        side = fighter.get("side")
        side = None if side in (None, fighter["id"]) else plain(side_name(side))
        return {**fighter, "name": plain(name_of(fighter["id"])), "side": side}

    return {**picture, "fighters": [named(fighter) for fighter in picture.get("fighters", ())]}
