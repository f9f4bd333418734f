"""Keeps each fighter in exactly one place: a room's fight, the lull, or parked.

The lull is one more fight, on the game's own count, in which no blow is struck. It holds those
outside any fight who still have something due. The rest are parked as JSON, and cost nothing.
"""

import json
import logging
import secrets
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Protocol

from mush.bots.policy import Policy, bot_orders
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Departed, Engaging, Event, Refused
from mush.engine.fight import Fight, Footing, Mode, Takes
from mush.engine.inputs import (
    CANCEL,
    LEAVE,
    TICK,
    Edit,
    Input,
    Join,
    Json,
    Leave,
    Order,
    Proceed,
    Stop,
)
from mush.engine.record import step_of
from mush.names import NoMatch
from mush.world.combat import bout as bouts
from mush.world.combat import character as characters
from mush.world.combat.archive import Archive
from mush.world.combat.bout import Bout
from mush.world.combat.character import Character
from mush.world.combat.fair_play import NO_CONSENT, RoomPolicy, agreed, obstacle, policy_of
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.world.game import Game

log = logging.getLogger(__name__)

MOST_STEPS = 50_000  # Or a flood of orders would grow a record without end.
LINK_DEAD_STYLE = "guard"
_SAVED_AT_ONCE = 16
_CLOCK = "clock"
_TARGETED = "target"


class Watcher(Protocol):
    """It is told in the middle of a fight's step, so it must put off whatever it would change."""

    def reported(self, events: Sequence[Event], bout: Bout | None) -> None: ...

    def joined(self, obj: Obj, bout: Bout) -> None: ...

    def ticked(self) -> None: ...


