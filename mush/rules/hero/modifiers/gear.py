"""The limitations of ordinary weapons and armor."""

from typing import TYPE_CHECKING, ClassVar, Literal, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero import endurance
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against, Stat
from mush.rules.hero.conditions import TimedCondition, condition
from mush.rules.hero.events import Fizzled
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.physique import physique_of
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.using import Hit

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_FUMBLE = 18
_MASS_PERCENT = {"HALF": 50, "NORMAL": 100, "DOUBLE": 200}


@condition("fouled")
@attrs.frozen
class Fouled(TimedCondition):
    """One of their weapons is jammed or snagged."""

    key: str = ""


@modifier("real_weapon")
class RealWeapon(Modifier):
    """A miss on an 18 jams or snags it until its user's next Phase is over."""

    designer_ids = ("REALWEAPON",)
    messages: ClassVar[Json] = {
        "fizzled": {
            "fouled": {"actor": "You foul your {label}!", "other": "{who} fouls their {label}!"}
        },
        "refused": {"fouled": {"actor": "That weapon is fouled. It will be clear in a Phase."}},
    }

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def obstacle(self, user: Fighter, key: str) -> str | None:
        fouled = user.condition(Fouled)
        return Fouled.name if fouled and fouled.key == key else None

    def on_miss(self, miss: Hit) -> None:
        fight, user = miss.fight, miss.attacker
        if sum(miss.event.rolls.get("hit", ())) == _FUMBLE:
            until = user.phase_after(max(fight.now, user.spent)) + 1
            user.put(Fouled(until=until, key=miss.move.source or ""))
            fight.schedule(user)
            fight.emit(Fizzled(user.id, miss.move.label, Fouled.name))


@modifier("hands")
@attrs.frozen(slots=False, kw_only=True)
class RequiredHands(Modifier):
    """Cannot be used while restrained. With two hands, nor while holding someone."""

    designer_ids = ("REQUIREDHANDS",)
    example: ClassVar[Json] = {"count": "two"}
    messages: ClassVar[Json] = {
        "refused": {"hands_full": {"actor": "That takes both hands, and you are holding someone."}}
    }

    count: Literal["one", "two"] = "two"

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(count="one" if written.option == "ONE" else "two")

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack or entry.is_support

    def obstacle(self, user: Fighter, key: str) -> str | None:
        if user.restrained:
            return "restrained"
        busy = self.count == "two" and user.holding and not physique_of(user.derived).limbs
        return "hands_full" if busy else None

    def describe(self) -> str:
        return f"{self.count}-handed"


@modifier("mass")
@attrs.frozen(slots=False, kw_only=True)
class Mass(Modifier):
    """Armor costs 1 END an action for each full quarter of its wearer's lift that it weighs."""

    designer_ids = ("MASS",)
    example: ClassVar[Json] = {"percent": 100}
    list_price = -0.5

    percent: int = attrs.field(default=100, validator=between(1, 1000))  # Of the usual weight.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        percent = _MASS_PERCENT.get(written.option)
        return cls(percent=percent) if percent else None

    def fits(self, entry: Power | Weapon) -> bool:
        return bool(_thickness(entry))

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        """A wearer with no END left keeps it on."""
        kilograms = 2.5 * 2 ** (min(_thickness(user.derived.powers[key]), 12) / 2)
        lift = 25 * 2 ** (user.derived.stats[Stat.STR] / 5)
        end = min(int(4 * kilograms * self.percent / 100 / lift), 4)
        endurance.pay(user, None, min(end, max(user.end, 0)))
        return True


def _thickness(entry: Power | Weapon) -> int:
    """The greater of the PD and the ED that it gives."""
    given = getattr(entry, "given", ())
    return max((points for kind, points in given if isinstance(kind, Against)), default=0)
