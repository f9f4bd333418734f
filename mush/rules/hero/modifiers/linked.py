"""Linked. `arrangement.py` finds the partner, and `activating.py` uses the two together."""

from typing import TYPE_CHECKING, Self

from mush.rules.hero import durations
from mush.rules.hero.bought import Bought
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


def allow(user: Fighter, key: str, allowed: bool = True) -> None:
    """Note that the action in hand uses this power's partner."""
    user.set_timer(f"{key} linked", user.acted_at if allowed else None)


@modifier("linked")
class Linked(Modifier):
    """Marks a purchase that works only while another is on, or along with it."""

    designer_ids = ("LINKED",)
    designer_adders = ("POWERRARELYOFF", "ANYPHASE", "NONPROPORTIONAL")

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        return cls()

    def fits(self, entry: Power | Weapon) -> bool:
        return isinstance(entry, Power) and durations.is_started(entry)

    def obstacle(self, user: Fighter, key: str) -> str | None:
        partner = user.derived.needs.get(key)
        if partner is None or partner in user.derived.on:
            return None
        return None if (user.timers or {}).get(f"{key} linked") == user.acted_at else "partner_off"

    def keep_up(self, fight: "HeroFight", user: Fighter, key: str) -> bool:
        return self.obstacle(user, key) is None
