"""Visible, which the 6th edition calls Perceivable."""

from typing import Self

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.physique import Physique, physique_of
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.senses import Exposed
from mush.rules.hero.using import Use

_NOTICED = 3


@modifier("visible")
class Visible(Modifier):
    """Using it shows an invisible owner for a Phase. While it is on, PER finds them at +3."""

    designer_ids = ("VISIBLE",)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power)

    def modify_physique(self, physique: Physique) -> Physique:
        return attrs.evolve(physique, noticed=physique.noticed + _NOTICED)

    def after_attempt(self, use: Use, worked: bool) -> None:
        fight, user = use.fight, use.user
        if worked and physique_of(user.derived).veil:
            user.put(Exposed(until=user.phase_after(max(fight.now, user.spent))))
            fight.schedule(user)
            if fight.arena is not None:
                fight.arena.look()
