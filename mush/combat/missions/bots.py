"""Asks a mission's bots for their orders. They think in another process, so answers come later."""

import logging
from collections.abc import Callable, Sequence

from mush.bots.worker import Question, without_dice
from mush.combat.manager import FightManager
from mush.combat.missions.fight import MissionFight
from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order, Timeout
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

log = logging.getLogger(__name__)

READING_SEGMENTS = 0.5  # The rest after an order that a player has seen.
_SEEDS = 2**64


class MissionBots:
    """Asks one bot at a time, and rests after whatever a player had a line about."""

    def __init__(
        self,
        game: BaseGame,
        fights: FightManager,
        think: Callable[[Question, Callable[[Json], None]], None],
        line_for: Callable[[Event, Obj, MissionFight], str | None],
        note_wait: Callable[[float], None],
    ) -> None:
        self._note_wait = note_wait  # Takes the seconds from each question to its answer.
        self._game, self._fights, self._think, self._line_for = game, fights, think, line_for

    def consult(
        self,
        mission: MissionFight,
        who: FighterId,
        style: str,
        then: Callable[[Order | None], None],
        dropped: Callable[[], None] | None = None,
    ) -> bool:
        """Have a bot think for a fighter, unless one is already. None is no order, or a fault.

        If by the time that it answers the fight has moved on, `dropped` is called instead.
        """
        fight, steps = mission.fight, len(mission.input_log.steps)
        if who in mission.asking:
            return False
        seed = mission.thinking.below(who, _SEEDS)  # A keyed hash, which tells nothing of its key.
        asked = self._game.services.monotonic()
        question = Question(mission.mode, without_dice(fight), who, style, seed)

        def unchanged() -> bool:
            # A refused order is a step too, and must not let a player keep a bot from acting.
            return len(mission.input_log.steps) == steps or without_dice(fight) == question.fight

        def answered(answer: Json) -> None:
            mission.asking.discard(who)
            self._note_wait(self._game.services.monotonic() - asked)
            if fault := answer.get("fault"):
                log.error("The %s bot of %s in #%d failed: %s", style, who, mission.room, fault)
            if self._runs(mission) and mission.fight is fight and unchanged():
                then(Order.from_json(answer["order"]) if answer.get("order") else None)
            elif dropped is not None:
                dropped()

        self._think(question, answered)
        mission.asking.add(who)
        return True

    def ticked(self, room_fight: MissionFight, fresh: bool) -> None:
        self.moved(room_fight)

    def moved(self, room_fight: MissionFight) -> None:
        """Ask the next bot, if one is due. A wait that has nobody left to ask is ended."""
        mission, fight = room_fight, room_fight.fight
        if (attended := bool(mission.awaited())) or mission.played is None:
            mission.played = fight.waits
        if mission.busy or not self._runs(mission):
            return
        if fight.waits > mission.played + 1:  # Bots left to themselves must not race.
            mission.played = fight.waits - 1
            self._rest(mission)
        elif (who := mission.prompter.next(fight, mission.bots)) is not None:
            mission.busy = self.consult(
                mission,
                who,
                mission.styles[who] or "",
                lambda order: self._carry_out(mission, who, order),
                lambda: self._go_on(mission),
            )
        elif not attended:
            self._fights.apply(mission, Timeout())

    def _runs(self, mission: MissionFight) -> bool:
        stopped = mission.fight.over or mission.pause or self._game.paused
        return mission.live and bool(mission.seats) and not stopped

    def _carry_out(self, mission: MissionFight, who: FighterId, order: Order | None) -> None:
        if who not in mission.bots:  # A player has taken the seat meanwhile.
            self._go_on(mission)
            return
        events: Sequence[Event] | None = None
        try:
            own = order if order and order.who == who else None
            events = self._fights.order_for_bot(mission, who, own)
        finally:
            mission.busy = False
            mission.prompter.answered(who, events)
        # A rest after what nobody saw would tell players how much goes on out of sight.
        lines = (self._line_for(e, player, mission) for player in mission.players() for e in events)
        if self._runs(mission) and any(lines):
            self._rest(mission)
        else:
            self.moved(mission)

    def _rest(self, mission: MissionFight) -> None:
        mission.busy = True
        seconds = READING_SEGMENTS * mission.pace * self._game.segment_seconds
        self._game.services.later(seconds, lambda: self._go_on(mission))

    def _go_on(self, mission: MissionFight) -> None:
        mission.busy = False
        if self._runs(mission):
            self.moved(mission)
