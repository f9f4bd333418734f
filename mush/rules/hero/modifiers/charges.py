"""Charges."""

from typing import ClassVar

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon


@modifier("charges")
class Charges(Modifier):
    """Works only so many times, until its owner has rested after a fight."""

    designer_ids = ("CHARGES",)
    example: ClassVar[Json] = {"uses": 6}

    uses: int = attrs.field(validator=between(1, 1000))

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or entry.is_support

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return None if user.charges_left(key, self.uses) else "no_charges"

    def on_use(self, user: Fighter, key: str) -> None:
        used = user.used or {}
        user.used = {**used, key: min(used.get(key, 0) + 1, self.uses)}

    def supply(self, user: Fighter, key: str) -> str:
        return f"{user.charges_left(key, self.uses)}/{self.uses}"

    def describe(self) -> str:
        return f"{self.uses} charges"
