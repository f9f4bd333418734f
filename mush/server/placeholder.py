"""Keeps the place of a player who is expected back, after a reboot or a dropped link."""

from collections import deque
from typing import Any, cast

from commands.account.who_list import WhoList
from commands.core.mush import Mush
from commands.place.looking import show_room
from mush.net.link import Colour, Terminal
from mush.server import scrollback
from mush.server.connection import Connection
from mush.world.objects import Obj
from mush.world.permissions import VISITOR

WAIT_SECONDS = 30  # After a reboot, for a TLS or browser player.
DROPPED_SECONDS = 15  # Enough for a reload, and short, since nobody defends the character.
GUEST_SECONDS = 600  # A guest who is given up on is gone for good.
_MOST_MISSED = 200
_UNKNOWN = Terminal(reflows=True)


class PlaceholderSession:
    """A `Link` that keeps the latest output, and goes down when the wait is over."""

    unsent_bytes = 0

    def __init__(self, address: str, terminal: Terminal = _UNKNOWN) -> None:
        self.address, self.terminal = address, terminal
        self.missed: deque[str] = deque(maxlen=_MOST_MISSED)

    def send(self, text: str) -> None:
        self.missed.extend(text.split("\n"))

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        """The player's next link will be told."""

    def _ignore(self, *_: Any, **__: Any) -> None:
        """Nobody is there."""

    prompt = gmcp = cork = uncork = hide_next_line = _ignore
    pause_reading = resume_reading = close = _ignore


def hold(game: Mush, connection: Connection, reactor: Any) -> bool:
    """Keep a dropped connection's player in the game, if their client will come back by itself."""
    player = connection.player
    if player is None or connection.closing or connection.absent or not connection.resume_key:
        return False
    if len(game.sessions.of(player)) > 1:
        return False
    connection.link = PlaceholderSession(connection.address, connection.link.terminal)
    connection.gone, connection.absent = False, True
    seconds = GUEST_SECONDS if VISITOR in player.data else DROPPED_SECONDS
    reactor.callLater(seconds, connection.closed)
    return True


def relieve(game: Mush, connection: Connection, player: Obj) -> bool:
    """Put a player who has come back in their placeholder's place, unannounced."""
    for old in cast("list[Connection]", game.sessions.of(player)):
        if isinstance(old.link, PlaceholderSession):
            break
    else:
        return False
    game.sessions.attach(connection, player)
    game.sessions.detach(old, player)
    ports = game.part(WhoList).ports
    ports[connection] = ports.pop(old)
    connection.connected_at, connection.typed_at = old.connected_at, old.typed_at
    connection.apply_preferences()
    game.presenter.status.greet(connection, player)
    if scrollback.MODULE not in old.supports & connection.supports:
        game.runner.budgeted(player, lambda: show_room(game, player))
        for line in old.link.missed:
            game.sessions.write(connection, line)
    old.closed()
    if room_fight := game.fighters.room_fight_of(player):
        game.fights.resume(room_fight, player)
    game.presenter.status.refresh(player)
    return True
