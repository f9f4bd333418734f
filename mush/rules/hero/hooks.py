"""The points at which an effect or a modifier can change the rules.

A hook is one method here and one call site. Each does nothing until a class overrides it.
"""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, ClassVar

from mush.engine.inputs import Json
from mush.rules.hero.registry import Registered

if TYPE_CHECKING:
    from mush.rules.hero.adding import Edge
    from mush.rules.hero.attack_stats import AttackStats
    from mush.rules.hero.catalog import Stat
    from mush.rules.hero.damage import Defence, Harm, Impact, Protection, Roll
    from mush.rules.hero.derived_stats import DerivedStats, Guard
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.fighter import Fighter
    from mush.rules.hero.physique import Physique
    from mush.rules.hero.rulebook import Rulebook
    from mush.rules.hero.span import Span
    from mush.rules.hero.tables import Location, Tables
    from mush.rules.hero.traits import Frame, Traits
    from mush.rules.hero.using import Hit, Use

MANEUVER = "a maneuver"


class Hooks(Registered):
    """The base of effects and modifiers. The hooks are in the order in which they are called.

    Those that are given no fight must be pure, since exact odds and bots call them too.
    """

    designer_ids: ClassVar[tuple[str, ...]] = ()  # Its XMLIDs in Hero Designer.
    designer_adders: ClassVar[tuple[str, ...]] = ()  # Its adders that are enforced.
    example: ClassVar[Json] = {}  # Values for its own fields, which help shows and tests use.
    version: ClassVar[int] = 1  # Raise it when the same dice would give another result.
    # Whether `after_defence` works out STUN from STUN alone, and BODY from BODY alone.
    # Exact odds are then much quicker to count.
    separable: ClassVar[bool] = False

    # For a sheet, from the powers that are always on.

    def modify_stats(self, stats: dict["Stat", int]) -> dict["Stat", int]:
        """The characteristics, before any Aid or Drain."""
        return stats

    def protections(self, derived: "DerivedStats") -> Iterable["Protection"]:
        """What it adds to defences. `derived.protections` has what came before it."""
        return ()

    def modify_protection(self, part: "Protection") -> "Protection":
        """One of the contributions that its power makes to a defence."""
        return part

    def modify_frame(self, frame: "Frame") -> "Frame":
        """How its owner's body takes damage."""
        return frame

    def modify_physique(self, physique: "Physique") -> "Physique":
        """Its owner's movement, size and senses."""
        return physique

    def modify_edge(self, edge: "Edge", derived: "DerivedStats") -> "Edge":
        """The power, weapon or bare hand that one of its owner's blows is made with."""
        return edge

    def strength_charged(self, derived: "DerivedStats") -> float:
        """The STR that it adds to what END is paid for, or below zero takes from it."""
        return 0

    def upkeep(self, tables: "Tables") -> int:
        """The END that it costs with each action."""
        return 0

    def mending(self) -> float:
        """The progress toward a point of BODY that it makes each Turn. Any stops bleeding."""
        return 0

    # For a power or a weapon that is used.

    def modify_end(self, end: int) -> int:
        """The END that its power costs."""
        return end

    def modify_attack(self, move: "AttackStats", derived: "DerivedStats") -> "AttackStats":
        """The attack as one sheet makes it, before options such as a placed shot."""
        return move

    def modify_traits(self, traits: "Traits") -> "Traits":
        """How the attack's damage departs from the usual."""
        return traits

    def bars_option(self, option: str) -> bool:
        """Whether the attack cannot be made with this switch of an order, or any `MANEUVER`."""
        return False

    def take_option(self, move: "AttackStats", option: str) -> "AttackStats | None":
        """The attack with an order's switch that is this part's own, or None if it is not."""
        return None

    def obstacle(self, user: "Fighter", key: str) -> str | None:
        """Why the entry with this key cannot be used now, as the outcome of a refusal."""
        return None

    def on_use(self, user: "Fighter", key: str) -> None:
        """Pay for a use, whether or not it then works."""

    def target_obstacle(self, user: "Fighter", target: "Fighter | None") -> str | None:
        """Why it cannot be used on this fighter, who is None if they are not in the fight."""
        return None

    def preparation(self, user: "Fighter", key: str, now: int) -> int:
        """The segments that must be spent on it before it is used or switched on."""
        return 0

    def on_prepare(self, user: "Fighter", key: str) -> None:
        """With each Phase that is spent on that."""

    def on_hurt(self, fight: "HeroFight", user: "Fighter", key: str) -> None:
        """Its owner has lost STUN or BODY. It is told whether or not its power is on."""

    def attempt(self, use: "Use") -> bool:
        """Whether it works. It may roll dice, and emit events."""
        return True

    def after_attempt(self, use: "Use", worked: bool) -> None:
        """Once it is known whether it works, and before it does anything."""

    def on_switch(self, fight: "HeroFight", user: "Fighter", key: str, on: bool) -> None:
        """The power with this key has just gone on or off."""

    def keep_up(self, fight: "HeroFight", user: "Fighter", key: str) -> bool:
        """Whether a power that is on stays on, as its owner acts. It may spend something."""
        return True

    def each_turn(self, fight: "HeroFight", user: "Fighter", key: str) -> None:
        """As a Turn ends, for a power that is on."""

    def activation_roll(self) -> int:
        """The highest 3d6 on which it works."""
        return 18

    def bystanders(
        self, fight: "HeroFight", attacker: "Fighter", target: "Fighter"
    ) -> Iterable["Fighter"]:
        """Whom else the attack goes at. A map keeps those who are near the target."""
        return ()

    def modify_span(self, span: "Span") -> "Span":
        """How far the attack goes, and what it fills."""
        return span

    def on_ground(self, fight: "HeroFight", user: "Fighter", tiles: list[str]) -> None:
        """After an attack with a shape has filled these tiles of a map."""

    def modify_guard(self, guard: "Guard", book: "Rulebook") -> "Guard":
        """How hard the target is to hit with this attack."""
        return guard

    def cover(
        self, owner: "Fighter", key: str, words: frozenset[str] | None, place: "Location | None"
    ) -> int:
        """The highest 3d6 on which its power defends against a hit.

        `words` are the attack's keywords, or None for harm that is nobody's attack.
        """
        return 18

    def modify_impact(self, impact: "Impact", words: frozenset[str]) -> "Impact":
        """A hit with these keywords as its owner receives it, before the dice are rolled."""
        return impact

    def modify_defence(self, defence: "Defence") -> "Defence":
        """The defence that this attack meets."""
        return defence

    def after_defence(self, impact: "Impact", roll: "Roll", stun: int, body: int) -> "Harm":
        """The STUN and BODY taken. The target's powers are asked first, then the attack's."""
        return stun, body

    def on_met(self, owner: "Fighter", key: str, stun_over: bool, body_over: bool) -> None:
        """Its power has met a hit whose STUN or BODY may have exceeded it. It needs `cover`."""

    def when_struck(self, hit: "Hit") -> None:
        """For a power that is on, after its owner has taken a hit. It may do as `on_hit` does."""

    def on_surface(self, fight: "HeroFight", owner: "Fighter", surface: str) -> None:
        """In each segment in which its owner is in this surface of a map."""

    def set_off(self, fight: "HeroFight", owner: "Fighter") -> None:
        """For a complication, when a GM rules that its circumstances have come about."""

    def on_miss(self, miss: "Hit") -> None:
        """After an attack with its power has failed to hit."""

    def on_hit(self, hit: "Hit") -> None:
        """After any damage is taken. It may roll dice, change fighters and emit events."""


class Gathered(dict[Callable[..., object], tuple[Hooks, ...]]):
    """By hook, the parts of a sheet or an attack that override it: `hooks[Hooks.on_hit]`."""

    __slots__ = ("frame", "parts", "traits")

    def __init__(self, *parts: Hooks) -> None:
        self.parts = parts
        self.traits: Traits | None = None  # These are filled in by `traits.py`.
        self.frame: Frame | None = None

    def __missing__(self, hook: Callable[..., object]) -> tuple[Hooks, ...]:
        name = hook.__name__
        self[hook] = tuple(part for part in self.parts if getattr(type(part), name) is not hook)
        return self[hook]


NO_HOOKS = Gathered()
