"""The verb COMPEL. Its rules, and Mind Control with them, are loaded when it is first typed."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.rules.hero import free
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight

COMPEL = "compel"


def _obstacle(fight: "HeroFight", user: Fighter, order: Order) -> str | None:
    from mush.rules.hero import compelling

    return compelling.obstacle(fight, user, order)


def _compel(fight: "HeroFight", user: Fighter, order: Order) -> None:
    from mush.rules.hero import compelling

    compelling.compel(fight, user, order)


free.FREE_ORDERS[COMPEL] = free.FreeOrder(_obstacle, _compel)
