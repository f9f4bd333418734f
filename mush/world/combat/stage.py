"""Opens a room's fight, with the map and the mode that the room has."""

from typing import TYPE_CHECKING

from mush.engine.fight import Takes
from mush.engine.inputs import MAP, MODE, Arrange, Order
from mush.world.combat.bout import Bout
from mush.world.objects import Obj

if TYPE_CHECKING:
    from mush.world.game import Game


class Stage:
    """A room's `data` has its map under `MAP`, and any mode but the usual one under `MODE`.

    On a map everyone needs a tile, so its fight stands for as long as a player is there.
    """

    def __init__(self, game: "Game") -> None:
        self.game = game
        self._struck: dict[int, None] = {}  # Rooms with a map whose fight has just ended.

    def _arrangements(self, room: int) -> list[Arrange]:
        data = place.data if (place := self.game.world.get(room)) else {}
        if data.get(MODE) not in (None, *self.game.referee.mode.kin):
            return []  # It is for missions.
        return [Arrange(change, data[change]) for change in (MAP, MODE) if change in data]

    def _is_mapped(self, room: int) -> bool:
        return any(given.change == MAP for given in self._arrangements(room))

    def open(self, room: int) -> Bout:
        referee = self.game.referee
        bout = referee.bouts[room] = Bout.open(room, referee.mode, referee.new_seed(), referee.now)
        for given in self._arrangements(room):
            bout.staged = True
            bout.apply(given)
        if self._is_mapped(room):
            for obj in list(self.game.world.contents(room)):
                self._seat(bout, obj)
        return bout

    def _seat(self, bout: Bout, obj: Obj) -> None:
        referee = self.game.referee
        if referee.fights(obj) and self.game.is_present(obj) and referee.bout_of(obj) is None:
            referee.to_bout(bout, obj)

    def take_place(self, obj: Obj) -> None:
        """Put them on the map of the room that they are in, if it has one."""
        referee = self.game.referee
        if referee.bout_of(obj) is None and self._is_mapped(obj.location):
            bout = referee.bouts.get(obj.location)
            if bout is None and self.game.post.sessions(self.game.post.reader_of(obj)):
                bout = self.open(obj.location)
            if bout is not None:
                self._seat(bout, obj)

    def gather(self, obj: Obj, order: Order) -> None:
        """In a room with a mode of its own, not even the first blow is struck on the usual one."""
        referee = self.game.referee
        bout, verb = referee.bouts.get(obj.location), referee.mode.verbs.get(order.verb)
        if bout.extras or bout.fight.timed if bout else not self._arrangements(obj.location):
            return
        if verb is not None and verb.takes is Takes.OPPONENT:
            aim = order.target or referee.status(obj)["target"]
            if aim and (target := self.game.world.by_ref(aim)):
                bout = bout or self.open(obj.location)
                self._seat(bout, obj)
                self._seat(bout, target)

    def struck(self, bout: Bout) -> None:
        if bout.staged:
            self._struck[bout.room] = None

    def ticked(self) -> None:
        struck, self._struck = self._struck, {}
        for room in struck:
            for session in self.game.post.sessions_in(room):
                if session.player is not None:
                    self.take_place(self.game.post.fighter_of(session.player))
