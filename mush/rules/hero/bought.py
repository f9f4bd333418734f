"""A purchase in its place on a sheet, which is what prices and effects are worked out from."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import attrs

from mush.rules.hero import pricing
from mush.rules.hero.catalog import Against, Stat
from mush.rules.hero.purchase import COMPOUND, FRAMEWORKS, Purchase

# In fifteenths of a die's points, so that `dice_for` gives the same part of a die back.
_PART_DICE = {"PLUSONEPIP": 5, "PLUSONEHALFDIE": 10, "MINUSONEPIP": 12}
PART_DIE_ADDERS = tuple(_PART_DICE)


@attrs.frozen(slots=False, eq=False)
class Bought:
    """A purchase, with what holds it and its owner's characteristics before powers."""

    purchase: Purchase
    stats: Mapping[Stat, int]
    holder: "Bought | None" = None  # Its framework, list or compound power.

    @cached_property
    def parts(self) -> tuple["Bought", ...]:
        return tuple(Bought(part, self.stats, self) for part in self.purchase.parts)

    @cached_property
    def price(self) -> "pricing.Price":
        return pricing.price_of(self)

    @cached_property
    def modifiers(self) -> tuple[Purchase, ...]:
        """Its own, and then those of what holds it."""
        own = self.purchase.modifiers
        if self.holder is None:
            return own
        named = {modifier.xmlid for modifier in own} - {"MODIFIER", "LIMITEDPOWER"}
        return (*own, *(m for m in self.holder.modifiers if m.xmlid not in named))

    @property
    def framework(self) -> "Bought | None":
        """The Multipower, Elemental Control or pool that it is in."""
        if self.holder is None or self.holder.purchase.xmlid in FRAMEWORKS:
            return self.holder
        return self.holder.framework

    @property
    def carried(self) -> bool:
        """False for equipment that was left at home, which does nothing."""
        return self.purchase.flag("CARRIED", True) and (not self.holder or self.holder.carried)

    @property
    def label(self) -> str:
        """The player's name for it. A part without one takes its compound power's."""
        if not self.purchase.name and self.holder and self.holder.purchase.xmlid == COMPOUND:
            return self.holder.purchase.name or self.purchase.label
        return self.purchase.label

    @property
    def against(self) -> Against | None:
        """The defence that its INPUT names."""
        return {"PD": Against.PHYSICAL, "ED": Against.ENERGY}.get(self.purchase.input.upper())

    def modifier(self, xmlid: str) -> Purchase | None:
        return next((modifier for modifier in self.modifiers if modifier.xmlid == xmlid), None)

    def dice_points(self, per_die: int) -> int:
        """Its levels and any part of a die, as points at so many a die."""
        extra = max((n for xmlid, n in _PART_DICE.items() if self.purchase.adder(xmlid)), default=0)
        return self.purchase.levels * per_die + (extra * per_die + 7) // 15

    def walk(self) -> Iterator["Bought"]:
        """It, and then its parts at any depth."""
        yield self
        for part in self.parts:
            yield from part.walk()


def all_bought(purchases: Iterable[Purchase], stats: Mapping[Stat, int]) -> Iterator[Bought]:
    """Every purchase of a sheet, each holder before its parts."""
    for purchase in purchases:
        yield from Bought(purchase, stats).walk()
