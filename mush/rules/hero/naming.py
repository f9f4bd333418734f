"""ATTACK and INVOKE: finding the power or maneuver that an order names."""

import attrs

from mush.engine.inputs import Order
from mush.names import matches
from mush.rules.hero.attack_stats import is_attack
from mush.rules.hero.catalog import Maneuver
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.posed.words import HEAL, WITH
from mush.rules.hero.rulebook import ATTACK, INVOKE, SHOOT
from mush.rules.hero.standard import MULTIPLE, THEN


def names_of(derived: DerivedStats) -> dict[str, tuple[str, ...]]:
    """By key, what a player may call each thing on their sheet."""
    if (names := derived.moves.get(names_of)) is None:
        leads = (key for key in derived.grants if derived.together(key)[0] == key)
        names = {key: derived.names_of(key) for key in leads if not derived.loadout.is_holder(key)}
        derived.moves[names_of] = names
    return dict(names)


def _candidates(derived: DerivedStats, order: Order) -> list[str]:
    """ATTACK finds only attacks and INVOKE only the rest, so consent follows the verb."""
    book, hostile = derived.book, order.verb == ATTACK
    names = {
        key: names
        for key, names in names_of(derived).items()
        if is_attack(book, key) == hostile and key not in book.weapons and key not in book.skills
    }
    unlisted = {
        key: (key, maneuver.label)
        for key, maneuver in book.all_maneuvers.items()
        if key not in book.maneuvers and is_attack(book, key) == hostile
    }
    if not hostile:
        names |= {key: derived.names_of(key) for key in derived.loadout.invocable}
    return matches(order.argument, names) or matches(order.argument, unlisted)


def _barriers(derived: DerivedStats, order: Order) -> list[str]:
    """The walls that an INVOKE names, if it names nothing else."""
    if not is_unnamed(derived, order) or _candidates(derived, order):
        return []
    names = {key: derived.names_of(key) for key, power in derived.powers.items() if power.is_raised}
    return matches(order.argument, names)


def raising_verb(key: str) -> str:
    return f"{INVOKE} {key.rpartition(' ')[2]}"


def is_unnamed(derived: DerivedStats, order: Order) -> bool:
    """Whether it is an ATTACK or INVOKE still. A game's own entry of that name comes first."""
    return order.verb in (ATTACK, INVOKE) and order.verb not in derived.book.grantable


def named(derived: DerivedStats, order: Order) -> Order:
    """With the key that it names as its verb. If it names no one thing, it is as it was."""
    if is_unnamed(derived, order) and len(found := _candidates(derived, order)) == 1:
        order = attrs.evolve(order, verb=found[0], argument="")
    elif order.verb == INVOKE and len(found := _barriers(derived, order)) == 1:
        order = attrs.evolve(order, verb=raising_verb(found[0]), argument="")
    elif order.verb == MULTIPLE and MULTIPLE not in derived.book.grantable:
        order = _in_series(derived, order)
    elif (verb := own_verb(derived, order.verb)) != order.verb:
        order = attrs.evolve(order, verb=verb)
    return _with_edge(derived, order) if order.terms else order


def own_verb(derived: DerivedStats, verb: str) -> str:
    """The key of a maneuver that they bought, if this verb is the game's for one of that name."""
    if verb in derived.grants or (usual := derived.book.maneuvers.get(verb)) is None:
        return verb
    for key, item in derived.loadout.items.items():
        purchase = item.bought.purchase
        names = (purchase.name, purchase.alias, purchase.text("DISPLAY"))
        if isinstance(item.entry, Maneuver) and usual.label.casefold() in map(str.casefold, names):
            return key
    return verb


def _attack_named(derived: DerivedStats, text: str) -> str | None:
    if text.strip().lower() == SHOOT:
        return SHOOT
    found = _candidates(derived, Order("", ATTACK, argument=text))
    return found[0] if len(found) == 1 else None


def _in_series(derived: DerivedStats, order: Order) -> Order:
    """MULTIPLE Jab, Zap is Jab with the option +zap. One name alone is made twice."""
    keys = [_attack_named(derived, name) or "" for name in order.argument.split(",")]
    if not all(keys):
        return order
    rest = [THEN + key.rpartition(" ")[2] for key in keys[1:]]
    times = [] if rest or order.options else ["x2"]
    return attrs.evolve(order, verb=keys[0], argument="", options=(*order.options, *rest, *times))


def _with_edge(derived: DerivedStats, order: Order) -> Order:
    """WITH Sword is the option /sword, which is refused if it names no power."""
    terms = dict(order.terms or {})
    if WITH not in terms or HEAL in terms or not is_attack(derived.book, order.verb):
        return order
    text, book = terms.pop(WITH), derived.book
    carried = {
        key: names
        for key, names in names_of(derived).items()
        if key in book.weapons or (key in book.powers and is_attack(book, key))
    }
    option = found[0].rpartition(" ")[2] if len(found := matches(text, carried)) == 1 else text
    return attrs.evolve(order, options=(*order.options, option), terms=terms or None)


def why_unknown(derived: DerivedStats, order: Order) -> str:
    """The refusal of an order that no action answers to."""
    if order.verb == MULTIPLE:
        return "which_attacks"
    if not is_unnamed(derived, order):
        return "not_known"
    if not order.argument or _candidates(derived, order):
        return "which_power"
    return "no_such_attack" if order.verb == ATTACK else "no_such_power"
