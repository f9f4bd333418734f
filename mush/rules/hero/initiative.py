"""Who acts first in a segment."""

from mush.rules.hero import covering
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.catalog import Use
from mush.rules.hero.effects.presence import Awed
from mush.rules.hero.fighter import Fighter

_LAST = -1000


def initiative(fighter: Fighter) -> int:
    """DEX, with any Lightning Reflexes that cover their next order. A Delayed Phase halves it.

    The awed go last.
    """
    derived = fighter.derived
    dex = derived.dex + _LAST * (Awed.name in fighter.conditions)
    if not derived.loadout.quick:
        return dex
    tags: covering.Tags = (covering.ALL,)
    if (order := fighter.next_order) is not None:
        tags = (covering.ALL, order.verb)
        if is_attack(derived.book, order.verb):
            move = move_for(derived, order.verb, order.options, fighter.wielded)
            if isinstance(move, AttackStats):
                tags = covering.tags_of(move.verb, move.source, move.reach, move.martial)
        if not derived.loadout.arrangement.tardy.isdisjoint((*tags, order.verb)):
            dex -= derived.dex // 2
    return dex + covering.levels(derived, Use.INITIATIVE, tags)
