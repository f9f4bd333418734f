"""Focus."""

from typing import Self

from mush.rules.hero import foci
from mush.rules.hero.bought import Bought
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase


@modifier("focus")
class InFocus(Modifier):
    """Marks a purchase that works through a thing, which can be disarmed or taken."""

    designer_ids = (foci.FOCUS,)

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls() if foci.kind_of(written) else None

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power)
