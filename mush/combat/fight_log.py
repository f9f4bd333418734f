"""What a fight carries for the archive."""

from collections import deque

import attrs

from mush.engine.history import StepResult
from mush.engine.inputs import FighterId, Json

_SAVED = ("number", "room", "began", "sealed", "names", "objids", "bystanders")


@attrs.define
class FightLog:
    number: int = 0  # Given at the first blow.
    room: str = ""
    began: float = 0
    sealed: int | None = None  # The seed whose seal was last shown.
    names: dict[FighterId, str] = attrs.field(factory=dict)
    objids: dict[FighterId, str] = attrs.field(factory=dict)
    bystanders: list[FighterId] = attrs.field(factory=list)  # They have only ever stood by.
    unsaved: list[StepResult] = attrs.field(factory=list)
    early: list[str] = attrs.field(factory=list)  # Results from before it had a number, as written.
    # Handed to the store, but perhaps not yet committed when a GM asks.
    last_pages: deque[str] = attrs.field(factory=lambda: deque(maxlen=2))
    listed_as: object = None  # What its row in the archive was last written for.

    def unpaged(self) -> list[str]:
        return [*self.early, *map(StepResult.written, self.unsaved)]

    def turn_page(self) -> str:
        page, self.early, self.unsaved = "\n".join(self.unpaged()), [], []
        self.last_pages.append(page)
        return page

    def to_json(self) -> Json:
        """Pages are stored by number, so until it has one, its results are stored here."""
        stored = {name: getattr(self, name) for name in _SAVED}
        if not self.number:
            stored["early"], self.unsaved = self.unpaged(), []
            self.early = stored["early"]
        return stored
