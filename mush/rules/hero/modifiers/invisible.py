"""Invisible Power Effects."""

from typing import Self

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import Guard
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.span import Span


@modifier("invisible")
@attrs.frozen(slots=False, kw_only=True)
class Invisible(Modifier):
    """It cannot be blocked or dodged, and it does not give away an unseen user."""

    designer_ids = ("INVISIBLE",)

    inobvious: bool = False  # It can be blocked and dodged all the same.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        """One that can still be seen, is left to a GM."""
        if written.option.startswith("OBVIOUSINOBVIOUS"):
            return cls(inobvious=True)
        unseen = written.option in ("FULL", "SIGHT", "SINGLE", "") or "INVISIBLE" in written.option
        return cls() if unseen else None

    def modify_span(self, span: Span) -> Span:
        return attrs.evolve(span, hidden=True)

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        if self.inobvious:
            return guard
        dcv = {r: n - max(guard.parts[r].get("maneuver", 0), 0) for r, n in guard.dcv.items()}
        return guard.changed("unseen", {r: max(n, min(guard.dcv[r], 0)) for r, n in dcv.items()})
