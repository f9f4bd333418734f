"""Opens a room's fight, with the map and the mode that the room has."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

from mush.engine.events import Event, is_refusal
from mush.engine.inputs import MAP, MODE, Arrange, FighterId, Json, Order
from mush.engine.verbs import Takes
from mush.world.combat import vetting
from mush.world.combat.bout import Bout
from mush.world.combat.fair_play import RoomPolicy, obstacle, policy_around, policy_of
from mush.world.objects import Kind, Obj
from mush.world.post import system_line

if TYPE_CHECKING:
    from mush.world.game import Game

PLACE = "place"  # A tile, in a fighter's state. In a thing's `data`, its post on its home's map.
MOST_IDLE_STEPS = 3000  # Then the map is set up afresh, or its record would grow without end.

_AIM = "target"  # It names an opponent, but starts no fight.


class Stage:
    """A room's `data` has its map under `MAP`, and any mode but the usual one under `MODE`.

    On a map everyone needs a tile, so its bout stands, idle, for as long as a player is there.
    An idle bout is on the clock. The room's own mode begins with the first attack that is ordered.
    """

    def __init__(self, game: "Game") -> None:
        self.game = game
        self._struck: dict[int, dict[FighterId, str | None]] = {}  # Where all stood, by room.
        self._unplaced: dict[Obj, None] = {}  # Those kept off a map that is full or paused.
        self._untold: list[tuple[Bout, Sequence[Event]]] | None = None
        self._terms: dict[int, object] = {}  # Each room's policy and consents, as last passed on.

    def _setting(self, room: int, key: str) -> object:
        data = place.data if (place := self.game.world.get(room)) else {}
        for_missions = data.get(MODE) not in (None, *self.game.referee.mode.kin)
        return None if for_missions else data.get(key)

    def has_map(self, room: int) -> bool:
        return self._setting(room, MAP) is not None

    def _own_mode(self, room: int) -> str | None:
        mode = self._setting(room, MODE)
        return None if mode in (None, self.game.referee.mode.name) else str(mode)

    def open(self, room: int, quietly: bool = False) -> Bout:
        referee = self.game.referee
        bout = Bout.open(room, referee.mode, referee.new_seed(), referee.now)
        bout.staged = self.has_map(room) or self._own_mode(room) is not None
        if self.has_map(room):
            bout.apply(Arrange(MAP, self._setting(room, MAP)))
        referee.bouts[room] = bout
        if self.has_map(room):
            stood = self._struck.get(room, {})
            present = self.game.world.contents(room)
            # Those who have a tile go first, so that no newcomer is put on it.
            for obj in sorted(present, key=lambda o: o.ref not in stood and PLACE not in o.data):
                self.seat(bout, obj, quietly or obj.ref in stood)
            self._struck.pop(room, None)
        return bout

    def restage(self, room: int) -> None:
        """Set a room up afresh, as after a change to its map, unless there is a fight in it."""
        referee = self.game.referee
        if (bout := referee.bouts.get(room)) is not None and bout.idle:
            referee.disband(bout)
        self._reopen(room)

    def _reopen(self, room: int) -> None:
        wanted = self.has_map(room) and self.game.post.sessions_in(room)
        try:
            if wanted and room not in self.game.referee.bouts:
                self.open(room, quietly=True)
        finally:  # Or a fault would come again at every tick.
            self._struck.pop(room, None)

    def lasts(self, bout: Bout) -> bool:
        if bout.fight.begun or bout.pause:
            return True
        if not bout.fight.timed:
            return len(bout.fight.members()) > 1
        return (
            bout.staged and self.has_map(bout.room) and bool(self.game.post.sessions_in(bout.room))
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

    def seat(self, bout: Bout, obj: Obj, quietly: bool = False) -> bool:
        """Whether they are in the bout now."""
        game, referee = self.game, self.game.referee
        if bout.extras:
            return False
        if referee.fights(obj) and game.is_present(obj) and referee.bout_of(obj) is None:
            if bout.pause is None and bout.fight.has_room():
                self._unplaced.pop(obj, None)
                referee.to_bout(bout, obj, quietly)
            elif obj not in self._unplaced:
                self.place_later(obj)
                why = "The map is full" if bout.pause is None else "The fight is paused"
                for session in game.post.sessions_in(bout.room):
                    game.post.write(session, system_line(f"{why}: {obj.name} waits for a place."))
        return referee.bout_of(obj) is bout

    @contextmanager
    def arrival(self) -> Iterator[None]:
        """Keep what a newcomer sights until they have been shown the room."""
        untold: list[tuple[Bout, Sequence[Event]]] = []
        outer, self._untold = self._untold, untold
        try:
            yield
        finally:
            self._untold = outer
            for bout, events in untold:
                if self.game.referee.bouts.get(bout.room) is bout:
                    self.game.herald.report(events, bout)

    def tell_of_joining(self, events: Sequence[Event], bout: Bout) -> None:
        if self._untold is None:
            self.game.herald.report(events, bout)
        else:
            self._untold.append((bout, events))

    def place_later(self, obj: Obj) -> None:
        self._unplaced[obj] = None

    def take_place(self, obj: Obj) -> None:
        """Put them on the map of the room that they are in, if it has one."""
        referee = self.game.referee
        if referee.bout_of(obj) is None and self.has_map(obj.location):
            if (bout := referee.bouts.get(obj.location)) is not None:
                self.seat(bout, obj)
            elif self.game.post.sessions_in(obj.location):
                self.open(obj.location)

    # The room's own mode

    def gather(self, obj: Obj, order: Order) -> bool:
        """Bring in those whom an order needs at once. If it cannot be given, they have been told.

        In a room with a mode of its own, not even the first blow is struck on the usual one.
        """
        referee, room = self.game.referee, obj.location
        bout, verb = referee.bouts.get(room), referee.mode.verbs.get(order.verb)
        if verb is None or verb.takes not in (Takes.OPPONENT, Takes.PATIENT):
            return True
        if not self._gathers(room, bout) or verb.name == _AIM:
            return True
        hostile, mode = verb.takes is Takes.OPPONENT, self._own_mode(room)
        named = self._named(obj, order, hostile)
        if not (any(map(referee.bout_of, named)) or referee.bout_of(obj) or (hostile and named)):
            return True
        bout = bout or self.open(room)
        if not all(self.seat(bout, one) for one in (obj, *named)):
            news = "The map is full, and only those with a place on it can fight."
            self.game.post.announce(self.game.post.reader_of(obj), news)
            return False
        vetting.spare_the_unwilling(self.game, obj)  # The trial must know of a fresh consent.
        return self._challenge(bout, mode, order) if mode and hostile and bout.idle else True

    def _gathers(self, room: int, bout: Bout | None) -> bool:
        """On the clock in an open room, nobody is brought in until the blow is due."""
        if bout is None:
            return self._own_mode(room) is not None
        return not (bout.extras or bout.pause) and (self.has_map(room) or not bout.fight.timed)

    def _named(self, obj: Obj, order: Order, hostile: bool) -> list[Obj]:
        """Its target, and any whom its clauses name, as far as the room allows."""
        game, clauses = self.game, self.game.referee.mode.clauses
        refs = [order.target or (game.referee.status(obj)["target"] if hostile else None)]
        refs += [
            ref for word, ref in (order.terms or {}).items() if clauses[word] is not Takes.WORD
        ]
        found = filter(None, map(game.world.by_ref, filter(None, refs)))
        return [other for other in found if obstacle(game, obj, other, hostile) is None]

    def _challenge(self, bout: Bout, mode: str, order: Order) -> bool:
        """The order is tried on a copy first, so that a mistake starts nothing."""
        referee, change = self.game.referee, Arrange(MODE, mode)
        trial = bout.mode.restore(bout.fight.snapshot())
        trial.apply(change)
        if is_refusal(events := trial.apply(order), order.who):
            self.game.herald.report(events[:1], bout)
            if not self.lasts(bout):
                referee.disband(bout)
            return False
        self.game.herald.report(bout.apply(change), bout)
        referee.pacer.start_afresh(bout)
        return True

    def began(self, bout: Bout) -> None:
        """A first blow can also come of an order given elsewhere, or of one that names nobody."""
        live = self.game.referee.bouts.get(bout.room) is bout
        if live and bout.fight.timed and (mode := self._own_mode(bout.room)):
            self.game.referee.switch(bout, mode)

    def lapsed(self, bout: Bout) -> None:
        """A deadline has passed. If no blow has come of the challenge, and none will, it is off."""
        fight, referee = bout.fight, self.game.referee
        if bout.in_earnest:
            return
        if not any(s["queued"] or s["standing"] for s in map(fight.status, fight.members())):
            referee.switch(bout, referee.mode.name)

    # Between fights

    def struck(self, bout: Bout) -> None:
        if bout.staged and not bout.extras:
            fight = bout.fight
            self._struck[bout.room] = {who: fight.export(who).get(PLACE) for who in fight.members()}

    def _follow_policies(self) -> None:
        """Here fighters share a bout unasked, so consents and policies change under it."""
        game, referee = self.game, self.game.referee
        before, self._terms = self._terms, {}
        for room, bout in referee.bouts.items():
            if bout.staged and not (bout.extras or bout.pause):
                members = list(referee.members(bout))
                consents = [tuple(referee.characters[obj].consents) for obj in members]
                self._terms[room] = policy_of(game.world.get(room)), consents
                for obj in members if self._terms[room] != before.get(room) else ():
                    vetting.spare_the_unwilling(game, obj)

    def ticked(self) -> None:
        game, referee = self.game, self.game.referee
        self._follow_policies()
        for bout in [bout for bout in referee.bouts.values() if bout.staged and bout.idle]:
            for obj in referee.members(bout):  # As after a restart.
                if obj.kind is Kind.PLAYER and obj not in game.post.online:
                    referee.withdraw(obj)
            if len(bout.record.steps) > MOST_IDLE_STEPS:
                self.restage(bout.room)
        for room in list(self._struck):
            self._reopen(room)
        for obj in list(self._unplaced):
            here = game.world.get(obj.id) is obj and game.is_present(obj)
            if here and self.has_map(obj.location) and referee.bout_of(obj) is None:
                self.take_place(obj)
            else:
                del self._unplaced[obj]
