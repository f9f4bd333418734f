"""The base classes of effects and modifiers, and the weapons that share the modifiers."""

import copy
from collections.abc import Collection
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.datafile import between
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import PART_DIE_ADDERS, Bought
from mush.rules.hero.catalog import MAX_LEVEL, Against, Damage, Maneuver, Skill, experience_cost
from mush.rules.hero.damage import DamageDice, dice_for
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.registry import Registry
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.attack_stats import AttackStats
    from mush.rules.hero.derived_stats import DerivedStats
    from mush.rules.hero.events import Supported
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.fighter import Fighter
    from mush.rules.hero.purchase import Purchase


class Modifier(Hooks):
    """An advantage or a limitation. Its name is its key in a power's or a weapon's data."""

    unset: ClassVar[object] = False  # The value of its key that leaves it off.
    list_price: ClassVar[float | None] = None  # Its value, such as 0.25, if no price list has it.

    @classmethod
    def from_purchase(cls, written: "Purchase", bought: Bought) -> Self | None:
        """The modifier for one with an id in `designer_ids`. None leaves it to a GM."""
        return None

    @property
    def is_guessed(self) -> bool:
        """Whether the game plays it by a guess, so that it is marked for a GM too."""
        return False

    def fits(self, entry: "Power | Weapon") -> bool:
        """Whether it can be put on this entry."""
        return entry.is_attack

    def adders_on(self, power: "Power") -> tuple[str, ...]:
        """Its adders that are enforced on this power."""
        return self.designer_adders

    def problem(self, surfaces: Collection[str]) -> str | None:
        """What is wrong with a name in it, given the rest of the data."""
        return None

    def describe(self) -> str:
        """A few words for the end of its entry's description."""
        return self.name.replace("_", " ")

    def uses_left(self, user: "Fighter", key: str) -> int | None:
        """How many more uses it allows, if it counts them."""
        return None

    def supply(self, user: "Fighter", key: str) -> str:
        """What +status shows of the uses that are left, such as "2/6"."""
        return ""


@attrs.frozen(slots=False, kw_only=True)
class Power(Hooks):
    """A power. Each effect is a subclass, and a direct subclass is always on."""

    is_attack: ClassVar[bool] = False
    is_support: ClassVar[bool] = False
    is_raised: ClassVar[bool] = False  # An attack that INVOKE also raises as a wall.
    is_defence: ClassVar[bool] = False
    is_worn: ClassVar[bool] = False  # It is a thing, as a weapon is, and works after WEAR.
    starts_on: ClassVar[bool] = True  # For one that is neither, until its owner switches it.
    list_price: ClassVar[float | None] = None  # For each of its points, if no price list has it.
    designer_modifiers: ClassVar[tuple[str, ...]] = ()  # Those that `from_purchase` builds in.

    label: str
    amount: int = attrs.field(default=1, validator=between(1, 1000))
    level: int = attrs.field(default=1, validator=between(1, MAX_LEVEL))
    against: Against | None = None  # Unset, an attack is physical and a defence is both.
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    cost: int | None = experience_cost()
    modifiers: tuple[Modifier, ...] = ()
    bought: Bought | None = attrs.field(default=None, eq=False, repr=False)  # If it is a purchase.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        """The power for one with an id in `designer_ids`, without its modifiers.

        None leaves it to another effect or a GM. So does ValueError, which names the cause.
        """
        return None

    @property
    def points(self) -> int:
        return self.amount * self.level

    @property
    def is_hand_attack(self) -> bool:
        """Whether STR adds to it, and a maneuver can carry it."""
        return False

    @property
    def hooks(self) -> Gathered:
        return Gathered(self, *self.modifiers)

    def takes(self, modifier: Modifier) -> bool:
        """Whether a modifier that fits it is enforced on its purchase."""
        return True

    def at_level(self, level: int) -> Self:
        """The power as a sheet has it. The sheet's level is not checked again."""
        granted = copy.copy(self)
        object.__setattr__(granted, "level", level)
        return granted

    def end_for(self, tables: Tables, points: int) -> int:
        """The END that using so many points of it costs."""
        if self.bought is not None:
            return self.bought.price.end
        end = max(nearest(points, tables.points_per_end), 1) if points else 0
        for part in self.modifiers:
            end = part.modify_end(end)
        return end

    def describe(self, tables: Tables) -> str:
        """One line on what it does at its level."""
        return f"{self.points} points of {self.name.replace('_', ' ')}"


