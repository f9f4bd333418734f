"""Armor Piercing and Penetrating, and the advantages of defences that withstand them."""

from typing import Self

import attrs

from mush.datafile import between
from mush.rules.hero.bought import Bought
from mush.rules.hero.damage import Protection
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Hindrance, Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.traits import Traits

# The hindrances that a defence lessens.
_DEFENDED = {"DRAIN", "TRANSFER", "SUPPRESS", "DISPEL", "TRANSFORM", "FLASH", "MINDCONTROL"}


def meets_a_defence(entry: Power | Weapon) -> bool:
    if isinstance(entry, Hindrance):
        return not _DEFENDED.isdisjoint(entry.designer_ids)
    return entry.is_attack


@attrs.frozen(slots=False, kw_only=True)
class Levelled(Modifier):
    """A modifier that can be bought more than once."""

    levels: int = attrs.field(default=1, validator=between(1, 100))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(levels=max(written.levels, 1))

    def describe(self) -> str:
        return super().describe() + (f" x{self.levels}" if self.levels > 1 else "")


@modifier("armor_piercing")
class ArmorPiercing(Levelled):
    """Halves each defence that has fewer levels of Hardened."""

    designer_ids = ("ARMORPIERCING",)

    def fits(self, entry: Power | Weapon) -> bool:
        return meets_a_defence(entry)

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(piercing=traits.piercing + self.levels)


@modifier("penetrating")
class Penetrating(Levelled):
    """Does at least its dice's normal BODY: as BODY if it is killing, and otherwise as STUN."""

    designer_ids = ("PENETRATING",)

    def fits(self, entry: Power | Weapon) -> bool:
        return meets_a_defence(entry)

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(penetrating=traits.penetrating + self.levels)


def _gives_points(entry: Power | Weapon) -> bool:
    return isinstance(entry, Power) and entry.is_defence and bool(entry.hooks[Hooks.protections])


@modifier("hardened")
@attrs.frozen(slots=False, kw_only=True)
class Hardened(Levelled):
    """Withstands as many levels of Armor Piercing, and in the 5th edition of Penetrating."""

    designer_ids = ("HARDENED",)

    fifth: bool = False

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(levels=max(written.levels, 1), fifth=bought.purchase.edition == 5)

    def fits(self, entry: Power | Weapon) -> bool:
        return _gives_points(entry)

    def modify_protection(self, part: Protection) -> Protection:
        impenetrable = part.impenetrable + self.levels * self.fifth
        return part._replace(hardened=part.hardened + self.levels, impenetrable=impenetrable)


@modifier("impenetrable")
class Impenetrable(Levelled):
    """Withstands as many levels of Penetrating."""

    designer_ids = ("IMPENETRABLE",)

    def fits(self, entry: Power | Weapon) -> bool:
        return _gives_points(entry)

    def modify_protection(self, part: Protection) -> Protection:
        return part._replace(impenetrable=part.impenetrable + self.levels)


@modifier("resists_killing")
class Resistant(Modifier):
    """Makes a defence count against killing damage."""

    designer_ids = ("RESISTANT",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return _gives_points(entry)

    def modify_protection(self, part: Protection) -> Protection:
        return part._replace(resistant=max(part.total, part.resistant))
