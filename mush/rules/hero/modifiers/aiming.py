"""The modifiers of how an attack is aimed, and of what its user can make of it each time."""

from fractions import Fraction
from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import pricing
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.hooks import MANEUVER, Gathered
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.modifiers.armor_piercing import ArmorPiercing, Penetrating, meets_a_defence
from mush.rules.hero.modifiers.damage_traits import AffectsDesolidified
from mush.rules.hero.powers import Hindrance, Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.spreading import SPREAD
from mush.rules.hero.traits import Traits

_QUARTER, _HALF = Fraction(1, 4), Fraction(1, 2)
_TIRELESS = "tireless"
# By an order's switch: the advantage, and its value in the 5th edition and the 6th.
_ADVANTAGES: dict[str, tuple[Modifier | None, Fraction, Fraction]] = {
    "piercing": (ArmorPiercing(), _HALF, _QUARTER),
    "penetrating": (Penetrating(), _HALF, _HALF),
    "ghostly": (AffectsDesolidified(), _HALF, _HALF),
    _TIRELESS: (None, _HALF, _HALF),
}


@modifier("beam")
class Beam(Modifier):
    """Cannot be spread."""

    designer_ids = ("BEAM",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        by_hand = isinstance(entry, Power) and entry.is_hand_attack
        return entry.is_attack and not (by_hand or isinstance(entry, Hindrance))

    def bars_option(self, option: str) -> bool:
        return SPREAD.fullmatch(option) is not None


@modifier("spell")
class Spell(Beam):
    """Cannot be spread, or used with a maneuver such as a Haymaker."""

    designer_ids = ("SPELL",)

    def bars_option(self, option: str) -> bool:
        return option == MANEUVER or super().bars_option(option)


@modifier("untargeted")
class CannotUseTargeting(Modifier):
    """Strikes no one part of a body."""

    designer_ids = ("CANNOTUSETARGETING",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack and not isinstance(entry, Hindrance)

    def modify_traits(self, traits: Traits) -> Traits:
        return traits._replace(unlocated=True)


@modifier("inaccurate")
@attrs.frozen(slots=False, kw_only=True)
class Inaccurate(Modifier):
    """Is aimed with only this percentage of its user's own OCV."""

    designer_ids = ("INACCURATE",)
    example: ClassVar[Json] = {"percent": 50}

    percent: int = attrs.field(default=50, validator=between(0, 100))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(percent=0 if written.option.startswith("ZERO") else 50)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        own = max(move.ocv_parts["OCV"], 0)
        lost = nearest(own * self.percent, 100) - own
        return attrs.evolve(move, ocv_parts={**move.ocv_parts, "inaccurate": lost})


@modifier("variable_advantage")
@attrs.frozen(slots=False, kw_only=True)
class VariableAdvantage(Modifier):
    """Takes /piercing, /penetrating, /ghostly or /tireless, up to `worth` in all."""

    designer_ids = ("VARIABLEADVANTAGE",)

    worth: Fraction = attrs.field(default=_HALF, validator=between(0, 100))
    fifth: bool = False  # Whether the advantages have the 5th edition's values.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        """A limited group is the player's own list, which is left to a GM."""
        worth, fifth = pricing.modifier_value(written, bought) / 2, written.edition == 5
        if written.adder("LIMITEDGROUP") or worth < (_HALF if fifth else _QUARTER):
            return None
        return cls(worth=worth, fifth=fifth)

    def fits(self, entry: Power | Weapon) -> bool:
        return meets_a_defence(entry)

    def take_option(self, move: AttackStats, option: str) -> AttackStats | None:
        if option not in _ADVANTAGES:
            return None
        advantage, fifth, sixth = _ADVANTAGES[option]
        if (left := self.worth - (fifth if self.fifth else sixth)) < 0:
            return None
        parts = [attrs.evolve(self, worth=left) if p is self else p for p in move.hooks.parts]
        return attrs.evolve(
            move,
            label=f"{option} {move.label}",
            hooks=Gathered(*parts, *filter(None, [advantage])),
            end=0 if option == _TIRELESS else move.end,
        )
