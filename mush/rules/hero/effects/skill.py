"""Skills and whatever else is rolled on 3d6. `mush.rules.hero.rolls` works the rolls out."""

from typing import ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero import skills
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Covers, Skill, Stat
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.loadout import reads
from mush.rules.hero.powers import Modifier
from mush.rules.hero.tables import Tables

_NAMED_LEVELS = ("CHARACTERISTIC", "RELATED", "SIMILAR", "GROUP")
# +roll has their rolls, but what comes of them is a GM's to say.
_TOLD = (*skills.HOW_OFTEN, "CONTACT", "CUSTOMPERK", "CUSTOMTALENT", "PSYCHOLOGICALLIMITATION")
_UNNAMED = ("with single", "with any three", "with a group", "with all intellect skills, all")


@effect("skill")
@attrs.frozen(slots=False, kw_only=True)
class RolledSkill(Power):
    """A skill for +roll: 11 or less, or 9 + stat/5. Each point after the first adds 1."""

    designer_ids = (
        *(x for x in skills.ROLLED if x not in _TOLD),
        "SKILL_LEVELS",
        "ENHANCEDPERCEPTION",
    )
    example: ClassVar[Json] = {"stat": "DEX"}

    stat: Stat | None = None

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        if purchase.xmlid == "SKILL_LEVELS":
            named = purchase.option_alias and not purchase.option_alias.lower().startswith(_UNNAMED)
            wide = purchase.option in ("AGILITY", "NONCOMBAT")
            works = wide or bool(named and purchase.option in _NAMED_LEVELS)
        elif purchase.xmlid in ("COMBAT_SENSE", "DANGER_SENSE"):
            works = False  # They have rolls, but what they are bought for happens in a fight.
        else:
            works = purchase.xmlid == "ENHANCEDPERCEPTION" or bool(skills.basis_of(purchase))
        return cls(label=bought.label) if works else None

    def takes(self, modifier: Modifier) -> bool:
        """A roll spends nothing, and needs only its Focus. It names other limits for a GM."""
        return "FOCUS" in modifier.designer_ids

    @property
    def basis(self) -> skills.Basis | None:
        if self.bought is not None:
            return skills.basis_of(self.bought.purchase)
        start = skills.STAT_BASE if self.stat else skills.GENERAL
        return skills.Basis(start + self.points - 1, self.stat, trained=True)

    def describe(self, tables: Tables) -> str:
        if (basis := self.basis) is None:
            return f"{self.bought.purchase.levels if self.bought else 0:+} to the rolls it covers"
        return f"rolled at {basis.number}{f' + {basis.stat}/5' * bool(basis.stat)} or less"


@reads("PARAMEDICS")
def _paramedics(bought: Bought) -> Skill | None:
    """The PARAMEDICS order makes no roll, so the familiarity that everyone has does not give it."""
    basis = skills.basis_of(bought.purchase)
    if basis is None or basis.number == skills.FAMILIARITY:
        return None
    return Skill(bought.label, Covers.FIRST_AID)
