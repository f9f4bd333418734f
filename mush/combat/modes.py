"""The modes of one game."""

from collections.abc import Callable

from mush.engine.fight import Mode


class GameModes:
    """Each mode under the game's data, loaded when it is first needed."""

    def __init__(self, own: Mode, load: Callable[[str], Mode]) -> None:
        self.own = own  # That of the world's own characters.
        self.load = load  # It reads the files afresh.
        self.others: dict[str, Mode] = {}  # By name: those played in missions.
        self.past: dict[str, Mode] = {}  # By digest, for fights that began under older data.

    def named(self, name: str) -> Mode:
        if name in self.own.compatible_modes:
            return self.own
        if name not in self.others:
            self.others[name] = self.load(name)
        return self.others[name]
