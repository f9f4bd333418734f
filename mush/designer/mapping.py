"""From a Hero Designer character to a sheet. Every purchase is carried, or listed with a reason."""

from collections.abc import Iterator
from contextlib import contextmanager

from mush.designer import abilities, attacks, maneuvers, totals
from mush.designer.document import Document, Item
from mush.designer.draft import Draft, NotCarried, Skipped
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import CORE_STATS, Stat, stat_range
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet

_UNKNOWN = {
    "SKILLS": "the game has no such skill",
    "PERKS": "the game has no perks",
    "TALENTS": "the game has no such talent",
    "MARTIALARTS": "the game has no such martial ability",
    "DISADVANTAGES": "the game has no disadvantages or complications",
}
# For each 6th-edition combat value: what the game figures it from, and the levels that raise it.
_COMBAT_VALUES = {
    "OCV": (Stat.DEX, ("hth", "ranged")),
    "DCV": (Stat.DEX, ("dcv",)),
    "OMCV": (Stat.EGO, ("mental",)),
    "DMCV": (Stat.EGO, ()),
}


def to_sheet(book: Rulebook, document: Document) -> tuple[Sheet, list[Skipped]]:
    draft = Draft(book, document.edition)
    items = _one_suit(draft, _active_slots(draft, _supported(draft, document)))
    boosts = [item for item in items if totals.raises_characteristic(item, draft.edition)]
    for item in boosts:
        if item.id in totals.GROWING:
            draft.note(item.label, "only its STR is carried, and is always on")
        elif not item.flag("AFFECTS_PRIMARY"):
            draft.note(item.label, "the sheet has the powered-up value at all times")
        draft.drop_details(item, ("NOFIGURED",))
    values = totals.totals(document, boosts)
    stats = _stats(draft, values)
    draft.ego = stats[Stat.EGO]
    boosting = set(boosts)
    _carry(draft, [item for item in items if item not in boosting])
    if document.edition == 6:
        _combat_values(draft, values, stats)
    species = book.tables.default_species.lower()
    return Sheet(species, stats, dict(draft.grants)), draft.skipped


@contextmanager
def _or_skip(draft: Draft, what: str) -> Iterator[None]:
    try:
        yield
    except NotCarried as reason:
        draft.skip(what, str(reason))


def _takes_a_phase(item: Item) -> bool:
    return attacks.is_attack(item) or item.id == "MANEUVER"


def _supported(draft: Draft, document: Document) -> list[Item]:
    for item in document.characteristics:
        if totals.is_characteristic(item, draft.edition):
            draft.drop_details(item, ("NOFIGURED",))
        elif item.levels:
            draft.skip(item.label, "the game has no such characteristic")
    kept = []
    for item in document.items:
        boost = totals.raises_characteristic(item, draft.edition)
        if item.is_container:
            if item.id not in ("LIST", "COMPOUNDPOWER"):
                draft.note(item.label, "the game has no frameworks, so each slot is judged alone")
        elif not item.carried:
            draft.skip(item.label, "the file marks it as not carried")
        elif boost and not totals.counts(item):
            draft.skip(item.label, "the file counts it toward no total")
        elif boost or _takes_a_phase(item) or item.id in abilities.CARRIERS:
            kept.append(item)
        else:
            draft.skip(item.label, _UNKNOWN.get(item.section, "the game has no such power"))
    return kept


def _active_slots(draft: Draft, items: list[Item]) -> list[Item]:
    """A framework gives its attacks, which take turns anyway, or else its first slot."""
    armed = {item.slot.parent for item in items if item.slot and _takes_a_phase(item)}
    first: dict[Item | None, Item] = {}
    kept = []
    for item in items:
        slot = item.slot
        if (
            slot is None
            or _takes_a_phase(item)
            or (slot.parent not in armed and first.setdefault(slot.parent, slot) is slot)
        ):
            kept.append(item)
        else:
            draft.skip(item.label, "it would be always on, but shares its points with other slots")
    return kept


def _one_suit(draft: Draft, items: list[Item]) -> list[Item]:
    """A helm and boots cover different places, so adding them up would be wrong."""
    worn = [item for item in items if abilities.is_worn_armor(item)]
    worn.sort(key=lambda item: -sum(abilities.protection(item)))
    for item in worn[1:]:
        draft.skip(item.label, f"worn armour does not add up: {worn[0].label} covers the body")
    spare = set(worn[1:])
    return [item for item in items if item not in spare]


def _carry(draft: Draft, items: list[Item]) -> None:
    found = []
    for item in items:
        with _or_skip(draft, item.label):
            if attacks.is_attack(item):
                found.append(attacks.read_attack(draft, item))
            elif item.id != "MANEUVER":
                abilities.CARRIERS[item.id](draft, item)
            elif maneuvers.is_killing(item):
                found.append(maneuvers.read_killing_strike(draft, item))
            else:
                maneuvers.carry_maneuver(draft, item)
    attacks.carry_best(draft, found)


def _stats(draft: Draft, values: dict[str, int]) -> dict[Stat, int]:
    running = values[totals.RUNNING]
    if draft.edition == 6:
        metres, running = running, nearest(running, totals.METRES_PER_HEX)
        if metres % totals.METRES_PER_HEX:
            draft.note("Running", f"{metres} m is rounded to {running} hexes")
    stats = {}
    for stat in CORE_STATS:
        value, (low, high) = running if stat is Stat.RUN else values[stat], stat_range(stat)
        stats[stat] = min(max(value, low), high)
        if stats[stat] != value:
            draft.note(stat.value, f"{value} becomes {stats[stat]}: it runs from {low} to {high}")
    return stats


def _combat_values(draft: Draft, values: dict[str, int], stats: dict[Stat, int]) -> None:
    for name, (stat, skills) in _COMBAT_VALUES.items():
        figured = nearest(stats[stat], draft.book.tables.points_per_combat_value)
        surplus = values[name] - figured
        if surplus > 0 and skills:
            for skill in skills:
                draft.add(name, skill, surplus)
        elif surplus:
            draft.note(name, f"{values[name]} becomes {figured}: the game figures it from {stat}")
