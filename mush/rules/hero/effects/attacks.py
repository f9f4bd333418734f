"""The attacks that only do damage."""

from typing import Any, Self

import attrs

from mush.datafile import between
from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.effects import Attack, effect
from mush.rules.hero.traits import Traits, keywords


@attrs.frozen(slots=False, kw_only=True)
class Damaging(Attack):
    """An attack with a special effect, by which Vulnerabilities know it."""

    designer_adders = (*PART_DIE_ADDERS, "REDUCEDNEGATION")

    sfx: str = ""
    standard_effect: bool = False  # Every die counts as a 3.
    reduced_negation: int = attrs.field(default=0, validator=between(0, 1000))

    def modify_traits(self, traits: Traits) -> Traits:
        if not (self.sfx or self.standard_effect or self.reduced_negation):
            return traits
        return traits._replace(
            sfx=traits.sfx | keywords(self.sfx),
            standard=self.standard_effect,
            reduced_negation=self.reduced_negation,
        )


def written_on(bought: Bought) -> dict[str, Any]:
    """The fields that any `Damaging` takes from its purchase."""
    purchase, holder = bought.purchase, bought.holder
    sfx = purchase.sfx if keywords(purchase.sfx) or holder is None else holder.purchase.sfx
    negation = purchase.adder("REDUCEDNEGATION")
    return {
        "label": bought.label,
        "sfx": sfx if keywords(sfx) else "",
        "standard_effect": purchase.flag("USESTANDARDEFFECT"),
        "reduced_negation": max(negation.levels, 1) if negation else 0,
    }


@effect("blast")
class Blast(Damaging):
    """Normal damage at range."""

    designer_ids = ("ENERGYBLAST",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(**written_on(bought), amount=bought.dice_points(5), against=bought.against)


@effect("hand_attack")
class HandAttack(Damaging):
    """Normal damage that adds to STR."""

    designer_ids = ("HANDTOHANDATTACK",)
    designer_modifiers = ("HANDTOHANDATTACK",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(**written_on(bought), amount=bought.dice_points(5), against=bought.against)

    def __attrs_post_init__(self) -> None:
        if self.ranged:
            raise ValueError(f"'ranged' does not go with effect = \"{self.name}\"")

    @property
    def is_hand_attack(self) -> bool:
        return True


@effect("killing_attack")
class KillingAttack(Damaging):
    """Killing damage. STR adds to it unless it is ranged."""

    designer_ids = ("HKA", "RKA")
    damage = Damage.KILLING

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(
            **written_on(bought),
            amount=bought.dice_points(15),
            against=bought.against,
            ranged=bought.purchase.xmlid == "RKA",
        )

    @property
    def is_hand_attack(self) -> bool:
        return not self.ranged


@effect("ego_attack")
class EgoAttack(Damaging):
    """STUN that only Mental Defense lessens, aimed with EGO against EGO."""

    designer_ids = ("EGOATTACK",)
    damage = Damage.MENTAL

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(**written_on(bought), amount=bought.dice_points(10))
