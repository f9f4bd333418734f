"""The shapes of the entries in data/board."""

from typing import Literal

import attrs

from mush.engine.rulebooks import number

Attribute = Literal["strength", "dexterity", "constitution", "magick"]
Pathing = Literal["straight", "trace", "arc"]
Area = Literal["slot", "cross", "square", "row", "column"]

ATTRIBUTES: tuple[Attribute, ...] = ("strength", "dexterity", "constitution", "magick")
MOST_LEVEL = 20
SHIELD, MOVE, CAMP, ONWARD = "shield", "move", "camp", "onward"


def lower(word: str) -> str:
    return word.lower()


def lower_if_given(word: str | None) -> str | None:
    return word and word.lower()


def lowered(words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(word.lower() for word in words))


@attrs.frozen(kw_only=True)
class Rules:
    base_health: int = number(1, 1000)
    heat_per_level: int = number(0, 1000)
    passing: int = number(0, 10)
    shield: int = number(0, 10)
    least_damage: int = number(0, 100)
    most_rounds: int = number(1, 1000)
    revived_health: int = number(1, 1000)
    camp_supplies: int = number(0, 100)
    camp_healing: int = number(0, 100)
    shield_weight: int = number(0, 100)
    move_weight: int = number(0, 100)
    encounter_experience: int = number(0, 10_000)
    level_cost: int = number(1, 10_000)
    most_training: int = number(0, 10)


@attrs.frozen(kw_only=True)
class Opponent:
    """How far a bot searches, and what it values."""

    depth: int = number(1, 12)
    positions: int = number(1, 300_000)
    moves: int = number(1, 1000)
    standing: int = number(0, 10_000)
    heat: int = number(0, 1000)
    patience: int = number(0, 1000)


@attrs.frozen(kw_only=True)
class Effect:
    """What a surface does to a fighter."""

    die: int = number(0, 100, 0)
    stun: int = number(0, 100, 0)
    dexterity: int = number(-20, 20, 0)
    hit: int = number(-20, 20, 0)


@attrs.frozen(kw_only=True)
class Attributes:
    strength: int = number(-5, 20, 0)
    dexterity: int = number(-5, 20, 0)
    constitution: int = number(0, 20, 0)
    magick: int = number(-5, 20, 0)


@attrs.frozen(kw_only=True)
class Use:
    attribute: Attribute
    bonus: int = number(-20, 20, 0)


@attrs.frozen(kw_only=True)
class Weapon:
    name: str
    die: int = number(2, 100)
    hit: Use
    damage: Use
    defence: Use


@attrs.frozen(kw_only=True)
class Action:
    """Something that a fighter can do on their turn, as its data file gives it."""

    name: str
    text: str
    pathing: Pathing = "straight"
    aim: Literal["foe", "slot", "friend"] = "foe"
    effect: Literal["blow", "heal", "none"] = "blow"
    heat: int = number(0, 1000, 0)
    die: int | None = number(2, 100, None)  # In place of the weapon's.
    attribute: Attribute | None = None  # In place of the weapon's attributes and bonuses.
    hit: int = number(-20, 20, 0)
    damage: int = number(-100, 100, 0)
    surface: str | None = attrs.field(default=None, converter=lower_if_given)
    area: Area = "slot"
    weight: int = number(0, 100, 1)  # How often an opponent that picks at random picks it.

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
    die: int = number(2, 100)
    level: int = number(1, MOST_LEVEL, 1)
    attributes: Attributes
    weapon: str = attrs.field(converter=lower)
    weapons: tuple[str, ...] = attrs.field(default=(), converter=lowered)  # A player's others.
    actions: tuple[str, ...] = attrs.field(converter=lowered)
    immune: tuple[str, ...] = attrs.field(default=(), converter=lowered)
    rank: Literal["front", "back"] = "front"  # Where it stands if it is given no place.