class _Rolled(Power):
    """A power whose dice do no damage. They are read as a normal attack's are."""

    points_per_die: ClassVar[int] = 10  # The table `points_per_effect_die` overrides it.

    def per_die(self, tables: Tables) -> int:
        return tables.points_per_effect_die.get(self.name, self.points_per_die)

    def dice(self, tables: Tables) -> DamageDice:
        return dice_for(tables, Damage.NORMAL, self.points, self.per_die(tables))


@attrs.frozen(slots=False, kw_only=True)
class Attack(Power):
    """A power that takes a Phase and a roll to hit, and does damage."""

    is_attack = True
    damage: ClassVar[Damage] = Damage.NORMAL

    designer_adders: ClassVar[tuple[str, ...]] = PART_DIE_ADDERS

    ranged: bool = False  # Only for an effect that has the choice.

    def describe(self, tables: Tables) -> str:
        damage = f"{dice_for(tables, self.damage, self.points)} {self.damage}"
        if self.damage is Damage.MENTAL:
            return f"{damage}, EGO against EGO"
        reach = "hand to hand, STR adds" if self.is_hand_attack else "ranged"
        return f"{damage}, {self.against or Against.PHYSICAL}, {reach}"


class Hindrance(Attack, _Rolled):
    """An attack that does no damage. Its `on_hit` does something else with the dice."""

    def modify_attack(self, move: "AttackStats", derived: "DerivedStats") -> "AttackStats":
        return attrs.evolve(move, dice=self.dice(derived.book.tables), hinders=self.name)

    def describe(self, tables: Tables) -> str:
        return f"{self.dice(tables)} {self.name.replace('_', ' ')}, ranged"


class Support(_Rolled):
    """A power that takes a Phase, and is used on oneself or another with no roll to hit."""

    is_support = True
    is_ranged: ClassVar[bool] = False  # On a map, a purchase of any other needs a touch.
    heals: ClassVar[bool] = False  # Whether an order to heal someone may choose it.

    def apply(self, fight: "HeroFight", patient: "Fighter", event: "Supported") -> bool:
        """Use the dice in `event`, and fill it in and emit it. True if it can do no more."""
        raise NotImplementedError


@attrs.frozen(slots=False)
class Weapon:
    """Something to DRAW. If it is not ranged, it adds to its wielder's maneuvers."""

    is_attack: ClassVar[bool] = True
    is_support: ClassVar[bool] = False

    label: str
    points: int = attrs.field(validator=between(1, 1500))
    settings: dict[str, Damage]
    ranged: bool = False
    against: Against = Against.PHYSICAL
    ocv: int = attrs.field(default=0, validator=between(-20, 20))
    adjustable: bool = False
    modifiers: tuple[Modifier, ...] = ()

    def __attrs_post_init__(self) -> None:
        if not self.settings:
            raise ValueError('settings needs at least one entry, such as stun = "normal"')
        if any(name != name.lower() for name in self.settings):
            object.__setattr__(self, "settings", {k.lower(): v for k, v in self.settings.items()})
        if Damage.MENTAL in self.settings.values() and not self.ranged:
            raise ValueError("a weapon that does mental damage must be ranged")

    @cached_property
    def hooks(self) -> Gathered:
        return Gathered(*self.modifiers)


Grantable = Maneuver | Power | Skill | Weapon

EFFECTS: Registry[Power] = Registry("mush.rules.hero.effects")
MODIFIERS: Registry[Modifier] = Registry("mush.rules.hero.modifiers")
effect, modifier = EFFECTS.register, MODIFIERS.register
