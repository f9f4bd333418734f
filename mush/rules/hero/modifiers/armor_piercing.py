"""Armor Piercing."""

import attrs

from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.damage import Defence
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.powers import Hindrance, Power, Weapon


@modifier("armor_piercing")
class ArmorPiercing(Modifier):
    """Halves the defence."""

    designer_ids = ("ARMORPIERCING",)

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack and not isinstance(entry, Hindrance)

    def modify_defence(self, defence: Defence) -> Defence:
        total, resistant = nearest(defence.total, 2), nearest(defence.resistant, 2)
        return attrs.evolve(defence, total=total, resistant=resistant)
