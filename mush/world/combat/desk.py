"""What a GM can do to a fight. Each act is announced in it, kept in its record, and audited."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from mush.engine.events import Began, Ended, Event
from mush.engine.inputs import Edit, FighterId, Leave, Order, Remark, Stop
from mush.text import duration
from mush.world.combat.bout import Bout, Pause
from mush.world.combat.rewind import Overruled, Rewind, joiners, stamp
from mush.world.combat.watcher import Watcher
from mush.world.objects import Obj
from mush.world.post import defang

if TYPE_CHECKING:
    from mush.world.game import Game

PAUSE_SECONDS = 30 * 60
REOPEN_SECONDS = 5 * 60
SLOWEST = 10


def _in_plain_view(bout: Bout, fighters: Sequence[FighterId]) -> list[FighterId]:
    """Those whom no fog hides from anyone."""
    members = bout.fight.members()
    return [who for who in fighters if who not in members or bout.fight.sees(None, who)]


class Desk(Watcher):
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._referee = game.referee
        self._ended: dict[int, tuple[Bout, float]] = {}  # By room, with when it is let go.
        self._last_joined: dict[int, tuple[int, int]] = {}  # By fighter: the room, and the start.
        game.referee.watchers.append(self)

    def reported(self, events: Sequence[Event], bout: Bout | None) -> None:
        if bout is None:
            return
        for event in events:
            if type(event) is Ended and bout.in_earnest:
                self._ended[bout.room] = bout, self.game.steady.now() + REOPEN_SECONDS
            elif type(event) is Began and bout.staged:
                for obj in self._referee.members(bout):
                    self.joined(obj, bout)

    def reported_mission(self, events: Sequence[Event], bout: Bout) -> None:
        self.reported(events, bout)

    def joined(self, obj: Obj, bout: Bout) -> None:
        if bout.in_earnest:
            self._last_joined[obj.id] = bout.room, bout.record.start

    def ticked(self) -> None:
        now = self.game.steady.now()
        self._ended = {room: kept for room, kept in self._ended.items() if kept[1] > now}
        for bout in list(self._referee.bouts.values()):
            if bout.pause is not None and bout.pause.until <= now:
                text = f"paused the fight {duration(PAUSE_SECONDS)} ago, so it goes on."
                self._referee.apply(bout, Remark(bout.pause.by, text))
                self._go_on(bout)

    def forget(self, obj: Obj) -> None:
        self._last_joined.pop(obj.id, None)
        self._ended.pop(obj.id, None)
        for bout in self.fights().values():
            if obj.id in bout.spectators:
                bout.spectators.remove(obj.id)

    def fights(self) -> dict[int, Bout]:
        """By room: the fight there, or else one that has only just ended."""
        bouts = {room: bout for room, (bout, _) in self._ended.items()}
        bouts |= self._referee.fights_going_on()
        return {room: bout for room, bout in bouts.items() if self.game.world.get(room)}

    def may_reopen(self, number: int) -> bool:
        """Whether this fight ended so lately that an undo could take it up again."""
        return any(bout.log.number == number for bout, _ in self._ended.values())

    def is_live(self, bout: Bout) -> bool:
        return self._referee.bouts.get(bout.room) is bout

    def took_part(self, obj: Obj, bout: Bout) -> bool:
        if bout.mission is not None:
            return obj.ref in bout.mission.sides
        mine = {obj.ref, self.game.post.fighter_of(obj).ref}
        return not mine.isdisjoint(joiners(bout.record.steps))

    def name_of(self, who: FighterId, bout: Bout) -> str:
        return who if bout.extras else self._referee.obj(who).name

    def pause(self, gm: Obj, bout: Bout) -> None:
        self._hold(gm, bout)
        self._rule(gm, bout, f"pauses the fight, for at most {duration(PAUSE_SECONDS)}.")

    def resume(self, gm: Obj, bout: Bout) -> None:
        if bout.pause is None:
            raise Overruled("The fight is not paused.")
        self._rule(gm, bout, "resumes the fight.")
        self._go_on(bout)

    def step(self, gm: Obj, bout: Bout) -> None:
        """A segment, after which it is paused; or a wait, after which it is as it was."""
        timed, paused, wait = bout.fight.timed, bout.pause is not None, bout.fight.waits
        tick = f"steps the fight on to {stamp(bout.fight.now + 1)}."
        self._rule(gm, bout, tick if timed else "ends the wait for orders.")
        self._go_on(bout)
        if self.is_live(bout) and (timed or bout.fight.waits == wait):
            self._referee.step(bout)
        if timed or paused:
            self._hold(gm, bout)

    def switch(self, gm: Obj, bout: Bout, mode: str) -> None:
        if mode == bout.mode_name:
            raise Overruled(f"The fight is already in {mode} mode.")
        self._rule(gm, bout, f"switches the fight to {mode} mode.")
        self._referee.switch(bout, mode)

    def slow(self, gm: Obj, bout: Bout, pace: int) -> None:
        if bout.extras and not bout.fight.timed:
            raise Overruled("That fight waits for its orders, so it has no speed to change.")
        bout.pace = pace
        self._rule(gm, bout, f"sets the fight to {f'1/{pace}' if pace > 1 else 'full'} speed.")

    def add(self, gm: Obj, bout: Bout, obj: Obj) -> None:
        if bout.extras:
            raise Overruled("A mission has its own fighters. A player takes a seat with +mission.")
        if self._referee.bout_of(obj) is not None:
            raise Overruled(f"{obj.name} is already fighting.")
        if self._referee.status(obj)["state"] == "dead":
            raise Overruled(f"{obj.name} is dead.")
        if not bout.fight.has_room():
            raise Overruled("The map is full.")
        self._rule(gm, bout, f"adds {obj.name} to the fight.")
        self._referee.to_bout(bout, obj)
        self.game.herald.refresh(obj)

    def remove(self, gm: Obj, bout: Bout, who: FighterId) -> None:
        self._rule(gm, bout, f"takes {self.name_of(who, bout)} out of the fight.", who)
        if bout.extras:
            players = self._referee.players(bout)
            self._referee.apply(bout, Leave(who))
            for player in (player for player in players if player.id not in bout.seats):
                self.game.post.announce(player, "You have nobody left to command.")
                self.game.herald.resend(player)
        else:
            self._referee.withdraw(self._referee.obj(who))
            self._edit(bout, who, "stand_down")  # Or a standing attack would bring them back.

    def damage(self, gm: Obj, bout: Bout, who: FighterId, first: int, second: int) -> None:
        name = self.name_of(who, bout)
        if bout.fight.status(who)["state"] == "dead":
            raise Overruled(f"{name} is dead.")
        amounts = zip(bout.mode.harms, (first, second), strict=True)
        harm = " and ".join(f"{amount} {gauge.upper()}" for gauge, amount in amounts if amount)
        self._rule(gm, bout, f"deals {harm} to {name}.", who)
        if bout.extras:
            self._edit(bout, who, "harm", (first, second))
        else:  # The world keeps track of an object's wounds, to heal or undo them.
            self._referee.harm(self._referee.obj(who), first, second)

    def modify(self, gm: Obj, bout: Bout, who: FighterId, what: str, amount: int) -> None:
        name = self.name_of(who, bout)
        given = f"gives {name} {amount:+} {what} for this fight."
        self._rule(gm, bout, given if amount else f"lifts the {what} modifier from {name}.", who)
        self._edit(bout, who, "modifier", (what, amount))

    def _edit(self, bout: Bout, who: FighterId, change: str, value: object = None) -> None:
        if bout.extras:
            self._referee.apply(bout, Edit(who, change, value))
        else:
            self._referee.edit(self._referee.obj(who), change, value)

    def end(self, gm: Obj, bout: Bout) -> None:
        members = self._referee.members(bout)
        self._rule(gm, bout, "ends the fight.")
        self._referee.apply(bout, Stop())
        for obj in members:  # Or a standing attack would start another.
            self._referee.edit(obj, "stand_down")

    def undo(self, gm: Obj, bout: Bout) -> None:
        rewind = self._rewind(bout)
        point = rewind.last_action()
        seen = _in_plain_view(bout, point.actors)
        changed = rewind.go_to(point)
        names = " and ".join(map(self.game.herald.name_of, _in_plain_view(bout, seen)))
        what = f"action of {names}" if names else "action" if point.actors else "ruling"
        self._went_back(gm, bout, changed, f"undoes the last {what}.")

    def back(self, gm: Obj, bout: Bout, moment: int) -> None:
        rewind = self._rewind(bout)
        self._went_back(gm, bout, rewind.go_to(rewind.segment(moment)), "turns back the clock.")

    def _rewind(self, bout: Bout) -> Rewind:
        here = bout.room, bout.record.start
        fighters = map(self.game.world.by_ref, set(joiners(bout.record.steps)))
        strayed = [o for o in fighters if o and self._last_joined.get(o.id, here) != here]
        return Rewind(self.game, bout, strayed)

    def _went_back(self, gm: Obj, bout: Bout, changed: Sequence[Obj], text: str) -> None:
        self._ended.pop(bout.room, None)
        bout.pause = None  # What was typed in an earlier pause was meant for another moment.
        self._hold(gm, bout)
        self._referee.pacer.start_afresh(bout)
        self._rule(gm, bout, f"{text} The fight is paused at {stamp(bout.fight.now)}.")
        for obj in changed:
            self.game.herald.resend(obj)

    def _hold(self, gm: Obj, bout: Bout) -> None:
        until = self.game.steady.now() + PAUSE_SECONDS
        bout.pause = Pause(defang(gm.name), until, bout.pause.orders if bout.pause else {})

    def _go_on(self, bout: Bout) -> None:
        pause, bout.pause, bout.held_until = bout.pause, None, 0
        for who, step in pause.orders.items() if pause else ():
            if who not in bout.fight.members():
                continue
            if not bout.extras:
                self._referee.order(self._referee.obj(who), Order.from_json(step[1]))
            elif self.is_live(bout):
                self._referee.apply(bout, Order.from_json(step[1]))
        self._referee.save_bout(bout.room)
        if self.is_live(bout) and not bout.fight.timed:
            self._referee.pacer.moved(bout)

    def _rule(self, gm: Obj, bout: Bout, text: str, about: FighterId | None = None) -> None:
        game, room = self.game, self.game.world.objects[bout.room]
        game.audit(gm, room.name, f"+gm: {gm.name} {text}")
        events = bout.apply(Remark(defang(gm.name), defang(text), about))
        game.herald.report(events, bout)
        following = gm.location == room.id or gm in game.herald.spectators(bout)
        if not following or (events[0].fog and not game.herald.line_for(events[0], gm, bout)):
            game.post.announce(gm, f"In {room.name}: GM {gm.name} {text}")
        self._referee.save_bout(bout.room)
        if bout.fight.over:  # A sheet that has shrunk since can end it again.
            self._referee.apply(bout, Stop())
