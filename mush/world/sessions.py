"""Who is connected, and getting text to them."""

import re
import unicodedata
from collections import deque
from collections.abc import Collection, Sequence
from functools import lru_cache

from mush.text import paint, plain
from mush.world.objects import Obj
from mush.world.session import MOST_HEARD, Heard, Session

SYSTEM_MARK = paint("[Game]", "bold", "yellow")

_MOST_DEPARTED = 200  # So many players keep what they heard for when they are back.
_MARK = re.compile(r"\[\s*(?:(?:seg|rnd)(?:\s*\d+|\s+\w{1,2})|game)\s*\]", re.IGNORECASE)
# Letters of other scripts that pass for those of the marks.
_LOOKALIKES = str.maketrans("ЅѕЕеАаМмԌԍɡɢΕΑΜαᎬᎪᎷᏀᏚ⁅⁆⟦⟧〔〕", "SsEeAaMmGggGEAMaEAMGS[][][]")
_LOOKALIKES |= dict.fromkeys((0x115F, 0x1160, 0x2800), ord(" "))  # Blanks that are not spaces.


def defang(text: str) -> str:
    """Keep text from passing for a combat or system line, by rounding the mark's brackets."""
    if text.isascii() and ("[" not in text or _MARK.search(plain(text)) is None):
        return text
    rounded = _rounded(plain(text))
    return text if rounded is None else type(text)(rounded)


@lru_cache(maxsize=32)  # A crowd hears one line.
def _rounded(text: str) -> str | None:
    """The text with its marks rounded and all else as it was. None if it has no mark."""
    looks = {ord(character): _look(character) for character in set(text)}
    if not (marks := list(_MARK.finditer(text.translate(looks)))):
        return None
    source = [at for at, character in enumerate(text) for _ in looks[ord(character)]]
    characters = list(text)
    for mark in reversed(marks):
        characters[source[mark.start()] : source[mark.end() - 1] + 1] = f"({mark[0][1:-1]})"
    return "".join(characters)


def _look(character: str) -> str:
    """The plain letters that a character passes for."""
    decomposed = unicodedata.normalize("NFKD", character).translate(_LOOKALIKES)
    return "".join(c for c in decomposed if unicodedata.category(c) not in ("Mn", "Me", "Cf"))


class Sessions:
    """`tell` and `tell_room` carry anyone's text. Only the server's own goes by the others."""

    def __init__(self) -> None:
        self.online: dict[Obj, list[Session]] = {}
        self.unsent: set[Session] = set()
        self._rooms: dict[int, list[Session]] = {}
        self.pilots: dict[Obj, Obj] = {}  # For an NPC that is taken over, who sees through it.
        self.ignored_by: dict[Obj, set[Obj]] = {}  # Only players whom someone ignores are in it.
        self._departed: dict[Obj, deque[Heard]] = {}

    def attach(self, session: Session, player: Obj) -> None:
        session.player = player
        if others := self.of(player):
            session.heard = others[0].heard
        else:
            session.heard = self._departed.pop(player, deque(maxlen=MOST_HEARD))
        self.online.setdefault(player, []).append(session)
        self._rooms.setdefault(player.location, []).append(session)

    def detach(self, session: Session, player: Obj) -> None:
        session.player = None
        self._rooms[player.location].remove(session)
        self.online[player].remove(session)
        if not self.online[player]:
            del self.online[player]
            self._departed[player] = session.heard
            if len(self._departed) > _MOST_DEPARTED:
                del self._departed[next(iter(self._departed))]

    def follow(self, player: Obj, came_from: int) -> None:
        for session in self.of(player):
            self._rooms[came_from].remove(session)
            self._rooms.setdefault(player.location, []).append(session)

    def of(self, player: Obj) -> Sequence[Session]:
        return self.online.get(player, ())

    def in_room(self, room: int) -> Sequence[Session]:
        """Those in a room, and those who see into it through an NPC."""
        here = self._rooms.get(room, ())
        if not self.pilots:
            return here
        afar = (p for npc, p in self.pilots.items() if npc.location == room != p.location)
        return [*here, *(session for pilot in afar for session in self.of(pilot))]

    def reader_of(self, obj: Obj) -> Obj:
        """Who gets what is meant for this object."""
        return self.pilots.get(obj, obj)

    def fighter_of(self, player: Obj) -> Obj:
        """The NPC that a player has taken over, or else the player."""
        for npc, pilot in self.pilots.items():
            if pilot is player:
                return npc
        return player

    def write(self, session: Session, line: str) -> None:
        session.lines.append(line)
        self.unsent.add(session)

    def signal(self, session: Session, package: str, data: object) -> None:
        if session.wants_signals:
            session.signals.append((package, data))
            self.unsent.add(session)

    def tell(self, player: Obj, text: str) -> None:
        if sessions := self.online.get(self.reader_of(player)):
            text = defang(text)
            for session in sessions:
                self.write(session, text)

    def tell_room(self, room: int, text: str, but: Collection[Obj] = ()) -> None:
        if sessions := self.in_room(room):
            text, left_out = defang(text), set(but)
            for session in sessions:
                if session.player not in left_out:
                    session.lines.append(text)
            self.unsent.update(sessions)

    def announce(self, player: Obj, text: str) -> None:
        """A system line."""
        for session in self.of(player):
            self.write(session, system_line(text))

    def announce_all(self, text: str) -> None:
        for player in self.online:
            self.announce(player, text)


def is_marked(line: str) -> bool:
    """Whether it is a combat or system line."""
    return _MARK.match(plain(line[:60])) is not None


def system_line(text: str) -> str:
    return f"{SYSTEM_MARK} {defang(text)}"
