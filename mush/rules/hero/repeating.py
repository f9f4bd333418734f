"""A lasting attack's later hits."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.rules.hero import blows
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.derived_stats import Guard, Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Gathered, Hooks
from mush.rules.hero.modifiers.lasting import Repeats
from mush.rules.hero.rulebook import Rulebook

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight


class _Held(Hooks):
    """The attack is on its victim already."""

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        return guard.changed("lasting", dict.fromkeys(Reach, -99))


_HELD = _Held()
# Neither an automatic hit nor an automatic miss.
_SURE: dict[str, tuple[int, ...]] = {"hit": (3, 3, 4)}


def strike_again(fight: "HeroFight", user: Fighter, victim: Fighter, key: str) -> None:
    if isinstance(move := move_for(user.derived, key), AttackStats):
        parts = (part for part in move.hooks.parts if not isinstance(part, Repeats))
        move = attrs.evolve(move, hooks=Gathered(*parts, _HELD))
        blows.strike(fight, user, move, victim, Order(user.id, key, victim.id, dice=_SURE))
