"""Endurance Reserve. `endurance.py` draws on it."""

from typing import TYPE_CHECKING, ClassVar, Self

from mush.engine.inputs import Json
from mush.rules.hero.arrangement import RESERVE
from mush.rules.hero.bought import Bought
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.fighter import Fighter


@effect("endurance_reserve")
class EnduranceReserve(Power):
    """Holds the END of the purchases that are marked as using it."""

    designer_ids = (RESERVE,)
    messages: ClassVar[Json] = {
        "refused": {"reserve_empty": {"actor": "Your Endurance Reserve has too little END left."}}
    }

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=min(max(bought.purchase.levels, 1), 1000))

    def describe(self, tables: Tables) -> str:
        return f"holds {self.bought.purchase.levels if self.bought else self.points} END"


@effect("reserve_recovery")
class ReserveRecovery(Power):
    """Puts END back into the Endurance Reserve that holds it, as each Turn ends."""

    designer_ids = ("ENDURANCERESERVEREC",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        if not (bought.holder and bought.holder.purchase.xmlid == RESERVE):
            return None
        levels = bought.purchase.levels
        return cls(label=bought.label, amount=min(levels, 1000)) if levels > 0 else None

    def each_turn(self, fight: "HeroFight", user: "Fighter", key: str) -> None:
        items = user.derived.loadout.items
        for reserve in user.derived.reserves:
            if key in items and items[key].bought.holder is items[reserve].bought:
                user.note_used(reserve, -self.points)

    def describe(self, tables: Tables) -> str:
        return f"puts {self.points} END a Turn back in its reserve"
