"""Images that only make light, such as a torch."""

from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.conditions import TimedCondition, condition
from mush.rules.hero.damage import DamageDice
from mush.rules.hero.effects import Support, effect
from mush.rules.hero.effects.story import Told
from mush.rules.hero.events import Supported
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.loadout import reads
from mush.rules.hero.tables import Tables

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

_SEGMENTS_LIT = 60


@condition("lit")
@attrs.frozen
class Lit(TimedCondition):
    """In a light, so that a terrain's concealment does not hide them."""

    lingers = False


@effect("light")
class Light(Support):
    """Lights someone up for a minute. On a map, a terrain's concealment does not hide them."""

    is_ranged = True
    designer_ids = ("IMAGES",)
    designer_modifiers = ("ONLYTOCREATELIGHT",)

    def dice(self, tables: Tables) -> DamageDice:
        return DamageDice(Damage.NORMAL, 0)

    def apply(self, fight: "HeroFight", patient: Fighter, event: Supported) -> bool:
        patient.put(Lit(until=fight.now + _SEGMENTS_LIT))
        fight.schedule(patient)
        fight.emit(Told(event.who, patient.id, self.label, "there is light"))
        return True

    def describe(self, tables: Tables) -> str:
        return "makes light for a minute"


@reads("IMAGES")
def _light(bought: Bought) -> Light | None:
    return Light(label=bought.label) if bought.modifier("ONLYTOCREATELIGHT") else None
