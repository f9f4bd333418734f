"""Combat.Picture: the ground as each subscriber knows it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from commands.maps.vantage import Vantage, named_picture, vantage_of
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.engine.fight import Fight
from mush.engine.inputs import FighterId, Json
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_Kept = tuple[tuple[int, int], Json | None]


def fades(picture: Json) -> bool:
    """Whether time alone may change it. If stale, its redrawing could betray a hidden deed."""
    acted = any(fighter.get("resolved") for fighter in picture.get("fighters", ()))
    return bool(acted or picture.get("smoke") or picture.get("marks"))


class Pictures(FightListener):
    """A picture is kept until something happens in its fight, so a quiet segment draws none."""

    def __init__(self, game: "Mush") -> None:
        self.game = game
        self._kept: WeakKeyDictionary[Fight, dict[FighterId | None, _Kept]] = WeakKeyDictionary()
        game.listeners.add(self)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if events and room_fight is not None:
            self._kept.pop(room_fight.fight, None)

    def of(self, player: Obj) -> Json | None:
        vantage = vantage_of(self.game, player)
        return vantage and self._from(vantage)

    def _from(self, vantage: Vantage) -> Json | None:
        fight = vantage.room_fight.fight
        kept, moment = self._kept.setdefault(fight, {}), (len(fight.members()), fight.now)
        if vantage.who in kept:
            then, picture = kept[vantage.who]
            fading = picture is not None and fades(picture)
            if then == moment or (then[0] == moment[0] and not fading):
                return picture
        picture = named_picture(self.game, vantage)
        kept[vantage.who] = moment, picture
        return picture