class Referee:
    def __init__(self, game: "Game", mode: Mode, styles: Mapping[str, Policy]) -> None:
        self.game = game
        self.mode = mode
        self.past_modes: dict[str, Mode] = {}  # By digest, for an undo to replay under.
        self.styles = styles
        self.characters: dict[Obj, Character] = {}
        self.bouts: dict[int, Bout] = {}  # By room.
        self._bout_of: dict[Obj, Bout] = {}
        self.watchers: list[Watcher] = []
        self.archive = Archive(game)
        self.due: dict[int | str, None] = {}  # Rooms and fighters that the Turn's save awaits.
        self._seeds = 0
        self.lull = mode.start(self.new_seed(), game.world.note(_CLOCK, 1), Footing.LULL)

    def load(self, contents: Contents) -> None:
        world = self.game.world
        held_until = self.game.services.now() + self.game.settings.game.resume_wait_seconds
        for room, body in contents.records.get(bouts.RECORD, {}).items():
            bout = self.bouts[int(room)] = Bout.from_json(int(room), json.loads(body), self.mode)
            for member in self.members(bout):
                self._bout_of[member] = bout
                if member.kind is Kind.PLAYER:
                    bout.held_until = held_until
        for dbref, body in contents.records.get(characters.RECORD, {}).items():
            obj, stored = world.objects[int(dbref)], json.loads(body)
            self.characters[obj] = Character.from_json(stored)
            if obj in self._bout_of:
                self.assign_bot(obj)
            elif not stored["resting"]:
                self.holder(obj)

    # Asking

    @property
    def now(self) -> int:
        return self.lull.now

    def fights(self, obj: Obj) -> bool:
        """Whether it can fight at all. Every player can."""
        return obj.kind is Kind.PLAYER or obj in self.characters

    def bout_of(self, obj: Obj) -> Bout | None:
        return self._bout_of.get(obj)

    def is_active(self, obj: Obj) -> bool:
        """Whether it is in a fight or the lull, and not parked."""
        return obj in self._bout_of or obj.ref in self.lull.members()

    def members(self, bout: Bout) -> list[Obj]:
        return [self.obj(who) for who in bout.fight.members()]

    def obj(self, who: str) -> Obj:
        return self.game.world.objects[int(who[1:])]

    def character(self, obj: Obj) -> Character:
        if not self.fights(obj):  # Or a mortal's thing would get a sheet by asking for it.
            raise NoMatch(f"{obj.title} has no sheet. A wizard can give it one with @npc.")
        return self.characters.get(obj) or self.enlist(obj, {}, "a new character")

    def holder(self, obj: Obj) -> Fight:
        """The fight that holds this fighter, bringing a parked one into the lull."""
        if bout := self._bout_of.get(obj):
            return bout.fight
        if obj.ref not in self.lull.members():
            self.lull.apply(Join(json.loads(self.character(obj).parked)))
        return self.lull

    def status(self, obj: Obj) -> Json:
        return self.holder(obj).status(obj.ref)

    def view(self, obj: Obj) -> Any:
        return self.holder(obj).view(obj.ref)

    # Changing

    def enlist(self, obj: Obj, description: Json, source: str, at: str = "") -> Character:
        """Give an object that has no sheet a fresh one."""
        state = self.mode.recruit(obj.ref, description, source, at)
        character = self.characters[obj] = Character(json.dumps(state))
        self.save(obj)
        return character

    def order(self, obj: Obj, order: Order) -> None:
        """Pass on an order, unless the room or the target's absence forbids it."""
        if self._kept_for_later(obj, order):
            return
        verb = self.mode.verbs.get(order.verb)
        fight = self.holder(obj)
        if verb is not None and verb.takes in (Takes.OPPONENT, Takes.PATIENT):
            hostile, status = verb.takes is Takes.OPPONENT, fight.status(obj.ref)
            target = order.target or (status["target"] if hostile else None)
            if target is not None and status["state"] not in ("out", "dead"):
                other = self.game.world.by_ref(target)
                if reason := obstacle(self.game, obj, other, hostile):
                    self._refuse(obj, reason, order.verb, target)
                    return
        self._spare_the_unwilling(obj)
        self.apply(self._bout_of.get(obj), order)

    def _kept_for_later(self, obj: Obj, order: Order) -> bool:
        """A paused fight keeps each fighter's last order until it goes on."""
        if (bout := self._bout_of.get(obj)) is None or bout.pause is None:
            return False
        if order.verb != CANCEL:
            bout.pause.orders[obj.ref] = step_of(order)
            news = f"The fight is paused. Your {order.verb.upper()} waits until it goes on."
        elif bout.pause.orders.pop(obj.ref, None):
            news = "Your waiting order is dropped."
        else:
            return False
        self.game.post.announce(self.game.post.reader_of(obj), news)
        self.save(obj)
        return True

    def _spare_the_unwilling(self, obj: Obj) -> None:
        """An area attack needs the consent of each one whom it catches."""
        bout = self._bout_of.get(obj)
        if bout is not None and policy_of(self.game.world.get(bout.room)) is RoomPolicy.CONSENT:
            spared = {
                o.ref: not agreed(self.game, obj, o) for o in self.members(bout) if o is not obj
            }
            bout.apply(Edit(obj.ref, "spare", spared))
            for who, spare in spared.items():
                bout.apply(Edit(who, "spare", {obj.ref: spare}))

    def _refuse(self, obj: Obj, reason: str, verb: str, target: str) -> None:
        refusal = Refused(obj.ref, reason, verb, target)
        self.holder(obj).stamp(refusal)
        self.game.herald.report([refusal], None)

    def _check_new_target(self, obj: Obj) -> None:
        """A standing attack follows TARGET, and sharing a fight is not consent."""
        status = self.status(obj)
        verb, target = self.mode.verbs.get(status["standing"]), status["target"]
        if verb is not None and verb.takes is Takes.OPPONENT and target is not None:
            reason = obstacle(self.game, obj, self.game.world.by_ref(target), hostile=True)
            if reason == NO_CONSENT:
                self._refuse(obj, reason, verb.name, target)
                self.order(obj, Order(obj.ref, CANCEL))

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

    def change_mode(self, mode: Mode) -> None:
        """Go on under new data, fights and all. STUN, BODY and END move as their maxima do."""
        old, mocks = self.mode, {}
        for obj, character in self.characters.items():
            if character.before_mock is not None:
                mocks[obj] = mode.carry_over(character.before_mock, old, self.now)
            if not self.is_active(obj):
                parked = json.loads(character.parked)
                if mode.carry_over(parked, old, self.now) != parked:
                    self.holder(obj)
        heirs = {bout: mode.inherit(self._fight(bout)) for bout in (None, *self.bouts.values())}
        self.mode = mode  # Only now, so that a fault above leaves the game as it was.
        self.past_modes[old.digest] = old
        for bout, (fight, _) in heirs.items():
            if bout is None:
                self.lull = fight
            else:
                bout.fight = fight
                bout.run_under(mode)
        for obj, state in mocks.items():
            self.characters[obj].before_mock = state
            self.save(obj)
        for _, edits in heirs.values():
            for edit in edits:
                self.edit(self.obj(edit.who), edit.change, edit.value)
        self.save_all()

    def harm(self, obj: Obj, stun: int, body: int) -> None:
        """Hurt someone with no attacker. It heals, or is undone, as a fight's harm is."""
        self.game.aftermath.mend(obj)
        self.game.aftermath.joining(obj, self.holder(obj).export(obj.ref))
        self.edit(obj, "harm", (stun, body))
        if obj not in self._bout_of:
            self.game.aftermath.left_fight(obj)

    def withdraw(self, obj: Obj) -> None:
        """Take someone out of their fight at once."""
        if bout := self._bout_of.get(obj):
            self.apply(bout, Leave(obj.ref))

    def discharge(self, obj: Obj) -> None:
        """Drop a character for good."""
        self.withdraw(obj)
        if obj.ref in self.lull.members():
            self.lull.apply(Leave(obj.ref))
        if self.characters.pop(obj, None) is not None:
            self.save(obj)

    def assign_bot(self, obj: Obj) -> None:
        """Settle who gives this fighter's orders: their player, their bot, or the link-dead's."""
        if bout := self._bout_of.get(obj):
            style = None if obj in self.game.post.pilots else self.characters[obj].bot
            if obj.kind is Kind.PLAYER:
                style = None if obj in self.game.post.online else LINK_DEAD_STYLE
            if style is not None and style in self.styles:
                bout.bots[obj.ref] = self.styles[style]
            else:
                bout.bots.pop(obj.ref, None)

    def resume(self, bout: Bout, obj: Obj) -> None:
        """Someone has come, or come back, so a fight held since a restart goes on."""
        self.assign_bot(obj)
        bout.held_until = 0

    def tick(self) -> None:
        """One segment, for the whole game. A fault in one fight leaves the others running."""
        now, moment = self.game.services.now(), self.now + 1
        for bout in (None, *self.bouts.values()):
            if bout is None or bout.runs(now, moment):
                self._guarded(self._prepare, bout)
        running = [bout for bout in self.bouts.values() if bout.runs(now, moment)]
        # The lull moves on first, and nothing is settled until all have, so counts stay in step.
        results = [(bout, self._guarded(self._run, bout, TICK)) for bout in (None, *running)]
        for bout, events in results:
            if events or (bout is not None and not bout.fight.begun):
                self._guarded(self._settle, bout, events or ())
        for bout in [bout for bout in self.bouts.values() if len(bout.record.steps) > MOST_STEPS]:
            self._guarded(self.apply, bout, Stop())
        for watcher in self.watchers:
            watcher.ticked()
        if self.now % SEGMENTS_PER_TURN == 1:
            self.archive.sweep()
            self._fall_due()
            self.save_some()

    def step(self, bout: Bout) -> None:
        """One segment, for one fight."""
        self._prepare(bout)
        self.apply(bout, TICK)

    def _guarded(self, step: Any, bout: Bout | None, *arguments: object) -> Any:
        try:
            return step(bout, *arguments)
        except Exception:
            log.exception("A fault in %s", f"the fight in #{bout.room}" if bout else "the lull")
            return None

    def _prepare(self, bout: Bout | None) -> None:
        if bout is not None and bout.bots:
            for order in bot_orders(bout.fight, bout.bots, bout.thinking):
                if order.target is None or self._may_attack(order):
                    self.game.herald.report(bout.apply(order), bout)
        for request in self._fight(bout).engagements():
            self._bring_together(request)

    def _may_attack(self, order: Order) -> bool:
        target = self.game.world.by_ref(order.target or "")
        return obstacle(self.game, self.obj(order.who), target, hostile=True) is None

    def _run(self, bout: Bout | None, given: Input) -> Sequence[Event]:
        """Apply an input, and take back whoever the fight lets go."""
        events = (bout or self.lull).apply(given)
        for event in events:
            if type(event) is Departed:
                if bout is None:
                    self._park(event)
                else:
                    self._to_lull(bout, event)
        return events

    def _fight(self, bout: Bout | None) -> Fight:
        return self.lull if bout is None else bout.fight

    def apply(self, bout: Bout | None, given: Input) -> None:
        self._settle(bout, self._run(bout, given))

    def _settle(self, bout: Bout | None, events: Sequence[Event]) -> None:
        """Tell of the events, then do what they ask of the host."""
        self.game.herald.report(events, bout)
        self.game.aftermath.note(events)
        if bout is not None and (bout.fight.over or not (bout.fight.begun or bout.pause)):
            self._disband(bout)
        if bout is not None and policy_of(self.game.world.get(bout.room)) is RoomPolicy.CONSENT:
            for event in events:
                if event.type == _TARGETED and event.who is not None:
                    self._check_new_target(self.obj(event.who))
        for event in events:
            if type(event) is Departed and event.way is not None:
                self.game.send(self.obj(event.who), event.way)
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
            bout = self.bouts.get(actor.location) or self._open(actor.location)
            if bout.pause is not None:
                return "paused"
            for obj in (actor, target):
                if obj not in self._bout_of:
                    self.to_bout(bout, obj)
        return None

    def _open(self, room: int) -> Bout:
        bout = self.bouts[room] = Bout.open(room, self.mode, self.new_seed(), self.now)
        return bout

    def new_seed(self) -> int:
        fixed = self.game.settings.game.seed
        self._seeds += 1
        return secrets.randbits(128) if fixed is None else fixed * 1_000_003 + self._seeds

    def to_bout(self, bout: Bout, obj: Obj) -> None:
        state = self.holder(obj).export(obj.ref)
        self.lull.apply(Leave(obj.ref))
        self.game.aftermath.joining(obj, state)
        bout.log.names[obj.ref], bout.log.objids[obj.ref] = obj.name, obj.objid
        bout.apply(Join(state, bout.fight.now - self.now))
        self._bout_of[obj] = bout
        self._spare_the_unwilling(obj)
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
        self.game.aftermath.left_fight(obj)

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

    def _disband(self, bout: Bout) -> None:
        if self.bouts.get(bout.room) is bout:
            self.archive.keep(bout)
            del self.bouts[bout.room]
            self.save_bout(bout.room)
        for who in list(bout.fight.members()):
            self._run(bout, Leave(who))

    def _park(self, departure: Departed) -> None:
        obj = self.obj(departure.who)
        self.characters[obj].parked = json.dumps(departure.state)
        self.save(obj)

    # Saving

    def save(self, obj: Obj) -> None:
        """Save a character now, with the fight that holds them."""
        self.game.world.changes.record(characters.RECORD, str(obj.id), lambda: self._stored(obj))
        self.game.world.set_note(_CLOCK, self.now)
        if bout := self._bout_of.get(obj):
            self.save_bout(bout.room)

    def save_all(self) -> None:
        self._fall_due()
        while self.save_some():
            pass

    def _fall_due(self) -> None:
        self.due |= dict.fromkeys((*self.bouts, *self.lull.members()))
        self.game.world.set_note(_CLOCK, self.now)

    def save_some(self) -> bool:
        """Go on with the Turn's save, a slice at a time, and say whether more is due."""
        for due in list(islice(self.due, _SAVED_AT_ONCE)):
            del self.due[due]
            if isinstance(due, int):
                self.save_bout(due)
            elif due in self.lull.members():
                self.save(self.obj(due))
        return bool(self.due)

    def _stored(self, obj: Obj) -> Json | None:
        if (character := self.characters.get(obj)) is None:
            return None
        return character.to_json(self.holder(obj).export(obj.ref) if self.is_active(obj) else None)

    def save_bout(self, room: int) -> None:
        def stored() -> Json | None:
            return self.bouts[room].to_json() if room in self.bouts else None

        self.game.world.changes.record(bouts.RECORD, str(room), stored)
        if room in self.bouts:
            self.archive.keep(self.bouts[room])
