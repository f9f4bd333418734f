"""What a sheet's powers make of its body: how it moves, how big it is, and what it perceives."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.hooks import Hooks

if TYPE_CHECKING:
    from mush.rules.hero.derived_stats import DerivedStats


@attrs.frozen
class Physique:
    """Distances are in metres."""

    gaits: Mapping[str, int] = attrs.Factory(dict)  # A full move, by effect. Running is not here.
    clings: bool = False
    reach: int = 0  # Beyond an arm's length.
    scale: float = 1.0  # Of height.
    limbs: int = 0  # Beyond the usual.
    knockback_resistance: int = 0  # From size and mass.
    knockback_extra: int = 0  # Added to the distance flown, but not to the damage.


_PLAIN = Physique()


def physique_of(derived: "DerivedStats") -> Physique:
    """Worked out once for each set of powers that are on."""
    if not (parts := derived.hooks[Hooks.modify_physique]):
        return _PLAIN
    if (physique := derived.moves.get(Physique)) is None:
        physique = _PLAIN
        for part in parts:
            physique = part.modify_physique(physique)
        derived.moves[Physique] = physique
    return physique
