"""Grants that end by themselves."""

import json
import math
import re
from functools import partial
from typing import TYPE_CHECKING

import attrs

from commands.building.destroying import remove
from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import find_fighter
from commands.core.registry import command
from commands.hero import hero_view, open_sheet
from mush.combat.listener import FightListener
from mush.engine.count import SEGMENTS_PER_TURN
from mush.text import table
from mush.world.base_game import AUDIT
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents, JournalRow

if TYPE_CHECKING:
    from commands.core.mush import Mush

_RECORD, _UNTOLD = "timed_grant", "lapsed_grants"
_SECONDS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}
_UNITS = {name: name for name in (*_SECONDS, "turns")}
_UNITS |= {"hrs": "hours", "mins": "minutes", "secs": "seconds"}
_PART = r"([0-9]{1,9}) ?([a-z]+) ?"
_MOST_DAYS = 365


@attrs.frozen
class Span:
    """Real time, or Turns, which pass only while the game's clock runs."""

    seconds: int = 0
    turns: int = 0

    def __str__(self) -> str:
        if self.turns:
            return f"{self.turns} Turn{'s' * (self.turns != 1)}"
        parts, left = [], self.seconds
        for unit, length in _SECONDS.items():
            count, left = divmod(left, length)
            parts += [f"{count}{unit[0]}"] * bool(count)
        return " ".join(parts) or "0s"


def parse_span(text: str) -> Span:
    typed, counts = " ".join(text.lower().split()), dict.fromkeys(_UNITS.values(), 0)
    wrong = Refusal(f'"{text[:40]}" is not a time. Try 30s, 10m, 1h 30m, 3d or 5 Turns.')
    if not re.fullmatch(f"(?:{_PART}){{1,4}}", typed):
        raise wrong
    for number, word in re.findall(_PART, typed):
        if (unit := next((u for name, u in _UNITS.items() if name.startswith(word)), None)) is None:
            raise wrong
        counts[unit] += int(number)
    span = Span(sum(counts[unit] * length for unit, length in _SECONDS.items()), counts["turns"])
    if bool(span.seconds) == bool(span.turns):
        raise wrong
    if span.seconds + span.turns * SEGMENTS_PER_TURN > _MOST_DAYS * _SECONDS["days"]:
        raise Refusal(f"A timed grant lasts at most {_MOST_DAYS} days.")
    return span


@attrs.frozen
class Timer:
    on: int  # The character, or for a weapon the thing, which ends wherever it has got to.
    key: str
    title: str
    until: float  # Unix time, or with `in_turns` a moment of the game's count.
    in_turns: bool
    weapon: bool
    earlier: int | None  # The level that they had been granted for good.


