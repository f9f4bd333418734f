"""What staff may do. A wizard may do it all, and hands out the rest one by one or in roles."""

import enum

from mush.world.objects import Obj


class Duty(enum.StrEnum):
    """One permission."""

    APPROVE = "approve"  # Characters and their new powers.
    AWARD = "award"  # Experience.
    GRANT = "grant"  # Powers and characteristics.
    NPCS = "npcs"  # Spawn and run them.
    SHEETS = "sheets"  # Read anyone's.
    FIGHTS = "fights"  # Rule on them.
    MODERATE = "moderate"
    BUILD = "build"


def duties_of(obj: Obj) -> frozenset[Duty]:
    return frozenset(Duty if obj.is_wizard else map(Duty, obj.data.get("duties", ())))


def may(obj: Obj, duty: Duty) -> bool:
    return duty in duties_of(obj)
