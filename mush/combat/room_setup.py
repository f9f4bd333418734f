"""Opens a room's fight with the room's map and mode, and gives everyone a place in it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from mush import tasks
from mush.combat.consent import obstacle, policy_of
from mush.combat.fighters import FighterRegistry
from mush.combat.life import Life
from mush.combat.listener import FightListener, Listeners
from mush.combat.manager import FightManager
from mush.combat.order_checks import AIMED, TARGET, OrderChecks
from mush.combat.places import Places, post_of
from mush.combat.room_fight import RoomFight, WorldFight
from mush.combat.room_rules import RoomRules
from mush.engine.events import Began, Event, is_refusal
from mush.engine.fight import FightKind
from mush.engine.inputs import FORGET, GROUND, MAP, MODE, PLACE, Arrange, Join, Json, Order
from mush.engine.verbs import ArgumentKind
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj
from mush.world.sessions import system_line

MOST_IDLE_STEPS = 3000  # Then a map with no fight on it is set up afresh, with an empty log.


class RoomSetup(FightListener):
    """Brings the world's objects into their room's fight.

    On a map everyone needs a tile, so its fight stands, idle, for as long as a player is there.
    An idle fight is on the clock. The room's own mode begins with the first attack ordered.
    """

    def __init__(
        self,
        game: BaseGame,
        fighters: FighterRegistry,
        fights: FightManager,
        rules: RoomRules,
        checks: OrderChecks,
        places: Places,
        listeners: Listeners,
    ) -> None:
        self._game, self._fighters, self._fights = game, fighters, fights
        self._rules, self._checks, self._listeners = rules, checks, listeners
        self._places = places
        self._ended: dict[int, None] = {}  # The rooms whose maps are to be set up again.
        self._unplaced: dict[Obj, None] = {}  # Those kept off a map that is full or paused.
        self._untold: list[tuple[RoomFight, Sequence[Event]]] | None = None
        self._terms: dict[int, object] = {}  # Each room's policy and consents, as last passed on.

    def open(self, room: int, quietly: bool = False) -> RoomFight:
        fighters, ground = self._fighters, self._rules.map_of(room)
        start = fighters.modes.own, fighters.new_seed(), fighters.now, FightKind.LIVE
        room_fight = WorldFight.open(self._game, room, *start)
        room_fight.has_setup = ground is not None or self._rules.own_mode(room) is not None
        room_fight.life = room_fight.unpaused_life()
        if ground is not None:
            room_fight.apply(Arrange(MAP, ground))
            room_fight.apply(Arrange(GROUND, self._places.ground(room, ground)))
        fighters.room_fights[room] = room_fight
        fighters.save_fight(room)
        if ground is not None:
            spot, present = self._places.spot, self._game.world.contents(room)
            # Those who have a tile go first, so that no newcomer is put on it.
            for obj in sorted(present, key=lambda o: (not spot(o), PLACE not in o.data)):
                self.seat(room_fight, obj, quietly or bool(spot(obj)))
        return room_fight

    def set_up_again(self, room: int) -> None:
        """Set a room up afresh, as after a change to its map, unless there is a fight in it."""
        if (room_fight := self._fighters.room_fights.get(room)) is not None and room_fight.idle:
            self._clear_away(room_fight)
        self._reopen(room)

    def _clear_away(self, room_fight: RoomFight) -> None:
        self._fights.disband(room_fight)
        room_fight.fight.discard()

    def _reopen(self, room: int) -> None:
        wanted = self._rules.has_map(room) and self._game.sessions.in_room(room)
        self._ended.pop(room, None)
        if wanted and room not in self._fighters.room_fights:
            self.open(room, quietly=True)

    def reset(self, room: int) -> None:
        """Make a map with no fight on it as it was built, whoever is there."""
        if (room_fight := self._fighters.room_fights.get(room)) is not None:
            self._clear_away(room_fight)
        self._places.reset(room)
        self._reopen(room)

    # Places

    def take_place(self, obj: Obj) -> None:
        """Put them on the map of the room that they are in, if it has one."""
        if obj.location not in self._fighters.room_fights and self._game.sessions.of(obj):
            self._prepare(obj.location)
        if self._fighters.room_fight_of(obj) is None and self._rules.has_map(obj.location):
            if (room_fight := self._fighters.room_fights.get(obj.location)) is not None:
                self.seat(room_fight, obj)
            elif self._game.sessions.in_room(obj.location):
                self.open(obj.location)

    def _prepare(self, room: int) -> None:
        """Load what a room's map needs off the reactor, by setting it up in a spare fight."""
        ground, mode = self._rules.map_of(room), self._fighters.modes.own

        def load() -> None:
            from mush.ground.scene import prepare

            assert isinstance(ground, dict)
            mode.start(0, 0, FightKind.LIVE).apply(Arrange(MAP, ground))
            prepare(ground)

        if ground is not None:
            tasks.aside(load)

    def unseated(self, player: Obj) -> None:
        self.place_later(player)

    def place_later(self, obj: Obj) -> None:
        self._unplaced[obj] = None

    def seat(self, room_fight: RoomFight, obj: Obj, quietly: bool = False) -> bool:
        """Bring someone in, now or when there is a place. Returns whether they are in."""
        fighters, sessions = self._fighters, self._game.sessions
        free = fighters.is_present(obj) and fighters.room_fight_of(obj) is None
        if free and fighters.can_fight(obj) and not fighters.seated(obj):
            if room_fight.pause is None and room_fight.fight.has_room():
                self._unplaced.pop(obj, None)
                self.bring_in(room_fight, obj, quietly)
            elif obj not in self._unplaced:
                self.place_later(obj)
                why = "The map is full" if room_fight.pause is None else "The fight is paused"
                for session in sessions.in_room(room_fight.room):
                    sessions.write(session, system_line(f"{why}: {obj.name} waits for a place."))
        return fighters.room_fight_of(obj) is room_fight

    def bring_in(self, room_fight: RoomFight, obj: Obj, quietly: bool = False) -> None:
        fighters = self._fighters
        state = self._placed(obj, fighters.holder(obj).export(obj.ref))
        self._listeners.joining(obj, state, room_fight)
        room_fight.log.names[obj.ref], room_fight.log.objids[obj.ref] = obj.name, obj.objid
        events = room_fight.apply(Join(state, room_fight.fight.now - fighters.now))
        fighters.put(obj, room_fight)
        self._tell_if_moved(obj, room_fight)
        room_fight.held_until = 0
        if events and not quietly:
            if self._untold is None:
                self._fights.report(events, room_fight)
            else:
                self._untold.append((room_fight, events))
        self._checks.spare_the_unwilling(obj, joining=True)
        self._listeners.joined(obj, room_fight)

    def _placed(self, obj: Obj, state: Json) -> Json:
        """A fighter's state, with their tile here and not one from elsewhere."""
        if PLACE not in state and not self._rules.has_map(obj.location):
            return state
        return {**state, **(self._places.spot(obj) or {PLACE: post_of(obj)})}

    def _tell_if_moved(self, obj: Obj, room_fight: RoomFight) -> None:
        """The fight has their tile from here on. If it is not the one that they had, say why."""
        spot, displaced = self._places.spot(obj), self._places.drop_spot(obj)
        if not (spot or displaced) or not (tile := room_fight.fight.status(obj.ref).place):
            return
        if displaced:
            self._checks.tell(obj, f"The map has been reset, so you start again at {tile}.")
        elif spot and spot[PLACE] != tile:
            self._checks.tell(obj, f"There is no room for you at {spot[PLACE]}. You are at {tile}.")

    def send_to_post(self, obj: Obj) -> bool:
        """Have a thing that is off the map come back at its post. Returns whether that moves it."""
        spot, post = self._places.spot(obj), post_of(obj)
        if moves := bool(spot and post and spot[PLACE] != post):
            self._places.drop_spot(obj)
        return moves

    def draw_in(self, *objects: Obj) -> None:
        """Give bystanders a part in the fight that is going on round them."""
        for obj in objects:
            room_fight = self._fighters.room_fight_of(obj)
            if room_fight and room_fight.fight.begun and not room_fight.holds(obj):
                self._fights.edit(obj, "draw_in")

    def involve(self, room_fight: RoomFight, obj: Obj) -> None:
        """Give someone in the room a part in its fight, unless a GM has paused it."""
        if room_fight.live and room_fight.pause is None and self.seat(room_fight, obj):
            self.draw_in(obj)

    @contextmanager
    def arrival(self) -> Iterator[None]:
        """Keep what a newcomer sights until they have been shown the room."""
        untold: list[tuple[RoomFight, Sequence[Event]]] = []
        outer, self._untold = self._untold, untold
        try:
            yield
        finally:
            self._untold = outer
            for room_fight, events in untold:
                if room_fight.live:
                    self._fights.report(events, room_fight)

    # The room's own mode

    def gather(self, obj: Obj, order: Order) -> bool:
        """Bring in those whom an order needs at once. If they cannot be, say so and return False.

        In a room with a mode of its own, not even the first blow is struck on the usual one.
        """
        fighters, room = self._fighters, obj.location
        room_fight, verb = fighters.room_fights.get(room), fighters.modes.own.verb_for(order.verb)
        if verb is None or verb.takes not in AIMED or verb.name == TARGET:
            return True
        if not self._gathers(room, room_fight):
            return True
        hostile, mode = verb.takes is ArgumentKind.OPPONENT, self._rules.own_mode(room)
        named = self._named(obj, order, hostile)
        if not (any(map(fighters.room_fight_of, (obj, *named))) or (hostile and named)):
            return True
        room_fight = room_fight or self.open(room)
        if not all(self.seat(room_fight, one) for one in (obj, *named)):
            self._checks.tell(obj, "The map is full, and only those with a place on it can fight.")
            return False
        self._checks.spare_the_unwilling(obj)  # The trial must know of a fresh consent.
        return not (mode and hostile and room_fight.idle) or self._challenge(
            room_fight, mode, order
        )

    def _gathers(self, room: int, room_fight: RoomFight | None) -> bool:
        """On the clock in an open room, nobody is brought in until the blow is due."""
        if room_fight is None:
            return self._rules.own_mode(room) is not None
        if room_fight.pause or not isinstance(room_fight, WorldFight):
            return False
        return not room_fight.fight.timed or self._rules.has_map(room)

    def _named(self, obj: Obj, order: Order, hostile: bool) -> list[Obj]:
        """Its target, and any whom its clauses name, as far as the room allows."""
        fighters, terms = self._fighters, (order.terms or {}).items()
        refs = [order.target or (fighters.status(obj).aim if hostile else None)]
        refs += [v for k, v in terms if fighters.modes.own.clauses[k] is not ArgumentKind.WORD]
        found = filter(None, map(self._game.world.by_ref, filter(None, refs)))
        return [other for other in found if obstacle(fighters, obj, other, hostile) is None]

    def _challenge(self, room_fight: RoomFight, mode: str, order: Order) -> bool:
        """Begin the room's mode. The order is tried on a copy, so that a mistake starts nothing."""
        fights, change = self._fights, Arrange(MODE, mode)
        trial = room_fight.mode.restore(room_fight.fight.snapshot())
        trial.apply(change)
        if is_refusal(events := trial.apply(order), order.who):
            fights.report(events[:1], room_fight)
            if not fights.lasts(room_fight):
                fights.disband(room_fight)
            return False
        fights.report(room_fight.apply(change), room_fight)
        fights.start_afresh(room_fight)
        return True

    def settled(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """A first blow can also come of an order given elsewhere, or of one that names nobody."""
        if isinstance(room_fight, WorldFight):
            if events and room_fight.idle:  # A step or an opened door outlasts a crash.
                self._fighters.save_fight(room_fight.room)
            began = Began in map(type, events) and room_fight.live and room_fight.fight.timed
            if began and (mode := self._rules.own_mode(room_fight.room)):
                self._fights.switch(room_fight, mode)
        elif room_fight is not None and not room_fight.live:
            self.set_up_again(room_fight.room)

    # Between fights

    def withdrawing(self, obj: Obj, room_fight: RoomFight) -> None:
        if (state := room_fight.fight.export(obj.ref)).get(PLACE):
            self._places.keep_spot(obj, state)

    def disbanding(self, room_fight: RoomFight) -> None:
        if room_fight.has_setup:
            self._ended[room_fight.room] = None
        if (remains := room_fight.fight.remains()) and isinstance(room_fight, WorldFight):
            self._places.keep_ground(room_fight.room, remains)
            for obj in room_fight.objects():
                self.withdrawing(obj, room_fight)

    def removed(self, obj: Obj) -> None:
        """Whoever gets its dbref next must not know the ground that it explored."""
        for room_fight in self._fighters.room_fights.values():
            if isinstance(room_fight, WorldFight) and room_fight.fight.has_explored(obj.ref):
                room_fight.apply(Arrange(FORGET, obj.ref))
                self._fighters.save_fight(room_fight.room)

    def ticked(self) -> None:
        game, fighters = self._game, self._fighters
        set_up = [each for each in fighters.room_fights.values() if each.has_setup]
        self._follow_policies([each for each in set_up if each.pause is None])
        for room_fight in set_up:
            for obj in room_fight.objects():  # As after a restart.
                away = obj.kind is Kind.PLAYER and obj not in game.sessions.online
                if away and not room_fight.holds(obj):
                    self._fights.withdraw(obj)
            if room_fight.idle and len(room_fight.input_log.steps) > MOST_IDLE_STEPS:
                self.set_up_again(room_fight.room)
            elif room_fight.life is Life.CHALLENGE and not _has_opponents(room_fight):
                self._fights.switch(room_fight, fighters.modes.own.name)
        for room in list(self._ended):
            self._reopen(room)
        self._places.reset_empty(fighters.room_fights)
        for obj in list(self._unplaced):
            here = game.world.get(obj.id) is obj and fighters.is_present(obj)
            if here and self._rules.has_map(obj.location) and not fighters.room_fight_of(obj):
                self.take_place(obj)
            else:
                del self._unplaced[obj]

    def _follow_policies(self, room_fights: Sequence[RoomFight]) -> None:
        """Pass on changes of policy and consent, since here fighters share a fight unasked."""
        before, self._terms = self._terms, {}
        for room_fight in room_fights:
            room, objects = room_fight.room, room_fight.objects()
            consents = [tuple(self._fighters.characters[obj].consents) for obj in objects]
            self._terms[room] = policy_of(self._game.world.get(room)), consents
            for obj in objects if self._terms[room] != before.get(room) else ():
                self._checks.spare_the_unwilling(obj)


def _has_opponents(room_fight: RoomFight) -> bool:
    """Whether two are left who do not merely stand by."""
    return sum(map(room_fight.holds, room_fight.objects())) > 1
