"""Experience for being active. Only a typed line does any work, so idlers cost nothing."""

import json
import re
import zlib
from typing import TYPE_CHECKING

import attrs

from commands.character.accounts import Accounts
from commands.core import extensions
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

RECORD = "activity"

_DAY = 86_400
_THURSDAY = 3  # Unix time began on one, and weeks begin on Monday.
_REMEMBERED_LINES = 1000
_COMPARED_CHARACTERS = 400
_SAVE_SECONDS = 300
_NOT_LETTERS = re.compile(r"[\W\d_]+")  # A counter or a time stamp does not make a line new.
_ASCII_NOT_LETTERS = bytes(code for code in range(128) if not chr(code).isalpha())
# Checksums are stored, and one of a password would be quick to crack.
_MAY_HOLD_PASSWORD = re.compile(r"[\s\]]*(@pa|@ne|@pc|connect|create)", re.IGNORECASE)


@attrs.define
class Tally:
    seconds: float = 0  # Toward the next point.
    day: int = 0
    today: int = 0
    this_week: int = 0
    in_all: int = 0
    lines: dict[int, None] = attrs.Factory(dict)  # Checksums, the least recently typed first.

    def is_new(self, line: str) -> bool:
        if _MAY_HOLD_PASSWORD.match(line):
            return False
        folded = line[:_COMPARED_CHARACTERS].casefold()
        if folded.isascii():  # Much quicker, and every typed line comes this way.
            letters = folded.encode().translate(None, _ASCII_NOT_LETTERS)
        else:
            letters = _NOT_LETTERS.sub("", folded).encode(errors="replace")
        mark = zlib.crc32(letters)
        new = mark not in self.lines
        self.lines.pop(mark, None)
        self.lines[mark] = None
        if len(self.lines) > _REMEMBERED_LINES:
            del self.lines[next(iter(self.lines))]
        return new and bool(letters)

    def turn_to(self, now: float) -> None:
        """A clock that is set back reopens no cap."""
        if (day := int(now // _DAY)) > self.day:
            if (day + _THURSDAY) // 7 > (self.day + _THURSDAY) // 7:
                self.this_week = 0
            self.day, self.today = day, 0


@extensions.part
class Activity:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.game = game
        self._settings = game.settings.characters
        self._stored = dict(contents.records.get(RECORD, {}))  # Parsed only for those who come.
        self._tallies: dict[int, Tally] = {}
        self._active_at: dict[int, float] = {}

    def tally(self, player: Obj) -> Tally:
        if (tally := self._tallies.get(player.id)) is None:
            stored = json.loads(self._stored.pop(str(player.id), "{}"))
            tally = Tally(**{**stored, "lines": dict.fromkeys(stored.get("lines", ()))})
            self._tallies[player.id] = tally
        return tally

    def cap_reached(self, player: Obj) -> str | None:
        tally, settings = self.tally(player), self._settings
        tally.turn_to(self.game.services.now())
        if settings.lifetime_cap is not None and tally.in_all >= settings.lifetime_cap:
            return "lifetime"
        if tally.this_week >= settings.weekly_cap:
            return "weekly"
        return "daily" if tally.today >= settings.daily_cap else None

    def typed(self, player: Obj, line: str) -> None:
        """A new line earns the time since the last new one, up to a limit."""
        tally, settings = self.tally(player), self._settings
        if not tally.is_new(line) or self.game.paused:
            return
        now, before = self.game.services.monotonic(), tally.seconds
        since, self._active_at[player.id] = self._active_at.get(player.id, now), now
        if self.cap_reached(player):
            return
        tally.seconds += min(now - since, settings.seconds_per_line)
        price = settings.minutes_per_point * 60
        if tally.seconds >= price or tally.seconds // _SAVE_SECONDS > before // _SAVE_SECONDS:
            self._save(player)
        while tally.seconds >= price and not self.cap_reached(player):
            tally.seconds -= price
            tally.today += 1
            tally.this_week += 1
            tally.in_all += 1
            self.game.part(Accounts).post(player, 1, "Active play")
            self.game.sessions.announce(player, "You earn an experience point. See +xp and +buy.")

    def left(self, player: Obj) -> None:
        if self._active_at.pop(player.id, None) is not None:
            self._save(player)

    def _save(self, player: Obj) -> None:
        tally = self.tally(player)
        self.game.world.changes.record(
            RECORD,
            str(player.id),
            lambda: {**attrs.asdict(tally, recurse=False), "lines": list(tally.lines)},
        )

    def forget(self, obj: Obj) -> None:
        self._active_at.pop(obj.id, None)
        known = self._tallies.pop(obj.id, None), self._stored.pop(str(obj.id), None)
        if any(known):
            self.game.world.changes.record(RECORD, str(obj.id), lambda: None)


@extensions.TYPED
def _typed(game: "Mush", player: Obj, line: str) -> None:
    game.part(Activity).typed(player, line)


@extensions.DISCONNECTED
def _left(game: "Mush", player: Obj) -> None:
    game.part(Activity).left(player)


@extensions.DESTROYING
def _forget(game: "Mush", obj: Obj) -> None:
    game.part(Activity).forget(obj)
