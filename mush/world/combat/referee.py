"""Runs every fight, and moves fighters between a room's fight and the lull."""

import json
import logging
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mush.bots.policy import bot_orders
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
from mush.world.combat import mission_seats, vetting
from mush.world.combat.bout import Bout
from mush.world.combat.fair_play import RoomPolicy, obstacle, policy_of
from mush.world.combat.missions import Missions
from mush.world.combat.pacer import Pacer
from mush.world.combat.recaps import Recaps
from mush.world.combat.roster import Roster
from mush.world.combat.stage import Stage
from mush.world.combat.watcher import Watcher
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.world.game import Game

log = logging.getLogger(__name__)

MOST_STEPS = 50_000  # Or a flood of orders would grow a record without end.
_TARGETED = "target"


class Referee(Roster):
    def __init__(self, game: "Game", mode: Mode) -> None:
        super().__init__(game, mode)
        self.past_modes: dict[str, Mode] = {}  # By digest, for an undo to replay under.
        self.watchers: list[Watcher] = []
        self.stage = Stage(game)
        self.pacer = Pacer(game)
        self.recaps = Recaps(game)
        self.missions = Missions(game)

    def load(self, contents: Contents) -> None:
        super().load(contents)
        self.pacer.load(contents)
        self.recaps.load(contents)
        for bout in self.bouts.values():
            if bout.mission is not None:
                mission_seats.settle(bout)

    def order(self, obj: Obj, order: Order) -> None:
        """Pass on an order, unless the room or the target's absence forbids it."""
        self.missions.steward.heard(obj)
        if vetting.allows(self.game, obj, order) and self.stage.gather(obj, order):
            vetting.spare_the_unwilling(self.game, obj)
            self.apply(self.standpoint(obj).bout, order)

    def order_for_bot(self, bout: Bout, who: FighterId, order: Order | None) -> Sequence[Event]:
        """In a fight that waits, a bot whose order is missing or refused passes."""
        if order is not None and not is_refusal(events := self.apply(bout, order), who):
            return events
        return self.apply(bout, Order(who, PASS, automatic=True))

    def switch(self, bout: Bout, mode: str) -> None:
        """Go on under one of the mode's kin."""
        self.apply(bout, Arrange(MODE, mode))

    def ask_to_leave(self, obj: Obj, way: str) -> None:
        """Spend a Phase on leaving the fight, then go that way."""
        self.order(obj, Order(obj.ref, LEAVE, argument=way))

    def cancel_leaving(self, obj: Obj) -> None:
        """They have got out some other way, so a queued departure must not move them again."""
        if self.is_active(obj) and self.status(obj)["queued"] == LEAVE:
            self.order(obj, Order(obj.ref, CANCEL))

    def edit(self, obj: Obj, change: str, value: object = None) -> None:
        self.holder(obj)
        self.save(obj)
        self.apply(self._bout_of.get(obj), Edit(obj.ref, change, value))
        self.game.herald.refresh(obj)

    def harm(self, obj: Obj, *amounts: int) -> None:
        """Lower `Mode.harms` with no attacker. It heals, or is undone, as a fight's harm is."""
        self.game.aftermath.mend(obj)
        self.game.aftermath.joining(obj, self.holder(obj).export(obj.ref))
        self.edit(obj, "harm", amounts)
        if obj not in self._bout_of:
            self.game.aftermath.left_fight(obj)

    def withdraw(self, obj: Obj) -> None:
        """Take someone out of their fight at once."""
        if bout := self._bout_of.get(obj):
            self.apply(bout, Leave(obj.ref))

    def discharge(self, obj: Obj) -> None:
        """Drop a character for good."""
        self.missions.forget(obj)
        self.withdraw(obj)
        self.recaps.forget(obj)
        if obj.ref in self.lull.members():
            self.lull.apply(Leave(obj.ref))
        if self.characters.pop(obj, None) is not None:
            self.save(obj)

    def call_off(self, room: int) -> None:
        """End the room's fight or mission, if it has one, with no winner."""
        if (bout := self.bouts.get(room)) is None:
            return
        if bout.idle:
            self.disband(bout)
            return
        members = self.members(bout)
        self.apply(bout, Stop())
        for obj in members:  # Or a standing attack would start another.
            self.edit(obj, "stand_down")

    def resume(self, bout: Bout, obj: Obj) -> None:
        """Someone has come, or come back, so a fight held since a restart goes on."""
        self.assign_bot(obj)
        bout.held_until = 0

    def tick(self) -> None:
        """One segment, for the whole game. A fault in one fight leaves the others running."""
        now, moment = self.game.steady.now(), self.now + 1
        for bout in (None, *self.bouts.values()):
            if bout is None or ((bout.bots or not bout.fight.calm()) and bout.runs(now, moment)):
                self._guarded(self._prepare, bout)
        running = [bout for bout in self.bouts.values() if bout.runs(now, moment)]
        # The lull moves on first, and nothing is settled until all have, so counts stay in step.
        results = [
            (bout, self._guarded(self._run, bout, TICK))
            for bout in (None, *running)
            if bout is None or not bout.coast()
        ]
        for bout, events in results:
            if events or (bout is not None and not bout.fight.begun):
                self._guarded(self._settle, bout, events or ())
        for bout in [bout for bout in self.bouts.values() if len(bout.record.steps) > MOST_STEPS]:
            self._guarded(self.apply, bout, Stop())
        for bout in [bout for bout in self.bouts.values() if not bout.fight.timed]:
            self._guarded(self.pacer.attend, bout)
        self._guarded(lambda _: self.missions.steward.ticked(), None)
        self._guarded(lambda _: self.stage.ticked(), None)
        for watcher in self.watchers:
            watcher.ticked()
        if self.now % SEGMENTS_PER_TURN == 1:
            self.archive.sweep()
            # An untimed fight is saved at each of its inputs instead.
            self._fall_due(room for room, bout in self.bouts.items() if bout.fight.timed)
            self.save_some()

    def step(self, bout: Bout) -> None:
        """One segment, or one wait, for one fight."""
        if bout.fight.timed:
            self._prepare(bout)
        self.apply(bout, TICK if bout.fight.timed else Timeout())

    def _guarded(self, step: Any, bout: Bout | None, *arguments: object) -> Any:
        try:
            return step(bout, *arguments)
        except Exception:
            log.exception("A fault in %s", f"the fight in #{bout.room}" if bout else "the lull")
            return None

    def _prepare(self, bout: Bout | None) -> None:
        if bout is not None and bout.bots and not bout.idle:
            for order in bot_orders(bout.fight, bout.bots, bout.thinking):
                if order.target is None or bout.extras or self.may_attack(order):
                    self.game.herald.report(bout.apply(order), bout)
        for request in self._fight(bout).engagements():
            self._bring_together(request)

    def may_attack(self, order: Order) -> bool:
        target = self.game.world.by_ref(order.target or "")
        return obstacle(self.game, self.obj(order.who), target, hostile=True) is None

    def _run(self, bout: Bout | None, given: Input) -> Sequence[Event]:
        """Apply an input, and take back whoever the fight lets go."""
        events = (bout or self.lull).apply(given)
        for event in events:
            if type(event) is Departed:
                if bout is None:
                    self._park(event)
                elif not bout.extras:
                    self._to_lull(bout, event)
        return events

    def _fight(self, bout: Bout | None) -> Fight:
        return self.lull if bout is None else bout.fight

    def apply(self, bout: Bout | None, given: Input) -> Sequence[Event]:
        events = self._run(bout, given)
        if bout is not None and type(given) is Arrange:
            self.pacer.start_afresh(bout)
        self._settle(bout, events)
        if bout is not None and not bout.fight.timed and self.bouts.get(bout.room) is bout:
            self.save_bout(bout.room)  # An order that has been taken must outlast a crash.
            self.pacer.moved(bout)
        return events

    def _settle(self, bout: Bout | None, events: Sequence[Event]) -> None:
        """Tell of the events, then do what they ask of the host."""
        self.game.herald.report(events, bout)
        if bout is not None and bout.extras:
            if bout.fight.over:
                self.disband(bout)
                self.stage.restage(bout.room)
            return
        self.game.aftermath.note(events)
        if bout is not None and (bout.fight.over or not self.stage.lasts(bout)):
            self.disband(bout)
        for event in events:
            if event.type == _TARGETED and event.who is not None and bout is not None:
                policy = policy_of(self.game.world.get(bout.room))
                if policy is RoomPolicy.CONSENT:
                    vetting.check_new_target(self.game, self.obj(event.who))
        for event in events:
            if type(event) is Departed and event.way is not None:
                self.game.send(self.obj(event.who), event.way)
            elif type(event) is Began and bout is not None:
                self.stage.began(bout)
            elif type(event) is Engaging:
                reason = self._bring_together(event)
                actor = self.obj(event.who)
                self.holder(actor)
                self.apply(self._bout_of.get(actor), Proceed(event.who, reason))

    def _bring_together(self, request: Engaging) -> str | None:
        actor, target = self.obj(request.who), self.game.world.by_ref(request.target)
        reason = obstacle(self.game, actor, target, request.hostile)
        if reason is not None or target is None:
            return reason
        if request.hostile or actor in self._bout_of or target in self._bout_of:
            bout = self.bouts.get(actor.location) or self.stage.open(actor.location)
            if bout.extras:
                return "safe_room"
            if bout.pause is not None:
                return "paused"
            for obj in (actor, target):
                if obj not in self._bout_of and not self.stage.seat(bout, obj):
                    return "not_here"
        return None

    def to_bout(self, bout: Bout, obj: Obj, quietly: bool = False) -> None:
        state = self.stage.placed(obj, self.holder(obj).export(obj.ref))
        self.lull.apply(Leave(obj.ref))
        self.game.aftermath.joining(obj, state, bystander=not bout.in_earnest)
        bout.log.names[obj.ref], bout.log.objids[obj.ref] = obj.name, obj.objid
        events = bout.apply(Join(state, bout.fight.now - self.now))
        self._bout_of[obj] = bout
        if events and not quietly:
            self.stage.tell_of_joining(events, bout)
        vetting.spare_the_unwilling(self.game, obj, joining=True)
        self.resume(bout, obj)
        self.save(obj)
        for watcher in self.watchers:
            watcher.joined(obj, bout)

    def _to_lull(self, bout: Bout, departure: Departed) -> None:
        obj = self.obj(departure.who)
        del self._bout_of[obj]
        bout.bots.pop(departure.who, None)
        self.lull.apply(Join(departure.state, self.now - bout.fight.now))
        self.save_bout(bout.room)
        self.save(obj)
        if not (bout.in_earnest or bout.log.number):
            bout.log.objids.pop(obj.ref, None)
        self.game.aftermath.left_fight(obj, fought=bout.in_earnest)

    def seat(self, obj: Obj, bout: Bout) -> None:
        """An undo has put someone back in a fight, so the lull's copy of them is dropped."""
        if obj.ref in self.lull.members():
            self.lull.apply(Leave(obj.ref))
        self._bout_of[obj] = bout
        self.assign_bot(obj)
        self.save(obj)

    def unseat(self, obj: Obj, state: Json) -> None:
        """An undo has gone back to before someone joined, when this was their state."""
        if bout := self._bout_of.pop(obj, None):
            bout.bots.pop(obj.ref, None)
        elif obj.ref in self.lull.members():
            self.lull.apply(Leave(obj.ref))
        self.lull.apply(Join(state))
        self.save(obj)

    def disband(self, bout: Bout) -> None:
        if self.bouts.get(bout.room) is bout:
            self.stage.struck(bout)
            self.archive.keep(bout)
            del self.bouts[bout.room]
            self.save_bout(bout.room)
            self.pacer.save(bout.room)
            for player in self.players(bout) if bout.extras else ():
                self.game.herald.refresh(player)  # Their own gauges again.
        for who in [] if bout.extras else list(bout.fight.members()):
            self._run(bout, Leave(who))

    def _park(self, departure: Departed) -> None:
        obj = self.obj(departure.who)
        self.characters[obj].parked = json.dumps(departure.state)
        self.save(obj)
