"""How the game plays each of a sheet's purchases: as an entry of its own rulebook, or ruled."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import TypeVar

import attrs

from mush.rules.hero.arrangement import Arrangement
from mush.rules.hero.bought import Bought, all_bought
from mush.rules.hero.catalog import DEFENCES, Covers, Maneuver, ManeuverEffect, Skill, Use
from mush.rules.hero.durations import HOLDERS
from mush.rules.hero.foci import Focus, foci_of, kind_of
from mush.rules.hero.powers import EFFECTS, MODIFIERS, Modifier, Power
from mush.rules.hero.purchase import COMPOUND, Purchase, Section
from mush.rules.hero.respelling import meant
from mush.rules.hero.rulebook import ATTACK, INVOKE, Rulebook
from mush.rules.hero.sheet import Sheet, read_sheet
from mush.rules.hero.skill_names import with_attacks
from mush.rules.hero.wording import detail_of

Entry = Power | Maneuver | Skill
Reader = Callable[[Bought], Entry | None]
R = TypeVar("R", bound=Reader)

_READERS: dict[str, list[Reader]] = {}
_LONGEST_NAME = 32
_INVOKED = (Section.POWERS, Section.EQUIPMENT, Section.TALENTS)


def reads(*xmlids: str) -> Callable[[R], R]:
    """Register a function that reads purchases which are no effect's, such as maneuvers."""

    def register(reader: R) -> R:
        for xmlid in xmlids:
            _READERS.setdefault(xmlid, []).append(reader)
        return reader

    return register


def ids_read() -> frozenset[str]:
    """The XMLIDs that `reads` has registered."""
    return frozenset(_READERS)


@attrs.frozen
class Item:
    """One purchase as the game plays it."""

    bought: Bought
    key: str  # Its entry's key, and the verb of an order that uses it: "attack zap".
    entry: Entry | None  # None: it is left to a GM.
    ruled: tuple[Purchase, ...] = ()  # Its modifiers and adders that are left to a GM.
    problem: str = ""  # Why it could not be read, if it could not.


@attrs.frozen(slots=False, eq=False)
class Loadout:
    """A sheet's purchases, and the rulebook that has their entries beside the game's."""

    shared: Rulebook
    items: Mapping[str, Item]  # By key, in the sheet's order.

    @cached_property
    def book(self) -> Rulebook:
        if not self.items:
            return self.shared
        kinds = {"powers": Power, "maneuvers": Maneuver, "skills": Skill}
        entries = {
            kind: {**self.shared.entries(kind), **dict(self._entries(cls))}
            for kind, cls in kinds.items()
        }
        return attrs.evolve(self.shared, **entries)  # type: ignore[arg-type]

    @cached_property
    def grants(self) -> Mapping[str, int]:
        """The level of each purchase that has an entry."""
        return {
            key: item.bought.purchase.levels + (item.entry.covers is Covers.FIRST_AID)
            or int(item.entry.unlevelled)
            if isinstance(item.entry, Skill)
            else 1
            for key, item in self.items.items()
            if item.entry is not None
        }

    @cached_property
    def arrangement(self) -> Arrangement:
        return Arrangement(self.items)

    @cached_property
    def foci(self) -> Mapping[str, Focus]:
        return foci_of(self.items)

    @cached_property
    def marks(self) -> Mapping[str, str]:
        """By key, the words for what is ruled about a purchase that is otherwise automated."""
        marks = {}
        for key, item in self.items.items():
            if item.entry is not None:
                ruled = [detail for part in self._whole(item) for detail in _ruled_in(part)]
                marks[key] = ", ".join(dict.fromkeys(map(detail_of, ruled)))
        return {key: text for key, text in marks.items() if text}

    @cached_property
    def invocable(self) -> tuple[str, ...]:
        """The powers of which nothing is automated. A compound's first part stands for it."""
        return tuple(
            key
            for key, item in self.items.items()
            if item.entry is None and item.bought.purchase.section in _INVOKED
            if item.bought.carried and not self.is_holder(key)
            if (whole := self._whole(item))[0] is item and all(p.entry is None for p in whole)
        )

    def _whole(self, item: Item) -> list[Item]:
        """All the parts of its compound power, or else it alone."""
        holder = item.bought.holder
        if holder is None or holder.purchase.xmlid != COMPOUND:
            return [item]
        return [other for other in self.items.values() if other.bought.holder is holder]

    @cached_property
    def quick(self) -> bool:
        """Whether it has any Lightning Reflexes, or a power with a Delayed Phase."""
        if self.arrangement.tardy:
            return True
        entries = (item.entry for item in self.items.values())
        return any(isinstance(entry, Skill) and entry.use is Use.INITIATIVE for entry in entries)

    def is_holder(self, key: str) -> bool:
        """Whether it is a framework, a list or a compound power, which is never used itself."""
        return key in self.items and self.items[key].bought.purchase.xmlid in HOLDERS

    def _entries(self, cls: type) -> Iterator[tuple[str, Entry | None]]:
        return (
            (key, item.entry) for key, item in self.items.items() if isinstance(item.entry, cls)
        )


