"""Finding which attacks a skill covers, from the words that its player wrote."""

import re
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import attrs

from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import DEFENCES, Element, Maneuver, Skill, Use
from mush.rules.hero.powers import Attack, Power, Weapon
from mush.rules.hero.purchase import COMPOUND, Purchase
from mush.rules.hero.rulebook import Rulebook

if TYPE_CHECKING:
    from mush.rules.hero.loadout import Item

UNNAMED = "?"  # In place of a skill's attacks, until they are found.
_KINDS = {
    "martial": r"martial (art|maneuver)",
    "hand": r"hth|hand to hand|melee",
    "ranged": r"ranged",
    "mental": r"all mental",
    "strike": r"punch|unarmed|fist",
}
_FILLER = frozenset(
    """a all and any attack combat group level of or single skill the to vs weapon with power
    offset""".split()  # noqa: SIM905
)


def text_of(purchase: Purchase) -> str:
    """Everything that the player wrote on it, in small letters."""
    written = (purchase.option_alias, purchase.input, purchase.name)
    return ", ".join((*written, *(adder.alias for adder in purchase.adders))).casefold()


def _words(text: str) -> str:
    """Singular, and with a space on each side of each."""
    words = re.findall(r"[^\W_]+", text.casefold())
    return f" {' '.join(re.sub(r'(?<=[^s]{2})s$', '', word) for word in words)} "


def with_attacks(book: Rulebook, items: Mapping[str, "Item"]) -> dict[str, "Item"]:
    """The items, with each unnamed skill tied to its attacks, or else left to a GM."""
    tied = dict(items)
    for key, item in items.items():
        if isinstance(skill := item.entry, Skill) and UNNAMED in skill.attacks:
            found = _beside(item.bought, items) or attacks_named(book, item.bought.purchase, items)
            entries = {
                **book.all_maneuvers,
                **{k: i.entry for k, i in items.items()},
                **book.weapons,
            }
            reaches = {_reach(name, entries.get(name)) for name in found}
            defends = tuple(sorted(reaches)) if skill.use is Use.ANY else ()
            entry = attrs.evolve(skill, attacks=found, defends=defends) if found else None
            ruled = _still_ruled(item, items) if entry else item.ruled
            tied[key] = attrs.evolve(item, entry=entry, ruled=ruled)
    return tied


def _still_ruled(skill: "Item", items: Mapping[str, "Item"]) -> tuple[Purchase, ...]:
    """A weapon's levels are no use without it, so they are bound by whatever binds it."""
    weapons = [items[key] for key in _beside(skill.bought, items)]

    def binds(weapon: "Item", limit: Purchase) -> bool:
        kept = (m for m in weapon.bought.modifiers if m not in weapon.ruled)
        return any(attrs.evolve(m, id=limit.id) == limit for m in kept)

    return tuple(m for m in skill.ruled if not (weapons and all(binds(w, m) for w in weapons)))


def _is_move(entry: object) -> bool:
    return isinstance(entry, Maneuver) or (isinstance(entry, Power) and entry.is_attack)


def _beside(skill: Bought, items: Mapping[str, "Item"]) -> tuple[str, ...]:
    """The attacks of the compound power that it is part of."""
    if skill.holder is None or skill.holder.purchase.xmlid != COMPOUND:
        return ()
    return tuple(
        key
        for key, item in items.items()
        if item.bought.holder is skill.holder and _is_move(item.entry)
    )


def _names(book: Rulebook, items: Mapping[str, "Item"]) -> Iterator[tuple[str, str]]:
    """Each name that an attack goes by, with its key: its own, its kind's and its holders'."""
    for key, item in items.items():
        bought = item.bought if _is_move(item.entry) else None
        while bought is not None:
            purchase = bought.purchase
            yield from ((name, key) for name in (purchase.name, purchase.alias, purchase.sfx))
            bought = bought.holder
    yield from ((m.label, key) for key, m in book.all_maneuvers.items() if m.everyone)
    yield from ((weapon.label, key) for key, weapon in book.weapons.items())


def attacks_named(book: Rulebook, skill: Purchase, items: Mapping[str, "Item"]) -> tuple[str, ...]:
    """Whole names, longest first; then kinds of attack; then one word of a name, as in "Swords"."""
    text, found = _words(text_of(skill)), list[str]()
    names = [(_words(name), key) for name, key in _names(book, items)]
    names = [(name, key) for name, key in names if {*name.split()} - _FILLER]
    for name in sorted({name for name, _ in names}, key=lambda name: (-len(name), name)):
        if name in text:
            text = text.replace(name, "  ")
            found += (key for other, key in names if other == name)
    for kind, words in _KINDS.items():
        text, count = re.subn(rf"\b({words})\b", " ", text)
        found += [kind] * bool(count)
    if not found:
        left = {*text.split()} - _FILLER
        found += (key for name, key in names if key in items and left & {*name.split()})
    return tuple(dict.fromkeys(found))


def _reach(name: str, entry: object) -> str:
    if isinstance(entry, Attack):
        return (
            "hand" if entry.is_hand_attack else "mental" if entry.damage == "mental" else "ranged"
        )
    if isinstance(entry, Maneuver) and entry.effect not in DEFENCES:
        return "ranged" if Element.RANGED in entry.elements else "hand"
    if isinstance(entry, Weapon):
        return "ranged" if entry.ranged else "hand"
    return name if name in ("ranged", "mental") else "hand"
