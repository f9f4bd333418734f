"""Tells fighters when a crash has put their fight back to its last save."""

from mush.combat.fighters import RUNNING, FighterRegistry
from mush.combat.listener import FightListener
from mush.combat.manager import FightManager
from mush.engine.count import segment_of, turn_of
from mush.world.base_game import BaseGame


class Crashes(FightListener):
    """Keeps a note that the clock is running, which only an orderly stop takes away."""

    def __init__(self, game: BaseGame, fighters: FighterRegistry, fights: FightManager) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights

    def started(self) -> None:
        """A fight that waits for orders is saved at each of them, so it has lost nothing."""
        crashed = self._game.world.note(RUNNING)
        for each in self._fighters.fights_going_on().values() if crashed else ():
            if each.fight.timed:
                at = f"Turn {turn_of(each.fight.now)}, segment {segment_of(each.fight.now)}"
                text = f"The game stopped without warning, and your fight went back to {at}."
                self._fights.tell(each, f"{text} Anything after that did not happen.")
        self.ticked()

    def ticked(self) -> None:
        if not self._game.world.note(RUNNING):  # Also after a reboot that did not come off.
            self._game.world.set_note(RUNNING, True)
