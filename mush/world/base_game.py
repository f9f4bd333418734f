"""The part of a running game that knows nothing of combat."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Protocol

from mush.settings import DIALECT, Settings, data_folder
from mush.text import plain
from mush.world import permissions
from mush.world.objects import Attribute, Kind, Obj
from mush.world.options import Options
from mush.world.saved import Contents, JournalRow
from mush.world.sessions import Sessions
from mush.world.steady_clock import SteadyClock
from mush.world.world import World

AUDIT = "audit"
MASTER_ROOM = "master_room"  # A note of the world's.
_PACE = "segment_seconds"

_ANCESTORS = {kind: f"ancestor_{kind}" for kind in Kind}


class Clocks(Protocol):
    """The server's sense of time."""

    def now(self) -> float:
        """Unix time."""

    def monotonic(self) -> float: ...

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        """Call `then` after `seconds`. A restart forgets it."""

    def retime(self) -> None:
        """Take note that the length of a segment has changed."""


class BaseGame(ABC):
    """Objects, connections, settings and time. What needs fights or softcode is abstract here."""

    mux: bool  # Whether it runs in the TinyMUX dialect.

    def __init__(self, settings: Settings, services: Clocks, contents: Contents) -> None:
        self.settings = settings
        self.data_folder = data_folder(settings)
        self.services = services
        self.world = World(contents, services.now)
        self.options = Options(self.world, settings)
        self.world.ancestor = lambda kind: self.options.obj(_ANCESTORS[kind])
        self.steady = SteadyClock(self.world, services.now, services.monotonic)
        self.sessions = Sessions()
        self.paused = False  # While saving fails.

    @property
    def imported(self) -> bool:
        """Whether its world came from another server, by `mush import-world`."""
        return self.world.note(DIALECT) is not None

    @property
    def segment_seconds(self) -> float:
        """The length of a segment. A wizard's change lasts until the setting itself is changed."""
        configured = self.settings.game.segment_seconds
        was_configured, live = self.world.note(_PACE, (configured, configured))
        return float(live) if was_configured == configured else configured

    def set_segment_seconds(self, seconds: float) -> None:
        self.world.set_note(_PACE, (self.settings.game.segment_seconds, seconds))
        self.services.retime()

    def audit(self, actor: Obj, subject: str, text: str) -> None:
        row = JournalRow(AUDIT, self.services.now(), actor.name, subject, plain(text))
        self.world.changes.journal(row)

    @property
    def master_room(self) -> Obj | None:
        chosen = self.settings.building.master_room
        return self.world.get(self.world.note(MASTER_ROOM, -1) if chosen is None else chosen)

    def room_option(self, name: str) -> Obj | None:
        """The room that an option has been set to."""
        room = self.options.obj(name) if name in self.options.chosen else None
        return room if room and room.kind is Kind.ROOM else None

    @property
    def start_room(self) -> Obj:
        """Where new players begin."""
        return self.room_option("player_start") or self.world.lobby

    @property
    def default_home(self) -> Obj:
        """Where an object goes that has lost its home."""
        return self.room_option("default_home") or self.start_room

    def is_approved(self, player: Obj) -> bool:
        """Whether they may fight outside mock rooms."""
        return True

    def may_read(self, who: Obj, obj: Obj, name: str, found: tuple[Obj, Attribute]) -> bool:
        return permissions.can_read(self, who, obj, name, found)

    @abstractmethod
    def hides(self, other: Obj, viewer: Obj) -> bool:
        """Whether something in play, such as fog, keeps one object from another's sight."""

    @abstractmethod
    def relocate(self, obj: Obj, place: Obj) -> None:
        """Move an object in silence, with all that follows for its fight and its connections."""

    @abstractmethod
    def send(self, obj: Obj, way: str | Obj) -> None:
        """Move someone, once the fight's step is over: the way that they chose, or to a place."""

    @abstractmethod
    def evaluate_attribute(
        self, obj: Obj, name: str, enactor: Obj, args: Sequence[str] = ()
    ) -> str | None:
        """Run an attribute as its object. None if it has none of that name."""

    @abstractmethod
    def conceals(self, obj: Obj, viewer: Obj) -> bool:
        """As `hides`, but not from staff, or from one who controls the object or its place."""

    @abstractmethod
    def lock_test(self, who: Obj, obj: Obj, test: str, value: str) -> bool:
        """A key such as FLAG^WIZARD, on the object's lock."""
