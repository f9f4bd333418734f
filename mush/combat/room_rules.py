"""What a room's builder has chosen for its fights."""

from mush.combat.modes import GameModes
from mush.engine.inputs import MAP, MODE
from mush.world.base_game import BaseGame

DEADLINE = "deadline"  # In a room's `data`: seconds.
SHORTEST_DEADLINE, LONGEST_DEADLINE = 60, 30 * 86_400


class RoomRules:
    """Reads a room's `data`: its map under `MAP`, and any mode but the usual one under `MODE`."""

    def __init__(self, game: BaseGame, modes: GameModes) -> None:
        self._game, self._modes = game, modes

    def _chosen(self, room: int, key: str) -> object:
        return place.data.get(key) if (place := self._game.world.get(room)) else None

    def is_venue(self, room: int) -> bool:
        """Whether its mode is one that is played only in missions."""
        mode = self._chosen(room, MODE)
        return mode is not None and mode not in self._modes.own.compatible_modes

    def map_of(self, room: int) -> object:
        found = self._chosen(room, MAP)
        return None if found is None or self.is_venue(room) else found

    def has_map(self, room: int) -> bool:
        return self.map_of(room) is not None

    def own_mode(self, room: int) -> str | None:
        """The mode that the world's characters fight under here, if it is not the usual one."""
        mode = self._chosen(room, MODE)
        return None if mode in (None, self._modes.own.name) or self.is_venue(room) else str(mode)

    def deadline(self, room: int, mission: bool = False) -> float:
        """How many seconds each wait for orders may last."""
        place, settings = self._game.world.get(room), self._game.settings.game
        mission = mission or self.is_venue(room)
        usual = settings.mission_deadline_seconds if mission else settings.deadline_seconds
        return float(place.data.get(DEADLINE, usual)) if place else usual
