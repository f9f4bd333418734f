"""ATTACK and INVOKE: finding the power or maneuver that an order names."""

import attrs

from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero.attack_stats import is_attack
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.rulebook import ATTACK, INVOKE


def names_of(derived: DerivedStats) -> dict[str, tuple[str, ...]]:
    """By key, what a player may call each thing on their sheet."""
    leads = (key for key in derived.grants if derived.together(key)[0] == key)
    return {key: derived.names_of(key) for key in leads if not derived.loadout.is_holder(key)}


def _candidates(derived: DerivedStats, order: Order) -> list[str]:
    """ATTACK finds only attacks and INVOKE only the rest, so consent follows the verb."""
    book, hostile = derived.book, order.verb == ATTACK
    names = {
        key: names
        for key, names in names_of(derived).items()
        if is_attack(book, key) == hostile and key not in book.weapons and key not in book.skills
    }
    return matches(order.argument, names)


def is_unnamed(derived: DerivedStats, order: Order) -> bool:
    """Whether it is an ATTACK or INVOKE still. A game's own entry of that name comes first."""
    return order.verb in (ATTACK, INVOKE) and order.verb not in derived.book.grantable


def named(derived: DerivedStats, order: Order) -> Order:
    """With the key that it names as its verb. If it names no one thing, it is as it was."""
    if is_unnamed(derived, order) and len(found := _candidates(derived, order)) == 1:
        return attrs.evolve(order, verb=found[0], argument="")
    return order


def why_unknown(derived: DerivedStats, order: Order) -> str:
    """The refusal of an order that no action answers to."""
    if not is_unnamed(derived, order):
        return "not_known"
    if not order.argument or _candidates(derived, order):
        return "which_power"
    return "no_such_attack" if order.verb == ATTACK else "no_such_power"
