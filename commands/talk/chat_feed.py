"""Speech as data, for a client's chat window."""

from collections.abc import Iterable

from mush.display import mudlet
from mush.game.game import Game
from mush.text import plain
from mush.world.objects import Obj
from mush.world.session import Session
from mush.world.sessions import defang

CHAT = "Comm.Channel.Text"


def relay(game: Game, sessions: Iterable[Session], channel: str, talker: Obj, line: str) -> None:
    if listening := [session for session in sessions if session.wants_signals]:
        name, text = plain(defang(talker.title)), plain(defang(line))
        said = {"channel": channel, "talker": name, "text": text}
        for_mudlet = {**said, "channel": mudlet.PAGE_CHANNEL} if channel == "page" else said
        for session in listening:
            game.sessions.signal(session, CHAT, for_mudlet if session.is_mudlet else said)
