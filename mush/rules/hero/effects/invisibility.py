"""Invisibility."""

from typing import Self

import attrs

from mush.datafile import between
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import effect
from mush.rules.hero.effects.movement import Bodily
from mush.rules.hero.physique import SENSE_ADDERS, SIGHT, Physique, sense_names, senses_named
from mush.rules.hero.span import HEX
from mush.rules.hero.tables import Tables

_BRIGHT_FRINGE = 16


@effect("invisibility")
@attrs.frozen(slots=False, kw_only=True)
class Invisibility(Bodily):
    """Hides its owner from some senses. Its fringe shows within so many metres."""

    designer_ids = ("INVISIBILITY",)
    designer_adders = ("NOFRINGE", *SENSE_ADDERS)
    designer_modifiers = ("BRIGHTFRINGE", "CHAMELEON", "ONLYWHENNOTATTACKING")

    senses: str = attrs.field(default=SIGHT, converter=sense_names)
    fringe: int = attrs.field(default=HEX, validator=between(0, 1000))
    shows_to_move: bool = False
    shows_to_attack: bool = False

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        fringe = 0 if bought.purchase.adder("NOFRINGE") else HEX
        return cls(
            label=bought.label,
            senses=senses_named(bought.purchase),
            fringe=_BRIGHT_FRINGE if bought.modifier("BRIGHTFRINGE") else fringe,
            shows_to_move=bought.modifier("CHAMELEON") is not None,
            shows_to_attack=bought.modifier("ONLYWHENNOTATTACKING") is not None,
        )

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(
            physique,
            veil=physique.veil | set(self.senses.split()),
            fringe=max(physique.fringe, self.fringe),
            shows_to_move=physique.shows_to_move or self.shows_to_move,
            shows_to_attack=physique.shows_to_attack or self.shows_to_attack,
        )

    def describe(self, tables: Tables) -> str:
        return f"invisible to {self.senses}"