@extensions.part
class Timers(FightListener):
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self._game = game
        stored = (Timer(**json.loads(body)) for body in contents.records.get(_RECORD, {}).values())
        self._timers = {(timer.on, timer.key): timer for timer in stored}
        untold = contents.records.get(_UNTOLD, {})
        self._untold: dict[int, list[str]] = {int(k): json.loads(v) for k, v in untold.items()}
        game.listeners.add(self)

    def get(self, obj: Obj, key: str) -> Timer | None:
        return self._timers.get((obj.id, key))

    def of(self, holder: Obj) -> list[Timer]:
        carried = {obj.id for obj in self._game.world.contents(holder.id)}
        timers = self._timers.values()
        return [t for t in timers if (t.on in carried if t.weapon else t.on == holder.id)]

    def start(
        self, obj: Obj, key: str, title: str, span: Span, earlier: int | None, weapon: bool
    ) -> None:
        """A new term replaces a running one, and ends at the level that was there before both."""
        if running := self.get(obj, key):
            earlier = running.earlier
        until = self._now(bool(span.turns)) + span.seconds + span.turns * SEGMENTS_PER_TURN
        timer = Timer(obj.id, key, title, until, bool(span.turns), weapon, earlier)
        self._timers[obj.id, key] = timer
        self._game.world.changes.record(_RECORD, f"{obj.id}/{key}", lambda: attrs.asdict(timer))

    def stop(self, obj: Obj, key: str) -> Timer | None:
        if timer := self._timers.pop((obj.id, key), None):
            self._game.world.changes.record(_RECORD, f"{obj.id}/{key}", lambda: None)
        return timer

    def take_back(self, obj: Obj, key: str) -> None:
        """End a grant, timed or not, leaving the level that it had covered."""
        timer = self.stop(obj, key)
        if self._game.fighters.can_fight(obj):
            extensions.SHEET_WANTED.fire(self._game, obj)
            self._game.recovery.mend(obj)
            sheet = hero_view(self._game, obj).me.derived.sheet
            earlier = timer.earlier if timer else None
            sheet = sheet.with_grant(key, earlier) if earlier else sheet.without_grant(key)
            self._game.fights.edit(obj, "sheet", sheet.to_json())

    def _now(self, in_turns: bool) -> float:
        return self._game.fighters.now if in_turns else self._game.steady.now()

    def left(self, timer: Timer) -> Span:
        left = max(timer.until - self._now(timer.in_turns), 0)
        if timer.in_turns:
            return Span(turns=math.ceil(left / SEGMENTS_PER_TURN))
        return Span(math.ceil(left))

    def ticked(self) -> None:
        now = {in_turns: self._now(in_turns) for in_turns in (False, True)}
        for timer in self._timers.values():
            if timer.until <= now[timer.in_turns]:
                obj = self._game.world.objects[timer.on]
                self._game.runner.defer(obj, partial(self._expire, obj, timer))

    def _expire(self, obj: Obj, timer: Timer) -> None:
        if self.get(obj, timer.key) is not timer:
            return
        game = self._game
        holder = (game.world.get(obj.location) if timer.weapon else None) or obj
        back = f" It is back to {timer.earlier}." if timer.earlier else ""
        news = f"{timer.title} has run out.{back}"
        row = JournalRow(AUDIT, game.services.now(), "the clock", holder.name, f"@grant: {news}")
        game.world.changes.journal(row)
        if holder in game.sessions.online:
            game.sessions.announce(holder, f"Your {news}")
        elif holder.kind is Kind.PLAYER:
            self._set_untold(holder, [*self._untold.get(holder.id, ()), f"Your {news}"])
        if timer.weapon:
            remove(game, obj)
        else:
            self.take_back(obj, timer.key)

    def _set_untold(self, player: Obj, lines: list[str]) -> None:
        self._untold[player.id] = lines
        self._game.world.changes.record(_UNTOLD, str(player.id), lambda: lines or None)

    def take_untold(self, player: Obj) -> list[str]:
        if lines := self._untold.get(player.id, []):
            self._set_untold(player, [])
        return lines

    def forget(self, obj: Obj) -> None:
        self.take_untold(obj)
        for key in [key for on, key in self._timers if on == obj.id]:
            self.stop(obj, key)


@extensions.CONNECTED
def _connected(game: "Mush", player: Obj) -> None:
    for line in game.part(Timers).take_untold(player):
        game.sessions.announce(player, line)


@extensions.DESTROYING
def _destroying(game: "Mush", obj: Obj) -> None:
    game.part(Timers).forget(obj)


@command("+grants", "[<name>]", harmless=True)
def list_timed(call: Call) -> None:
    """What you have been granted for a time, and how long is left. A wizard can name anyone."""
    game, subject, timers = call.game, call.actor, call.game.part(Timers)
    if call.text:
        subject = find_fighter(game, call.actor, call.text, offline=True)
    open_sheet(call, subject)
    rows = [
        (timer.title, str(timers.left(timer)), f"back to {timer.earlier}" if timer.earlier else "")
        for timer in timers.of(subject)
    ]
    if not rows:
        raise Refusal(f"{subject.name} has no timed grants.")
    call.show(table(["Grant", "Time left", ""], rows, max_width=call.width))
