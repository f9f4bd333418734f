"""The limitations on what STR does for an attack."""

import re
from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.purchase import Purchase


@modifier("strength_minimum")
@attrs.frozen(slots=False, kw_only=True)
class StrengthMinimum(Modifier):
    """Only each full 5 STR above it adds damage, and each 5 or part below it costs 1 OCV."""

    designer_ids = ("STRMINIMUM",)
    designer_adders = ("CANNOTADD",)
    example: ClassVar[Json] = {"strength": 18}

    strength: int = attrs.field(validator=between(1, 999))
    adds: bool = True

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        """A range that the player has not replaced with a number is read at its top."""
        found = re.findall(r"\d{1,3}", written.option_alias) or re.findall(
            r"\d{1,3}", written.option
        )
        if not found:
            return None
        ranged = re.match(r"\D*\d+\s*-\s*\d", written.option_alias or written.option)
        return cls(strength=int(found[1 if ranged else 0]), adds=not written.adder("CANNOTADD"))

    def describe(self) -> str:
        return f"STR minimum {self.strength}"


@modifier("no_strength_bonus")
class NoStrengthBonus(Modifier):
    """STR adds nothing to its damage, and costs no END."""

    designer_ids = ("NOSTRBONUS",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def describe(self) -> str:
        return "no STR bonus"
