"""What can happen on the board. data/board/messages.toml has the words."""

import attrs

from mush.engine.events import Event
from mush.engine.inputs import FighterId


@attrs.define
class Encountered(Event):
    type = "encounter"
    passive = True

    outcome: str  # began, described, won or exhausted
    name: str
    number: int
    of: int
    text: str = ""


@attrs.define
class TurnBegan(Event):
    type = "initiative"
    passive = True


@attrs.define
class Attacked(Event):
    type = "attack"

    target: FighterId
    action: str
    label: str
    outcome: str  # hit, critical or miss
    hit: bool
    damage: int
    rolled: int
    needs: int
    path: list[str]
    rolls: dict[str, list[int]]

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Mended(Event):
    type = "mended"

    target: FighterId
    label: str
    amount: int

    def involves(self) -> FighterId:
        return self.target


@attrs.define
class Acted(Event):
    type = "acted"

    outcome: str  # aimed, moved, shielded, passed, ready or camped
    label: str = ""
    tile: str = ""
    supplies: int = 0


@attrs.define
class Reacted(Event):
    """One link of a chain of reactions."""

    type = "reaction"
    passive = True

    outcome: str  # laid, spread, became, vanished or struck
    surface: str
    was: str | None
    now: str | None
    tiles: str


@attrs.define
class Afflicted(Event):
    type = "afflicted"
    passive = True

    outcome: str  # surface, overheated, harmed, healed, stunned, lost_turn, down or revived
    amount: int = 0
    surface: str = ""
