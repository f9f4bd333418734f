"""Activation Roll."""

from fractions import Fraction
from typing import ClassVar

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon

_QUARTERS = {8: -8, 9: -6, 10: -5, 11: -4, 12: -3, 13: -3, 14: -2, 15: -1}  # By roll.


@modifier("activation")
class Activation(Modifier):
    """Works only on that roll or less, on 3d6."""

    designer_ids = ("ACTIVATIONROLL",)
    example: ClassVar[Json] = {"roll": 11}

    roll: int = attrs.field(validator=between(3, 18))

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or entry.is_support

    def activation_roll(self) -> int:
        return self.roll

    def value(self, edition: int) -> Fraction:
        """The 5th edition's price, in either."""
        return Fraction(_QUARTERS.get(max(self.roll, min(_QUARTERS)), 0), 4)

    def describe(self) -> str:
        return f"works on {self.roll}-"