def _ruled_in(item: Item) -> tuple[Purchase, ...]:
    return (item.bought.purchase,) if item.entry is None else item.ruled


def loadout_of(book: Rulebook, sheet: Sheet) -> Loadout:
    """Equal sheets share one."""
    return _loadout(book, sheet.text) if sheet.purchases else Loadout(book, {})


@lru_cache(maxsize=1024)
def _loadout(book: Rulebook, text: str) -> Loadout:
    sheet, items = read_sheet(text), dict[str, Item]()
    for bought in all_bought(sheet.purchases, sheet.stats):
        item = read(bought)
        verb = ATTACK if _is_attack(item.entry) else INVOKE
        name = "_".join(re.findall(r"[^\W_]+", bought.label.casefold()))[:_LONGEST_NAME] or "power"
        key, count = f"{verb} {name}", 1
        while key in items:
            count += 1
            key = f"{verb} {name}_{count}"
        items[key] = attrs.evolve(item, key=key)
    for key, item in items.items():
        if item.entry is not None and item.bought.purchase.xmlid in HOLDERS:
            held = [other for other in items.values() if other.bought.holder is item.bought]
            left = [m for m in item.ruled if not held or any(m in part.ruled for part in held)]
            items[key] = attrs.evolve(item, ruled=tuple(left))
    if any(item.bought.modifier("LINKED") for item in items.values()):
        for key in Arrangement(items).unlinked:
            link = items[key].bought.modifier("LINKED")
            if link is not None and link not in items[key].ruled:
                items[key] = attrs.evolve(items[key], ruled=(*items[key].ruled, link))
    return Loadout(book, with_attacks(book, items))


def _is_attack(entry: Entry | None) -> bool:
    if isinstance(entry, Maneuver):
        return entry.effect not in (*DEFENCES, ManeuverEffect.ESCAPE)
    return isinstance(entry, Power) and entry.is_attack


def read(bought: Bought) -> Item:
    """A purchase with a figure that makes no sense is ruled, and says why."""
    purchase, problem = bought.purchase, bought.purchase.problem
    effects = [cls.from_purchase for cls in EFFECTS.values() if purchase.xmlid in cls.designer_ids]
    try:
        readers = (*_READERS.get(purchase.xmlid, ()), *effects)
        for reader in readers if bought.carried and not problem else ():
            if (entry := reader(bought)) is not None:
                return _modified(bought, entry)
    except ValueError as error:
        problem = str(error)
    return Item(bought, "", None, (*purchase.adders, *bought.modifiers), problem)


def _modified(bought: Bought, entry: Entry) -> Item:
    """With each modifier that some class can enforce on this entry."""
    adders = bought.purchase.adders
    if not isinstance(entry, Power):
        left = (m.adders + m.modifiers if kind_of(m) else (m,) for m in bought.modifiers)
        return Item(bought, "", entry, tuple(detail for each in left for detail in each))
    power = attrs.evolve(entry, bought=bought)
    ruled = [adder for adder in adders if adder.xmlid not in power.designer_adders]
    for written in bought.modifiers:
        if written.xmlid in power.designer_modifiers:
            continue
        if (modifier := _modifier(meant(written), bought, power)) is None:
            ruled.append(written)
        else:
            power = attrs.evolve(power, modifiers=(*power.modifiers, modifier))
            ruled += [written] * modifier.is_guessed
            extras = (*written.adders, *written.modifiers)
            ruled += [extra for extra in extras if extra.xmlid not in modifier.adders_on(power)]
    return Item(bought, "", power, tuple(ruled))


def _modifier(written: Purchase, bought: Bought, power: Power) -> Modifier | None:
    for cls in MODIFIERS.values():
        if written.xmlid in cls.designer_ids and not written.problem:
            modifier = cls.from_purchase(written, bought)
            if modifier is not None and modifier.fits(power) and power.takes(modifier):
                return modifier
    return None
