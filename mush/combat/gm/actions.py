"""What a GM can do to a fight. Each act is announced in it, kept in its input log, and audited."""

from collections.abc import Callable, Sequence

from mush import tasks
from mush.combat.archive import REOPEN_SECONDS
from mush.combat.clock import FightClock
from mush.combat.consent import audience
from mush.combat.fighters import FighterRegistry
from mush.combat.gm.points import Overruled, stamp
from mush.combat.gm.undo import Undo
from mush.combat.listener import FightListener, Listeners
from mush.combat.manager import FightManager
from mush.combat.missions.fight import MissionFight
from mush.combat.orders import Orders
from mush.combat.recovery import Recovery
from mush.combat.room_fight import RoomFight
from mush.combat.room_setup import RoomSetup
from mush.engine.events import Ended, Event, visible_fields
from mush.engine.inputs import Edit, FighterId, Leave, Order, Remark, Stop
from mush.text import duration
from mush.world.base_game import BaseGame
from mush.world.objects import Obj
from mush.world.sessions import defang

PAUSE_SECONDS = 30 * 60
SLOWEST = 10


def _in_plain_view(room_fight: RoomFight, fighters: Sequence[FighterId]) -> list[FighterId]:
    """Those whom no fog hides from anyone."""
    members = room_fight.fight.members()
    return [who for who in fighters if who not in members or room_fight.fight.sees(None, who)]


