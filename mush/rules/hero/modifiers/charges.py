"""Charges."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.traits import traits_of

_USES = {
    "ONE": 1,
    "TWO": 2,
    "THREE": 3,
    "FOUR": 4,
    "SIX": 6,
    "EIGHT": 8,
    "TWELVE": 12,
    "SIXTEEN": 16,
    "THIRTYTWO": 32,
    "SIXTYFOUR": 64,
    "ONETWENTYFIVE": 125,
    "TWOFIFTY": 250,
    "FIVEHUNDRED": 500,
    "ONETHOUSAND": 1000,
}


def _supply_of(user: Fighter, key: str) -> str:
    """The key that its charges are counted under."""
    if (found := user.derived.moves.get((_supply_of, key))) is None:
        found = user.derived.moves[_supply_of, key] = _find_supply(user, key)
    return str(found)


def _find_supply(user: Fighter, key: str) -> str:
    """Charges on a framework are one supply for all of its slots."""
    items = user.derived.loadout.items
    owner = items[key].bought if key in items else None
    if owner is None or owner.purchase.modifier("CHARGES") or owner.framework is None:
        return key
    if owner.holder is not owner.framework:
        return key
    return next(name for name, item in items.items() if item.bought is owner.framework)


@modifier("charges")
@attrs.frozen(slots=False, kw_only=True)
class Charges(Modifier):
    """Works only so many times, until its owner has rested after a fight."""

    designer_ids = ("CHARGES",)
    example: ClassVar[Json] = {"uses": 6}

    uses: int = attrs.field(validator=between(1, 1000))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        uses = None if written.adders else cls.uses_of(written)
        return None if uses is None else cls(uses=uses)

    @staticmethod
    def uses_of(written: Purchase) -> int | None:
        exact = written.option_alias.strip()
        uses = int(exact) if exact.isdecimal() else _USES.get(written.option, 0)
        return uses if 1 <= uses <= 1000 else None

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or entry.is_support

    def tally(self, user: Fighter, key: str) -> str:
        """Where `Fighter.used` counts them."""
        return _supply_of(user, key)

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return None if user.charges_left(self.tally(user, key), self.uses) else "no_charges"

    def on_use(self, user: Fighter, key: str) -> None:
        book = user.derived.book
        entry = book.powers.get(key) or book.weapons.get(key)
        shots = traits_of(entry.hooks).shots if entry else 1
        used, key = user.used or {}, self.tally(user, key)
        user.used = {**used, key: min(used.get(key, 0) + shots, self.uses)}

    def uses_left(self, user: Fighter, key: str) -> int | None:
        return user.charges_left(self.tally(user, key), self.uses)

    def supply(self, user: Fighter, key: str) -> str:
        return f"{user.charges_left(self.tally(user, key), self.uses)}/{self.uses}"

    def describe(self) -> str:
        return f"{self.uses} charges"
