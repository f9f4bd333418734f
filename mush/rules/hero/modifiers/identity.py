"""Only In Alternate Identity, and SWITCH IDENTITY, which changes it."""

from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.engine.events import Event
from mush.engine.inputs import Json, Order
from mush.rules.hero import switching
from mush.rules.hero.bought import Bought
from mush.rules.hero.conditions import Condition, condition
from mush.rules.hero.derived_stats import OFF, ON
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


@attrs.define
class Transformed(Event):
    type = "identity"

    outcome: str  # everyday or heroic


@condition("everyday")
class Everyday(Condition):
    """In the identity that lacks their powers."""

    lingers = False


@modifier("alternate_identity")
class AlternateIdentity(Modifier):
    """Does not work in its owner's everyday identity. SWITCH IDENTITY takes a Phase."""

    designer_ids = ("OIHID",)
    messages: ClassVar[Json] = {
        "identity": {
            "everyday": {"actor": "You become your everyday self.", "other": "{who} changes."},
            "heroic": {"actor": "You take on your other identity.", "other": "{who} changes."},
        },
        "refused": {"everyday": {"actor": "That needs your other identity. Type SWITCH IDENTITY."}},
    }

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power)

    def obstacle(self, user: Fighter, key: str) -> str | None:
        return Everyday.name if Everyday.name in user.conditions else None


def _keys(fighter: Fighter) -> list[str]:
    powers = fighter.derived.book.powers
    own = (key for key in fighter.derived.grants if key in powers)
    return [k for k in own if any(isinstance(m, AlternateIdentity) for m in powers[k].modifiers)]


def is_asked(fighter: Fighter, order: Order) -> bool:
    """Whether this SWITCH is a change of identity."""
    return order.argument.strip().lower() == "identity" and bool(_keys(fighter))


def change(fight: "HeroFight", fighter: Fighter) -> None:
    """Going back, the powers that usually start on do so."""
    derived = fighter.derived
    keys = [key for key in _keys(fighter) if key in derived.switched]
    if Everyday.name in fighter.conditions:
        fighter.lift(Everyday.name)
        fight.emit(Transformed(fighter.id, "heroic"))
        usual = [key for key in keys if key in derived.usually_on and key not in derived.slots]
        switching.set_switches(fight, fighter, usual, ON)
    else:
        fighter.put(Everyday())
        fight.emit(Transformed(fighter.id, "everyday"))
        switching.switch_off(fight, fighter, keys)
        switching.set_switches(fight, fighter, keys, OFF)
