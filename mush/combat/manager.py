"""Runs every fight, and moves fighters between a room's fight and the out-of-combat fight."""

import json
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mush.bots.policy import bot_orders
from mush.combat import order_checks
from mush.combat.consent import RoomPolicy, obstacle, policy_of
from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener
from mush.combat.missions import seats
from mush.combat.missions.joining import Missions
from mush.combat.room_fight import RoomFight
from mush.combat.room_setup import RoomSetup
from mush.combat.turn_timer import TurnTimer
from mush.display.missed_lines import MissedLines
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Began, Departed, Engaging, Event, is_refusal
from mush.engine.fight import Fight, Mode
from mush.engine.inputs import (
    CANCEL,
    LEAVE,
    MODE,
    PASS,
    TICK,
    Arrange,
    Edit,
    FighterId,
    Input,
    Join,
    Json,
    Leave,
    Order,
    Proceed,
    Stop,
    Timeout,
)
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.game.game import Game

log = logging.getLogger(__name__)

MOST_STEPS = 50_000  # Or a flood of orders would grow a record without end.
_TARGETED = "target"


class FightManager(FighterRegistry):
    def __init__(self, game: "Game", mode: Mode) -> None:
        super().__init__(game, mode)
        self.past_modes: dict[str, Mode] = {}  # By digest, for an undo to replay under.
        self.listeners: list[FightListener] = []
        self.room_setup = RoomSetup(game)
        self.turn_timer = TurnTimer(game)
        self.missed_lines = MissedLines(game)
        self.missions = Missions(game)

    def load(self, contents: Contents) -> None:
        super().load(contents)
        self.turn_timer.load(contents)
        self.missed_lines.load(contents)
        for room_fight in self.room_fights.values():
            if room_fight.mission is not None:
                seats.settle(room_fight)

    def order(self, obj: Obj, order: Order) -> None:
        """Pass on an order, unless the room or the target's absence forbids it."""
        self.missions.runner.heard(obj)
        if order_checks.allows(self.game, obj, order) and self.room_setup.gather(obj, order):
            order_checks.spare_the_unwilling(self.game, obj)
            self.apply(self.controlled(obj).room_fight, order)

    def order_for_bot(
        self, room_fight: RoomFight, who: FighterId, order: Order | None
    ) -> Sequence[Event]:
        """In a fight that waits, a bot whose order is missing or refused passes."""
        if order is not None and not is_refusal(events := self.apply(room_fight, order), who):
            return events
        return self.apply(room_fight, Order(who, PASS, automatic=True))

    def switch(self, room_fight: RoomFight, mode: str) -> None:
        """Go on under a compatible mode."""
        self.apply(room_fight, Arrange(MODE, mode))

    def ask_to_leave(self, obj: Obj, way: str) -> None:
        """Spend a Phase on leaving the fight, then go that way."""
        self.order(obj, Order(obj.ref, LEAVE, argument=way))

    def cancel_leaving(self, obj: Obj) -> None:
        """They have got out some other way, so a queued departure must not move them again."""
        if self.is_active(obj) and self.status(obj).queued == LEAVE:
            self.order(obj, Order(obj.ref, CANCEL))

    def edit(self, obj: Obj, change: str, value: object = None) -> None:
        self.holder(obj)
        self.save(obj)
        self.apply(self._room_fight_of.get(obj), Edit(obj.ref, change, value))
        self.game.presenter.refresh(obj)

    def harm(self, obj: Obj, *amounts: int) -> None:
        """Lower `Mode.harms` with no attacker. It heals, or is undone, as a fight's harm is."""
        self.game.recovery.mend(obj)
        self.game.recovery.joining(obj, self.holder(obj).export(obj.ref))
        self.edit(obj, "harm", amounts)
        if obj not in self._room_fight_of:
            self.game.recovery.left_fight(obj)

    def withdraw(self, obj: Obj) -> None:
        """Take someone out of their fight at once."""
        if room_fight := self._room_fight_of.get(obj):
            self.apply(room_fight, Leave(obj.ref))

    def discharge(self, obj: Obj) -> None:
        """Drop a character for good."""
        self.missions.forget(obj)
        self.withdraw(obj)
        self.missed_lines.forget(obj)
        if obj.ref in self.out_of_combat.members():
            self.out_of_combat.apply(Leave(obj.ref))
        if self.characters.pop(obj, None) is not None:
            self.save(obj)

    def call_off(self, room: int) -> None:
        """End the room's fight or mission, if it has one, with no winner."""
        if (room_fight := self.room_fights.get(room)) is None:
            return
        if room_fight.idle:
            self.disband(room_fight)
            return
        members = self.members(room_fight)
        self.apply(room_fight, Stop())
        for obj in members:  # Or a standing attack would start another.
            self.edit(obj, "stand_down")

    def resume(self, room_fight: RoomFight, obj: Obj) -> None:
        """Someone has come, or come back, so a fight held since a restart goes on."""
        self.assign_bot(obj)
        room_fight.held_until = 0

    def tick(self) -> None:
        """One segment, for the whole game. A fault in one fight leaves the others running."""
        now, moment = self.game.steady.now(), self.now + 1
        for room_fight in (None, *self.room_fights.values()):
            if room_fight is None or (
                (room_fight.bots or not room_fight.fight.nothing_due())
                and room_fight.runs(now, moment)
            ):
                self._guarded(self._prepare, room_fight)
        running = [
            room_fight for room_fight in self.room_fights.values() if room_fight.runs(now, moment)
        ]
        # Nothing is settled until every fight has moved on, so that their counts stay in step.
        results = [
            (room_fight, self._guarded(self._run, room_fight, TICK))
            for room_fight in (None, *running)
            if room_fight is None or not room_fight.skip_tick()
        ]
        for room_fight, events in results:
            if events or (room_fight is not None and not room_fight.fight.begun):
                self._guarded(self._settle, room_fight, events or ())
        for room_fight in [
            room_fight
            for room_fight in self.room_fights.values()
            if len(room_fight.input_log.steps) > MOST_STEPS
        ]:
            self._guarded(self.apply, room_fight, Stop())
        for room_fight in [
            room_fight for room_fight in self.room_fights.values() if not room_fight.fight.timed
        ]:
            self._guarded(self.turn_timer.attend, room_fight)
        self._guarded(lambda _: self.missions.runner.ticked(), None)
        self._guarded(lambda _: self.room_setup.ticked(), None)
        for listener in self.listeners:
            listener.ticked()
        if self.now % SEGMENTS_PER_TURN == 1:
            self.archive.sweep()
            # An untimed fight is saved at each of its inputs instead.
            self._fall_due(
                room for room, room_fight in self.room_fights.items() if room_fight.fight.timed
            )
            self.save_some()

    def step(self, room_fight: RoomFight) -> None:
        """One segment, or one wait, for one fight."""
        if room_fight.fight.timed:
            self._prepare(room_fight)
        self.apply(room_fight, TICK if room_fight.fight.timed else Timeout())

    def _guarded(self, step: Any, room_fight: RoomFight | None, *arguments: object) -> Any:
        try:
            return step(room_fight, *arguments)
        except Exception:
            log.exception(
                "A fault in %s", f"the fight in #{room_fight.room}" if room_fight else "the lull"
            )
            return None

    def _prepare(self, room_fight: RoomFight | None) -> None:
        if room_fight is not None and room_fight.bots and not room_fight.idle:
            for order in bot_orders(room_fight.fight, room_fight.bots, room_fight.thinking):
                if order.target is None or room_fight.mission_fighters or self.may_attack(order):
                    self.game.presenter.report(room_fight.apply(order), room_fight)
        for request in self._fight(room_fight).engagements():
            self._bring_together(request)

    def may_attack(self, order: Order) -> bool:
        target = self.game.world.by_ref(order.target or "")
        return obstacle(self.game, self.obj(order.who), target, hostile=True) is None

    def _run(self, room_fight: RoomFight | None, given: Input) -> Sequence[Event]:
        """Apply an input, and take back whoever the fight lets go."""
        events = (room_fight or self.out_of_combat).apply(given)
        for event in events:
            if type(event) is Departed:
                if room_fight is None:
                    self._make_dormant(event)
                elif not room_fight.mission_fighters:
                    self._take_out(room_fight, event)
        return events

    def _fight(self, room_fight: RoomFight | None) -> Fight:
        return self.out_of_combat if room_fight is None else room_fight.fight

    def apply(self, room_fight: RoomFight | None, given: Input) -> Sequence[Event]:
        events = self._run(room_fight, given)
        if room_fight is not None and type(given) is Arrange:
            self.turn_timer.start_afresh(room_fight)
        self._settle(room_fight, events)
        if (
            room_fight is not None
            and not room_fight.fight.timed
            and self.room_fights.get(room_fight.room) is room_fight
        ):
            self.save_fight(room_fight.room)  # An order that has been taken must outlast a crash.
            self.turn_timer.moved(room_fight)
        return events

    def _settle(self, room_fight: RoomFight | None, events: Sequence[Event]) -> None:
        """Tell of the events, then do what they ask of the host."""
        self.game.presenter.report(events, room_fight)
        if room_fight is not None and room_fight.mission_fighters:
            if room_fight.fight.over:
                self.disband(room_fight)
                self.room_setup.set_up_again(room_fight.room)
            return
        self.game.recovery.note(events)
        if room_fight is not None and (
            room_fight.fight.over or not self.room_setup.lasts(room_fight)
        ):
            self.disband(room_fight)
        for event in events:
            if event.type == _TARGETED and event.who is not None and room_fight is not None:
                policy = policy_of(self.game.world.get(room_fight.room))
                if policy is RoomPolicy.CONSENT:
                    order_checks.check_new_target(self.game, self.obj(event.who))
        for event in events:
            if type(event) is Departed and event.way is not None:
                self.game.send(self.obj(event.who), event.way)
            elif type(event) is Began and room_fight is not None:
                self.room_setup.began(room_fight)
            elif type(event) is Engaging:
                reason = self._bring_together(event)
                actor = self.obj(event.who)
                self.holder(actor)
                self.apply(self._room_fight_of.get(actor), Proceed(event.who, reason))

    def _bring_together(self, request: Engaging) -> str | None:
        actor, target = self.obj(request.who), self.game.world.by_ref(request.target)
        reason = obstacle(self.game, actor, target, request.hostile)
        if reason is not None or target is None:
            return reason
        if request.hostile or actor in self._room_fight_of or target in self._room_fight_of:
            room_fight = self.room_fights.get(actor.location) or self.room_setup.open(
                actor.location
            )
            if room_fight.mission_fighters:
                return "safe_room"
            if room_fight.pause is not None:
                return "paused"
            for obj in (actor, target):
                if obj not in self._room_fight_of and not self.room_setup.seat(room_fight, obj):
                    return "not_here"
        return None

    def bring_in(self, room_fight: RoomFight, obj: Obj, quietly: bool = False) -> None:
        state = self.room_setup.placed(obj, self.holder(obj).export(obj.ref))
        self.out_of_combat.apply(Leave(obj.ref))
        self.game.recovery.joining(obj, state, bystander=not room_fight.in_earnest)
        room_fight.log.names[obj.ref], room_fight.log.objids[obj.ref] = obj.name, obj.objid
        events = room_fight.apply(Join(state, room_fight.fight.now - self.now))
        self._room_fight_of[obj] = room_fight
        if events and not quietly:
            self.room_setup.tell_of_joining(events, room_fight)
        order_checks.spare_the_unwilling(self.game, obj, joining=True)
        self.resume(room_fight, obj)
        self.save(obj)
        for listener in self.listeners:
            listener.joined(obj, room_fight)

    def _take_out(self, room_fight: RoomFight, departure: Departed) -> None:
        obj = self.obj(departure.who)
        del self._room_fight_of[obj]
        room_fight.bots.pop(departure.who, None)
        self.out_of_combat.apply(Join(departure.state, self.now - room_fight.fight.now))
        self.save_fight(room_fight.room)
        self.save(obj)
        if not (room_fight.in_earnest or room_fight.log.number):
            room_fight.log.objids.pop(obj.ref, None)
        self.game.recovery.left_fight(obj, fought=room_fight.in_earnest)

    def seat(self, obj: Obj, room_fight: RoomFight) -> None:
        """An undo has put someone back in a fight, so any other copy of them is dropped."""
        if obj.ref in self.out_of_combat.members():
            self.out_of_combat.apply(Leave(obj.ref))
        self._room_fight_of[obj] = room_fight
        self.assign_bot(obj)
        self.save(obj)

    def unseat(self, obj: Obj, state: Json) -> None:
        """An undo has gone back to before someone joined, when this was their state."""
        if room_fight := self._room_fight_of.pop(obj, None):
            room_fight.bots.pop(obj.ref, None)
        elif obj.ref in self.out_of_combat.members():
            self.out_of_combat.apply(Leave(obj.ref))
        self.out_of_combat.apply(Join(state))
        self.save(obj)

    def disband(self, room_fight: RoomFight) -> None:
        if self.room_fights.get(room_fight.room) is room_fight:
            self.room_setup.struck(room_fight)
            self.archive.keep(room_fight)
            del self.room_fights[room_fight.room]
            self.save_fight(room_fight.room)
            self.turn_timer.save(room_fight.room)
            for player in self.players(room_fight) if room_fight.mission_fighters else ():
                self.game.presenter.refresh(player)  # Their own gauges again.
        for who in [] if room_fight.mission_fighters else list(room_fight.fight.members()):
            self._run(room_fight, Leave(who))

    def _make_dormant(self, departure: Departed) -> None:
        obj = self.obj(departure.who)
        self.characters[obj].dormant = json.dumps(departure.state)
        self.save(obj)
