"""What a sheet costs in points. It depends on the values alone, never on the order of buying."""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from importlib.resources.abc import Traversable
from typing import Any

import attrs

from mush.data_folder import data_files
from mush.datafile import between, read_toml, structure
from mush.rules.hero import slots
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought, all_bought
from mush.rules.hero.catalog import (
    COMBAT_VALUES,
    CORE_STATS,
    MAX_LEVEL,
    Maneuver,
    Species,
    Stat,
    check_stats,
    stat_range,
)
from mush.rules.hero.powers import Weapon
from mush.rules.hero.pricing import totals
from mush.rules.hero.purchase import COMPOUND, MULTIPOWER, POOL, Purchase, Section
from mush.rules.hero.rulebook import Rulebook, load_rulebook
from mush.rules.hero.sheet import Sheet

Stats = Mapping[Stat, int]

MOST_PURCHASES = 200
_GRANTED = "GRANTED"  # Marks a wizard's gift, which costs nothing.


def is_granted(purchase: Purchase) -> bool:
    return purchase.flag(_GRANTED)


def marked(purchase: Purchase, flag: str, on: bool) -> Purchase:
    others = tuple(pair for pair in purchase.values if pair[0] != flag)
    return attrs.evolve(purchase, values=(*others, (flag, "Yes")) if on else others)


def for_sale(sheet: Sheet) -> list[Stat]:
    """The characteristics that points can change."""
    if sheet.edition == 5:
        return list(CORE_STATS)
    return [stat for stat in sheet.stats if totals.stat_kind(6, stat)]


class Unbuildable(ValueError):
    """Its message is a sentence for the player."""


@attrs.frozen
class Formula:
    terms: dict[Stat, Fraction]
    plus: int = 0
    exact: bool = False

    def of(self, stats: Stats) -> Fraction:
        terms = [stats[stat] * share for stat, share in self.terms.items()]
        return Fraction(self.plus + sum(term if self.exact else nearest(term) for term in terms))


@attrs.frozen
class Package:
    """What a species brings to character creation."""

    adjust: dict[Stat, int] = attrs.field(factory=dict)
    powers: int = 0
    playable: bool = True


@attrs.frozen
class Listing:
    """A package as the data gives it. What it leaves out is worked out from the species."""

    adjust: dict[Stat, int] | None = None
    powers: int | None = attrs.field(default=None, validator=between(0, 10_000))
    playable: bool = True


@attrs.frozen
class Building:
    bases: dict[Stat, int]
    maxima: dict[Stat, int]
    figured: dict[Stat, Formula]
    species: dict[str, Listing]
    above_maximum: int = attrs.field(validator=between(1, 100))
    most_in_one: int = attrs.field(validator=between(1, 100_000))
    lowest_share: Fraction = attrs.field(validator=between(0, 1))
    most_sold: int = attrs.field(validator=between(0, 10_000))
    figured_sold: int = attrs.field(validator=between(0, len(CORE_STATS)))
    edition: int = attrs.field(validator=between(5, 6))
    most_complications: int = attrs.field(validator=between(0, 10_000))

    def __attrs_post_init__(self) -> None:
        for stat in CORE_STATS:
            if (stat in self.bases) == (stat in self.figured):
                raise ValueError(f"{stat} must be in either bases or figured")
            if stat not in self.maxima:
                raise ValueError(f"maxima lacks {stat}")
        for stat, formula in self.figured.items():
            if not set(formula.terms) <= set(self.bases):
                raise ValueError(f"figured.{stat} may use only characteristics that are in bases")


def load_building(folder: Traversable | None = None) -> Building:
    """The shipped numbers, with a game's own in their place, entry by entry."""
    merged: dict[str, Any] = {}
    for file in (files := data_files("hero/building.toml", folder)):
        for written, value in read_toml(file).items():
            key = written.lower()
            if isinstance(value, dict) and isinstance(known := merged.get(key, {}), dict):
                upper = {name.upper(): entry for name, entry in value.items()}
                merged[key] = _species_over(known, value) if key == "species" else known | upper
            else:
                merged[key] = value
    return structure(merged, Building, str(files[-1]))


