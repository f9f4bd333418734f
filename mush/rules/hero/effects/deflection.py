"""Missile Deflection, Deflection and Reflection."""

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import ManeuverEffect
from mush.rules.hero.deflection import Deflection
from mush.rules.hero.loadout import reads

_MOST_CLASSES = {"THROWN": 4, "ARROWS": 6, "BULLETS": None}  # All of these are physical.
_ANY_SIZE = 10_000


@reads("MISSILEDEFLECTION")
def _deflection(bought: Bought) -> Deflection:
    purchase = bought.purchase
    return Deflection(
        bought.label,
        ManeuverEffect.BLOCK,
        everyone=True,
        ocv=min(purchase.levels, 20) if purchase.edition == 5 else 0,
        physical_only=purchase.option in _MOST_CLASSES,
        most_classes=_MOST_CLASSES.get(purchase.option),
        end=bought.price.end,
        reflects=_ANY_SIZE if purchase.adder("REFLECTION") else 0,
    )


@reads("REFLECTION")
def _reflection(bought: Bought) -> Deflection:
    most = bought.purchase.levels
    return Deflection(
        bought.label, ManeuverEffect.BLOCK, everyone=True, end=bought.price.end, reflects=most
    )
