"""Moves untimed fights along: it asks their bots, and keeps their deadlines."""

import json
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.bots.policy import Prompter, ask
from mush.combat.missions.bots import MissionBots
from mush.combat.missions.seats import is_up
from mush.combat.room_fight import RoomFight, Wait
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import FighterId, Order, Timeout
from mush.engine.verbs import ArgumentKind
from mush.text import span
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from mush.game.game import Game

DEADLINE = "deadline"  # In a room's `data`: seconds.
SHORTEST_DEADLINE, LONGEST_DEADLINE = 60, 30 * 86_400
REMINDERS = (0.5, 0.9)  # How much of the deadline has gone by at each.

_RECORD = "wait"  # Apart from its fight, which is large and changes seldom.


class TurnTimer:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._prompters: WeakKeyDictionary[RoomFight, Prompter] = WeakKeyDictionary()
        # Up to when each wait has been counted. It is not stored, so time down counts for nothing.
        self._counted: WeakKeyDictionary[RoomFight, float] = WeakKeyDictionary()
        self._asking = False
        self._mission_bots = MissionBots(game)
        self.consult = self._mission_bots.consult

    def load(self, contents: Contents) -> None:
        for room, body in contents.records.get(_RECORD, {}).items():
            if room_fight := self.game.fights.room_fights.get(int(room)):
                room_fight.wait = Wait(**json.loads(body))

    def save(self, room: int) -> None:
        def stored() -> object:
            room_fight = self.game.fights.room_fights.get(room)
            return attrs.asdict(room_fight.wait) if room_fight and room_fight.wait else None

        self.game.world.changes.record(_RECORD, str(room), stored)

    def deadline(self, room: int) -> float:
        """How many seconds each wait may last."""
        place, settings = self.game.world.get(room), self.game.settings.game
        usual, missions = settings.deadline_seconds, self.game.fights.missions
        if missions.at(room) or (place and missions.is_venue(place)):
            usual = settings.mission_deadline_seconds
        return float(place.data.get(DEADLINE, usual)) if place else usual

    def is_counting(self, room_fight: RoomFight) -> bool:
        """In a mission, a player who keeps nobody waiting may take their time."""
        return room_fight.mission is None or self.game.fights.missions.runner.is_pressed(room_fight)

    def time_left(self, room_fight: RoomFight) -> float:
        return max(
            self.deadline(room_fight.room) - (room_fight.wait.waited if room_fight.wait else 0), 0
        )

    def player_of(self, room_fight: RoomFight, who: FighterId) -> Obj | None:
        """Who gives this fighter's orders, if it is a player."""
        if who in room_fight.bots:
            return None
        if room_fight.mission_fighters:
            seated = (dbref for dbref, seat in room_fight.seats.items() if who in seat)
            return self.game.world.get(next(seated, -1))
        reader = self.game.sessions.reader_of(self.game.fights.obj(who))
        return reader if reader.kind is Kind.PLAYER else None

    def awaited(self, room_fight: RoomFight) -> list[Obj]:
        """The players who have yet to give an order."""
        players = (self.player_of(room_fight, who) for who in room_fight.fight.waiting_for())
        return list(dict.fromkeys(filter(None, players)))

    def start_afresh(self, room_fight: RoomFight) -> None:
        """Its mode has changed, or an undo has replaced its fight."""
        room_fight.wait = room_fight.proposal = None
        room_fight.held_until = 0
        self._prompters.pop(room_fight, None)
        self._mission_bots.start_afresh(room_fight)
        for obj in self.game.fights.members(room_fight):
            self.game.fights.assign_bot(obj)
        self.game.fights.save_fight(room_fight.room)
        self.save(room_fight.room)

    def stand_still(self) -> None:
        """Nobody can give an order for now, so no deadline draws nearer."""
        self._counted.clear()

    def moved(self, room_fight: RoomFight) -> None:
        """An input has been applied. But for a mission's, bots give orders before players can."""
        self._wait(room_fight)
        if room_fight.mission_fighters:
            self._mission_bots.drive(room_fight)
        elif room_fight.pause is None and (
            self.awaited(room_fight) or self._out_of_sight(room_fight)
        ):
            self._ask_bots(room_fight)

    def attend(self, room_fight: RoomFight) -> None:
        """Once a segment, so that waits with no player in them pass at a readable speed."""
        fresh = room_fight.wait is None or room_fight.wait.number != room_fight.fight.waits
        wait, now = self._wait(room_fight), self.game.services.monotonic()
        since, self._counted[room_fight] = self._counted.get(room_fight, now), now
        if room_fight.pause is not None:
            return
        if self.is_counting(room_fight):
            wait.waited += now - since
        if self.game.fights.now % SEGMENTS_PER_TURN == 1:
            self.save(room_fight.room)
        (self._mission_bots.drive if room_fight.mission_fighters else self._ask_bots)(room_fight)
        if not self._goes_on(room_fight) or room_fight.fight.waits != wait.number:
            return
        if not (awaited := self.awaited(room_fight)):
            if not (fresh or room_fight.mission_fighters):  # A thing's softcode has had its chance.
                self.game.fights.apply(room_fight, Timeout())
        elif self.time_left(room_fight):
            self._remind(room_fight, wait, awaited)
        else:
            self._lapse(room_fight)

    def _goes_on(self, room_fight: RoomFight) -> bool:
        return (
            self.game.fights.room_fights.get(room_fight.room) is room_fight
            and not room_fight.fight.timed
        )

    def _wait(self, room_fight: RoomFight) -> Wait:
        if room_fight.wait is None or room_fight.wait.number != room_fight.fight.waits:
            room_fight.wait = Wait(room_fight.fight.waits)
            self._counted[room_fight] = self.game.services.monotonic()
            self.save(room_fight.room)
            for who in () if room_fight.mission_fighters else room_fight.fight.waiting_for():
                if who not in room_fight.bots and self.player_of(room_fight, who) is None:
                    for listener in self.game.fights.listeners:
                        listener.awaited(self.game.fights.obj(who), room_fight)
        return room_fight.wait

    def _remind(self, room_fight: RoomFight, wait: Wait, awaited: list[Obj]) -> None:
        due = sum(wait.waited >= part * self.deadline(room_fight.room) for part in REMINDERS)
        if due <= wait.reminders:
            return
        wait.reminders, room = due, self.game.world.objects[room_fight.room]
        left = span(self.time_left(room_fight))
        text = f"The fight in {room.name} is waiting for your order, for {left} more. See +round."
        for player in awaited:
            if player in self.game.sessions.online:
                self.game.sessions.announce(player, text)
            elif player.id not in wait.mailed:
                wait.mailed.append(player.id)
                for listener in self.game.fights.listeners:
                    listener.missed(player, room_fight, text)
        self.save(room_fight.room)

    def _lapse(self, room_fight: RoomFight) -> None:
        self.tell(room_fight, "The deadline has passed.")
        room_fight.wait = None  # Even if the fight counts it as the same wait.
        self.game.fights.apply(room_fight, Timeout())
        if self._goes_on(room_fight):
            self.game.fights.room_setup.lapsed(room_fight)

    def tell(self, room_fight: RoomFight, text: str) -> None:
        """A system line for all of its players, now or when they return."""
        for player in dict.fromkeys(self.game.fights.players(room_fight)):
            if player in self.game.sessions.online:
                self.game.sessions.announce(player, text)
            else:
                self.game.fights.missed_lines.add(player, system_line(text))

    def _ask_bots(self, room_fight: RoomFight) -> None:
        """Those of this wait, and of the next if players are in it too, or one cannot see it."""
        if self._asking:
            return
        prompter, first = self._prompters.setdefault(room_fight, Prompter()), room_fight.fight.waits
        self._asking, latest = True, room_fight.fight.now + SEGMENTS_PER_TURN
        try:
            while self._goes_on(room_fight) and (
                who := prompter.next(room_fight.fight, room_fight.bots)
            ):
                alone = room_fight.fight.waits != first and not self.awaited(room_fight)
                if alone and (room_fight.fight.now > latest or not self._out_of_sight(room_fight)):
                    return
                self._ask(room_fight, prompter, who)
        finally:
            self._asking = False

    def _out_of_sight(self, room_fight: RoomFight) -> bool:
        """A pause for fighters whom some player cannot see would tell that player of them."""
        fight, waiting = room_fight.fight, room_fight.fight.waiting_for()
        eyes = (
            who
            for who in fight.members()
            if self.player_of(room_fight, who) and is_up(room_fight, who)
        )
        return not all(any(fight.sees(me, who) for who in waiting) for me in eyes)

    def _ask(self, room_fight: RoomFight, prompter: Prompter, who: FighterId) -> None:
        order = ask(room_fight.fight, who, room_fight.bots[who], room_fight.thinking)
        allowed = order if order and self._allowed(room_fight, order) else None
        prompter.answered(who, self.game.fights.order_for_bot(room_fight, who, allowed))

    def _allowed(self, room_fight: RoomFight, order: Order) -> bool:
        verb = room_fight.mode.verbs.get(order.verb)
        if order.target is None or verb is None or verb.takes is not ArgumentKind.OPPONENT:
            return True
        return self.game.fights.may_attack(order)
