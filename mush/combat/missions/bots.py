"""Asks a mission's bots for their orders. They think in another process, so answers come later."""

import logging
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.bots.policy import Prompter
from mush.bots.worker import Question, without_dice
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order, Timeout

if TYPE_CHECKING:
    from mush.game.game import Game

log = logging.getLogger(__name__)

READING_SEGMENTS = 0.5  # The pause after an order that a player has seen.
_SEEDS = 2**64


@attrs.define
class _Progress:
    prompter: Prompter = attrs.field(factory=Prompter)
    thinking: set[FighterId] = attrs.field(factory=set)  # For hints too.
    busy: bool = False  # A bot is thinking or acting, or players are reading what it did.
    played: int = 0  # The latest wait with a player in it, or that has had its pause.


class MissionBots:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._progress: WeakKeyDictionary[RoomFight, _Progress] = WeakKeyDictionary()

    def _of(self, room_fight: RoomFight) -> _Progress:
        if room_fight not in self._progress:
            self._progress[room_fight] = _Progress(played=room_fight.fight.waits)
        return self._progress[room_fight]

    def start_afresh(self, room_fight: RoomFight) -> None:
        if progress := self._progress.get(room_fight):
            progress.prompter, progress.played = Prompter(), room_fight.fight.waits

    def consult(
        self,
        room_fight: RoomFight,
        who: FighterId,
        style: str,
        then: Callable[[Order | None], None],
        dropped: Callable[[], None] | None = None,
    ) -> bool:
        """Have a bot think for a fighter, unless one is already. None is no order, or a fault.

        If by the time that it answers the fight has moved on, `dropped` is called instead.
        """
        thinking, fight, steps = (
            self._of(room_fight).thinking,
            room_fight.fight,
            len(room_fight.input_log.steps),
        )
        if who in thinking:
            return False
        seed = room_fight.thinking.below(
            who, _SEEDS
        )  # A keyed hash, which tells nothing of its key.
        question = Question(room_fight.mode, without_dice(fight), who, style, seed)

        def unchanged() -> bool:
            # A refused order is a step too, and must not let a player keep a bot from acting.
            return len(room_fight.input_log.steps) == steps or without_dice(fight) == question.fight

        def answered(answer: Json) -> None:
            thinking.discard(who)
            if fault := answer.get("fault"):
                log.error("The %s bot of %s in #%d failed: %s", style, who, room_fight.room, fault)
            if self._runs(room_fight) and room_fight.fight is fight and unchanged():
                then(Order.from_json(answer["order"]) if answer.get("order") else None)
            elif dropped is not None:
                dropped()

        self.game.services.think(question, answered)
        thinking.add(who)
        return True

    def drive(self, room_fight: RoomFight) -> None:
        """Ask the next bot, if one is due. A wait that has nobody left to ask is ended."""
        progress, fight = self._of(room_fight), room_fight.fight
        if attended := bool(self.game.fights.turn_timer.awaited(room_fight)):
            progress.played = fight.waits
        if progress.busy or not self._runs(room_fight):
            return
        if fight.waits > progress.played + 1:  # Bots left to themselves must not race.
            progress.played = fight.waits - 1
            self._rest(room_fight)
        elif (who := progress.prompter.next(fight, room_fight.bots)) is not None:
            progress.busy = self.consult(
                room_fight,
                who,
                room_fight.mission_fighters[who] or "",
                lambda order: self._carry_out(room_fight, who, order),
                lambda: self._go_on(room_fight),
            )
        elif not attended:
            self.game.fights.apply(room_fight, Timeout())

    def _runs(self, room_fight: RoomFight) -> bool:
        live = (
            self.game.fights.room_fights.get(room_fight.room) is room_fight
            and not room_fight.fight.over
        )
        return live and room_fight.pause is None and not (self.game.paused or room_fight.deserted)

    def _carry_out(self, room_fight: RoomFight, who: FighterId, order: Order | None) -> None:
        fights, progress = self.game.fights, self._of(room_fight)
        events: Sequence[Event] | None = None
        if who not in room_fight.bots:  # A player has taken the seat meanwhile.
            self._go_on(room_fight)
            return
        try:
            events = fights.order_for_bot(
                room_fight, who, order if order and order.who == who else None
            )
        finally:
            progress.busy = False
            progress.prompter.answered(who, events)
        if self._runs(room_fight) and self._seen(room_fight, events):
            self._rest(room_fight)
        else:
            self.drive(room_fight)

    def _seen(self, room_fight: RoomFight, events: Sequence[Event]) -> bool:
        """A pause after anything else would tell players how much is going on out of sight."""
        players, line_for = self.game.fights.players(room_fight), self.game.presenter.line_for
        return any(line_for(event, player, room_fight) for player in players for event in events)

    def _rest(self, room_fight: RoomFight) -> None:
        self._of(room_fight).busy = True
        seconds = READING_SEGMENTS * room_fight.pace * self.game.segment_seconds
        self.game.services.later(seconds, lambda: self._go_on(room_fight))

    def _go_on(self, room_fight: RoomFight) -> None:
        self._of(room_fight).busy = False
        if self._runs(room_fight):
            self.drive(room_fight)
