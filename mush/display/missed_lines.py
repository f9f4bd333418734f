"""What players miss of an untimed fight while they are not connected."""

import json
from collections.abc import Collection, Sequence
from typing import TYPE_CHECKING

import attrs

from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.sessions import defang

if TYPE_CHECKING:
    from mush.game.game import Game

MOST_LINES, MOST_CHARACTERS = 200, 24_000

_RECORD = "recap"


@attrs.define
class Absence:
    """Of one absence. The oldest lines make way."""

    lines: list[str] = attrs.field(factory=list)
    dropped: int = 0
    shown: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line[:MOST_CHARACTERS])
        excess = sum(map(len, self.lines)) - MOST_CHARACTERS
        while excess > 0 or len(self.lines) > MOST_LINES:
            excess -= len(self.lines.pop(0))
            self.dropped += 1


class MissedLines:
    def __init__(self, game: "Game") -> None:
        self.game = game
        self._kept: dict[int, Absence] = {}

    def load(self, contents: Contents) -> None:
        for dbref, body in contents.records.get(_RECORD, {}).items():
            self._kept[int(dbref)] = Absence(**json.loads(body))

    def of(self, player: Obj) -> Absence | None:
        return self._kept.get(player.id)

    def note(self, events: Sequence[Event], room_fight: RoomFight) -> None:
        for player in self._absent(room_fight):
            for event in events:
                if line := self.game.presenter.line_for(event, player, room_fight):
                    self.add(player, line)

    def overhear(self, room: int, text: str, but: Collection[Obj] = ()) -> None:
        room_fight = self.game.fights.room_fights.get(room)
        if room_fight is not None and not room_fight.fight.timed:
            for player in self._absent(room_fight):
                if player not in but:
                    self.add(player, defang(text))

    def add(self, player: Obj, line: str) -> None:
        if (recap := self.of(player)) is None or recap.shown:
            recap = self._kept[player.id] = Absence()
        recap.add(line)
        self._save(player.id)

    def mark_shown(self, player: Obj) -> None:
        self._kept[player.id].shown = True
        self._save(player.id)

    def forget(self, player: Obj) -> None:
        if self._kept.pop(player.id, None):
            self._save(player.id)

    def _absent(self, room_fight: RoomFight) -> list[Obj]:
        players = dict.fromkeys(self.game.fights.players(room_fight))
        return [player for player in players if player not in self.game.sessions.online]

    def _save(self, dbref: int) -> None:
        def stored() -> object:
            return attrs.asdict(self._kept[dbref]) if dbref in self._kept else None

        self.game.world.changes.record(_RECORD, str(dbref), stored)
