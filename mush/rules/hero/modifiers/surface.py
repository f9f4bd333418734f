"""An attack that changes the ground of a map."""

from collections.abc import Collection
from typing import ClassVar

import attrs

from mush.datafile import suggest
from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.modifiers import Modifier, modifier
from mush.text import lower


@modifier("surface")
@attrs.frozen(slots=False, kw_only=True)
class Surface(Modifier):
    """On a map, lays fire, oil, water, steam, ice or electricity where it hits."""

    example: ClassVar[Json] = {"laid": "fire"}

    laid: str = attrs.field(converter=lower)

    def problem(self, surfaces: Collection[str]) -> str | None:
        if self.laid in surfaces:
            return None
        return f"there is no such surface; {suggest(self.laid, surfaces)}"

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, surface=self.laid)

    def describe(self) -> str:
        return f"lays {self.laid}"
