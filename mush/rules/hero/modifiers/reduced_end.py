"""Reduced Endurance."""

from typing import ClassVar, Literal

from mush.engine.inputs import Json
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon


@modifier("end")
class ReducedEnd(Modifier):
    """Makes a power cost half END, or none."""

    designer_ids = ("REDUCEDEND",)
    example: ClassVar[Json] = {"cost": "half"}
    unset = "full"

    cost: Literal["half", "none"]

    def fits(self, entry: Power | Weapon) -> bool:
        if isinstance(entry, Weapon):
            return False
        return entry.is_attack or entry.is_support or bool(entry.hooks[Hooks.upkeep])

    def modify_end(self, end: int) -> int:
        return max(end // 2, 1) if end and self.cost == "half" else 0

    def describe(self) -> str:
        return "half END" if self.cost == "half" else "no END"
