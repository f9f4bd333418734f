"""The attacks that only do damage."""

from typing import Self

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.effects import Attack, effect


@effect("blast")
class Blast(Attack):
    """Normal damage at range."""

    designer_ids = ("ENERGYBLAST",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.dice_points(5), against=bought.against)


@effect("hand_attack")
class HandAttack(Attack):
    """Normal damage that adds to STR."""

    designer_ids = ("HANDTOHANDATTACK",)
    designer_modifiers = ("HANDTOHANDATTACK",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.dice_points(5), against=bought.against)

    def __attrs_post_init__(self) -> None:
        if self.ranged:
            raise ValueError(f"'ranged' does not go with effect = \"{self.name}\"")

    @property
    def is_hand_attack(self) -> bool:
        return True


@effect("killing_attack")
class KillingAttack(Attack):
    """Killing damage. STR adds to it unless it is ranged."""

    designer_ids = ("HKA", "RKA")
    damage = Damage.KILLING

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(
            label=bought.label,
            amount=bought.dice_points(15),
            against=bought.against,
            ranged=bought.purchase.xmlid == "RKA",
        )

    @property
    def is_hand_attack(self) -> bool:
        return not self.ranged


@effect("ego_attack")
class EgoAttack(Attack):
    """STUN that only Mental Defense lessens, aimed with EGO against EGO."""

    designer_ids = ("EGOATTACK",)
    damage = Damage.MENTAL

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=bought.dice_points(10))
