"""Moves untimed fights along: it asks their bots, and keeps their deadlines."""

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from mush.bots.policy import Prompter, ask
from mush.engine.inputs import Timeout
from mush.world.combat.bout import Bout, Wait

if TYPE_CHECKING:
    from mush.world.game import Game

DEADLINE = "deadline"  # In a room's `data`: seconds.


class Pacer:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._prompters: WeakKeyDictionary[Bout, Prompter] = WeakKeyDictionary()
        self._asking = False

    def deadline(self, bout: Bout) -> float:
        """How many seconds each wait may last."""
        room, usual = self.game.world.get(bout.room), self.game.settings.game.deadline_seconds
        return float(room.data.get(DEADLINE, usual)) if room else usual

    def moved(self, bout: Bout) -> None:
        """An input has been applied. Bots give their orders before any player can."""
        if bout.wait is None or bout.wait.number != bout.fight.waits:
            bout.wait = Wait(bout.fight.waits, self.game.services.now())
        if bout.pause is None and self._awaits_players(bout):
            self._ask_bots(bout)

    def attend(self, bout: Bout) -> None:
        """Once a segment, so that waits with only bots in them pass at a readable speed."""
        if bout.pause is not None:
            return
        self.moved(bout)
        assert bout.wait is not None
        wait = bout.wait
        if self._awaits_players(bout):
            overdue = self.game.services.now() >= wait.began + self.deadline(bout)
        else:
            self._ask_bots(bout)
            overdue = not self._awaits_players(bout)
        if overdue and bout.fight.waits == wait.number and not bout.fight.over:
            self.game.referee.apply(bout, Timeout())

    def _awaits_players(self, bout: Bout) -> bool:
        return any(who not in bout.bots for who in bout.fight.waiting_for())

    def _ask_bots(self, bout: Bout) -> None:
        """Those of this wait, and of the next if players are in it too."""
        if self._asking:
            return
        prompter, first = self._prompters.setdefault(bout, Prompter()), bout.fight.waits
        self._asking = True
        try:
            while who := prompter.next(bout.fight, bout.bots):
                if bout.fight.waits != first and not self._awaits_players(bout):
                    return
                order = ask(bout.fight, who, bout.bots[who], bout.thinking)
                prompter.answered(who, self.game.referee.apply(bout, order) if order else None)
        finally:
            self._asking = False
