"""What is known of the connections, and who may know it."""

import itertools
from typing import TYPE_CHECKING

from commands.core import extensions
from mush.game.game import Game
from mush.text import fit
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.session import Session
from softcode_compat import ansi

if TYPE_CHECKING:
    from commands.core.mush import Mush

POLL, RECORD = "poll", "most_connected"  # Notes of the world's.
DOING_WIDTH = 40

_DOING_CHARACTERS = 400  # With colour codes and marks of no width.


@extensions.part
class WhoList:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self._game = game
        self._numbers = itertools.count(1)
        self.started_at = game.services.now()
        self.reboots = 0  # Since the last cold start.
        self.ports: dict[Session, int] = {}

    def readmit(self, session: Session, number: int) -> None:
        """After a reboot, a connection keeps its number."""
        self.ports[session] = number
        self._numbers = itertools.count(max(next(self._numbers), number + 1))

    def enter(self, session: Session) -> None:
        self.ports[session] = next(self._numbers)
        world, count = self._game.world, len(self._game.sessions.online)
        if count > world.note(RECORD, 0) and not self._game.paused:
            world.set_note(RECORD, count)


def one_line(text: str) -> str:
    """Cut to fit WHO's last column, with its colours closed."""
    flat = ansi.change(ansi.clip(text, _DOING_CHARACTERS), lambda part: part.translate(_BREAKS))
    return fit(flat, DOING_WIDTH).rstrip(" ")


_BREAKS = dict.fromkeys((*range(32), 0x85, 0x2028, 0x2029), " ")


def doing_of(player: Obj) -> str:
    return one_line(text) if (text := player.text("DOING")) else ""


def poll_of(game: Game) -> str:
    return str(game.world.note(POLL) or "Doing")


def session_at(game: "Mush", port: str) -> Session | None:
    """The connection with this number."""
    ports = game.part(WhoList).ports
    return next((session for session, at in ports.items() if str(at) == port.strip()), None)
