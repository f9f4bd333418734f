"""Speech as data, for a client's chat window."""

from collections.abc import Iterable

from commands.core import authors
from commands.core.mush import Mush
from mush.display import mudlet
from mush.text import plain
from mush.world.objects import Obj
from mush.world.session import Session
from mush.world.sessions import defang

CHAT = "Comm.Channel.Text"


def relay(game: Mush, sessions: Iterable[Session], channel: str, talker: Obj, line: str) -> None:
    deaf = authors.deaf_to(game, talker)
    if listening := [s for s in sessions if s.wants_signals and s.player not in deaf]:
        name, text = plain(defang(talker.title)), plain(defang(line))
        said = {"channel": channel, "talker": name, "text": text}
        for_mudlet = {**said, "channel": mudlet.PAGE_CHANNEL} if channel == "page" else said
        for session in listening:
            game.sessions.signal(session, CHAT, for_mudlet if session.is_mudlet else said)
