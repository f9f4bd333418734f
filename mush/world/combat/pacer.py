"""Moves untimed fights along: it asks their bots, and keeps their deadlines."""

import json
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

import attrs

from mush.bots.policy import Prompter, ask
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.inputs import FighterId, Order, Timeout
from mush.engine.verbs import Takes
from mush.text import span
from mush.world.combat.bout import Bout, Wait
from mush.world.combat.counsel import Counsel
from mush.world.combat.mission_seats import is_up
from mush.world.objects import Kind, Obj
from mush.world.post import system_line
from mush.world.saved import Contents

if TYPE_CHECKING:
    from mush.world.game import Game

DEADLINE = "deadline"  # In a room's `data`: seconds.
SHORTEST_DEADLINE, LONGEST_DEADLINE = 60, 30 * 86_400
REMINDERS = (0.5, 0.9)  # How much of the deadline has gone by at each.

_RECORD = "wait"  # Apart from its fight, which is large and changes seldom.


class Pacer:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._prompters: WeakKeyDictionary[Bout, Prompter] = WeakKeyDictionary()
        # Up to when each wait has been counted. It is not stored, so time down counts for nothing.
        self._counted: WeakKeyDictionary[Bout, float] = WeakKeyDictionary()
        self._asking = False
        self._counsel = Counsel(game)
        self.consult = self._counsel.consult

    def load(self, contents: Contents) -> None:
        for room, body in contents.records.get(_RECORD, {}).items():
            if bout := self.game.referee.bouts.get(int(room)):
                bout.wait = Wait(**json.loads(body))

    def save(self, room: int) -> None:
        def stored() -> object:
            bout = self.game.referee.bouts.get(room)
            return attrs.asdict(bout.wait) if bout and bout.wait else None

        self.game.world.changes.record(_RECORD, str(room), stored)

    def deadline(self, room: int) -> float:
        """How many seconds each wait may last."""
        place, settings = self.game.world.get(room), self.game.settings.game
        usual, missions = settings.deadline_seconds, self.game.referee.missions
        if missions.at(room) or (place and missions.is_venue(place)):
            usual = settings.mission_deadline_seconds
        return float(place.data.get(DEADLINE, usual)) if place else usual

    def is_counting(self, bout: Bout) -> bool:
        """In a mission, a player who keeps nobody waiting may take their time."""
        return bout.mission is None or self.game.referee.missions.steward.is_pressed(bout)

    def time_left(self, bout: Bout) -> float:
        return max(self.deadline(bout.room) - (bout.wait.waited if bout.wait else 0), 0)

    def player_of(self, bout: Bout, who: FighterId) -> Obj | None:
        """Who gives this fighter's orders, if it is a player."""
        if who in bout.bots:
            return None
        if bout.extras:
            seated = (dbref for dbref, seat in bout.seats.items() if who in seat)
            return self.game.world.get(next(seated, -1))
        reader = self.game.post.reader_of(self.game.referee.obj(who))
        return reader if reader.kind is Kind.PLAYER else None

    def awaited(self, bout: Bout) -> list[Obj]:
        """The players who have yet to give an order."""
        players = (self.player_of(bout, who) for who in bout.fight.waiting_for())
        return list(dict.fromkeys(filter(None, players)))

    def start_afresh(self, bout: Bout) -> None:
        """Its mode has changed, or an undo has replaced its fight."""
        bout.wait = bout.proposal = None
        bout.held_until = 0
        self._prompters.pop(bout, None)
        self._counsel.start_afresh(bout)
        for obj in self.game.referee.members(bout):
            self.game.referee.assign_bot(obj)
        self.game.referee.save_bout(bout.room)
        self.save(bout.room)

    def stand_still(self) -> None:
        """Nobody can give an order for now, so no deadline draws nearer."""
        self._counted.clear()

    def moved(self, bout: Bout) -> None:
        """An input has been applied. But for a mission's, bots give orders before players can."""
        self._wait(bout)
        if bout.extras:
            self._counsel.drive(bout)
        elif bout.pause is None and (self.awaited(bout) or self._out_of_sight(bout)):
            self._ask_bots(bout)

    def attend(self, bout: Bout) -> None:
        """Once a segment, so that waits with no player in them pass at a readable speed."""
        fresh = bout.wait is None or bout.wait.number != bout.fight.waits
        wait, now = self._wait(bout), self.game.services.monotonic()
        since, self._counted[bout] = self._counted.get(bout, now), now
        if bout.pause is not None:
            return
        if self.is_counting(bout):
            wait.waited += now - since
        if self.game.referee.now % SEGMENTS_PER_TURN == 1:
            self.save(bout.room)
        (self._counsel.drive if bout.extras else self._ask_bots)(bout)
        if not self._goes_on(bout) or bout.fight.waits != wait.number:
            return
        if not (awaited := self.awaited(bout)):
            if not (fresh or bout.extras):  # A thing's softcode has had its chance.
                self.game.referee.apply(bout, Timeout())
        elif self.time_left(bout):
            self._remind(bout, wait, awaited)
        else:
            self._lapse(bout)

    def _goes_on(self, bout: Bout) -> bool:
        return self.game.referee.bouts.get(bout.room) is bout and not bout.fight.timed

    def _wait(self, bout: Bout) -> Wait:
        if bout.wait is None or bout.wait.number != bout.fight.waits:
            bout.wait = Wait(bout.fight.waits)
            self._counted[bout] = self.game.services.monotonic()
            self.save(bout.room)
            for who in () if bout.extras else bout.fight.waiting_for():
                if who not in bout.bots and self.player_of(bout, who) is None:
                    for watcher in self.game.referee.watchers:
                        watcher.awaited(self.game.referee.obj(who), bout)
        return bout.wait

    def _remind(self, bout: Bout, wait: Wait, awaited: list[Obj]) -> None:
        due = sum(wait.waited >= part * self.deadline(bout.room) for part in REMINDERS)
        if due <= wait.reminders:
            return
        wait.reminders, room = due, self.game.world.objects[bout.room]
        left = span(self.time_left(bout))
        text = f"The fight in {room.name} is waiting for your order, for {left} more. See +round."
        for player in awaited:
            if player in self.game.post.online:
                self.game.post.announce(player, text)
            elif player.id not in wait.mailed:
                wait.mailed.append(player.id)
                for watcher in self.game.referee.watchers:
                    watcher.missed(player, bout, text)
        self.save(bout.room)

    def _lapse(self, bout: Bout) -> None:
        self.tell(bout, "The deadline has passed.")
        bout.wait = None  # Even if the fight counts it as the same wait.
        self.game.referee.apply(bout, Timeout())
        if self._goes_on(bout):
            self.game.referee.stage.lapsed(bout)

    def tell(self, bout: Bout, text: str) -> None:
        """A system line for all of its players, now or when they return."""
        for player in dict.fromkeys(self.game.referee.players(bout)):
            if player in self.game.post.online:
                self.game.post.announce(player, text)
            else:
                self.game.referee.recaps.add(player, system_line(text))

    def _ask_bots(self, bout: Bout) -> None:
        """Those of this wait, and of the next if players are in it too, or one cannot see it."""
        if self._asking:
            return
        prompter, first = self._prompters.setdefault(bout, Prompter()), bout.fight.waits
        self._asking, latest = True, bout.fight.now + SEGMENTS_PER_TURN
        try:
            while self._goes_on(bout) and (who := prompter.next(bout.fight, bout.bots)):
                alone = bout.fight.waits != first and not self.awaited(bout)
                if alone and (bout.fight.now > latest or not self._out_of_sight(bout)):
                    return
                self._ask(bout, prompter, who)
        finally:
            self._asking = False

    def _out_of_sight(self, bout: Bout) -> bool:
        """A pause for fighters whom some player cannot see would tell that player of them."""
        fight, waiting = bout.fight, bout.fight.waiting_for()
        eyes = (who for who in fight.members() if self.player_of(bout, who) and is_up(bout, who))
        return not all(any(fight.sees(me, who) for who in waiting) for me in eyes)

    def _ask(self, bout: Bout, prompter: Prompter, who: FighterId) -> None:
        order = ask(bout.fight, who, bout.bots[who], bout.thinking)
        allowed = order if order and self._allowed(bout, order) else None
        prompter.answered(who, self.game.referee.order_for_bot(bout, who, allowed))

    def _allowed(self, bout: Bout, order: Order) -> bool:
        verb = bout.mode.verbs.get(order.verb)
        if order.target is None or verb is None or verb.takes is not Takes.OPPONENT:
            return True
        return self.game.referee.may_attack(order)
