"""The shapes of the entries in data/board."""

from typing import Any, Literal

import attrs

from mush.datafile import between

Attribute = Literal["strength", "dexterity", "constitution", "magick"]
Pathing = Literal["straight", "trace", "arc"]
Area = Literal["slot", "cross", "square", "row", "column"]

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "dexterity", "constitution", "magick")
MOST_LEVEL = 20
SHIELD, MOVE, CAMP, ONWARD = "shield", "move", "camp", "onward"


def _number(low: int, high: int, default: Any = attrs.NOTHING) -> Any:
    return attrs.field(default=default, validator=between(low, high))


def lower(word: str) -> str:
    return word.lower()


def lower_if_given(word: str | None) -> str | None:
    return word and word.lower()


def lowered(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.lower() for word in words))


@attrs.frozen(kw_only=True)
class Rules:
    base_health: int = _number(1, 1000)
    heat_per_level: int = _number(0, 1000)
    passing: int = _number(0, 10)
    shield: int = _number(0, 10)
    least_damage: int = _number(0, 100)
    most_rounds: int = _number(1, 1000)
    revived_health: int = _number(1, 1000)
    camp_supplies: int = _number(0, 100)
    camp_healing: int = _number(0, 100)
    shield_weight: int = _number(0, 100)
    move_weight: int = _number(0, 100)
    encounter_experience: int = _number(0, 10_000)
    level_cost: int = _number(1, 10_000)
    most_training: int = _number(0, 10)


@attrs.frozen(kw_only=True)
class Opponent:
    """How far a bot searches, and what it values."""

    depth: int = _number(1, 12)
    positions: int = _number(1, 300_000)
    moves: int = _number(1, 1000)
    standing: int = _number(0, 10_000)
    heat: int = _number(0, 1000)
    patience: int = _number(0, 1000)


@attrs.frozen(kw_only=True)
class Effect:
    """What a surface does to a fighter."""

    die: int = _number(0, 100, 0)
    stun: int = _number(0, 100, 0)
    dexterity: int = _number(-20, 20, 0)
    hit: int = _number(-20, 20, 0)


@attrs.frozen(kw_only=True)
class Attributes:
    strength: int = _number(-5, 20, 0)
    dexterity: int = _number(-5, 20, 0)
    constitution: int = _number(0, 20, 0)
    magick: int = _number(-5, 20, 0)


@attrs.frozen(kw_only=True)
class Use:
    attribute: Attribute
    bonus: int = _number(-20, 20, 0)


@attrs.frozen(kw_only=True)
class Weapon:
    name: str
    die: int = _number(2, 100)
    hit: Use
    damage: Use
    defence: Use


@attrs.frozen(kw_only=True)
class Action:
    name: str
    text: str
    pathing: Pathing = "straight"
    aim: Literal["foe", "slot", "friend"] = "foe"
    effect: Literal["blow", "heal", "none"] = "blow"
    heat: int = _number(0, 1000, 0)
    die: int | None = _number(2, 100, None)  # In place of the weapon's.
    attribute: Attribute | None = None  # In place of the weapon's attributes and bonuses.
    hit: int = _number(-20, 20, 0)
    damage: int = _number(-100, 100, 0)
    surface: str | None = attrs.field(default=None, converter=lower_if_given)
    area: Area = "slot"
    weight: int = _number(0, 100, 1)  # How often an opponent that picks at random picks it.

    def __attrs_post_init__(self) -> None:
        if self.effect == "heal" and self.aim != "friend":
            raise ValueError("'effect' is heal, so aim must be \"friend\"")
        if self.effect == "blow" and self.aim == "friend":
            raise ValueError('\'aim\' is friend, so effect must be "heal" or "none"')
        if self.surface is None and (self.effect == "none" or self.aim == "slot"):
            raise ValueError("needs a surface, since it has no effect or is aimed at a slot")
        if self.surface is None and self.area != "slot":
            raise ValueError("'area' is where a surface is laid, so the action needs a surface")


@attrs.frozen(kw_only=True)
class Kind:
    """An archetype or a monster."""

    name: str
    text: str = ""
    die: int = _number(2, 100)
    level: int = _number(1, MOST_LEVEL, 1)
    attributes: Attributes
    weapon: str = attrs.field(converter=lower)
    weapons: tuple[str, ...] = attrs.field(default=(), converter=lowered)  # A player's others.
    actions: tuple[str, ...] = attrs.field(converter=lowered)
    immune: tuple[str, ...] = attrs.field(default=(), converter=lowered)
    rank: Literal["front", "back"] = "front"  # Where it stands if it is given no place.
