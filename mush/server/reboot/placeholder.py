"""Keeps the place of a TLS or browser player, whose connection cannot outlive a reboot."""

from collections import deque
from typing import Any, cast

from commands.account.who_list import WhoList
from commands.core.mush import Mush
from commands.place.looking import show_room
from mush.net.link import Colour, Terminal
from mush.server.connection import Connection
from mush.world.objects import Obj

WAIT_SECONDS = 30
_MOST_MISSED = 200


class PlaceholderSession:
    """A `Link` that keeps the latest output, and goes down when the wait is over."""

    terminal = Terminal(reflows=True)
    unsent_bytes = 0

    def __init__(self, address: str) -> None:
        self.address = address
        self.missed: deque[str] = deque(maxlen=_MOST_MISSED)

    def send(self, text: str) -> None:
        self.missed.extend(text.split("\n"))

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        """The player's next link will be told."""

    def _ignore(self, *_: Any, **__: Any) -> None:
        """Nobody is there."""

    prompt = gmcp = cork = uncork = hide_next_line = _ignore
    pause_reading = resume_reading = close = _ignore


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
    game.runner.budgeted(player, lambda: show_room(game, player))
    for line in old.link.missed:
        game.sessions.write(connection, line)
    old.closed()
    if room_fight := game.fighters.room_fight_of(player):
        game.fights.resume(room_fight, player)
    game.presenter.status.refresh(player)
    return True
