"""Opens a room's fight, with the map and the mode that the room has."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mush.combat import order_checks
from mush.combat.consent import RoomPolicy, obstacle, policy_around, policy_of
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event, is_refusal
from mush.engine.inputs import MAP, MODE, Arrange, FighterId, Json, Order
from mush.engine.verbs import ArgumentKind
from mush.world.objects import Kind, Obj
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from mush.game.game import Game

PLACE = "place"  # A tile, in a fighter's state. In a thing's `data`, its post on its home's map.
MOST_IDLE_STEPS = 3000  # Then the map is set up afresh, or its record would grow without end.

_AIM = "target"  # It names an opponent, but starts no fight.


class RoomSetup:
    """A room's `data` has its map under `MAP`, and any mode but the usual one under `MODE`.

    On a map everyone needs a tile, so its fight stands, idle, for as long as a player is there.
    An idle fight is on the clock. The room's own mode begins with the first attack that is ordered.
    """

    def __init__(self, game: "Game") -> None:
        self.game = game
        self._struck: dict[int, dict[FighterId, str | None]] = {}  # Where all stood, by room.
        self._unplaced: dict[Obj, None] = {}  # Those kept off a map that is full or paused.
        self._untold: list[tuple[RoomFight, Sequence[Event]]] | None = None
        self._terms: dict[int, object] = {}  # Each room's policy and consents, as last passed on.

    def _setting(self, room: int, key: str) -> object:
        data = place.data if (place := self.game.world.get(room)) else {}
        for_missions = data.get(MODE) not in (None, *self.game.fights.mode.compatible_modes)
        return None if for_missions else data.get(key)

    def has_map(self, room: int) -> bool:
        return self._setting(room, MAP) is not None

    def _own_mode(self, room: int) -> str | None:
        mode = self._setting(room, MODE)
        return None if mode in (None, self.game.fights.mode.name) else str(mode)

    def open(self, room: int, quietly: bool = False) -> RoomFight:
        fights = self.game.fights
        room_fight = RoomFight.open(room, fights.mode, fights.new_seed(), fights.now)
        room_fight.staged = self.has_map(room) or self._own_mode(room) is not None
        if self.has_map(room):
            room_fight.apply(Arrange(MAP, self._setting(room, MAP)))
        fights.room_fights[room] = room_fight
        if self.has_map(room):
            stood = self._struck.get(room, {})
            present = self.game.world.contents(room)
            # Those who have a tile go first, so that no newcomer is put on it.
            for obj in sorted(present, key=lambda o: o.ref not in stood and PLACE not in o.data):
                self.seat(room_fight, obj, quietly or obj.ref in stood)
            self._struck.pop(room, None)
        return room_fight

    def set_up_again(self, room: int) -> None:
        """Set a room up afresh, as after a change to its map, unless there is a fight in it."""
        fights = self.game.fights
        if (room_fight := fights.room_fights.get(room)) is not None and room_fight.idle:
            fights.disband(room_fight)
        self._reopen(room)

    def _reopen(self, room: int) -> None:
        wanted = self.has_map(room) and self.game.sessions.in_room(room)
        try:
            if wanted and room not in self.game.fights.room_fights:
                self.open(room, quietly=True)
        finally:  # Or a fault would come again at every tick.
            self._struck.pop(room, None)

    def lasts(self, room_fight: RoomFight) -> bool:
        if room_fight.fight.begun or room_fight.pause:
            return True
        if not room_fight.fight.timed:
            return len(room_fight.fight.members()) > 1
        return (
            room_fight.staged
            and self.has_map(room_fight.room)
            and bool(self.game.sessions.in_room(room_fight.room))
        )

    # Places

    def placed(self, obj: Obj, state: Json) -> Json:
        """A fighter's state, with their tile here and not one from elsewhere."""
        if PLACE not in state and not self.has_map(obj.location):
            return state
        stood = self._struck.get(obj.location, {}).get(obj.ref)
        post = obj.data.get(PLACE) if obj.home == obj.location else None
        mock = policy_around(self.game, obj) is RoomPolicy.MOCK
        return {**state, PLACE: (post or stood) if mock else (stood or post)}

    def seat(self, room_fight: RoomFight, obj: Obj, quietly: bool = False) -> bool:
        """Whether they are in the room fight now."""
        game, fights = self.game, self.game.fights
        if room_fight.mission_fighters:
            return False
        if fights.fights(obj) and game.is_present(obj) and fights.room_fight_of(obj) is None:
            if room_fight.pause is None and room_fight.fight.has_room():
                self._unplaced.pop(obj, None)
                fights.bring_in(room_fight, obj, quietly)
            elif obj not in self._unplaced:
                self.place_later(obj)
                why = "The map is full" if room_fight.pause is None else "The fight is paused"
                for session in game.sessions.in_room(room_fight.room):
                    game.sessions.write(
                        session, system_line(f"{why}: {obj.name} waits for a place.")
                    )
        return fights.room_fight_of(obj) is room_fight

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
                if self.game.fights.room_fights.get(room_fight.room) is room_fight:
                    self.game.presenter.report(events, room_fight)

    def tell_of_joining(self, events: Sequence[Event], room_fight: RoomFight) -> None:
        if self._untold is None:
            self.game.presenter.report(events, room_fight)
        else:
            self._untold.append((room_fight, events))

    def place_later(self, obj: Obj) -> None:
        self._unplaced[obj] = None

    def take_place(self, obj: Obj) -> None:
        """Put them on the map of the room that they are in, if it has one."""
        fights = self.game.fights
        if fights.room_fight_of(obj) is None and self.has_map(obj.location):
            if (room_fight := fights.room_fights.get(obj.location)) is not None:
                self.seat(room_fight, obj)
            elif self.game.sessions.in_room(obj.location):
                self.open(obj.location)

    # The room's own mode

    def gather(self, obj: Obj, order: Order) -> bool:
        """Bring in those whom an order needs at once. If it cannot be given, they have been told.

        In a room with a mode of its own, not even the first blow is struck on the usual one.
        """
        fights, room = self.game.fights, obj.location
        room_fight, verb = fights.room_fights.get(room), fights.mode.verbs.get(order.verb)
        if verb is None or verb.takes not in (ArgumentKind.OPPONENT, ArgumentKind.PATIENT):
            return True
        if not self._gathers(room, room_fight) or verb.name == _AIM:
            return True
        hostile, mode = verb.takes is ArgumentKind.OPPONENT, self._own_mode(room)
        named = self._named(obj, order, hostile)
        if not (
            any(map(fights.room_fight_of, named))
            or fights.room_fight_of(obj)
            or (hostile and named)
        ):
            return True
        room_fight = room_fight or self.open(room)
        if not all(self.seat(room_fight, one) for one in (obj, *named)):
            news = "The map is full, and only those with a place on it can fight."
            self.game.sessions.announce(self.game.sessions.reader_of(obj), news)
            return False
        order_checks.spare_the_unwilling(self.game, obj)  # The trial must know of a fresh consent.
        return (
            self._challenge(room_fight, mode, order)
            if mode and hostile and room_fight.idle
            else True
        )

    def _gathers(self, room: int, room_fight: RoomFight | None) -> bool:
        """On the clock in an open room, nobody is brought in until the blow is due."""
        if room_fight is None:
            return self._own_mode(room) is not None
        return not (room_fight.mission_fighters or room_fight.pause) and (
            self.has_map(room) or not room_fight.fight.timed
        )

    def _named(self, obj: Obj, order: Order, hostile: bool) -> list[Obj]:
        """Its target, and any whom its clauses name, as far as the room allows."""
        game, clauses = self.game, self.game.fights.mode.clauses
        refs = [order.target or (game.fights.status(obj).target if hostile else None)]
        refs += [
            ref
            for word, ref in (order.terms or {}).items()
            if clauses[word] is not ArgumentKind.WORD
        ]
        found = filter(None, map(game.world.by_ref, filter(None, refs)))
        return [other for other in found if obstacle(game, obj, other, hostile) is None]

    def _challenge(self, room_fight: RoomFight, mode: str, order: Order) -> bool:
        """The order is tried on a copy first, so that a mistake starts nothing."""
        fights, change = self.game.fights, Arrange(MODE, mode)
        trial = room_fight.mode.restore(room_fight.fight.snapshot())
        trial.apply(change)
        if is_refusal(events := trial.apply(order), order.who):
            self.game.presenter.report(events[:1], room_fight)
            if not self.lasts(room_fight):
                fights.disband(room_fight)
            return False
        self.game.presenter.report(room_fight.apply(change), room_fight)
        fights.turn_timer.start_afresh(room_fight)
        return True

    def began(self, room_fight: RoomFight) -> None:
        """A first blow can also come of an order given elsewhere, or of one that names nobody."""
        live = self.game.fights.room_fights.get(room_fight.room) is room_fight
        if live and room_fight.fight.timed and (mode := self._own_mode(room_fight.room)):
            self.game.fights.switch(room_fight, mode)

    def lapsed(self, room_fight: RoomFight) -> None:
        """A deadline has passed. If no blow has come of the challenge, and none will, it is off."""
        fight, fights = room_fight.fight, self.game.fights
        if room_fight.in_earnest:
            return
        if not any(s.queued or s.standing for s in map(fight.status, fight.members())):
            fights.switch(room_fight, fights.mode.name)

    # Between fights

    def struck(self, room_fight: RoomFight) -> None:
        if room_fight.staged and not room_fight.mission_fighters:
            fight = room_fight.fight
            self._struck[room_fight.room] = {
                who: fight.export(who).get(PLACE) for who in fight.members()
            }

    def _follow_policies(self) -> None:
        """Here fighters share a room fight unasked, so consents and policies change under it."""
        game, fights = self.game, self.game.fights
        before, self._terms = self._terms, {}
        for room, room_fight in fights.room_fights.items():
            if room_fight.staged and not (room_fight.mission_fighters or room_fight.pause):
                members = list(fights.members(room_fight))
                consents = [tuple(fights.characters[obj].consents) for obj in members]
                self._terms[room] = policy_of(game.world.get(room)), consents
                for obj in members if self._terms[room] != before.get(room) else ():
                    order_checks.spare_the_unwilling(game, obj)

    def ticked(self) -> None:
        game, fights = self.game, self.game.fights
        self._follow_policies()
        for room_fight in [
            room_fight
            for room_fight in fights.room_fights.values()
            if room_fight.staged and room_fight.idle
        ]:
            for obj in fights.members(room_fight):  # As after a restart.
                if obj.kind is Kind.PLAYER and obj not in game.sessions.online:
                    fights.withdraw(obj)
            if len(room_fight.input_log.steps) > MOST_IDLE_STEPS:
                self.set_up_again(room_fight.room)
        for room in list(self._struck):
            self._reopen(room)
        for obj in list(self._unplaced):
            here = game.world.get(obj.id) is obj and game.is_present(obj)
            if here and self.has_map(obj.location) and fights.room_fight_of(obj) is None:
                self.take_place(obj)
            else:
                del self._unplaced[obj]
