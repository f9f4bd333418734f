"""Area Of Effect."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.derived_stats import DerivedStats, Guard
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.rulebook import Rulebook

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@modifier("area")
class Area(Modifier):
    """Goes at everyone in the fight who is not on its user's side."""

    designer_ids = ("AOE",)  # A purchase has a shape, so `Shaped` reads it.

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        return attrs.evolve(move, area=True)

    def bystanders(
        self, fight: "HeroFight", attacker: Fighter, target: Fighter
    ) -> Iterator[Fighter]:
        passed = {target.id, *(attacker.spares or ())}
        return (f for f in fight.roster if f.up and f.team != attacker.team and f.id not in passed)

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        """It has only to hit the spot, and cannot be blocked."""
        spot = {reach: min(dcv, book.tables.area_dcv) for reach, dcv in guard.dcv.items()}
        return guard.changed("area", spot)
