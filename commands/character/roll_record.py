"""The numbered record of rolls, which is what proves that a line was the game's."""

import json
from collections import deque
from typing import TYPE_CHECKING

import attrs

from commands.core import extensions
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush

RECORD = "roll"
KEPT = 100  # For each owner, so that nobody can push out another's.


@attrs.frozen
class RecordedRoll:
    number: int
    owner: int
    time: float
    text: str
    room: int | None  # Anyone there may read it. None if it was not for the whole room.
    readers: list[str]  # The objids of those who may read it anywhere.

    @property
    def line(self) -> str:
        return f"Roll #{self.number}: {self.text}"

    def is_open_to(self, reader: Obj) -> bool:
        return reader.is_wizard or reader.location == self.room or reader.objid in self.readers


@extensions.part
class RollRecord:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self.game = game
        self.rolls: dict[int, RecordedRoll] = {}  # By number, oldest first.
        self._numbers: dict[int, deque[int]] = {}  # By owner.
        stored = contents.records.get(RECORD, {})
        for number in sorted(stored, key=int):
            self._hold(RecordedRoll(**json.loads(stored[number])))

    def add(self, owner: int, text: str, room: int | None, readers: list[Obj]) -> RecordedRoll:
        world = self.game.world
        world.set_note("rolls", number := world.note("rolls", 0) + 1)
        objids = [reader.objid for reader in readers]
        roll = RecordedRoll(number, owner, self.game.services.now(), text, room, objids)
        world.changes.record(RECORD, str(number), lambda: attrs.asdict(roll))
        self._hold(roll)
        self.trim(owner, KEPT)
        return roll

    def trim(self, owner: int, kept: int) -> None:
        while len(self._numbers.get(owner, ())) > kept:
            del self.rolls[number := self._numbers[owner].popleft()]
            self.game.world.changes.record(RECORD, str(number), lambda: None)

    def _hold(self, roll: RecordedRoll) -> None:
        self.rolls[roll.number] = roll
        self._numbers.setdefault(roll.owner, deque()).append(roll.number)


@extensions.DESTROYING
def _forget(game: "Mush", obj: Obj) -> None:
    game.part(RollRecord).trim(obj.id, 0)