def _species_over(known: dict[str, Any], given: dict[str, Any]) -> dict[str, Any]:
    """A species keeps the fields that a later file does not give."""
    merged = dict(known)
    for name, entry in given.items():
        if isinstance(entry, dict):
            entry = known.get(name.lower(), {}) | {k.lower(): v for k, v in entry.items()}
        merged[name.lower()] = entry
    return merged


@cache
def _shipped() -> dict[str, tuple[Species, Listing]]:
    """Each species that the shipped data lists, as it is there."""
    species = load_rulebook().species
    return {key: (species[key], listing) for key, listing in load_building().species.items()}


@attrs.frozen
class Pricing:
    book: Rulebook
    rules: Building

    # Species

    def package(self, species: str) -> Package:
        """What the data does not list is worked out from how it differs from the default."""
        if (entry := self.book.species.get(species)) is None:
            return Package(playable=False)
        listed = self.rules.species.get(species) or Listing(playable=not self._unpriced(species))
        default = self.book.tables.default_species.lower()
        adjust, powers = listed.adjust, listed.powers
        was, was_listed = _shipped().get(species, (entry, Listing()))
        # The shipped figures are for the shipped species, so they move as far as it has.
        if adjust is None:
            adjust = self._moved({}, self.book.species[default], entry)
        elif adjust == was_listed.adjust and species != default and was.stats != entry.stats:
            adjust = self._moved(adjust, was, entry)
        if powers is None:
            powers = self._price_of_grants(entry)
        elif powers == was_listed.powers and was.grants != entry.grants:
            powers = max(powers + self._price_of_grants(entry) - self._price_of_grants(was), 0)
        return Package(adjust, powers, listed.playable)

    def _moved(self, adjust: Stats, old: Species, new: Species) -> dict[Stat, int]:
        moved = {s: adjust.get(s, 0) + new.stats[s] - old.stats[s] for s in self.rules.bases}
        return {**adjust, **moved}

    def _price_of_grants(self, species: Species) -> int:
        return sum((self.unit_cost(key.lower()) or 0) * n for key, n in species.grants.items())

    def _unpriced(self, species: str) -> list[str]:
        grants = self.book.species[species].grants
        return [key.upper() for key in grants if not self.unit_cost(key.lower())]

    def closed(self, species: str) -> str | None:
        """Why a new character cannot be of this species, if they cannot."""
        if (entry := self.book.species.get(species)) is None:
            return f"The game's data no longer has the species {species}. Choose another."
        if self.package(species).playable:
            return None
        why = "staff have closed it, with playable = false in hero/building.toml"
        if species not in self.rules.species:
            why = (
                f"nothing gives a price for its {', '.join(self._unpriced(species))}. Staff can"
                f" add {species} = {{ powers = <points> }} to [species] in hero/building.toml"
            )
        return f"{entry.label} is not open to new characters: {why}."

    def each(self, edition: int, stat: Stat) -> Fraction:
        """The price of one point of a characteristic."""
        return totals.stat_price(6, stat) if edition == 6 else self.book.tables.cost_of(stat)

    def species_cost(self, species: str, edition: int = 5) -> int:
        package = self.package(species)
        adjusted = sum(n * self.each(edition, stat) for stat, n in package.adjust.items())
        return max(math.ceil(adjusted) + package.powers, 0)

    def blank(self, species: str) -> Sheet:
        """A member of the species on whom nothing has been spent."""
        if self.rules.edition == 6:
            sheet = Sheet(species, dict.fromkeys((*CORE_STATS, *COMBAT_VALUES), 10), edition=6)
            return attrs.evolve(sheet, stats={s: int(self.base(sheet, s)) for s in sheet.stats})
        sheet = Sheet(species, {})
        bases = {stat: int(self.base(sheet, stat)) for stat in self.rules.bases}
        sheet = Sheet(species, bases)
        return Sheet(species, {stat: math.floor(self.base(sheet, stat)) for stat in CORE_STATS})

    def starting(self, species: str, budget: int) -> Sheet:
        """A stock member of the species, or as near to one as the rules and the budget allow."""
        sheet, stock = self.blank(species), dict(self.book.species[species].stats)
        per_point = self.book.tables.points_per_combat_value
        stock = {cv: nearest(stock[of], per_point) for cv, of in COMBAT_VALUES.items()} | stock
        for stat in (*self.rules.bases, Stat.SPD, *self.rules.figured, *COMBAT_VALUES):
            if stat in for_sale(sheet) and stock[stat] > sheet.stats[stat]:
                raised = self.with_stat(sheet, stat, stock[stat])
                sheet = raised if self.total(raised) <= budget else sheet
        return sheet

    def as_species(self, sheet: Sheet, species: str) -> Sheet:
        """The same purchases, made for another species."""
        changed = self.blank(species)
        for stat in (*self.rules.bases, *self.rules.figured, *COMBAT_VALUES):
            if stat not in for_sale(sheet) or stat not in for_sale(changed):
                continue
            if bought := sheet.stats[stat] - math.floor(self.base(sheet, stat)):
                changed = self.with_stat(changed, stat, changed.stats[stat] + bought)
        learned = {k: n for k, n in sheet.learned.items() if n > self.natural(changed, k)}
        return attrs.evolve(changed, learned=learned, purchases=sheet.purchases)

    # Characteristics

    def base(self, sheet: Sheet, stat: Stat) -> Fraction:
        """What it is for nothing: the species' base, or what the primaries figure it at."""
        if sheet.edition == 6:
            moved = self.package(sheet.species).adjust.get(stat, 0) * (stat in for_sale(sheet))
            return totals.stat_base(6, stat, sheet.stats) + moved
        formula = self.rules.figured.get(stat)
        start = formula.of(sheet.stats) if formula else Fraction(self.rules.bases[stat])
        return start + self.package(sheet.species).adjust.get(stat, 0)

    def maximum(self, sheet: Sheet, stat: Stat) -> int:
        if sheet.edition == 6:
            return stat_range(stat)[1]
        return self.rules.maxima[stat] + self.package(sheet.species).adjust.get(stat, 0)

    def stat_cost(self, sheet: Sheet, stat: Stat) -> int:
        """Below zero if it is sold back. A part of a point is rounded against the player."""
        value, base, each = (
            sheet.stats[stat],
            self.base(sheet, stat),
            self.each(sheet.edition, stat),
        )
        if value <= base:
            return math.ceil((value - math.floor(base)) * each)
        above = max(value - max(base, Fraction(self.maximum(sheet, stat))), Fraction(0))
        return math.ceil((value - base + above * (self.rules.above_maximum - 1)) * each)

    def with_stat(self, sheet: Sheet, stat: Stat, value: int) -> Sheet:
        """Set one, and move those that are figured from it."""
        stats = {**sheet.stats, stat: value}
        for name, formula in self.rules.figured.items():
            if stat in formula.terms and sheet.edition == 5:
                was = math.floor(self.base(sheet, name))
                now = math.floor(self.base(Sheet(sheet.species, stats), name))
                # A bought SPD only tops up the fraction, so more DEX makes it cheaper, not higher.
                topped_up = formula.exact and stats[name] > was
                stats[name] = max(stats[name], now) if topped_up else stats[name] + now - was
        _in_range(stats)
        return attrs.evolve(sheet, stats=stats)

    # Maneuvers, skills and powers

    def unit_cost(self, key: str) -> int | None:
        entry = self.book.grantable.get(key)
        free = isinstance(entry, Maneuver) and entry.everyone
        return None if entry is None or isinstance(entry, Weapon) or free else entry.cost

    def natural(self, sheet: Sheet, key: str) -> int:
        species = self.book.species.get(sheet.species)
        grants = species.grants if species else {}
        return next((level for name, level in grants.items() if name.lower() == key), 0)

    def level(self, sheet: Sheet, key: str) -> int:
        """The character's own level. A wizard's grant is no step toward the next."""
        return max(sheet.learned.get(key, 0), self.natural(sheet, key))

    def top_level(self, key: str) -> int:
        if key not in self.book.grantable:
            raise Unbuildable(f"The game's data no longer has {key.upper()}.")
        if (each := self.unit_cost(key)) is None:
            raise Unbuildable(f"{key.upper()} cannot be bought with points.")
        if key in self.book.maneuvers:
            return 1
        return min(max(self.rules.most_in_one // each, 1), MAX_LEVEL)

    def entry_cost(self, sheet: Sheet, key: str) -> int:
        return (self.level(sheet, key) - self.natural(sheet, key)) * (self.unit_cost(key) or 0)

    def with_level(self, sheet: Sheet, key: str, level: int) -> Sheet:
        learned = {name: n for name, n in sheet.learned.items() if name != key}
        if level < 0:
            raise Unbuildable(f"A level cannot be below 0, as {level} is.")
        if level > self.natural(sheet, key):
            self._check_level(key, level)
            learned[key] = level
        return attrs.evolve(sheet, learned=learned)

    def _check_level(self, key: str, level: int) -> None:
        if level > (top := self.top_level(key)):
            limit = "has no levels" if key in self.book.maneuvers else f"stops at level {top}"
            raise Unbuildable(f"{key.upper()} {limit}.")

    # Whole sheets

    def total(self, sheet: Sheet) -> int:
        entries = sum(self.entry_cost(sheet, key) for key in sheet.learned)
        entries += sum(max(self.purchase_cost(sheet, p), 0) for p in sheet.purchases)
        spent = self.species_cost(sheet.species, sheet.edition) + self.stats_cost(sheet) + entries
        return spent - self.from_complications(sheet)

    def purchase_cost(self, sheet: Sheet, purchase: Purchase) -> int:
        """With its slots. A complication's is below zero."""
        if is_granted(purchase) or purchase.section is Section.EQUIPMENT:
            return 0
        paid = math.ceil(sum(each.price.paid for each in all_bought([purchase], sheet.stats)))
        return -paid if purchase.section is Section.COMPLICATIONS else max(paid, 0)

    def from_complications(self, sheet: Sheet) -> int:
        worth = sum(max(-self.purchase_cost(sheet, p), 0) for p in sheet.purchases)
        return min(worth, self.rules.most_complications)

    def with_purchase(
        self, sheet: Sheet, new: Purchase, old: Purchase | None = None, granted: bool = False
    ) -> Sheet:
        """With one more, or with a new version of one."""
        if old is None and len(sheet.purchases) >= MOST_PURCHASES:
            raise Unbuildable(f"A sheet may hold {MOST_PURCHASES} purchases.")
        whole = Bought(new, sheet.stats)
        for slot in whole.parts if new.xmlid == MULTIPOWER else ():
            if slot.price.active > whole.price.active:
                raise Unbuildable(f"{slot.label} is larger than the reserve of its Multipower.")
        for slot in whole.parts if new.xmlid == POOL else ():
            if slots.active_in(slot) > slots.most_active(whole) or slot.price.alone > new.levels:
                raise Unbuildable(f"{slot.label} is larger than its pool allows.")
        if new.xmlid == COMPOUND and not new.parts:
            raise Unbuildable("A compound power needs parts. Type: +power/slot <effect>")
        kept = list(sheet.purchases)
        at = len(kept) if old is None else kept.index(old)
        kept[at : at + 1] = [marked(new, _GRANTED, granted)]
        return attrs.evolve(sheet, purchases=tuple(kept))

    def stats_cost(self, sheet: Sheet) -> int:
        return sum(self.stat_cost(sheet, stat) for stat in for_sale(sheet))

    def check_selling(self, sheet: Sheet) -> None:
        rules, sold = self.rules, []
        for stat in for_sale(sheet):
            base = math.floor(self.base(sheet, stat))
            if sheet.stats[stat] < base:
                sold.append(stat)
                if sheet.stats[stat] < (lowest := min(math.ceil(base * rules.lowest_share), base)):
                    raise Unbuildable(f"{stat} cannot be sold back below {lowest}.")
        figured = [stat for stat in sold if stat in rules.figured and sheet.edition == 5]
        if len(figured) > rules.figured_sold:
            raise Unbuildable(
                f"Only {rules.figured_sold} of the figured characteristics may be sold back, "
                f"and this sells {', '.join(figured)}."
            )
        if (gain := -sum(self.stat_cost(sheet, stat) for stat in sold)) > rules.most_sold:
            raise Unbuildable(f"Selling back may bring {rules.most_sold} points, not {gain}.")

    def check(self, sheet: Sheet) -> None:
        """Whether a new character may be like this, budget apart."""
        if closed := self.closed(sheet.species):
            raise Unbuildable(closed)
        _in_range(dict(sheet.stats))
        self.check_selling(sheet)
        for key, level in sheet.learned.items():
            self._check_level(key, level)


def _in_range(stats: dict[Stat, int]) -> None:
    try:
        check_stats(stats)
    except ValueError as error:
        raise Unbuildable(f"{error}.") from error
