"""What a GM can do to a fight. Each act is announced in it, kept in its record, and audited."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush.combat.gm.undo import Overruled, Undo, joiners, stamp
from mush.combat.listener import FightListener
from mush.combat.room_fight import Pause, RoomFight
from mush.engine.events import Began, Ended, Event
from mush.engine.inputs import Edit, FighterId, Leave, Order, Remark, Stop
from mush.text import duration
from mush.world.objects import Obj
from mush.world.sessions import defang

if TYPE_CHECKING:
    from mush.game.game import Game

PAUSE_SECONDS = 30 * 60
REOPEN_SECONDS = 5 * 60
SLOWEST = 10


def _in_plain_view(room_fight: RoomFight, fighters: Sequence[FighterId]) -> list[FighterId]:
    """Those whom no fog hides from anyone."""
    members = room_fight.fight.members()
    return [who for who in fighters if who not in members or room_fight.fight.sees(None, who)]


class GmActions(FightListener):
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._fights = game.fights
        self._ended: dict[int, tuple[RoomFight, float]] = {}  # By room, with when it is let go.
        self._last_joined: dict[int, tuple[int, int]] = {}  # By fighter: the room, and the start.
        game.fights.listeners.append(self)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if room_fight is None:
            return
        for event in events:
            if type(event) is Ended and room_fight.in_earnest:
                self._ended[room_fight.room] = room_fight, self.game.steady.now() + REOPEN_SECONDS
            elif type(event) is Began and room_fight.staged:
                for obj in self._fights.members(room_fight):
                    self.joined(obj, room_fight)

    def reported_mission(self, events: Sequence[Event], room_fight: RoomFight) -> None:
        self.reported(events, room_fight)

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        if room_fight.in_earnest:
            self._last_joined[obj.id] = room_fight.room, room_fight.input_log.start

    def ticked(self) -> None:
        now = self.game.steady.now()
        self._ended = {room: kept for room, kept in self._ended.items() if kept[1] > now}
        for room_fight in list(self._fights.room_fights.values()):
            if room_fight.pause is not None and room_fight.pause.until <= now:
                text = f"paused the fight {duration(PAUSE_SECONDS)} ago, so it goes on."
                self._fights.apply(room_fight, Remark(room_fight.pause.by, text))
                self._go_on(room_fight)

    def forget(self, obj: Obj) -> None:
        self._last_joined.pop(obj.id, None)
        self._ended.pop(obj.id, None)
        for room_fight in self.fights().values():
            if obj.id in room_fight.spectators:
                room_fight.spectators.remove(obj.id)

    def fights(self) -> dict[int, RoomFight]:
        """By room: the fight there, or else one that has only just ended."""
        room_fights = {room: room_fight for room, (room_fight, _) in self._ended.items()}
        room_fights |= self._fights.fights_going_on()
        return {
            room: room_fight
            for room, room_fight in room_fights.items()
            if self.game.world.get(room)
        }

    def may_reopen(self, number: int) -> bool:
        """Whether this fight ended so lately that an undo could take it up again."""
        return any(room_fight.log.number == number for room_fight, _ in self._ended.values())

    def is_live(self, room_fight: RoomFight) -> bool:
        return self._fights.room_fights.get(room_fight.room) is room_fight

    def took_part(self, obj: Obj, room_fight: RoomFight) -> bool:
        if room_fight.mission is not None:
            return obj.ref in room_fight.mission.sides
        mine = {obj.ref, self.game.sessions.fighter_of(obj).ref}
        return not mine.isdisjoint(joiners(room_fight.input_log.steps))

    def name_of(self, who: FighterId, room_fight: RoomFight) -> str:
        return who if room_fight.mission_fighters else self._fights.obj(who).name

    def pause(self, gm: Obj, room_fight: RoomFight) -> None:
        self._hold(gm, room_fight)
        self._rule(gm, room_fight, f"pauses the fight, for at most {duration(PAUSE_SECONDS)}.")

    def resume(self, gm: Obj, room_fight: RoomFight) -> None:
        if room_fight.pause is None:
            raise Overruled("The fight is not paused.")
        self._rule(gm, room_fight, "resumes the fight.")
        self._go_on(room_fight)

    def step(self, gm: Obj, room_fight: RoomFight) -> None:
        """A segment, after which it is paused; or a wait, after which it is as it was."""
        timed, paused, wait = (
            room_fight.fight.timed,
            room_fight.pause is not None,
            room_fight.fight.waits,
        )
        tick = f"steps the fight on to {stamp(room_fight.fight.now + 1)}."
        self._rule(gm, room_fight, tick if timed else "ends the wait for orders.")
        self._go_on(room_fight)
        if self.is_live(room_fight) and (timed or room_fight.fight.waits == wait):
            self._fights.step(room_fight)
        if timed or paused:
            self._hold(gm, room_fight)

    def switch(self, gm: Obj, room_fight: RoomFight, mode: str) -> None:
        if mode == room_fight.mode_name:
            raise Overruled(f"The fight is already in {mode} mode.")
        self._rule(gm, room_fight, f"switches the fight to {mode} mode.")
        self._fights.switch(room_fight, mode)

    def slow(self, gm: Obj, room_fight: RoomFight, pace: int) -> None:
        if room_fight.mission_fighters and not room_fight.fight.timed:
            raise Overruled("That fight waits for its orders, so it has no speed to change.")
        room_fight.pace = pace
        self._rule(
            gm, room_fight, f"sets the fight to {f'1/{pace}' if pace > 1 else 'full'} speed."
        )

    def add(self, gm: Obj, room_fight: RoomFight, obj: Obj) -> None:
        if room_fight.mission_fighters:
            raise Overruled("A mission has its own fighters. A player takes a seat with +mission.")
        if self._fights.room_fight_of(obj) is not None:
            raise Overruled(f"{obj.name} is already fighting.")
        if self._fights.status(obj).state == "dead":
            raise Overruled(f"{obj.name} is dead.")
        if not room_fight.fight.has_room():
            raise Overruled("The map is full.")
        self._rule(gm, room_fight, f"adds {obj.name} to the fight.")
        self._fights.bring_in(room_fight, obj)
        self.game.presenter.refresh(obj)

    def remove(self, gm: Obj, room_fight: RoomFight, who: FighterId) -> None:
        self._rule(gm, room_fight, f"takes {self.name_of(who, room_fight)} out of the fight.", who)
        if room_fight.mission_fighters:
            players = self._fights.players(room_fight)
            self._fights.apply(room_fight, Leave(who))
            for player in (player for player in players if player.id not in room_fight.seats):
                self.game.sessions.announce(player, "You have nobody left to command.")
                self.game.presenter.resend(player)
        else:
            self._fights.withdraw(self._fights.obj(who))
            self._edit(room_fight, who, "stand_down")  # Or a standing attack would bring them back.

    def damage(
        self, gm: Obj, room_fight: RoomFight, who: FighterId, first: int, second: int
    ) -> None:
        name = self.name_of(who, room_fight)
        if room_fight.fight.status(who).state == "dead":
            raise Overruled(f"{name} is dead.")
        amounts = zip(room_fight.mode.harms, (first, second), strict=True)
        harm = " and ".join(f"{amount} {gauge.upper()}" for gauge, amount in amounts if amount)
        self._rule(gm, room_fight, f"deals {harm} to {name}.", who)
        if room_fight.mission_fighters:
            self._edit(room_fight, who, "harm", (first, second))
        else:  # The world keeps track of an object's wounds, to heal or undo them.
            self._fights.harm(self._fights.obj(who), first, second)

    def modify(
        self, gm: Obj, room_fight: RoomFight, who: FighterId, what: str, amount: int
    ) -> None:
        name = self.name_of(who, room_fight)
        given = f"gives {name} {amount:+} {what} for this fight."
        self._rule(
            gm, room_fight, given if amount else f"lifts the {what} modifier from {name}.", who
        )
        self._edit(room_fight, who, "modifier", (what, amount))

    def _edit(
        self, room_fight: RoomFight, who: FighterId, change: str, value: object = None
    ) -> None:
        if room_fight.mission_fighters:
            self._fights.apply(room_fight, Edit(who, change, value))
        else:
            self._fights.edit(self._fights.obj(who), change, value)

    def end(self, gm: Obj, room_fight: RoomFight) -> None:
        members = self._fights.members(room_fight)
        self._rule(gm, room_fight, "ends the fight.")
        self._fights.apply(room_fight, Stop())
        for obj in members:  # Or a standing attack would start another.
            self._fights.edit(obj, "stand_down")

    def undo(self, gm: Obj, room_fight: RoomFight) -> None:
        undoing = self._undoing(room_fight)
        point = undoing.last_action()
        seen = _in_plain_view(room_fight, point.actors)
        changed = undoing.go_to(point)
        names = " and ".join(map(self.game.presenter.name_of, _in_plain_view(room_fight, seen)))
        what = f"action of {names}" if names else "action" if point.actors else "ruling"
        self._went_back(gm, room_fight, changed, f"undoes the last {what}.")

    def back(self, gm: Obj, room_fight: RoomFight, moment: int) -> None:
        undoing = self._undoing(room_fight)
        self._went_back(
            gm, room_fight, undoing.go_to(undoing.segment(moment)), "turns back the clock."
        )

    def _undoing(self, room_fight: RoomFight) -> Undo:
        here = room_fight.room, room_fight.input_log.start
        fighters = map(self.game.world.by_ref, set(joiners(room_fight.input_log.steps)))
        strayed = [o for o in fighters if o and self._last_joined.get(o.id, here) != here]
        return Undo(self.game, room_fight, strayed)

    def _went_back(self, gm: Obj, room_fight: RoomFight, changed: Sequence[Obj], text: str) -> None:
        self._ended.pop(room_fight.room, None)
        room_fight.pause = None  # What was typed in an earlier pause was meant for another moment.
        self._hold(gm, room_fight)
        self._fights.turn_timer.start_afresh(room_fight)
        self._rule(gm, room_fight, f"{text} The fight is paused at {stamp(room_fight.fight.now)}.")
        for obj in changed:
            self.game.presenter.resend(obj)

    def _hold(self, gm: Obj, room_fight: RoomFight) -> None:
        until = self.game.steady.now() + PAUSE_SECONDS
        room_fight.pause = Pause(
            defang(gm.name), until, room_fight.pause.orders if room_fight.pause else {}
        )

    def _go_on(self, room_fight: RoomFight) -> None:
        pause, room_fight.pause, room_fight.held_until = room_fight.pause, None, 0
        for who, step in pause.orders.items() if pause else ():
            if who not in room_fight.fight.members():
                continue
            if not room_fight.mission_fighters:
                self._fights.order(self._fights.obj(who), Order.from_json(step[1]))
            elif self.is_live(room_fight):
                self._fights.apply(room_fight, Order.from_json(step[1]))
        self._fights.save_fight(room_fight.room)
        if self.is_live(room_fight) and not room_fight.fight.timed:
            self._fights.turn_timer.moved(room_fight)

    def _rule(
        self, gm: Obj, room_fight: RoomFight, text: str, about: FighterId | None = None
    ) -> None:
        game, room = self.game, self.game.world.objects[room_fight.room]
        game.audit(gm, room.name, f"+gm: {gm.name} {text}")
        events = room_fight.apply(Remark(defang(gm.name), defang(text), about))
        game.presenter.report(events, room_fight)
        following = gm.location == room.id or gm in game.presenter.spectators(room_fight)
        if not following or (
            events[0].fog and not game.presenter.line_for(events[0], gm, room_fight)
        ):
            game.sessions.announce(gm, f"In {room.name}: GM {gm.name} {text}")
        self._fights.save_fight(room_fight.room)
        if room_fight.fight.over:  # A sheet that has shrunk since can end it again.
            self._fights.apply(room_fight, Stop())
