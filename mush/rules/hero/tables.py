"""The rules' own numbers, and the options that a game may set."""

import enum
from fractions import Fraction

import attrs

from mush.datafile import between
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.rulebooks import later
from mush.rules.hero.catalog import CORE_STATS, Damage, Stat

_positive = between(1, 1000)
_COMBAT_VALUE_COSTS = {Stat.OCV: 5, Stat.DCV: 5, Stat.OMCV: 3, Stat.DMCV: 3}


class Rules(enum.StrEnum):
    """Whose rules a fight follows where they differ. Any sheet plays under any of them."""

    ORIGINAL = "original"
    FIFTH = "5e"
    SIXTH = "6e"


@attrs.frozen
class Options:
    """The `hero` section of the settings, and of a scenario."""

    relax_segments: int = attrs.field(default=30, validator=between(1, 100_000))
    idle_rounds: int = attrs.field(default=3, validator=between(1, 1000))
    most_asks: int = attrs.field(default=3, validator=between(0, 20))
    hit_locations: bool = True
    automatic_hits: bool = False
    killing_body_by_location: bool = False
    rules: Rules = later(Rules.ORIGINAL)
    knockback: bool | None = None  # Unset, it is on under the 5th and 6th editions' rules.

    @property
    def has_knockback(self) -> bool:
        return self.rules is not Rules.ORIGINAL if self.knockback is None else self.knockback


@attrs.frozen
class Location:
    rolls: tuple[int, ...]
    killing_stun: int = attrs.field(validator=between(0, 100))
    normal_stun: Fraction = attrs.field(validator=between(0, 100))
    body: Fraction = attrs.field(validator=between(0, 100))
    ocv: int = attrs.field(default=0, validator=between(-20, 0))  # To place a shot here.


@attrs.frozen
class Region:
    """A placed shot whose location is rolled on these dice instead of 3d6."""

    ocv: int = attrs.field(validator=between(-20, 0))
    dice: int = attrs.field(validator=between(1, 3))
    plus: int = attrs.field(validator=between(0, 17))


@attrs.frozen
class PartDie:
    pip: Fraction
    half: Fraction
    less_one: Fraction

    def __attrs_post_init__(self) -> None:
        if not 0 < self.pip <= self.half <= self.less_one <= 1:
            raise ValueError("pip, half and less_one must rise in that order, above 0 and up to 1")


@attrs.frozen
class Waking:
    stun: int
    turns: int = attrs.field(validator=_positive)


@attrs.frozen
class Tables:
    default_species: str
    speed_chart: tuple[tuple[int, ...], ...]
    base_roll: int
    points_per_combat_value: int = attrs.field(validator=_positive)
    points_per_damage_class: int = attrs.field(validator=_positive)
    points_per_die: dict[Damage, int]
    part_die: PartDie
    strength_per_end: int = attrs.field(validator=_positive)
    points_per_end: int = attrs.field(validator=_positive)
    ego_per_mental_defense: int = attrs.field(validator=_positive)
    lowest_stun: int = attrs.field(validator=between(-1000, -1))
    bleeding_per_turn: int = attrs.field(validator=between(0, 1000))
    mending_per_body: int = attrs.field(validator=_positive)
    healing_days: int = attrs.field(validator=_positive)
    waking: tuple[Waking, ...]
    locations: dict[str, Location]
    regions: dict[str, Region]
    points_per_effect_die: dict[str, int]
    costs: dict[Stat, Fraction]
    fade_per_turn: int = attrs.field(validator=_positive)
    area_dcv: int
    levels_per_damage_class: int = attrs.field(validator=_positive)
    classes_per_pulled_ocv: int = attrs.field(validator=_positive)

    def __attrs_post_init__(self) -> None:
        segments = range(1, SEGMENTS_PER_TURN + 1)
        if len(self.speed_chart) != len(segments) or not all(
            row and set(row) <= set(segments) for row in self.speed_chart
        ):
            raise ValueError("speed_chart needs 12 rows, each of segments from 1 to 12")
        rolls = sorted(roll for place in self.locations.values() for roll in place.rolls)
        if rolls != list(range(3, 19)):
            raise ValueError("locations must cover each roll from 3 to 18 once")
        per_die = {name.lower(): points for name, points in self.points_per_effect_die.items()}
        object.__setattr__(self, "points_per_effect_die", per_die)
        if min(per_die.values(), default=1) < 1:
            raise ValueError("points_per_effect_die needs at least 1 for each effect")
        if any(self.costs.get(stat, 0) <= 0 for stat in CORE_STATS):
            raise ValueError("costs needs every characteristic, each above 0")
        if any(self.points_per_die.get(kind, 0) < 1 for kind in Damage):
            raise ValueError("points_per_die needs normal, killing and mental, each at least 1")
        if (depths := [row.stun for row in self.waking]) != sorted(depths, reverse=True):
            raise ValueError("the rows of waking must go from the highest STUN to the lowest")
        if not self.waking or self.waking[-1].stun > self.lowest_stun:
            raise ValueError("the last row of waking must reach lowest_stun")

    def cost_of(self, stat: Stat) -> Fraction:
        """The character points in one point of it."""
        return self.costs.get(stat) or Fraction(_COMBAT_VALUE_COSTS[stat])
