"""Each player's latest lines, for a client that comes back without them. A restart forgets them."""

from collections import deque
from collections.abc import Callable, Iterable

from mush.engine.inputs import Json
from mush.world.objects import Obj

MODULE, LINES, MARK = "char.log", "Char.Log", "Char.Log.Mark"
MOST_ENTRIES, MOST_CHARACTERS, MOST_ABSENT = 500, 60_000, 200

_LEAST_STEP = 1e-6


class Scrollback:
    """The text and chat that one player was last sent, each with its time."""

    def __init__(self) -> None:
        self._entries: deque[tuple[float, str, Json | None]] = deque()
        self._characters = 0
        self.latest = 0.0

    def add(self, now: float, texts: Iterable[str], chats: Iterable[Json]) -> None:
        self.latest = max(now, self.latest + _LEAST_STEP)
        for text, chat in (*((t, None) for t in texts), *((c["text"], c) for c in chats)):
            self._entries.append((self.latest, text, chat))
            self._characters += len(text)
        while len(self._entries) > MOST_ENTRIES or self._characters > MOST_CHARACTERS:
            self._characters -= len(self._entries.popleft()[1])

    def since(self, mark: float, printable: Callable[[str], str]) -> list[Json]:
        return [
            {"at": at, "chat": chat} if chat else {"at": at, "text": printable(text)}
            for at, text, chat in self._entries
            if at > mark
        ]


class Scrollbacks:
    """Those of everyone who is connected, and of the last few who have left."""

    def __init__(self, is_online: Callable[[Obj], bool]) -> None:
        self._is_online = is_online
        self._kept: dict[Obj, Scrollback] = {}

    def of(self, player: Obj) -> Scrollback:
        if (kept := self._kept.get(player)) is None:
            kept = self._kept[player] = Scrollback()
        return kept

    def left(self, player: Obj) -> None:
        if player in self._kept:
            self._kept[player] = self._kept.pop(player)
            for absent in [p for p in self._kept if not self._is_online(p)][:-MOST_ABSENT]:
                del self._kept[absent]
