"""What has been done to a fighter and outlasts the action, such as being blinded or held."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.events import Event
from mush.engine.inputs import FighterId, Json, Order
from mush.rules.hero.registry import Registered, Registry

if TYPE_CHECKING:
    from mush.rules.hero.attack_stats import AttackStats
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.fighter import Fighter
    from mush.rules.hero.using import Hit

SOMEONE = "someone"

# The first conditions are stored as keys of the fighter itself, and stored fights hold digests
# of that form. By key: the condition and its field.
_FLAT = {
    "blind_until": ("blind", "until"),
    "entangle_body": ("entangled", "body"),
    "entangle_defence": ("entangled", "defence"),
    "held_by": ("held", "by"),
    "holding": ("holding", "whom"),
}


@attrs.frozen
class Condition(Registered):
    """A state of a fighter. Anyone can see its name.

    Its fields are JSON values, and their defaults are what an onlooker takes them to be.
    """

    blinds: ClassVar[bool] = False
    restrains: ClassVar[bool] = False  # The fighter cannot move or use their limbs.
    halves_dcv: ClassVar[bool] = False
    pins: ClassVar[bool] = False  # DCV is 0, but for the mind's.
    subdues: ClassVar[bool] = False  # The fighter does not count as standing, and has no Phases.
    slows: ClassVar[bool] = False  # They move half as far on a map.
    lingers: ClassVar[bool] = True  # It keeps the fighter on the clock after a fight.

    def fade(self, fight: "HeroFight", fighter: "Fighter") -> None:
        """As a Turn ends."""

    def on_hurt(self, fight: "HeroFight", fighter: "Fighter") -> None:
        """The fighter has lost STUN or BODY."""

    def on_move(self, fight: "HeroFight", fighter: "Fighter") -> None:
        """The fighter may have changed tiles."""

    def on_release(self, fight: "HeroFight", fighter: "Fighter") -> None:
        """The fighter is leaving this fight."""

    def forbids(self, fighter: "Fighter", order: Order) -> str | None:
        """Why the fighter cannot carry out this order, as the outcome of a refusal."""
        return None

    def meet(self, move: "AttackStats", attacker: "Fighter") -> "AttackStats":
        """A physical attack on the fighter, as the condition changes it. It must be pure."""
        return move

    def intercept(self, hit: "Hit") -> Event | None:
        """Lessen the harm in `hit.event` before it is taken. Its event follows the attack's."""
        return None

    def escape_dice(self, fighter: "Fighter", strength: int) -> int:
        """The dice of an ESCAPE from it, for one whose STR gives so many."""
        return strength

    def struggle(self, fighter: "Fighter", effort: int) -> None:
        """Meet an ESCAPE whose dice came to `effort` BODY, if it restrains."""

    def undone_to(self, then: Self) -> Self:
        """What is left when harm is undone, back to a time when it was `then`."""
        return then

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        """What +status puts after its name. `time_to` words the wait for a moment."""
        return ""


@attrs.frozen
class TimedCondition(Condition):
    """A condition that ends as the segment `until` begins."""

    until: int = 1

    def on_end(self, fight: "HeroFight", fighter: "Fighter") -> None:
        """Its time is up, and the fighter no longer has it."""

    def undone_to(self, then: Self) -> Self:
        return attrs.evolve(self, until=min(self.until, then.until))

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return f"for {time_to(self.until)}"


CONDITIONS: Registry[Condition] = Registry("mush.rules.hero.effects", "mush.rules.hero.modifiers")
condition = CONDITIONS.register


@condition("held")
@attrs.frozen
class Held(Condition):
    """In someone's grab."""

    restrains = halves_dcv = True

    by: FighterId = SOMEONE

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return f"by {name_of(self.by)}"


@condition("holding")
@attrs.frozen
class Holding(Condition):
    """Keeping someone in a grab."""

    halves_dcv, lingers = True, False

    whom: FighterId = SOMEONE

    def detail(self, name_of: Callable[[FighterId], str], time_to: Callable[[int], str]) -> str:
        return name_of(self.whom)


def write_conditions(conditions: Mapping[str, Condition]) -> Json:
    """The keys that conditions add to a stored fighter."""
    tables = {name: attrs.asdict(held, recurse=False) for name, held in conditions.items()}
    flat = {key: tables[name][field] for key, (name, field) in _FLAT.items() if name in tables}
    for name, _ in _FLAT.values():
        tables.pop(name, None)
    return {**flat, "conditions": tables} if tables else flat


def take_conditions(stored: Json) -> dict[str, Condition]:
    """Remove those keys from a stored fighter, and read them. One whose plugin has gone is lost."""
    tables = dict(stored.pop("conditions", ()))
    for key in _FLAT.keys() & stored.keys():
        if value := stored.pop(key):
            name, field = _FLAT[key]
            tables.setdefault(name, {})[field] = value
    if not tables:
        return {}
    return {name: CONDITIONS[name](**tables[name]) for name in sorted(tables) if name in CONDITIONS}
