"""What characteristics and whole sheets cost."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import TYPE_CHECKING

from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought, all_bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.pricing.catalogue import Kind, kind_of, kinds
from mush.rules.hero.pricing.figures import ZERO, levels_cost, rounded
from mush.rules.hero.purchase import Purchase, Section

if TYPE_CHECKING:
    from mush.rules.hero.rulebook import Rulebook
    from mush.rules.hero.sheet import Sheet

Stats = Mapping[Stat, int]

_AUTOMATON_DEFENCES = 3  # So many times the price, for one who takes no STUN.
# Each of these skills comes with one Transport Familiarity from these groups.
_FREE_TRANSPORT = {
    "COMBAT_DRIVING": (
        "COMMONMOTORIZED",
        "MUSCLEPOWEREDGROUNDVEHICLES",
        "UNCOMMONMOTORIZEDGROUNDVEHICLES",
        "COLDWEATHERVEHICLES",
    ),
    "COMBAT_PILOTING": ("AIR",),
    "RIDING": ("RIDINGANIMALS",),
}


def stat_kind(edition: int, stat: Stat) -> Kind | None:
    """Its line in the price list, if the edition sells it."""
    xmlid = "RUNNING" if stat is Stat.RUN else stat.value
    return kinds(edition, Section.CHARACTERISTICS).get(xmlid)


def stat_price(edition: int, stat: Stat) -> Fraction:
    """The cost of one point, or of one hex of RUN."""
    kind = stat_kind(edition, stat)
    return levels_cost(kind, _levels_in_one(edition, stat)) if kind else ZERO


def stat_base(edition: int, stat: Stat, stats: Stats) -> Fraction:
    """What it is for nothing. Only the 5th edition's SPD keeps a fraction."""
    if (kind := stat_kind(edition, stat)) is None:
        return Fraction(stats.get(stat, 0))
    terms = [stats[Stat(name)] * share for name, share in kind.figured.items()]
    figured = sum(term if stat is Stat.SPD else nearest(term) for term in terms)
    return Fraction(kind.free, _levels_in_one(edition, stat)) + figured


def stat_cost(edition: int, stat: Stat, stats: Stats, maxima: bool = False) -> int:
    """Below zero if it is sold back. With `maxima`, what passes the normal maximum costs double."""
    value, base, kind = stats[stat], stat_base(edition, stat, stats), stat_kind(edition, stat)
    bought = value - (base if value > base else Fraction(math.floor(base)))
    if maxima and kind and kind.maximum:
        bought += max(value - max(base, Fraction(kind.maximum)), ZERO)
    if stat is Stat.COM and value < 0:
        bought = -base - value  # Being hideous costs points again.
    return nearest(bought * stat_price(edition, stat))


def section_totals(sheet: "Sheet") -> dict[Section, Fraction]:
    """What its characteristics and purchases cost, in each part of the sheet."""
    totals = dict.fromkeys(Section, ZERO)
    owned = list(all_bought(sheet.purchases, sheet.stats))
    for bought in owned:
        totals[_section(bought)] += bought.price.paid
    totals[Section.CHARACTERISTICS] += sum(_stat_costs(sheet, [b.purchase for b in owned]))
    totals[Section.SKILLS] -= _free_transport(owned)
    return totals


def total(sheet: "Sheet", book: "Rulebook | None" = None) -> int:
    """Its characteristics and purchases, without equipment or complications.

    With a book, it includes the entries that are granted, learned or its species'.
    """
    unpaid = (Section.EQUIPMENT, Section.COMPLICATIONS)
    paid = sum((n for s, n in section_totals(sheet).items() if s not in unpaid), ZERO)
    return rounded(paid) + (entries_total(sheet, book) if book else 0)


def entries_total(sheet: "Sheet", book: "Rulebook") -> int:
    """What its entries of the game's data cost. Weapons are equipment, and cost nothing."""
    from mush.rules.hero.derived_stats import all_grants  # Both are built on pricing.
    from mush.rules.hero.pricing.entries import entry_price

    levels = all_grants(book, sheet).items()
    paid = (entry_price(book, k, n, sheet.edition).paid for k, n in levels if k not in book.weapons)
    return rounded(sum(paid, ZERO))


def _section(bought: Bought) -> Section:
    return _section(bought.holder) if bought.holder else bought.purchase.section


def _levels_in_one(edition: int, stat: Stat) -> int:
    return 2 if stat is Stat.RUN and edition == 6 else 1


def _stat_costs(sheet: "Sheet", owned: list[Purchase]) -> Iterator[Fraction | int]:
    """Levels that a purchase among the characteristics accounts for are left to it."""
    maxima = any(purchase.xmlid == "NCM" for purchase in owned)
    no_stun = any(p.xmlid == "AUTOMATON" and p.option.startswith("NOSTUN") for p in owned)
    listed = {p.xmlid: p for p in sheet.purchases if p.section is Section.CHARACTERISTICS}
    for stat in sheet.stats:
        if (kind := stat_kind(sheet.edition, stat)) is None:
            continue
        cost = stat_cost(sheet.edition, stat, sheet.stats, maxima)
        if own := listed.get(kind.xmlid):
            rest = cost - levels_cost(kind_of(own), own.levels)
            # An odd metre of Running is no whole hex, so what rounding left over is not charged.
            yield rest if abs(rest) >= stat_price(sheet.edition, stat) else 0
        else:
            yield cost * (_AUTOMATON_DEFENCES if no_stun and stat in (Stat.PD, Stat.ED) else 1)


def _free_transport(owned: list[Bought]) -> int:
    skills = {bought.purchase.xmlid for bought in owned}
    groups = {
        adder.xmlid
        for bought in owned
        if bought.purchase.xmlid == "TRANSPORT_FAMILIARITY" and bought.price.paid
        for adder in bought.purchase.adders
        if adder.adders and not adder.flag("SELECTED", True)
    }
    return sum(skill in skills and not groups.isdisjoint(g) for skill, g in _FREE_TRANSPORT.items())
