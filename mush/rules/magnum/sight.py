"""What can be told about an enemy by looking."""

import attrs

from mush.engine.inputs import FighterId
from mush.ground.layout import Cell
from mush.rules.magnum.sheet import AVERAGE
from mush.rules.magnum.unit import Unit


@attrs.frozen
class Foe:
    id: FighterId
    side: str
    cell: Cell
    seen: bool  # If not, this is where they last were, and all that follows `feet` is a guess.
    feet: float
    crouched: bool = False
    weapon: str | None = None
    armour: str | None = None
    agility: int = AVERAGE
    level: int = 1
    wounds: str = "unhurt"


def wounds_of(unit: Unit) -> str:
    if unit.hp == unit.max_hp:
        return "unhurt"
    return "hurt" if 2 * unit.hp > unit.max_hp else "badly hurt"


def foe_of(unit: Unit) -> Foe:
    has, sheet = unit.stats.attributes, unit.sheet
    body = unit.id, unit.side, unit.cell, True, unit.feet, unit.crouched
    return Foe(*body, unit.held, sheet.armour, has["AGI"], sheet.level, wounds_of(unit))
