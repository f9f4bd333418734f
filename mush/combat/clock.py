"""One segment, for every fight in the game."""

import logging
from collections.abc import Callable
from typing import TypeVar

from mush import tasks
from mush.bots.policy import bot_orders
from mush.combat.archive import Archive
from mush.combat.consent import may_attack
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import Listeners
from mush.combat.manager import FightManager
from mush.combat.orders import Orders
from mush.combat.room_fight import RoomFight
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import TICK, Timeout
from mush.world.base_game import BaseGame

log = logging.getLogger(__name__)
T = TypeVar("T")


class FightClock:
    """Moves the timed fights on together. A fault in one leaves the others running."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        orders: Orders,
        archive: Archive,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._orders, self._archive, self._listeners = orders, archive, listeners

    def tick(self) -> None:
        fighters, every = self._fighters, self._fighters.room_fights.values()
        if self._game.paused:  # Nobody can give an order, so no deadline draws nearer.
            for each in every:
                each.counted_to = None
            return
        now, moment = self._game.steady.now(), fighters.now + 1
        guarded(self._listeners.preparing, None)
        guarded(self._prepare, None)
        for each in tasks.paced(every):
            try:
                if (each.bots or not each.fight.nothing_due()) and each.runs(now, moment):
                    self._prepare(each)
            except Exception:
                _log_fault(each)
        running = []
        for each in every:
            try:
                if each.runs(now, moment) and not each.skip_tick():
                    running.append(each)
            except Exception:
                _log_fault(each)
        # Nothing is settled until every fight has moved on, so that their counts stay in step.
        results = [
            (one, guarded(self._fights.run, one, TICK)) for one in tasks.paced((None, *running))
        ]
        for one, events in tasks.paced(results):
            if events or (one is not None and not one.fight.begun):
                guarded(self._fights.settle, one, events or ())
        self._listeners.ticked()
        if fighters.now % SEGMENTS_PER_TURN == 1:
            self._archive.sweep(every)
            # An untimed fight is saved at each of its inputs instead.
            fighters.fall_due(f.key for f in every if f.fight.timed and not f.suspended)
            fighters.save_some()

    def step(self, room_fight: RoomFight) -> None:
        """One segment, or one wait, for one fight."""
        self._listeners.preparing(room_fight.room)
        if room_fight.fight.timed:
            self._prepare(room_fight)
        self._fights.apply(room_fight, TICK if room_fight.fight.timed else Timeout())

    def _prepare(self, room_fight: RoomFight | None) -> None:
        """Take the bots' orders, and bring in whoever the next tick's attacks need."""
        fight = room_fight.fight if room_fight else self._fighters.out_of_combat
        if room_fight is not None and room_fight.bots and not room_fight.idle:
            for order in bot_orders(fight, room_fight.bots, room_fight.thinking):
                if may_attack(self._fighters, room_fight, order):
                    self._fights.report(room_fight.apply(order), room_fight)
        for request in fight.engagements():
            self._orders.bring_together(request)
            tasks.check_segment()


def guarded(step: Callable[..., T], room_fight: RoomFight | None, *rest: object) -> T | None:
    """Take one fight's step, and log any fault in it."""
    try:
        return step(room_fight, *rest)
    except Exception:
        _log_fault(room_fight)
        return None


def _log_fault(room_fight: RoomFight | None) -> None:
    where = f"in the fight in #{room_fight.room}" if room_fight else "out of combat"
    log.exception("A fault %s", where)
