"""What holds other purchases. `shifting.py` and `arrangement.py` enforce their rules."""

from typing import Self

from mush.rules.hero.bought import Bought
from mush.rules.hero.durations import HOLDERS
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.tables import Tables


@effect("framework")
class Framework(Power):
    """A Multipower, Elemental Control, pool, list or compound power. It does nothing alone."""

    designer_ids = HOLDERS
    designer_adders = ("CONTROLCOST",)
    designer_modifiers = ("COSMIC", "ZEROPHASE", "HALFPHASE", "NOSKILLROLL")

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label)

    def describe(self, tables: Tables) -> str:
        return "holds other powers"
