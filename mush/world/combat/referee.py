"""Keeps each fighter in exactly one place: a room's fight, the lull, or parked.

The lull is one more fight, on the game's own count, in which no blow is struck. It holds those
outside any fight who still have something due. The rest are parked as JSON, and cost nothing.
"""

import json
import logging
import secrets
from collections.abc import Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple

from mush.bots.policy import bot_orders
from mush.bots.styles import styles_for
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.events import Departed, Engaging, Event
from mush.engine.fight import Fight, Footing, Mode
from mush.engine.inputs import (
    CANCEL,
    LEAVE,
    TICK,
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
from mush.names import NoMatch
from mush.world.combat import bout as bouts
from mush.world.combat import character as characters
from mush.world.combat import vetting
from mush.world.combat.archive import Archive
from mush.world.combat.bout import Bout
from mush.world.combat.character import Character
from mush.world.combat.fair_play import RoomPolicy, obstacle, policy_of
from mush.world.combat.pacer import Pacer
from mush.world.combat.stage import Stage
from mush.world.combat.watcher import Watcher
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


class Standpoint(NamedTuple):
    """The fighter for whom someone gives orders, and where that fighter is."""

    bout: Bout | None
    fight: Fight
    mode: Mode
    who: FighterId


class Referee:
    def __init__(self, game: "Game", mode: Mode) -> None:
        self.game = game
        self.mode = mode  # That of the world's own characters. A mission may have another.
        self.past_modes: dict[str, Mode] = {}  # By digest, for an undo to replay under.
        self.styles = styles_for(mode.rules)
        self.characters: dict[Obj, Character] = {}
        self.bouts: dict[int, Bout] = {}  # By room.
        self._bout_of: dict[Obj, Bout] = {}
        self.watchers: list[Watcher] = []
        self.archive = Archive(game)
        self.stage = Stage(game)
        self.pacer = Pacer(game)
        self.due: dict[int | str, None] = {}  # Rooms and fighters that the Turn's save awaits.
        self._seeds = 0
        self.lull = mode.start(self.new_seed(), game.world.note(_CLOCK, 1), Footing.LULL)

    def load(self, contents: Contents) -> None:
        world = self.game.world
        held_until = self.game.services.now() + self.game.settings.game.resume_wait_seconds
        for room, body in contents.records.get(bouts.RECORD, {}).items():
            stored = json.loads(body)
            mode = self.game.mode_named(stored["record"]["mode"])
            bout = self.bouts[int(room)] = Bout.from_json(int(room), stored, mode)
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
        """The objects that fight in it."""
        return [] if bout.extras else [self.obj(who) for who in bout.fight.members()]

    def players(self, bout: Bout) -> list[Obj]:
        """Those who give orders in it, connected or not."""
        readers = map(self.game.post.reader_of, self.members(bout))
        seated = filter(None, map(self.game.world.get, bout.seats))
        return [obj for obj in (*readers, *seated) if obj.kind is Kind.PLAYER]

    def standpoint(self, obj: Obj) -> Standpoint:
        """In a mission, their chosen fighter, unless only another of theirs is waited for."""
        if (bout := self.bouts.get(obj.location)) and (seat := bout.seats.get(obj.id)):
            waiting = bout.fight.waiting_for()
            who = next((who for who in seat if who in waiting), seat[0])
            return Standpoint(bout, bout.fight, bout.mode, who)
        return Standpoint(self._bout_of.get(obj), self.holder(obj), self.mode, obj.ref)

    def mode_around(self, obj: Obj) -> Mode:
        """The mode whose orders they can type."""
        bout = self.bouts.get(obj.location)
        return bout.mode if bout and obj.id in bout.seats else self.mode

    def hides(self, other: Obj, viewer: Obj) -> bool:
        """Whether the fog of a fight keeps one from the other."""
        if (bout := self._bout_of.get(other)) is None or other is viewer:
            return False
        eyes = self.game.post.fighter_of(viewer)
        return not bout.fight.sees(eyes.ref if self._bout_of.get(eyes) is bout else None, other.ref)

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
        if vetting.allows(self.game, obj, order):
            self.stage.gather(obj, order)
            vetting.spare_the_unwilling(self.game, obj)
            self.apply(self.standpoint(obj).bout, order)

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
                away = obj not in self.game.post.online and bout.fight.timed
                style = LINK_DEAD_STYLE if away else None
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
        for bout in [bout for bout in self.bouts.values() if not bout.fight.timed]:
            self._guarded(self.pacer.attend, bout)
        self._guarded(lambda _: self.stage.ticked(), None)
        for watcher in self.watchers:
            watcher.ticked()
        if self.now % SEGMENTS_PER_TURN == 1:
            self.archive.sweep()
            self._fall_due()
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
                elif not bout.extras:
                    self._to_lull(bout, event)
        return events

    def _fight(self, bout: Bout | None) -> Fight:
        return self.lull if bout is None else bout.fight

    def apply(self, bout: Bout | None, given: Input) -> Sequence[Event]:
        self._settle(bout, events := self._run(bout, given))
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
            return
        self.game.aftermath.note(events)
        if bout is not None and (bout.fight.over or not self._lasts(bout)):
            self.disband(bout)
        if bout is not None and policy_of(self.game.world.get(bout.room)) is RoomPolicy.CONSENT:
            for event in events:
                if event.type == _TARGETED and event.who is not None:
                    vetting.check_new_target(self.game, self.obj(event.who))
        for event in events:
            if type(event) is Departed and event.way is not None:
                self.game.send(self.obj(event.who), event.way)
            elif type(event) is Engaging:
                reason = self._bring_together(event)
                actor = self.obj(event.who)
                self.holder(actor)
                self.apply(self._bout_of.get(actor), Proceed(event.who, reason))

    def _lasts(self, bout: Bout) -> bool:
        if bout.fight.begun or bout.pause:
            return True
        return bout.staged and any(map(self.game.post.sessions, self.players(bout)))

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
                if obj not in self._bout_of:
                    self.to_bout(bout, obj)
        return None

    def new_seed(self) -> int:
        fixed = self.game.settings.game.seed
        self._seeds += 1
        return secrets.randbits(128) if fixed is None else fixed * 1_000_003 + self._seeds

    def to_bout(self, bout: Bout, obj: Obj) -> None:
        state = self.holder(obj).export(obj.ref)
        self.lull.apply(Leave(obj.ref))
        self.game.aftermath.joining(obj, state)
        bout.log.names[obj.ref], bout.log.objids[obj.ref] = obj.name, obj.objid
        events = bout.apply(Join(state, bout.fight.now - self.now))
        self._bout_of[obj] = bout
        if events:
            self.game.herald.report(events, bout)
        vetting.spare_the_unwilling(self.game, obj)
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

    def disband(self, bout: Bout) -> None:
        if self.bouts.get(bout.room) is bout:
            self.stage.struck(bout)
            self.archive.keep(bout)
            del self.bouts[bout.room]
            self.save_bout(bout.room)
        for who in [] if bout.extras else list(bout.fight.members()):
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
