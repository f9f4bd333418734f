"""Whose picture of which fight someone gets."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from mush.combat.consent import spectators_of
from mush.combat.room_fight import RoomFight
from mush.engine.inputs import FighterId, Json
from mush.text import plain
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


class Vantage(NamedTuple):
    room_fight: RoomFight
    who: FighterId | None  # None for an onlooker.
    whole: bool = False


def vantage_of(game: "Mush", viewer: Obj) -> Vantage | None:
    """Their own fight, or else the one in their room, or else one that they +watch."""
    fighter = game.sessions.fighter_of(viewer)
    here = game.fighters.fight_around(fighter)
    if game.fighters.room_fight_of(fighter) or (here and fighter.id in here.seats):
        room_fight, _, _, who = game.fighters.controlled(fighter)
        return Vantage(room_fight, who) if room_fight else None
    if here is not None:
        return Vantage(here, None)
    for room_fight in game.fighters.room_fights.values():
        if viewer.id in room_fight.spectators and viewer in spectators_of(room_fight):
            return Vantage(room_fight, None)
    return None


def named_picture(game: "Mush", vantage: Vantage) -> Json | None:
    """The fight's picture, with each fighter's `name`, and a `side` that is null for one alone."""
    if (picture := vantage.room_fight.fight.picture(vantage.who, vantage.whole)) is None:
        return None
    return with_names(picture, game.presenter.name_of, game.presenter.side_name)


def with_names(
    picture: Json, name_of: Callable[[FighterId], str], side_name: Callable[[str], str]
) -> Json:
    def named(fighter: Json) -> Json:
        side = fighter.get("side")
        side = None if side in (None, fighter["id"]) else plain(side_name(side))
        return {**fighter, "name": plain(name_of(fighter["id"])), "side": side}

    return {**picture, "fighters": [named(fighter) for fighter in picture.get("fighters", ())]}
