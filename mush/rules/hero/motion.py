"""How fast a fighter can go, and moving one against their will."""

import enum
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.physique import physique_of

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

METRES_PER_INCH = 2
ALOFT = "aloft"


class Gait(enum.StrEnum):
    FLIGHT = "flight"
    GLIDING = "gliding"
    LEAPING = "leaping"
    SWINGING = "swinging"
    SWIMMING = "swimming"
    TUNNELING = "tunneling"
    TELEPORTATION = "teleportation"


_WITH_MOMENTUM = (Gait.FLIGHT, Gait.GLIDING, Gait.LEAPING, Gait.SWINGING)


@attrs.frozen
class Pushed:
    """How a push ended."""

    metres: int  # How far they went.
    obstacle: str | None = None  # The name of what stopped them, such as "wall".
    toughness: int = 0  # Its PD + BODY.


def top_speed(derived: DerivedStats) -> int:
    """The metres of their fastest full move that carries momentum, which Teleportation does not."""
    gaits = physique_of(derived).gaits
    running = derived.stats[Stat.RUN] * METRES_PER_INCH
    return max(running, *(gaits.get(name, 0) for name in _WITH_MOMENTUM))


def velocity(fighter: Fighter) -> int:
    return top_speed(fighter.derived)


def airborne(fighter: Fighter) -> bool:
    return ALOFT in fighter.conditions


def clinging(fighter: Fighter) -> bool:
    gripping = fighter.up and not fighter.stunned and not airborne(fighter)
    return gripping and physique_of(fighter.derived).clings


def push(fight: "HeroFight", victim: Fighter, away_from: Fighter, metres: int) -> Pushed:
    """Move the victim straight away from the other. An open room has nothing to hit.

    On a map this tells of the move and does the damage of any fall. An impact's is the caller's.
    """
    if fight.arena is None or metres <= 0:
        return Pushed(max(metres, 0))
    return fight.arena.push(victim, away_from, metres)