class GmActions(FightListener):
    """A GM's rulings. One that cannot be made raises `Overruled`."""

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        orders: Orders,
        clock: FightClock,
        setup: RoomSetup,
        recovery: Recovery,
        undo: Undo,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._orders, self._clock, self._setup = orders, clock, setup
        self._recovery, self._undo, self._listeners = recovery, undo, listeners
        self._ended: dict[int, tuple[RoomFight, float]] = {}  # By key, with when it is let go.

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if room_fight is not None and Ended in map(type, events) and room_fight.in_earnest:
            if isinstance(room_fight, MissionFight):  # Only each leader's latest, to bound them.
                leader = room_fight.mission.party[:1]
                self._let_go(
                    lambda f: isinstance(f, MissionFight) and f.mission.party[:1] == leader
                )
            self._ended[room_fight.key] = room_fight, self._game.steady.now() + REOPEN_SECONDS

    def ticked(self) -> None:
        now = self._game.steady.now()
        self._ended = {room: kept for room, kept in self._ended.items() if kept[1] > now}
        for room_fight in list(self._fighters.room_fights.values()):
            if room_fight.pause is not None and room_fight.pause.until <= now:
                text = f"paused the fight {duration(PAUSE_SECONDS)} ago, so it goes on."
                self._fights.apply(room_fight, Remark(room_fight.pause.by, text))
                self._go_on(room_fight)

    def _let_go(self, unwanted: Callable[[RoomFight], bool]) -> None:
        self._ended = {key: kept for key, kept in self._ended.items() if not unwanted(kept[0])}

    def removed(self, obj: Obj) -> None:
        self._let_go(lambda ended: ended.room == obj.id)
        for room_fight in self.fights().values():
            if obj.id in room_fight.spectators:
                room_fight.spectators.remove(obj.id)

    def fights(self) -> dict[int, RoomFight]:
        """By key: each fight and mission, or else one that has only just ended."""
        found = {room: ended for room, (ended, _) in self._ended.items()}
        found |= self._fighters.fights_going_on()
        found |= {each.key: each for each in self._fighters.missions()}
        return {key: each for key, each in found.items() if self._game.world.get(each.room)}

    def may_reopen(self, number: int) -> bool:
        """Whether this fight ended so lately that an undo could take it up again."""
        return any(ended.log.number == number for ended, _ in self._ended.values())

    def pause(self, gm: Obj, room_fight: RoomFight) -> None:
        self._hold(gm, room_fight)
        self._rule(gm, room_fight, f"pauses the fight, for at most {duration(PAUSE_SECONDS)}.")

    def resume(self, gm: Obj, room_fight: RoomFight) -> None:
        if room_fight.pause is None:
            raise Overruled("The fight is not paused.")
        self._rule(gm, room_fight, "resumes the fight.")
        self._go_on(room_fight)

    def step(self, gm: Obj, room_fight: RoomFight) -> None:
        """Run a segment, after which it is paused; or a wait, after which it is as it was."""
        fight = room_fight.fight
        timed, paused, wait = fight.timed, room_fight.pause is not None, fight.waits
        tick = f"steps the fight on to {stamp(fight.now + 1)}."
        self._rule(gm, room_fight, tick if timed else "ends the wait for orders.")
        self._go_on(room_fight)
        if room_fight.live and (timed or fight.waits == wait):
            self._clock.step(room_fight)
        if room_fight.live and (timed or paused):
            self._hold(gm, room_fight)

    def switch(self, gm: Obj, room_fight: RoomFight, mode: str) -> None:
        if mode == room_fight.mode_name:
            raise Overruled(f"The fight is already in {mode} mode.")
        self._rule(gm, room_fight, f"switches the fight to {mode} mode.")
        self._fights.switch(room_fight, mode)

    def slow(self, gm: Obj, room_fight: RoomFight, pace: int) -> None:
        if isinstance(room_fight, MissionFight) and not room_fight.fight.timed:
            raise Overruled("That fight waits for its orders, so it has no speed to change.")
        room_fight.pace = pace
        speed = f"1/{pace}" if pace > 1 else "full"
        self._rule(gm, room_fight, f"sets the fight to {speed} speed.")

    def add(self, gm: Obj, room_fight: RoomFight, obj: Obj) -> None:
        if isinstance(room_fight, MissionFight):
            raise Overruled("A mission has its own fighters. A player takes a seat with +mission.")
        if self._fighters.room_fight_of(obj) is not None or self._fighters.seated(obj):
            raise Overruled(f"{obj.name} is already fighting.")
        if self._fighters.status(obj).state == "dead":
            raise Overruled(f"{obj.name} is dead.")
        if not room_fight.fight.has_room():
            raise Overruled("The map is full.")
        self._rule(gm, room_fight, f"adds {obj.name} to the fight.")
        self._setup.bring_in(room_fight, obj)
        self._listeners.changed(obj)

    def remove(self, gm: Obj, room_fight: RoomFight, who: FighterId) -> None:
        self._rule(gm, room_fight, f"takes {room_fight.name_of(who)} out of the fight.", who)
        if obj := room_fight.obj(who):
            self._fights.withdraw(obj)
            self._fights.edit(obj, "stand_down")  # Or a standing attack would bring them back.
            return
        players = room_fight.players()
        self._fights.apply(room_fight, Leave(who))
        for player in (player for player in players if player.id not in room_fight.seats):
            self._game.sessions.announce(player, "You have nobody left to command.")
            self._listeners.changed(player, afresh=True)

    def damage(self, gm: Obj, room_fight: RoomFight, who: FighterId, *amounts: int) -> None:
        name = room_fight.name_of(who)
        if room_fight.fight.status(who).state == "dead":
            raise Overruled(f"{name} is dead.")
        gauges = zip(room_fight.mode.harms, amounts, strict=True)
        harm = " and ".join(f"{amount} {gauge.upper()}" for gauge, amount in gauges if amount)
        self._rule(gm, room_fight, f"deals {harm} to {name}.", who)
        if obj := room_fight.obj(who):  # The world heals or undoes an object's wounds.
            self._recovery.harm(obj, *amounts)
        else:
            self._fights.apply(room_fight, Edit(who, "harm", amounts))

    def modify(self, gm: Obj, room_fight: RoomFight, who: FighterId, what: str, by: int) -> None:
        name = room_fight.name_of(who)
        given = f"gives {name} {by:+} {what} for this fight."
        self._rule(gm, room_fight, given if by else f"lifts the {what} modifier from {name}.", who)
        if obj := room_fight.obj(who):
            self._fights.edit(obj, "modifier", (what, by))
        else:
            self._fights.apply(room_fight, Edit(who, "modifier", (what, by)))

    def set_off(self, gm: Obj, room_fight: RoomFight, who: FighterId, key: str, label: str) -> None:
        self._rule(gm, room_fight, f"sets off {label} for {room_fight.name_of(who)}.", who)
        self._fights.apply(room_fight, Edit(who, "set_off", key))
        if obj := room_fight.obj(who):
            self._listeners.changed(obj)

    def end(self, gm: Obj, room_fight: RoomFight) -> None:
        objects = room_fight.objects()
        self._rule(gm, room_fight, "ends the fight.")
        with tasks.stopping_orders():
            self._fights.apply(room_fight, Stop())
        for obj in tasks.paced(objects):  # Or a standing attack would start another.
            self._fights.edit(obj, "stand_down")

    def undo(self, gm: Obj, room_fight: RoomFight) -> None:
        past = self._undo.past_of(room_fight)
        point = past.last_action()
        seen = _in_plain_view(room_fight, point.actors)
        changed = self._undo.go_to(past, point)
        known = room_fight.log.names
        names = " and ".join(defang(known.get(w, w)) for w in _in_plain_view(room_fight, seen))
        what = f"action of {names}" if names else "action" if point.actors else "ruling"
        self._went_back(gm, room_fight, changed, f"undoes the last {what}.")

    def back(self, gm: Obj, room_fight: RoomFight, moment: int) -> None:
        past = self._undo.past_of(room_fight)
        changed = self._undo.go_to(past, past.segment(moment))
        self._went_back(gm, room_fight, changed, "turns back the clock.")

    def _went_back(self, gm: Obj, room_fight: RoomFight, changed: Sequence[Obj], text: str) -> None:
        self._ended.pop(room_fight.key, None)
        room_fight.pause = None  # What was typed in an earlier pause was meant for another moment.
        self._hold(gm, room_fight)
        self._fights.start_afresh(room_fight)
        self._rule(gm, room_fight, f"{text} The fight is paused at {stamp(room_fight.fight.now)}.")
        for obj in changed:
            self._listeners.changed(obj, afresh=True)

    def _hold(self, gm: Obj, room_fight: RoomFight) -> None:
        room_fight.hold(defang(gm.name), self._game.steady.now() + PAUSE_SECONDS)

    def _go_on(self, room_fight: RoomFight) -> None:
        for who, step in room_fight.resume().items():
            if who not in room_fight.fight.members():
                continue
            if obj := room_fight.obj(who):
                self._orders.give(obj, Order.from_json(step[1]))
            elif room_fight.live:
                self._fights.apply(room_fight, Order.from_json(step[1]))
        self._fighters.save_fight(room_fight.key)
        if room_fight.live and not room_fight.fight.timed:
            self._listeners.waiting(room_fight)

    def _rule(
        self, gm: Obj, room_fight: RoomFight, text: str, about: FighterId | None = None
    ) -> None:
        game, room = self._game, self._game.world.objects[room_fight.room]
        game.audit(gm, room.name, f"+gm: {gm.name} {text}")
        events = room_fight.apply(Remark(defang(gm.name), defang(text), about))
        self._fights.report(events, room_fight)
        ruling, eyes = events[0], room_fight.eyes_of(gm, events[0])
        following = any(s.player is gm for s in audience(self._fighters, room_fight))
        if not (following and visible_fields(ruling, ruling.clearance_of(eyes), str, eyes)):
            game.sessions.announce(gm, f"In {room.name}: GM {gm.name} {text}")
        self._fighters.save_fight(room_fight.key)
        if room_fight.fight.over:  # A sheet that has shrunk since can end it again.
            self._fights.apply(room_fight, Stop())
