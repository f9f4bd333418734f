"""What a fight carries for the archive."""

from collections import deque

import attrs

from mush.engine.history import StepResult
from mush.engine.inputs import FighterId, Json

_SAVED = ("number", "room", "began", "sealed", "names", "objids")


@attrs.define
class FightLog:
    number: int = 0  # Given at the first blow.
    room: str = ""
    began: float = 0
    sealed: int | None = None  # The seed whose seal was last shown.
    names: dict[FighterId, str] = attrs.field(factory=dict)
    objids: dict[FighterId, str] = attrs.field(factory=dict)
    unsaved: list[StepResult] = attrs.field(factory=list)
    # Handed to the store, but perhaps not yet committed when a GM asks.
    last_pages: deque[str] = attrs.field(factory=lambda: deque(maxlen=2))
    listed_as: object = None  # What its row in the archive was last written for.

    def turn_page(self) -> str:
        page, self.unsaved = "\n".join(map(StepResult.written, self.unsaved)), []
        self.last_pages.append(page)
        return page

    def to_json(self) -> Json:
        return {name: getattr(self, name) for name in _SAVED}
