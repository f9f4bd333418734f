"""A sheet's grants as they build up, and what is left behind."""

from collections import Counter
from collections.abc import Collection

import attrs

from mush.designer.document import Item
from mush.rules.hero.catalog import MAX_LEVEL
from mush.rules.hero.powers import Power
from mush.rules.hero.rulebook import Rulebook


@attrs.frozen
class Skipped:
    item: str
    reason: str
    partly: bool = False  # The rest of it is on the sheet.

    def __str__(self) -> str:
        return f"{self.item}: {self.reason}"


class NotCarried(Exception):
    """Nothing of an item reaches the sheet. The message says why."""


@attrs.define
class Draft:
    book: Rulebook
    edition: int
    ego: int = 0
    grants: Counter[str] = attrs.field(factory=Counter)
    skipped: list[Skipped] = attrs.field(factory=list)

    def skip(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(what, reason))

    def note(self, what: str, reason: str) -> None:
        self.skipped.append(Skipped(what, reason, partly=True))

    def add(self, what: str, key: str, amount: int) -> None:
        """Add points of a power, or levels of a skill."""
        entry = self.book.grantable[key]
        levels, left = divmod(amount, entry.amount if isinstance(entry, Power) else 1)
        if levels < 1:
            raise NotCarried(f"it comes to less than one level of {key.upper()}")
        if left:
            self.note(what, f"rounded down to {key.upper()} {levels}")
        if self.grants[key] + levels > MAX_LEVEL:
            self.note(what, f"{key.upper()} stops at level {MAX_LEVEL}")
        self.grants[key] = min(self.grants[key] + levels, MAX_LEVEL)

    def drop_details(self, item: Item, kept: Collection[str] = ()) -> None:
        """List the adders and modifiers of a carried item, but for those `kept`."""
        details = (*item.adders, *item.modifiers)
        if dropped := dict.fromkeys(detail.label for detail in details if detail.id not in kept):
            self.note(item.label, f"carried without {', '.join(dropped)}")
