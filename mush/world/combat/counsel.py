"""Asks a mission's bots for their orders. They think in another process, so answers come later."""

import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.bots.policy import Prompter
from mush.bots.thinker import Question, without_dice
from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order, Timeout
from mush.world.combat.bout import Bout

if TYPE_CHECKING:
    from mush.world.game import Game

log = logging.getLogger(__name__)

READING_SEGMENTS = 0.5  # The pause after an order that a player has seen.
_SEEDS = 2**64


@attrs.define
class _Progress:
    prompter: Prompter = attrs.field(factory=Prompter)
    thinking: set[FighterId] = attrs.field(factory=set)  # For hints too.
    busy: bool = False  # A bot is thinking or acting, or players are reading what it did.
    played: int = 0  # The latest wait with a player in it, or that has had its pause.


class Counsel:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._progress: WeakKeyDictionary[Bout, _Progress] = WeakKeyDictionary()

    def _of(self, bout: Bout) -> _Progress:
        if bout not in self._progress:
            self._progress[bout] = _Progress(played=bout.fight.waits)
        return self._progress[bout]

    def start_afresh(self, bout: Bout) -> None:
        if progress := self._progress.get(bout):
            progress.prompter, progress.played = Prompter(), bout.fight.waits

    def consult(
        self,
        bout: Bout,
        who: FighterId,
        style: str,
        then: Callable[[Order | None], None],
        dropped: Callable[[], None] | None = None,
    ) -> bool:
        """Have a bot think for a fighter, unless one is already. None is no order, or a fault.

        If by the time that it answers the fight has moved on, `dropped` is called instead.
        """
        thinking, fight, steps = self._of(bout).thinking, bout.fight, len(bout.record.steps)
        if who in thinking:
            return False
        seed = bout.thinking.below(who, _SEEDS)  # A keyed hash, which tells nothing of its key.
        question = Question(bout.mode, without_dice(fight), who, style, seed)

        def unchanged() -> bool:
            # A refused order is a step too, and must not let a player keep a bot from acting.
            return len(bout.record.steps) == steps or without_dice(fight) == question.fight

        def answered(answer: Json) -> None:
            thinking.discard(who)
            if fault := answer.get("fault"):
                log.error("The %s bot of %s in #%d failed: %s", style, who, bout.room, fault)
            if self._runs(bout) and bout.fight is fight and unchanged():
                then(Order.from_json(answer["order"]) if answer.get("order") else None)
            elif dropped is not None:
                dropped()

        self.game.services.think(question, answered)
        thinking.add(who)
        return True

    def drive(self, bout: Bout) -> None:
        """Ask the next bot, if one is due. A wait that has nobody left to ask is ended."""
        progress, fight = self._of(bout), bout.fight
        if attended := bool(self.game.referee.pacer.awaited(bout)):
            progress.played = fight.waits
        if progress.busy or not self._runs(bout):
            return
        if fight.waits > progress.played + 1:  # Bots left to themselves must not race.
            progress.played = fight.waits - 1
            self._rest(bout)
        elif (who := progress.prompter.next(fight, bout.bots)) is not None:
            progress.busy = self.consult(
                bout,
                who,
                bout.extras[who] or "",
                lambda order: self._carry_out(bout, who, order),
                lambda: self._go_on(bout),
            )
        elif not attended:
            self.game.referee.apply(bout, Timeout())

    def _runs(self, bout: Bout) -> bool:
        live = self.game.referee.bouts.get(bout.room) is bout and not bout.fight.over
        return live and bout.pause is None and not (self.game.paused or bout.deserted)

    def _carry_out(self, bout: Bout, who: FighterId, order: Order | None) -> None:
        referee, progress = self.game.referee, self._of(bout)
        events: Sequence[Event] | None = None
        if who not in bout.bots:  # A player has taken the seat meanwhile.
            self._go_on(bout)
            return
        try:
            events = referee.order_for_bot(bout, who, order if order and order.who == who else None)
        finally:
            progress.busy = False
            progress.prompter.answered(who, events)
        if self._runs(bout) and self._seen(bout, events):
            self._rest(bout)
        else:
            self.drive(bout)

    def _seen(self, bout: Bout, events: Sequence[Event]) -> bool:
        """A pause after anything else would tell players how much is going on out of sight."""
        players, line_for = self.game.referee.players(bout), self.game.herald.line_for
        return any(line_for(event, player, bout) for player in players for event in events)

    def _rest(self, bout: Bout) -> None:
        self._of(bout).busy = True
        seconds = READING_SEGMENTS * bout.pace * self.game.segment_seconds
        self.game.services.later(seconds, lambda: self._go_on(bout))

    def _go_on(self, bout: Bout) -> None:
        self._of(bout).busy = False
        if self._runs(bout):
            self.drive(bout)
