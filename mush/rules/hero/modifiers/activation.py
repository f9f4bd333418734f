"""Activation Roll."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import durations
from mush.rules.hero.bought import Bought
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Use


def is_started(entry: Power | Weapon) -> bool:
    """Whether it does nothing until its owner uses it or switches it on."""
    if isinstance(entry, Weapon) or not durations.is_passive(entry):
        return True
    return not durations.starts_on(entry)


@modifier("activation")
@attrs.frozen(slots=False, kw_only=True)
class Activation(Modifier):
    """Works only on that roll or less, on 3d6."""

    designer_ids = ("ACTIVATIONROLL", "REQUIRESASKILLROLL")
    example: ClassVar[Json] = {"roll": 11}

    roll: int = attrs.field(validator=between(3, 18))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        plain = written.option.isdecimal() and not durations.breaks_down(written)
        return cls(roll=int(written.option)) if plain else None

    def fits(self, entry: Power | Weapon) -> bool:
        return is_started(entry)

    def attempt(self, use: Use) -> bool:
        return use.roll() <= self.roll

    def activation_roll(self) -> int:
        return self.roll

    def describe(self) -> str:
        return f"works on {self.roll}-"
