"""The one entrance to the game's fights."""

import json
from collections.abc import Sequence

from mush import tasks
from mush.combat.archive import Archive
from mush.combat.fighters import FighterRegistry
from mush.combat.life import Life
from mush.combat.listener import Listeners
from mush.combat.room_fight import RoomFight
from mush.combat.room_rules import RoomRules
from mush.engine.events import Departed, Event, is_refusal
from mush.engine.fight import FightKind
from mush.engine.inputs import MODE, PASS, Arrange, Edit, FighterId, Input, Join, Leave, Order, Stop
from mush.world.base_game import BaseGame
from mush.world.objects import Obj


class FightManager:
    """Applies inputs, tells the listeners, takes back whoever a fight lets go, and ends fights.

    A room fight of None stands for the out-of-combat fight.
    """

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        rules: RoomRules,
        archive: Archive,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._rules = game, fighters, rules
        self._archive, self._listeners = archive, listeners

    def apply(self, room_fight: RoomFight | None, given: Input) -> Sequence[Event]:
        events = self.run(room_fight, given)
        if room_fight is not None and type(given) is Arrange:
            self.start_afresh(room_fight)
        self.settle(room_fight, events)
        if room_fight is not None and not room_fight.fight.timed and room_fight.live:
            self._fighters.save_fight(room_fight.key)  # A taken order must outlast a crash.
            self._listeners.waiting(room_fight)
        return events

    def run(self, room_fight: RoomFight | None, given: Input) -> Sequence[Event]:
        """The first half of `apply`: the rules' step, after which every fighter is in one place."""
        events = (room_fight or self._fighters.out_of_combat).apply(given)
        for event in events:
            if type(event) is Departed:
                self._take_back(room_fight, event)
        return events

    def settle(self, room_fight: RoomFight | None, events: Sequence[Event]) -> None:
        """The second half: tell of the events, then do what they ask of the host."""
        self.report(events, room_fight)
        if room_fight is not None and (room_fight.fight.over or not self.lasts(room_fight)):
            self.disband(room_fight)
        self._listeners.settled(events, room_fight)

    def report(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """Tell of events. A new seed is sealed first, and saved with all who roll by it."""
        if room_fight is not None:
            if self._archive.seal(room_fight):
                self._fighters.save_fight(room_fight.key)
                for obj in room_fight.objects():
                    self._fighters.save(obj)
                self._listeners.sealed(room_fight)
            room_fight.follow_fight()
        self._listeners.reported(events, room_fight)

    def tell(self, room_fight: RoomFight, text: str) -> None:
        """Give all of a fight's players a system line, now or when they return."""
        for player in room_fight.fighting_players():
            self._listeners.noticed(player, text)

    def _take_back(self, room_fight: RoomFight | None, departure: Departed) -> None:
        fighters = self._fighters
        if room_fight is None:
            obj = fighters.obj(departure.who)
            fighters.characters[obj].dormant = json.dumps(departure.state)
            fighters.save(obj)
        elif leaver := room_fight.obj(departure.who):
            fighters.put(leaver, None)
            fighters.out_of_combat.apply(Join(departure.state, fighters.now - room_fight.fight.now))
            fighters.save_fight(room_fight.key)
            if not (room_fight.in_earnest or room_fight.log.number):
                room_fight.log.objids.pop(leaver.ref, None)
            self._listeners.departed(leaver, room_fight)

    def order_for_bot(
        self, room_fight: RoomFight, who: FighterId, order: Order | None
    ) -> Sequence[Event]:
        """Give a bot's order in a fight that waits. If it has none, or it is refused, it passes."""
        if order is not None and not is_refusal(events := self.apply(room_fight, order), who):
            return events
        return self.apply(room_fight, Order(who, PASS, automatic=True))

    def switch(self, room_fight: RoomFight, mode: str) -> None:
        """Go on under a compatible mode."""
        self.apply(room_fight, Arrange(MODE, mode))

    def start_afresh(self, room_fight: RoomFight) -> None:
        """Settle its bots and its wait anew, after a change of mode or an undo."""
        room_fight.start_afresh()
        for obj in room_fight.objects():
            self._fighters.assign_bot(obj)
        self._fighters.save_fight(room_fight.key)
        self._fighters.save_wait(room_fight.key)

    def edit(self, obj: Obj, change: str, value: object = None) -> None:
        """Change a fighter from outside the rules, wherever they are."""
        self._fighters.holder(obj)
        self._fighters.save(obj)
        self.apply(self._fighters.room_fight_of(obj), Edit(obj.ref, change, value))
        self._listeners.edited(obj, change)
        self._listeners.changed(obj)

    def undone(self, obj: Obj) -> None:
        """Tell the listeners that an undo has put a fighter back as they were."""
        self._listeners.edited(obj, "undo")

    def withdraw(self, obj: Obj) -> None:
        """Take someone out of their fight at once."""
        if room_fight := self._fighters.room_fight_of(obj):
            self._listeners.withdrawing(obj, room_fight)
            self.apply(room_fight, Leave(obj.ref))

    def resume(self, room_fight: RoomFight, obj: Obj) -> None:
        """Someone has come, or come back, so a fight held since a restart goes on."""
        self._fighters.assign_bot(obj)
        room_fight.held_until = 0

    def lasts(self, room_fight: RoomFight) -> bool:
        """Whether a fight that is not over still has a reason to stand."""
        fight, room = room_fight.fight, room_fight.room
        if fight.begun or room_fight.pause or fight.fight_kind is FightKind.STAGED:
            return True
        if not fight.timed:
            return len(fight.members()) > 1
        mapped = room_fight.has_setup and self._rules.has_map(room)
        return mapped and bool(self._game.sessions.in_room(room))

    def call_off(self, room: int) -> None:
        """End the room's fight and its missions, with no winner."""
        for mission in self._fighters.missions(room):
            self.apply(mission, Stop())
        if (room_fight := self._fighters.room_fights.get(room)) is None:
            return
        if room_fight.idle:
            self.disband(room_fight)
            return
        objects = room_fight.objects()
        self.apply(room_fight, Stop())
        for obj in objects:  # Or a standing attack would start another.
            self.edit(obj, "stand_down")

    def disband(self, room_fight: RoomFight) -> None:
        """Put a fight away, and take its objects back."""
        if room_fight.live:
            self._listeners.disbanding(room_fight)
            room_fight.move_to(Life.ENDED if room_fight.in_earnest else Life.CLEARED)
            self._archive.keep(room_fight)
            self._fighters.remove(room_fight)
            self._fighters.save_fight(room_fight.key)
            self._fighters.save_wait(room_fight.key)
        for obj in room_fight.objects():
            tasks.check_segment()
            self.run(room_fight, Leave(obj.ref))
