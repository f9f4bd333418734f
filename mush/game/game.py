"""The running game: everything that a command can reach."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol, TypeVar

from mush.bots.worker import Question
from mush.combat import new_data
from mush.combat.manager import FightManager
from mush.combat.recovery import Recovery
from mush.display.narration import Narrator
from mush.display.presenter import FightPresenter
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.game.timings import Timings
from mush.settings import Settings, data_folder
from mush.text import plain
from mush.world import permissions
from mush.world.accounts import Passwords
from mush.world.objects import Attribute, Kind, Obj
from mush.world.saved import Contents, JournalRow, KeptFights
from mush.world.session import Session
from mush.world.sessions import Sessions
from mush.world.steady_clock import SteadyClock
from mush.world.world import World

T = TypeVar("T")

AUDIT = "audit"
MASTER_ROOM = "master_room"  # A note of the world's.
_PACE = "segment_seconds"


class Services(Protocol):
    """What the game needs of the server."""

    fights: KeptFights
    timings: Timings

    @property
    def connections(self) -> Collection[Session]:
        """Those at the login screen too."""

    def now(self) -> float:
        """Unix time."""

    def monotonic(self) -> float: ...

    def background(
        self, session: Session | None, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Do slow work on a thread, then go on with its result. The session's input waits."""

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]:
        """Newest first. It is slow: call it through `background`."""

    def run_module(
        self, module: str, request: Json, then: Callable[[Any], None]
    ) -> Callable[[], None]:
        """Ask a Python module in a process of its own, and return a way to cancel it.

        Unless it is cancelled, `then` gets its JSON answer, or None if it failed.
        """

    def think(self, question: Question, then: Callable[[Json], None]) -> None:
        """Ask a bot in another process. Later, `then` gets what `BotWorker.answer` gives."""

    def later(self, seconds: float, then: Callable[[], None]) -> None:
        """It is forgotten at a restart."""

    def retime(self) -> None:
        """The segment length has changed."""

    def shut_down(self) -> None: ...

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        """Load new code, giving everyone the notice first; or say to `refused` why not."""


class Game(ABC):
    """Whatever needs softcode or wording is abstract here, and filled in by the commands."""

    mux: bool  # Whether it runs in the TinyMUX dialect.

    def __init__(
        self,
        settings: Settings,
        services: Services,
        contents: Contents,
        mode: Mode,
        load_mode: Callable[[str], Mode],
    ) -> None:
        self.settings = settings
        self.data_folder = data_folder(settings)
        self.load_mode = load_mode  # It reads the files afresh.
        self.other_modes: dict[str, Mode] = {}  # Those played in missions, once loaded.
        self.services = services
        self.passwords = Passwords(cheap=settings.server.bench)
        self.world = World(contents, services.now)
        self.steady = SteadyClock(self.world, services.now, services.monotonic)
        self.sessions = Sessions()
        self.paused = False  # While saving fails.
        self.presenter = FightPresenter(self, Narrator.load(mode.rules, self.data_folder))
        self.fights = FightManager(self, new_data.last_used(self.world, mode))
        self.fights.load(contents)
        for room_fight in self.fights.room_fights.values():  # The data may have changed under them.
            self.fights.archive.keep(room_fight)
        self.recovery = Recovery(self)
        for room in [room for room in self.fights.room_fights if self.world.get(room) is None]:
            self.fights.call_off(room)
        if self.fights.mode is not mode:
            new_data.change_data(self.fights, mode)

    def mode_named(self, name: str) -> Mode:
        """Any but the world's own is loaded when it is first needed."""
        if name in self.fights.mode.compatible_modes:
            return self.fights.mode
        if name not in self.other_modes:
            self.other_modes[name] = self.load_mode(name)
        return self.other_modes[name]

    @property
    def segment_seconds(self) -> float:
        """A wizard's change lasts until the setting itself is changed."""
        configured = self.settings.game.segment_seconds
        was_configured, live = self.world.note(_PACE, (configured, configured))
        return float(live) if was_configured == configured else configured

    def set_segment_seconds(self, seconds: float) -> None:
        self.world.set_note(_PACE, (self.settings.game.segment_seconds, seconds))
        self.services.retime()

    def tick(self) -> None:
        self.steady.save_if_stepped()
        if self.paused:
            self.fights.turn_timer.stand_still()
        else:
            self.fights.tick()
            self.recovery.tick()

    def is_present(self, obj: Obj) -> bool:
        """A player who has left is seen only while a fight holds them."""
        if obj.kind is not Kind.PLAYER:
            return True
        return obj in self.sessions.online or self.fights.room_fight_of(obj) is not None

    def relocate(self, obj: Obj, place: Obj) -> None:
        """Move an object, in silence, with all that follows for its fight and its connections."""
        came_from = obj.location
        if place.id != came_from:
            self.fights.missions.leave(obj)
            self.fights.withdraw(obj)
            self.fights.cancel_leaving(obj)
            self.recovery.undo_mock(obj)
        self.world.place(obj, place.id)
        self.sessions.follow(obj, came_from)
        self.fights.room_setup.take_place(obj)

    def audit(self, actor: Obj, subject: str, text: str) -> None:
        row = JournalRow(AUDIT, self.services.now(), actor.name, subject, plain(text))
        self.world.changes.journal(row)

    @property
    def master_room(self) -> Obj | None:
        chosen = self.settings.building.master_room
        return self.world.get(self.world.note(MASTER_ROOM, -1) if chosen is None else chosen)

    def forget(self, obj: Obj) -> None:
        """Take an object out of the game. What it held or owned must be seen to first."""
        self.fights.discharge(obj)
        self.recovery.forget(obj)
        self.world.remove(obj)
        self.fights.call_off(obj.id)  # Its map may have been set up again as it emptied.

    def may_read(self, who: Obj, obj: Obj, name: str, found: tuple[Obj, Attribute]) -> bool:
        return permissions.can_read(self, who, obj, name, found)

    @abstractmethod
    def send(self, obj: Obj, way: str | Obj) -> None:
        """Move someone, once the fight's step is over: the way that they chose, or to a place."""

    @abstractmethod
    def evaluate_attribute(
        self, obj: Obj, name: str, enactor: Obj, args: Sequence[str] = ()
    ) -> str | None:
        """Run an attribute as its object. None if it has none of that name."""

    @abstractmethod
    def lock_test(self, who: Obj, obj: Obj, test: str, value: str) -> bool:
        """A key such as FLAG^WIZARD, on the object's lock."""
