"""From a Hero Designer character to a sheet that has every purchase."""

import attrs

from mush.designer import totals
from mush.designer.document import Document
from mush.engine.inputs import Json
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import CORE_STATS, Stat, stat_range
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet


def to_sheet(book: Rulebook, document: Document) -> Sheet:
    """A characteristic is also a purchase of the sheet if its total does not say everything."""
    stats, kept = {}, []
    for stat, value in _wanted(document).items():
        low, high = stat_range(stat)
        stats[stat] = min(max(value, low), high)
    for purchase in checked_characteristics(document):
        if purchase.problem or purchase.adders or purchase.modifiers or _is_more(purchase):
            kept.append(purchase)
    species, purchases = book.tables.default_species.lower(), (*kept, *document.purchases)
    return Sheet(species, stats, purchases=purchases, edition=document.edition)


def checked_characteristics(document: Document) -> list[Purchase]:
    """The file's characteristics. One that is past what the engine can work with says so."""
    problems = {}
    for stat, value in _wanted(document).items():
        low, high = stat_range(stat)
        if not low <= value <= high:
            why = f"{value} becomes {min(max(value, low), high)}: it runs from {low} to {high}"
            problems[totals.RUNNING if stat is Stat.RUN else stat.value] = why
    return [
        attrs.evolve(purchase, problem=purchase.problem or problems.get(purchase.xmlid, ""))
        for purchase in document.characteristics
    ]


def _wanted(document: Document) -> dict[Stat, int]:
    values = totals.totals(document)
    running, sixth = values[totals.RUNNING], document.edition == 6
    values[Stat.RUN] = nearest(running, totals.METRES_PER_HEX) if sixth else running
    return {stat: values[stat] for stat in (Stat if sixth else CORE_STATS)}


def _is_more(purchase: Purchase) -> bool:
    """Whether it has levels that no total holds: Swimming, say, or an odd metre of Running."""
    if purchase.xmlid == totals.RUNNING:
        return purchase.edition == 6 and purchase.levels % totals.METRES_PER_HEX != 0
    return purchase.levels != 0 and not totals.is_characteristic(purchase, purchase.edition)


def stored_sheet(stored: Json) -> Sheet:
    """A template's sheet, in the form that one read from a file has."""
    return Sheet.from_json(stored)
