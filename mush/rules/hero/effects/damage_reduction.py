"""Damage Reduction."""

from typing import ClassVar

from mush.engine.inputs import Json
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DefenceKind, Harm, Impact, Roll
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.tables import Tables

_MOST = 75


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
        return min(self.points, _MOST)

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

    def describe(self, tables: Tables) -> str:
        killing = "" if self.mental else ", killing too" if self.resistant else ", but not killing"
        return f"removes {self.percent}% of {' and '.join(self.kinds)} damage{killing}"
