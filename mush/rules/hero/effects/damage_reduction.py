"""Damage Reduction."""

from fractions import Fraction
from typing import ClassVar

from mush.engine.inputs import Json
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DefenceKind, Harm, Impact, Roll
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.tables import Tables

_COSTS = {25: 10, 50: 20, 75: 40}  # By percentage, against one kind of normal damage.


@effect("damage_reduction")
class DamageReduction(Power):
    """Removes a percent for each point, up to 75, of the STUN and BODY that get past defences."""

    designer_ids = ("DAMAGEREDUCTION",)
    example: ClassVar[Json] = {"resistant": True}
    separable = True

    resistant: bool = False  # It works on killing damage too.
    mental: bool = False  # It works on mental attacks, in place of physical and energy ones.

    def __attrs_post_init__(self) -> None:
        if self.mental and self.against:
            raise ValueError("'against' does not go with mental = true")

    @property
    def percent(self) -> int:
        return min(self.points, max(_COSTS))

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        if self.mental:
            return (Damage.MENTAL,)
        return (self.against,) if self.against else (Against.PHYSICAL, Against.ENERGY)

    def after_defence(self, impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
        too_deadly = impact.dice.kind is Damage.KILLING and not self.resistant
        if too_deadly or impact.against not in self.kinds:
            return stun, body
        left = 100 - self.percent
        return (stun * left + 49) // 100, (body * left + 49) // 100  # Halves round down.

    def base_cost(self, tables: Tables, edition: int) -> Fraction:
        each = next(cost for percent, cost in _COSTS.items() if self.percent <= percent)
        return Fraction(3 if self.resistant or self.mental else 2, 2) * each * len(self.kinds)

    def describe(self, tables: Tables) -> str:
        killing = "" if self.mental else ", killing too" if self.resistant else ", but not killing"
        return f"removes {self.percent}% of {' and '.join(self.kinds)} damage{killing}"
