"""What a client asks for over GMCP. It waits its turn among typed lines, at the same rate."""

import unicodedata
from typing import TYPE_CHECKING

from commands.character.client_builder import client_builder
from commands.core.call import Refusal
from commands.gmcp import keys, tiles
from commands.gmcp.feed import Feed
from commands.replay.requests import Replays
from commands.sheets.applying import Uploads
from commands.sheets.client_sheet import client_sheet
from mush.server import scrollback
from mush.server.connection import Connection, Request
from mush.server.login import Login

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

_COMBAT, _LOGIN, _RESUME = "combat", "char.login", "char.resume"
_REPLAY = "combat.replay"
_MODULES = frozenset((_COMBAT, _LOGIN, _RESUME, _REPLAY, keys.MODULE, scrollback.MODULE))
_VIEWS = {
    "char.sheet": ("Char.Sheet", client_sheet),
    "char.builder": ("Char.Builder", client_builder),
}


def _modules(data: list[object]) -> set[str]:
    """Those of ours in a list such as ["Char 1", "Combat 1"]."""
    names = (entry.strip().partition(" ")[0].lower() for entry in data if isinstance(entry, str))
    return {name for name in names if name in _MODULES}


def _text(data: object, key: str) -> str:
    """The value if it is text that could be typed, or else "". JSON allows half a character."""
    value = data.get(key) if isinstance(data, dict) else None
    if not isinstance(value, str) or any(unicodedata.category(c) in ("Cc", "Cs") for c in value):
        return ""
    return value.strip()


class GmcpRequests:
    """Acts on the GMCP messages that clients send."""

    def __init__(self, server: "GameServer", login: Login) -> None:
        self._game = server.game
        self._login = login

    def take(self, connection: Connection, request: Request) -> None:
        match request:
            case ("core.supports.set", list(data)):
                self._support(connection, _modules(data))
            case ("core.supports.add", list(data)):
                self._support(connection, connection.supports | _modules(data))
            case ("core.supports.remove", list(data)):
                self._support(connection, connection.supports - _modules(data))
            # An empty one is how a client says that it has no stored password.
            case ("char.login.credentials", data) if data:
                name = unicodedata.normalize("NFC", _text(data, "account"))
                self._login.by_credentials(connection, name, _text(data, "password"))
            case ("combat.replay", {"page": page}):
                self._game.part(Replays).turn_to(connection, page)
            case ("char.resume.login", data):
                seen = data.get("seen") if isinstance(data, dict) else None
                seen = seen if isinstance(seen, float | int) else 0
                self._login.by_token(connection, _text(data, "token"), seen)
            case (package, _) if package in _VIEWS and connection.player is not None:
                name, view = _VIEWS[package]
                try:
                    answer = view(self._game, connection.player)
                except Refusal as refusal:
                    answer = {"problem": str(refusal)}
                self._game.sessions.signal(connection, name, answer)
            case ("char.apply", data) if connection.player is not None:
                self._game.part(Uploads).take(connection, connection.player, data)
            case ("combat.keys.set", data) if connection.player is not None:
                move, key = _text(data, "id"), _text(data, "key")
                self._game.part(Feed).assign_key(connection, connection.player, move, key)
            case ("combat.ask", data) if connection.player is not None:
                answer = tiles.about_tile(self._game, connection.player, _text(data, "tile"))
                self._game.sessions.signal(connection, "Combat.Tile", answer)
            case ("combat.try", data) if connection.player is not None:
                answer = tiles.about_order(self._game, connection.player, _text(data, "command"))
                self._game.sessions.signal(connection, "Combat.Preview", answer)

    def _support(self, connection: Connection, modules: set[str]) -> None:
        added, connection.supports = modules - connection.supports, modules
        connection.resumes = _RESUME in modules
        self._game.part(Feed).subscribe(connection, _COMBAT in modules)
        self._game.part(Replays).subscribe(connection, _REPLAY in modules)
        if connection.player is not None:
            if connection.resume_key is None:
                self._login.offer_token(connection, connection.player)
        elif _LOGIN in added:
            ways = {"type": ["password-credentials"]}
            self._game.sessions.signal(connection, "Char.Login.Default", ways)
