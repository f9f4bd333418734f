"""Reduced Endurance."""

from typing import ClassVar, Literal, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero import durations
from mush.rules.hero.bought import Bought
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase


@modifier("end")
@attrs.frozen(slots=False, kw_only=True)
class ReducedEnd(Modifier):
    """Makes a power cost half END, or none."""

    designer_ids = ("REDUCEDEND",)
    example: ClassVar[Json] = {"cost": "half"}
    unset = "full"

    cost: Literal["half", "none"]

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(cost="half" if bought.price.end else "none")

    def fits(self, entry: Power | Weapon) -> bool:
        if isinstance(entry, Weapon):
            return False
        if entry.bought is not None:
            return self.cost == "none" or durations.spends_end(entry)
        return entry.is_attack or entry.is_support or bool(entry.hooks[Hooks.upkeep])

    def modify_end(self, end: int) -> int:
        return max(end // 2, 1) if end and self.cost == "half" else 0

    def describe(self) -> str:
        return "half END" if self.cost == "half" else "no END"
