"""One connection, as the game sees it."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from mush.world.objects import Obj

MOST_HEARD = 100


class Heard(NamedTuple):
    """A line that a player was sent or said, with where it truly came from."""

    time: float
    text: str
    speaker: Obj
    authors: list[Obj]  # The players who answer for it.
    to: Obj | None  # None if it was for a whole room or channel.

    def keep_for(self, sessions: Iterable["Session"]) -> None:
        """Keep it for reports, once for each player however many connections they have."""
        for session in sessions:
            if not (heard := session.heard) or heard[-1] is not self:
                heard.append(self)


class Session(ABC):
    """Output gathers here, and the server sends it once for each turn of the reactor."""

    __slots__ = (
        "absent",
        "commands",
        "connected_at",
        "heard",
        "is_mudlet",
        "lines",
        "output_prefix",
        "output_suffix",
        "player",
        "prompt",
        "received",
        "sent",
        "signals",
        "supports",
        "typed_at",
        "waiting",
        "wants_signals",
    )

    def __init__(self, now: float) -> None:
        self.player: Obj | None = None
        self.connected_at = self.typed_at = now
        self.commands = self.received = self.sent = 0  # Lines typed, and characters each way.
        self.lines: list[str] = []
        self.signals: list[tuple[str, object]] = []  # GMCP
        self.heard: deque[Heard] = deque(maxlen=MOST_HEARD)  # Shared by a player's connections.
        self.wants_signals = False
        self.supports: set[str] = set()  # GMCP modules.
        self.absent = False  # Its link is down, and its place is being kept.
        self.is_mudlet = False
        self.output_prefix = self.output_suffix = ""  # Lines around the answer to each command.
        self.prompt: str | None = None
        self.waiting = False  # For slow work; what it types meanwhile keeps.

    @property
    @abstractmethod
    def address(self) -> str: ...

    @property
    @abstractmethod
    def width(self) -> int: ...

    @property
    @abstractmethod
    def height(self) -> int: ...

    @property
    @abstractmethod
    def client(self) -> str:
        """What the player's program calls itself, if it has said."""

    @property
    @abstractmethod
    def protocols(self) -> tuple[str, ...]:
        """Those in use, of telnet, gmcp, ssl and websocket, in that order."""

    @property
    @abstractmethod
    def colour(self) -> str:
        """The depth that it is sent: none, 16, 256 or true."""

    @property
    @abstractmethod
    def charset(self) -> str:
        """The one that it is sent: utf-8, latin-1 or ascii."""

    @property
    @abstractmethod
    def graphical(self) -> bool:
        """Whether the player's program draws maps and boards by itself."""

    @property
    @abstractmethod
    def screen_reader(self) -> bool: ...

    @abstractmethod
    def apply_preferences(self) -> None:
        """Take up the player's choice of colour, character set and layout."""

    @abstractmethod
    def close(self) -> None:
        """Hang up, after the output so far."""

    def password_changed(self) -> None:  # noqa: B027
        """Its player has changed their own password here, and is to stay logged in."""

    def log_out(self) -> None:
        """Go back to the login screen, or where there is none, hang up."""
        self.close()
