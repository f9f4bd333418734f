"""What players miss of an untimed fight while they are not connected."""

import json
from collections.abc import Collection, Sequence

import attrs

from mush.combat.fighters import FighterRegistry
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight
from mush.display.presenter import FightPresenter
from mush.engine.events import Event
from mush.world.base_game import BaseGame
from mush.world.objects import Obj
from mush.world.saved import Contents
from mush.world.sessions import defang, system_line

MOST_LINES, MOST_CHARACTERS = 200, 24_000

_RECORD = "recap"


@attrs.define
class Absence:
    """The lines of one absence. The oldest make way."""

    lines: list[str] = attrs.field(factory=list)
    dropped: int = 0
    shown: bool = False

    def add(self, line: str) -> None:
        self.lines.append(line[:MOST_CHARACTERS])
        excess = sum(map(len, self.lines)) - MOST_CHARACTERS
        while excess > 0 or len(self.lines) > MOST_LINES:
            excess -= len(self.lines.pop(0))
            self.dropped += 1


class MissedLines(FightListener):
    """Keeps the lines that each absent player would have read, to show on their return."""

    def __init__(
        self, game: BaseGame, fighters: FighterRegistry, words: FightPresenter, contents: Contents
    ) -> None:
        self.game, self._fighters, self._line_for = game, fighters, words.line_for
        stored = contents.records.get(_RECORD, {}).items()
        self._kept = {int(dbref): Absence(**json.loads(body)) for dbref, body in stored}

    def of(self, player: Obj) -> Absence | None:
        return self._kept.get(player.id)

    def noticed(self, player: Obj, text: str) -> None:
        if player in self.game.sessions.online:
            self.game.sessions.announce(player, text)
        else:
            self.add(player, system_line(text))

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        if room_fight is None or room_fight.fight.timed:
            return
        for player in self._absent(room_fight):
            for event in events:
                if line := self._line_for(event, player, room_fight):
                    self.add(player, line)

    def overhear(self, room: int, text: str, but: Collection[Obj] = ()) -> None:
        for room_fight in (self._fighters.room_fights.get(room), *self._fighters.missions(room)):
            if room_fight and not room_fight.fight.timed:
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

    def removed(self, obj: Obj) -> None:
        if self._kept.pop(obj.id, None):
            self._save(obj.id)

    def _absent(self, room_fight: RoomFight) -> list[Obj]:
        return [
            player for player in room_fight.players() if player not in self.game.sessions.online
        ]

    def _save(self, dbref: int) -> None:
        def stored() -> object:
            return attrs.asdict(self._kept[dbref]) if dbref in self._kept else None

        self.game.world.changes.record(_RECORD, str(dbref), stored)
