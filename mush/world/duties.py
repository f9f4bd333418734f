"""What staff may do. A wizard may do it all, and hands out the rest one by one or in roles."""

import enum

from mush.world.objects import Kind, Obj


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


DUTIES = "duties"  # In a player's `data`: those handed out one by one.
ROLES = "roles"  # In a player's `data`: the duties of each role that they hold, by its name.

_ALL = frozenset(Duty)


def duties_of(obj: Obj) -> frozenset[Duty]:
    """The GM power brings ruling on fights, and a player's ROYALTY brings reading sheets."""
    if obj.is_wizard:
        return _ALL
    held = set(obj.data.get(DUTIES, ())).union(*obj.data.get(ROLES, {}).values())
    if "GM" in obj.data.get("powers", ()):
        held.add(Duty.FIGHTS)
    if obj.kind is Kind.PLAYER and obj.is_royalty:
        held.add(Duty.SHEETS)
    return frozenset(map(Duty, held))


def may(obj: Obj, duty: Duty) -> bool:
    return duty in duties_of(obj)
