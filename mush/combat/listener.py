"""Following every fight in the game."""

from collections.abc import Sequence

from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.world.objects import Obj


class FightListener:
    """It is told in the middle of a fight's step, so it must put off whatever it would change."""

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """Of a fight among the world's objects, or of the out-of-combat fight."""

    def reported_mission(self, events: Sequence[Event], room_fight: RoomFight) -> None:
        """Of a fight among extras."""

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        """An object has come into a fight."""

    def awaited(self, obj: Obj, room_fight: RoomFight) -> None:
        """An untimed fight has begun to wait for a thing that neither bot nor player runs."""

    def prompting(self, player: Obj, room_fight: RoomFight) -> None:
        """A player in a mission is about to be told that they can act."""

    def missed(self, player: Obj, room_fight: RoomFight, reminder: str) -> None:
        """A fight is waiting for a player who is not connected. It is told once a wait."""

    def ticked(self) -> None:
        """Every fight has had its segment."""
