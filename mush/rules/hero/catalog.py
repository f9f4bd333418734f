"""The shapes of species, maneuvers, powers, skills and weapons in the data files."""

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
        if missing := [stat for stat in Stat if stat not in self.stats]:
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


DEFENCES = (ManeuverEffect.BLOCK, ManeuverEffect.DODGE)


def _cost() -> Any:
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
    cost: int | None = _cost()

    def __attrs_post_init__(self) -> None:
        if self.delayed and self.effect is not ManeuverEffect.STRIKE:
            raise ValueError("'delayed' goes only with effect = \"strike\"")


class PowerEffect(enum.StrEnum):
    BLAST = "blast"
    KILLING_ATTACK = "killing_attack"
    HAND_ATTACK = "hand_attack"
    EGO_ATTACK = "ego_attack"
    ARMOR = "armor"
    FORCE_FIELD = "force_field"
    DAMAGE_RESISTANCE = "damage_resistance"
    MENTAL_DEFENSE = "mental_defense"
    REGENERATION = "regeneration"
    CHARACTERISTIC = "characteristic"
    HEALING = "healing"
    AID = "aid"
    DRAIN = "drain"
    FLASH = "flash"
    ENTANGLE = "entangle"


ATTACK_DAMAGE = {
    PowerEffect.BLAST: Damage.NORMAL,
    PowerEffect.HAND_ATTACK: Damage.NORMAL,
    PowerEffect.KILLING_ATTACK: Damage.KILLING,
    PowerEffect.EGO_ATTACK: Damage.MENTAL,
}


HINDRANCES = (PowerEffect.DRAIN, PowerEffect.FLASH, PowerEffect.ENTANGLE)
SUPPORT = (PowerEffect.HEALING, PowerEffect.AID)
_OF_A_CHARACTERISTIC = (PowerEffect.CHARACTERISTIC, PowerEffect.AID, PowerEffect.DRAIN)


class EndCost(enum.StrEnum):
    FULL = "full"
    HALF = "half"
    NONE = "none"


def _lowered(name: str | None) -> str | None:
    return name and name.lower()


@attrs.frozen(kw_only=True)
class Modified:
    """The modifiers that powers and weapons share."""

    armor_piercing: bool = False  # It halves the defence.
    area: bool = False  # It goes at everyone in the fight who is not on its user's side.
    charges: int | None = attrs.field(default=None, validator=between(1, 1000))
    activation: int | None = attrs.field(default=None, validator=between(3, 18))
    # What it lays on a map, where it hits.
    surface: str | None = attrs.field(default=None, converter=_lowered)


@attrs.frozen
class Power(Modified):
    label: str
    effect: PowerEffect
    amount: int = attrs.field(default=1, validator=between(1, 150))
    level: int = attrs.field(default=1, validator=between(1, MAX_LEVEL))
    ranged: bool = False  # Only a killing attack and a drain have the choice.
    against: Against | None = None  # Unset, an attack is physical and a defence is both.
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    characteristic: Stat | None = None
    end: EndCost = EndCost.FULL
    cost: int | None = _cost()

    def __attrs_post_init__(self) -> None:
        effect, used = self.effect, self.is_attack or self.is_support
        if (effect in _OF_A_CHARACTERISTIC) != (self.characteristic is not None):
            raise ValueError(
                "'characteristic' goes with these effects only: characteristic, aid, drain"
            )
        fitting = {
            "ranged": self.is_attack and effect is not PowerEffect.HAND_ATTACK,
            "armor_piercing": effect in ATTACK_DAMAGE,
            "area": self.is_attack,
            "surface": self.is_attack,
            "charges": used,
            "activation": used,
            "end": used or effect is PowerEffect.FORCE_FIELD,
        }
        for name, fits in fitting.items():
            if not fits and getattr(self, name) != getattr(attrs.fields(Power), name).default:
                raise ValueError(f"'{name}' does not go with effect = \"{effect}\"")

    @property
    def is_attack(self) -> bool:
        return self.effect in ATTACK_DAMAGE or self.effect in HINDRANCES

    @property
    def is_support(self) -> bool:
        return self.effect in SUPPORT

    @property
    def is_hand_attack(self) -> bool:
        """Whether STR adds to it, and a maneuver can carry it."""
        if self.effect is PowerEffect.KILLING_ATTACK:
            return not self.ranged
        return self.effect is PowerEffect.HAND_ATTACK


class Covers(enum.StrEnum):
    HAND = "hand"
    RANGED = "ranged"
    MENTAL = "mental"
    MARTIAL = "martial"
    ALL = "all"
    DEFENCE = "defence"
    FIRST_AID = "first_aid"


@attrs.frozen
class Skill:
    label: str
    covers: Covers
    cost: int | None = _cost()


@attrs.frozen
class Weapon(Modified):
    label: str
    points: int = attrs.field(validator=between(1, 1500))
    settings: dict[str, Damage]
    ranged: bool = False
    against: Against = Against.PHYSICAL
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    adjustable: bool = False

    def __attrs_post_init__(self) -> None:
        if not self.settings:
            raise ValueError('settings needs at least one entry, such as stun = "normal"')
        if any(name != name.lower() for name in self.settings):
            object.__setattr__(self, "settings", {k.lower(): v for k, v in self.settings.items()})
        if Damage.MENTAL in self.settings.values() and not self.ranged:
            raise ValueError("a weapon that does mental damage must be ranged")


Grantable = Maneuver | Power | Skill | Weapon
