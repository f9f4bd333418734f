"""Moves untimed fights along: it has their bots asked, and keeps their deadlines."""

from collections.abc import Mapping
from typing import Any, Protocol

from mush.combat.clock import guarded
from mush.combat.fighters import FighterRegistry
from mush.combat.life import Life
from mush.combat.listener import FightListener, Listeners
from mush.combat.manager import FightManager
from mush.combat.missions.fight import MissionFight
from mush.combat.room_fight import RoomFight, Wait
from mush.combat.room_rules import RoomRules
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import Timeout
from mush.text import span
from mush.world.base_game import BaseGame
from mush.world.objects import Obj

REMINDERS = (0.5, 0.9)  # How much of the deadline has gone by at each.


class BotDriver(Protocol):
    """Gets the orders of one kind of room fight's bots."""

    def moved(self, room_fight: Any) -> None:
        """The fight has taken an input."""

    def ticked(self, room_fight: Any, fresh: bool) -> None:
        """A segment has passed, with no pause. If `fresh`, the wait has only just been noticed."""


class TurnTimer(FightListener):
    """Counts each wait for orders, reminds its players, and ends it at the deadline."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        rules: RoomRules,
        listeners: Listeners,
        bots: Mapping[type[RoomFight], BotDriver],
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._rules, self._listeners, self._bots = rules, listeners, bots

    def deadline(self, room: int, mission: bool = False) -> float:
        """How many seconds each wait there may last."""
        return self._rules.deadline(room, mission)

    def _allowed(self, room_fight: RoomFight) -> float:
        return self.deadline(room_fight.room, isinstance(room_fight, MissionFight))

    def time_left(self, room_fight: RoomFight) -> float:
        waited = room_fight.wait.waited if room_fight.wait else 0
        return max(self._allowed(room_fight) - waited, 0)

    def waiting(self, room_fight: RoomFight) -> None:
        self._wait(room_fight)
        self._bots[type(room_fight)].moved(room_fight)

    def ticked(self) -> None:
        for each in list(self._fighters.room_fights.values()):
            if each.live and not (each.fight.timed or each.suspended):
                guarded(self._attend, each)

    def _attend(self, room_fight: RoomFight) -> None:
        fight, now = room_fight.fight, self._game.services.monotonic()
        before, wait = room_fight.wait, self._wait(room_fight)
        since, room_fight.counted_to = room_fight.counted_to, now
        if room_fight.pause is not None:
            return
        if since is not None and room_fight.deadline_runs():
            wait.waited += max(now - since, 0)
        if self._fighters.now % SEGMENTS_PER_TURN == 1 and wait.waited:
            self._fighters.save_wait(room_fight.key)
        self._bots[type(room_fight)].ticked(room_fight, wait is not before)
        unmoved = room_fight.live and not fight.timed and fight.waits == wait.number
        if unmoved and (awaited := room_fight.awaited()):
            if self.time_left(room_fight):
                self._remind(room_fight, wait, awaited)
            else:
                self._lapse(room_fight)

    def _wait(self, room_fight: RoomFight) -> Wait:
        """The fight's current wait, which is begun here if it is a new one."""
        if room_fight.wait is None or room_fight.wait.number != room_fight.fight.waits:
            room_fight.wait = Wait(room_fight.fight.waits)
            room_fight.counted_to = self._game.services.monotonic()
            self._fighters.save_wait(room_fight.key)
            for who in room_fight.fight.waiting_for():
                run = who in room_fight.bots or room_fight.player_of(who)
                if not run and (obj := room_fight.obj(who)):
                    self._listeners.awaited(obj, room_fight)
        return room_fight.wait

    def _remind(self, room_fight: RoomFight, wait: Wait, awaited: list[Obj]) -> None:
        due = sum(wait.waited >= part * self._allowed(room_fight) for part in REMINDERS)
        if due <= wait.reminders:
            return
        wait.reminders, room = due, self._game.world.objects[room_fight.room]
        left = span(self.time_left(room_fight))
        text = f"The fight in {room.name} is waiting for your order, for {left} more. See +round."
        for player in awaited:
            if player in self._game.sessions.online:
                self._game.sessions.announce(player, text)
            elif player.id not in wait.mailed:
                wait.mailed.append(player.id)
                self._listeners.missed(player, room_fight, text)
        self._fighters.save_wait(room_fight.key)

    def _lapse(self, room_fight: RoomFight) -> None:
        """Go on without the missing orders. A challenge that no blow will come of is off."""
        self._fights.tell(room_fight, "The deadline has passed.")
        room_fight.wait = None  # Even if the fight counts it as the same wait.
        self._fights.apply(room_fight, Timeout())
        statuses = map(room_fight.fight.status, room_fight.fight.members())
        if room_fight.life is Life.CHALLENGE and not any(s.queued or s.standing for s in statuses):
            self._fights.switch(room_fight, self._fighters.modes.own.name)
