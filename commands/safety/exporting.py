"""All that the game holds on a player, as JSON."""

import json
import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from mush.world import permissions
from mush.world.accounts import PASSWORD
from mush.world.objects import Obj
from mush.world.saved import Contents

LINK_SECONDS, WAIT_SECONDS = 600, 60
MOST_BYTES = 64_000_000  # Of all the downloads that wait.

_PATH = "mydata"
_SECRET = (PASSWORD, "resume")  # In `data`: keys that start so hold what logs a player in.


class _Download(NamedTuple):
    made: float
    token: str
    body: bytes


@extensions.part
class Downloads:
    """The latest export of each player. They are kept in memory only."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self._game = game
        self._by_player: dict[Obj, _Download] = {}

    def fresh(self) -> dict[Obj, _Download]:
        oldest = self._game.services.monotonic() - LINK_SECONDS
        self._by_player = {p: each for p, each in self._by_player.items() if each.made > oldest}
        return self._by_player


def _described(game: Mush, player: Obj, obj: Obj) -> dict[str, Any]:
    readable = {
        name: attribute.value
        for name, attribute in obj.attributes.items()
        if permissions.can_read(game, player, obj, name, (obj, attribute))
    }
    return {
        "dbref": obj.ref,
        "kind": obj.kind.value,
        **{name: getattr(obj, name) for name in ("name", "location", "home", "parent", "zone")},
        "flags": sorted(obj.flags - {"SUSPECT"}),
        "attributes": readable,
        "data": {key: value for key, value in obj.data.items() if not key.startswith(_SECRET)},
    }


def gather(game: Mush, player: Obj) -> Callable[[], str]:
    """A function that finishes the export and returns its JSON. Call it off the reactor."""
    owned = sorted(game.world.owned_by(player.id), key=lambda obj: obj.id)
    held: dict[str, Any] = {
        "game": game.settings.game.name,
        "exported": game.services.now(),
        "character": _described(game, player, player),
        "objects": [_described(game, player, obj) for obj in owned if obj is not player],
    }
    extensions.EXPORTING.fire(game, player, held)
    slow = {name: held.pop(name) for name in list(held) if callable(held[name])}
    copy = json.dumps(held)  # The world goes on changing meanwhile.
    return lambda: json.dumps(json.loads(copy) | {k: read() for k, read in slow.items()}, indent=1)


@command("+mydata", "\n/show", switches=("show",), harmless=True)
def my_data(call: Call) -> None:
    """Get a link to all that the game holds on you, as a JSON file. It works for ten minutes.

    Anyone who has the link can read your mail, so keep it to yourself. /show prints the data.
    """
    game, me, session = call.game, call.actor, call.session
    if session is None:
        raise Refusal("+mydata must be typed, not run from code.")
    downloads, now = game.part(Downloads), game.services.monotonic()

    def give(download: _Download) -> None:
        """To the connection, so that no listener hears it."""
        if session.player is not me:
            return
        if game.web_address and "show" not in call.switches:
            line = f"Your data, for ten minutes: {game.web_address}/{_PATH}/{download.token}.json"
        elif len(download.body) < game.settings.limits.backlog_bytes // 2:
            line = download.body.decode()
        else:
            line = "That is too much to print. Use the link, or ask staff to run: mush export --all"
        game.sessions.write(session, line)

    def keep(text: str) -> None:
        others = sum(len(each.body) for p, each in downloads.fresh().items() if p is not me)
        if others + len(text) > MOST_BYTES:
            call.tell("There is no room for that download just now. Try later, or ask staff.")
            return
        downloads.fresh()[me] = download = _Download(now, secrets.token_urlsafe(24), text.encode())
        give(download)

    if (last := downloads.fresh().get(me)) and now - last.made < WAIT_SECONDS:
        give(last)
    else:
        call.later(gather(game, me), keep)


def _serve(game: Mush, name: str) -> tuple[bytes, str] | None:
    for each in game.part(Downloads).fresh().values():
        if secrets.compare_digest(name.encode(), f"{each.token}.json".encode()):
            return each.body, "application/json"
    return None


extensions.PAGES[_PATH] = _serve


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    game.part(Downloads).fresh().pop(obj, None)
