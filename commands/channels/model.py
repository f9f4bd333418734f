"""Channels and who is on them. Each channel, and each membership, is one stored record."""

import json
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import attrs

from commands.core.extensions import STOPPING, part
from mush.text import plain
from mush.world.objects import GOD, NOTHING, Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

# With the letters that list them. A private channel is listed only to those on it.
PRIVILEGES = {
    "disabled": "D", "admin": "A", "wizard": "W", "player": "P", "object": "O", "quiet": "Q",
    "open": "o", "hide_ok": "H", "notitles": "T", "nonames": "N", "nocemit": "C",
    "private": "p", "spoof": "S",
}  # fmt: skip
LOCKS = ("join", "speak", "see", "hide", "mod")
MOST_RECALLED = 200

_CHANNEL, _MEMBER = "channel", "channel_member"
_RECALL = "channel_recall"  # Stored at a clean stop only, so that talk waits for no disk.
_PUBLIC = "1"


class Said(NamedTuple):
    time: float
    text: str
    authors: Sequence[str] = ()  # The objids of the players who answer for it.


@attrs.define
class Member:
    title: str = ""
    aliases: list[str] = attrs.Factory(list)
    gag: bool = False  # Hears nothing, until they disconnect.
    off: bool = False  # TinyMUX's: hears nothing, until they turn it on.
    hide: bool = False
    mute: bool = False  # Hears no connect notices.
    hears_titles: bool = True
    combine: bool = False  # Hears one connect notice for all the channels so marked.


@attrs.define(eq=False)
class Channel:
    name: str
    owner: int
    privileges: list[str]
    description: str = ""
    locks: dict[str, tuple[str, int]] = attrs.Factory(dict)  # The key, and who set it.
    buffer: int = MOST_RECALLED
    header: str = ""
    # TinyMUX's: rights such as "player join", which then take passing a lock on `keeper`.
    withheld: list[str] = attrs.Factory(list)
    keeper: int = NOTHING
    charge: int = 0  # The pennies that its owner gets for each line.
    collected: int = 0
    stamped: bool = False  # Whether an alias's `last` shows times.
    mogrifier: int = NOTHING

    key: str = attrs.field(init=False)
    members: dict[int, Member] = attrs.field(init=False, factory=dict)
    history: deque[Said] = attrs.field(init=False, factory=deque)
    messages: int = attrs.field(init=False, default=0)

    @property
    def bare_name(self) -> str:
        return plain(self.name)

    def remember(self, when: float, line: str, authors: Sequence[Obj]) -> None:
        """Keep a line for recall."""
        self.history.append(Said(when, line, [author.objid for author in authors]))
        while len(self.history) > self.buffer:
            self.history.popleft()

    def stored(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in attrs.fields(Channel) if f.init}


@part
class Channels:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self._changes = game.world.changes
        self._by_key: dict[str, Channel] = {}
        self._joined: dict[int, dict[Channel, Member]] = {}
        self.running_code = False  # A lock or a CHATFORMAT, which must not start another.
        self.slow_formats: set[int] = set()

        stored = {k: json.loads(v) for k, v in contents.records.get(_CHANNEL, {}).items()}
        public = Channel("Public", GOD, ["player"], "Open to everyone.")
        for key, fields in ({_PUBLIC: public.stored()} | stored).items():
            if fields:
                self._by_key[key] = Channel(**fields)
                self._by_key[key].key = key
        for key, body in contents.records.get(_MEMBER, {}).items():
            channel, _, dbref = key.partition(":")
            self._seat(self._by_key[channel], int(dbref), Member(**json.loads(body)))
        for key, body in contents.records.get(_RECALL, {}).items():
            self.restore_recall({key: json.loads(body)})
            self._changes.record(_RECALL, key, _nothing)  # Or a crash would bring old lines back.

    def recall(self) -> dict[str, list[Said]]:
        """The lines kept for recall, by each channel's key."""
        return {key: list(c.history) for key, c in self._by_key.items() if c.history}

    def restore_recall(self, recall: dict[str, list[Any]]) -> None:
        for key, lines in recall.items():
            self._by_key[key].history = deque(Said(*line) for line in lines)

    def save_recall(self) -> None:
        for key, lines in self.recall().items():
            self._changes.record(_RECALL, key, lines.copy)

    def all(self) -> list[Channel]:
        return sorted(self._by_key.values(), key=lambda channel: channel.bare_name.casefold())

    def named(self, name: str) -> Channel | None:
        wanted = plain(name).strip().casefold()
        return next((c for c in self._by_key.values() if c.bare_name.casefold() == wanted), None)

    def joined(self, who: Obj) -> dict[Channel, Member]:
        return self._joined.get(who.id, {})

    def aliased(self, who: Obj, alias: str) -> Channel | None:
        return next((c for c, m in self.joined(who).items() if alias.lower() in m.aliases), None)

    def add(self, channel: Channel) -> None:
        channel.key = str(max(map(int, (_PUBLIC, *self._by_key))) + 1)
        self._by_key[channel.key] = channel
        self.save(channel)

    def save(self, channel: Channel) -> None:
        self._changes.record(_CHANNEL, channel.key, channel.stored)

    def delete(self, channel: Channel) -> None:
        for dbref in list(channel.members):
            self.remove(channel, dbref)
        del self._by_key[channel.key]
        # With no record at all, Public would be back after a restart.
        self._changes.record(_CHANNEL, channel.key, dict if channel.key == _PUBLIC else _nothing)

    def save_member(self, channel: Channel, dbref: int, member: Member) -> None:
        self._seat(channel, dbref, member)
        self._changes.record(_MEMBER, f"{channel.key}:{dbref}", lambda: attrs.asdict(member))

    def remove(self, channel: Channel, dbref: int) -> None:
        del channel.members[dbref], self._joined[dbref][channel]
        self._changes.record(_MEMBER, f"{channel.key}:{dbref}", _nothing)

    def _seat(self, channel: Channel, dbref: int, member: Member) -> None:
        channel.members[dbref] = self._joined.setdefault(dbref, {})[channel] = member


@STOPPING
def _keep_recall(game: "Mush") -> None:
    game.part(Channels).save_recall()


def _nothing() -> None:
    return None
