"""The shapes of species, maneuvers and skills in the data files."""

import enum
from fractions import Fraction
from typing import Any

import attrs

from mush.datafile import between

MAX_LEVEL = 100


class Stat(enum.StrEnum):
    STR = "STR"
    DEX = "DEX"
    CON = "CON"
    BODY = "BODY"
    INT = "INT"
    EGO = "EGO"
    PRE = "PRE"
    COM = "COM"
    PD = "PD"
    ED = "ED"
    SPD = "SPD"
    REC = "REC"
    END = "END"
    STUN = "STUN"
    RUN = "RUN"
    OCV = "OCV"
    DCV = "DCV"
    OMCV = "OMCV"
    DMCV = "DMCV"


# A sheet may have these as numbers of its own. Otherwise each is figured from this other.
COMBAT_VALUES = {Stat.OCV: Stat.DEX, Stat.DCV: Stat.DEX, Stat.OMCV: Stat.EGO, Stat.DMCV: Stat.EGO}
CORE_STATS = tuple(stat for stat in Stat if stat not in COMBAT_VALUES)  # Every sheet has these.


_RANGES = {Stat.SPD: (1, 12), Stat.BODY: (1, 9999), Stat.STUN: (1, 9999), Stat.END: (0, 9999)}
_RANGES |= dict.fromkeys((Stat.PD, Stat.ED, Stat.RUN), (0, 999))


def stat_range(stat: Stat) -> tuple[int, int]:
    """What the engine can work with. It has nothing to do with normal maxima."""
    return _RANGES.get(stat, (-99, 999))


def check_stats(stats: dict[Stat, int]) -> None:
    for stat, value in stats.items():
        low, high = stat_range(stat)
        if not low <= value <= high:
            raise ValueError(f"{stat} must be from {low} to {high}, not {value}")


class Damage(enum.StrEnum):
    NORMAL = "normal"
    KILLING = "killing"
    MENTAL = "mental"


class Against(enum.StrEnum):
    PHYSICAL = "physical"
    ENERGY = "energy"


@attrs.frozen
class Species:
    label: str
    stats: dict[Stat, int]
    description: str = ""
    grants: dict[str, int] = attrs.field(factory=dict)
    height: float | None = attrs.field(default=None, validator=between(1, 30))  # Feet.

    def __attrs_post_init__(self) -> None:
        if missing := [stat for stat in CORE_STATS if stat not in self.stats]:
            raise ValueError(f"stats lacks {', '.join(missing)}")
        check_stats(self.stats)
        for name, level in self.grants.items():
            if not 1 <= level <= MAX_LEVEL:
                raise ValueError(f"grants.{name} must be from 1 to {MAX_LEVEL}, not {level}")


class ManeuverEffect(enum.StrEnum):
    STRIKE = "strike"
    BLOCK = "block"
    DODGE = "dodge"
    GRAB = "grab"
    ESCAPE = "escape"
    DISARM = "disarm"
    BIND = "bind"
    SHOVE = "shove"
    TRIP = "trip"
    DIVE = "dive"


class Element(enum.StrEnum):
    """Something that a maneuver does or needs, beyond its effect."""

    KILLING = "killing"
    NND = "nnd"
    FLASH = "flash"
    NO_STRENGTH = "no_strength"
    RANGED = "ranged"
    GRABS = "grabs"
    DISABLES = "disables"
    TARGET_FALLS = "target_falls"
    YOU_FALL = "you_fall"
    FULL_MOVE = "full_move"
    FOLLOWS_BLOCK = "follows_block"
    FOLLOWS_GRAB = "follows_grab"
    UNARMED = "unarmed"  # No weapon can make it.
    NEEDS_ELEMENT = "needs_element"  # A weapon can make it only with a Weapon Element.


DEFENCES = (ManeuverEffect.BLOCK, ManeuverEffect.DODGE, ManeuverEffect.DIVE)


def experience_cost() -> Any:
    """Experience points for it, or for each level of it. Unset, it cannot be bought."""
    return attrs.field(default=None, validator=between(1, 1000), kw_only=True)


@attrs.frozen
class Maneuver:
    label: str
    effect: ManeuverEffect
    everyone: bool = False
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    dcv: int = attrs.field(default=0, validator=between(-20, 20))
    strength_times: Fraction = attrs.field(default=Fraction(1), validator=between(0, 10))
    strength_plus: int = attrs.field(default=0, validator=between(-100, 500))
    delayed: bool = False  # It lands as the next segment ends, as a haymaker does.
    cost: int | None = experience_cost()
    elements: tuple[Element, ...] = ()
    range_levels: int = attrs.field(default=0, validator=between(-20, 20))
    # The metres of velocity for each damage class added, and for each point of OCV lost.
    metres_per_class: int = attrs.field(default=0, validator=between(0, 100))
    metres_per_ocv: int = attrs.field(default=0, validator=between(0, 100))
    recoil: Fraction = attrs.field(default=Fraction(0), validator=between(0, 1))  # Of its damage.

    def __attrs_post_init__(self) -> None:
        if self.delayed and self.effect is not ManeuverEffect.STRIKE:
            raise ValueError("'delayed' goes only with effect = \"strike\"")


class Covers(enum.StrEnum):
    HAND = "hand"
    RANGED = "ranged"
    MENTAL = "mental"
    MARTIAL = "martial"
    ALL = "all"
    DEFENCE = "defence"
    FIRST_AID = "first_aid"
    SOME = "some"  # Those that its `attacks` names.


class Use(enum.StrEnum):
    """What the levels of a skill that covers some attacks do."""

    ANY = "any"  # OCV, DCV or damage, as LEVELS shifts them.
    OCV = "ocv"
    DCV = "dcv"
    RANGE = "range"  # These three offset a penalty.
    PLACED = "placed"
    MULTIPLE = "multiple"
    EXTRA_CLASS = "extra_class"
    DEADLY = "deadly"
    INITIATIVE = "initiative"
    PRESENCE = "presence"
    WEAPON_ELEMENT = "weapon_element"  # From here on they have no levels.
    RAPID = "rapid"
    TWO_WEAPONS = "two_weapons"
    FAST_DRAW = "fast_draw"


@attrs.frozen
class Skill:
    label: str
    covers: Covers
    cost: int | None = experience_cost()
    # The rest go with covers = "some".
    use: Use = Use.ANY
    attacks: tuple[str, ...] = ()  # Keys, or kinds such as "hand": see `covering.tags_of`.
    defends: tuple[str, ...] = ()  # The reaches against which its levels on DCV count.
    unlevelled: bool = False  # Bought with no levels, it has one.
