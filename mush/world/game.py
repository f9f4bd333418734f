"""The running game: everything that a command can reach."""

from collections.abc import Callable, Mapping, Sequence
from typing import Protocol, TypeVar

from mush.bots.policy import Policy
from mush.engine.fight import Mode
from mush.text import plain
from mush.world.accounts import Passwords
from mush.world.combat.aftermath import Aftermath
from mush.world.combat.herald import Herald
from mush.world.combat.referee import Referee
from mush.world.narration import Narrator
from mush.world.objects import Kind, Obj
from mush.world.post import Post
from mush.world.saved import Contents, JournalRow
from mush.world.session import Session
from mush.world.settings import Settings
from mush.world.world import World

T = TypeVar("T")

AUDIT = "audit"
_PACE = "segment_seconds"


class Services(Protocol):
    """What the game needs of the server."""

    def now(self) -> float:
        """Unix time."""

    def background(
        self, session: Session | None, work: Callable[[], T], then: Callable[[T], None]
    ) -> None:
        """Do slow work on a thread, then go on with its result. The session's input waits."""

    def read_journal(
        self, journal: str, *, subject: str | None = None, search: str | None = None, limit: int
    ) -> Sequence[JournalRow]:
        """Newest first. It is slow: call it through `background`."""

    def retime(self) -> None:
        """The segment length has changed."""

    def shut_down(self) -> None: ...


class Hooks(Protocol):
    """What the world needs of the commands, which word and trigger every move."""

    def go(self, obj: Obj, way: str) -> None: ...

    def teleport(self, obj: Obj, place: Obj) -> None: ...


class Game:
    hooks: Hooks

    def __init__(
        self,
        settings: Settings,
        services: Services,
        contents: Contents,
        mode: Mode,
        styles: Mapping[str, Policy],
        narrator: Narrator,
    ) -> None:
        self.settings = settings
        self.services = services
        self.passwords = Passwords(cheap=settings.server.bench)
        self.world = World(contents)
        self.post = Post()
        self.paused = False  # While saving fails.
        self.herald = Herald(self, narrator)
        self.referee = Referee(self, mode, styles)
        self.referee.load(contents)
        self.aftermath = Aftermath(self)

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
        if not self.paused:
            self.referee.tick()
            self.aftermath.tick()

    def is_present(self, obj: Obj) -> bool:
        """A player who has left is seen only while a fight holds them."""
        if obj.kind is not Kind.PLAYER:
            return True
        return obj in self.post.online or self.referee.bout_of(obj) is not None

    def relocate(self, obj: Obj, place: Obj) -> None:
        """Move an object, in silence, with all that follows for its fight and its connections."""
        came_from = obj.location
        if place.id != came_from:
            self.referee.withdraw(obj)
            self.referee.cancel_leaving(obj)
            self.aftermath.undo_mock(obj)
        self.world.place(obj, place.id)
        self.post.follow(obj, came_from)

    def audit(self, actor: Obj, subject: str, text: str) -> None:
        row = JournalRow(AUDIT, self.services.now(), actor.name, subject, plain(text))
        self.world.changes.journal(row)
