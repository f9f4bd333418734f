"""Which of a sheet's purchases and modifiers the game enforces, and which it leaves to a GM."""

from collections.abc import Iterator

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.durations import HOLDERS
from mush.rules.hero.loadout import Item, Loadout
from mush.rules.hero.purchase import COMPOUND, LIST, Purchase, Section

AUTOMATED, RULED = "automated", "ruled"
TOTALS = frozenset("RUNNING" if stat is Stat.RUN else stat.value for stat in Stat)


@attrs.frozen
class Play:
    """How one purchase is played."""

    item: Item
    automated: bool
    ruled: tuple[Purchase, ...]  # Its modifiers and adders that are left to a GM.

    @property
    def purchase(self) -> Purchase:
        return self.item.bought.purchase

    @property
    def depth(self) -> int:
        """How many lists, frameworks and compound powers hold it."""
        depth, holder = 0, self.item.bought.holder
        while holder is not None:
            depth, holder = depth + 1, holder.holder
        return depth

    def enforces(self, modifier: Purchase) -> bool:
        return self.automated and modifier not in self.ruled


def play_of(item: Item) -> Play:
    """For a purchase that holds no others. A characteristic is in the sheet's totals."""
    purchase = item.bought.purchase
    total = purchase.section is Section.CHARACTERISTICS and purchase.xmlid in TOTALS
    return Play(item, item.entry is not None or (total and not item.problem), item.ruled)


def plays_of(loadout: Loadout) -> list[Play]:
    """Every purchase, in the sheet's order."""
    plays: dict[Bought, Play] = {}
    for item in reversed(list(loadout.items.values())):
        holds = item.bought.purchase.xmlid in HOLDERS
        parts = [plays[part] for part in item.bought.parts if part in plays]
        plays[item.bought] = _of_holder(item, parts) if holds else play_of(item)
    return list(reversed(plays.values()))


def _of_holder(item: Item, parts: list[Play]) -> Play:
    """It does something only through its parts, and so do the modifiers that they take from it."""
    purchase = item.bought.purchase
    working = [part for part in parts if part.automated]
    known = item.entry is not None or purchase.xmlid in (LIST, COMPOUND)
    ruled = [adder for adder in purchase.adders if adder in item.ruled]
    ruled += _unenforced(item, working)
    return Play(item, known and bool(working) and not item.problem, tuple(ruled))


def _unenforced(item: Item, working: list[Play]) -> Iterator[Purchase]:
    for modifier in item.bought.modifiers:
        heirs = [part for part in working if modifier in part.item.bought.modifiers]
        by_parts = heirs and all(part.enforces(modifier) for part in heirs)
        named = getattr(item.entry, "designer_modifiers", ())
        if not (by_parts or (modifier.xmlid in named and modifier not in item.ruled)):
            yield modifier
