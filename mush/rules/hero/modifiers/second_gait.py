"""Usable As a second mode of movement."""

from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects.movement import Movement
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.motion import METRES_PER_INCH, Gait
from mush.rules.hero.physique import Physique
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase

_GAITS = (Gait.SWIMMING, Gait.LEAPING, Gait.SWINGING, Gait.TELEPORTATION)


@modifier("usable_as")
@attrs.frozen(slots=False, kw_only=True)
class UsableAs(Modifier):
    """A movement power also gives so many metres of swimming, leaping, swinging or teleporting."""

    designer_ids = ("USABLEAS", "USABLEUNDERWATER")
    example: ClassVar[Json] = {"gait": "swimming", "metres": 10}

    gait: Gait
    metres: int = attrs.field(validator=between(1, 1000))

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        text = f"{written.alias} {written.input} {written.text('COMMENTS')}".lower()
        if written.xmlid == "USABLEUNDERWATER" or "underwater" in text:
            text = Gait.SWIMMING
        gait = next((gait for gait in _GAITS if gait[:4] in text), None)
        metres = bought.purchase.levels * (METRES_PER_INCH if written.edition == 5 else 1)
        return cls(gait=gait, metres=min(metres, 1000)) if gait and metres > 0 else None

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Movement)

    def modify_physique(self, physique: Physique) -> Physique:
        best = max(physique.gaits.get(self.gait, 0), self.metres)
        return attrs.evolve(physique, gaits={**physique.gaits, self.gait: best})
