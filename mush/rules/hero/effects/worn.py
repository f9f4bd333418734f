"""Armour that is a thing, and protects only while it is worn."""

from typing import ClassVar

from mush.rules.hero.effects import effect
from mush.rules.hero.effects.defences import Armor


@effect("worn_armor")
class WornArmor(Armor):
    """As Armor, but that it is carried as a thing, and must be put on with WEAR."""

    designer_ids = ()  # type: ignore[assignment]
    is_worn: ClassVar[bool] = True
