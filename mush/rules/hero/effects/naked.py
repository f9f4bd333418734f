"""Advantages that are bought for STR, or apart from the attack that they go on."""

import re
from typing import ClassVar, Self

import attrs

from mush.rules.hero import loadout
from mush.rules.hero.adding import Edge
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats, Reach
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.effects.characteristics import Characteristic
from mush.rules.hero.hooks import Gathered
from mush.rules.hero.loadout import reads
from mush.rules.hero.powers import Modifier
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.skill_names import attacks_named
from mush.rules.hero.tables import Tables

_LENT: tuple[str, ...] = ("ARMORPIERCING", "PENETRATING", "AUTOFIRE", "DOUBLEKB", "AFFECTSDESOLID")
_LENT += ("AFFECTSPHYSICALWORLD", "INDIRECT", "VARIABLESFX")
_STRENGTH = re.compile(r"\bstr(ength)?\b|punch|unarmed|strike|fist|kick", re.IGNORECASE)
_GUNS = re.compile(r"gun|firearm|pistol|rifle|bow|ranged", re.IGNORECASE)
_BLADES = re.compile(r"sword|blade|melee|hth|weapon", re.IGNORECASE)


def _lent(bought: Bought) -> tuple[Modifier, ...]:
    """Its advantages, as a Blast would have them."""
    written = tuple(m for m in bought.modifiers if m.xmlid in _LENT)
    blast = Purchase("ENERGYBLAST", bought.purchase.edition, levels=1, modifiers=written)
    entry = loadout.read(Bought(blast, bought.stats)).entry
    return entry.modifiers if isinstance(entry, Power) else ()


def _end_change(bought: Bought) -> float:
    """What its modifiers add to each END that STR costs, such as -1 at 0 END."""
    if less := bought.modifier("REDUCEDEND"):
        return -0.5 if less.option == "HALFEND" else -1
    more = bought.modifier("INCREASEDEND")
    return int(times[0]) - 1 if more and (times := re.search(r"\d\d?", more.option)) else 0


def _lend(edge: Edge, lent: tuple[Modifier, ...]) -> Edge:
    return attrs.evolve(edge, hooks=Gathered(*edge.hooks.parts, *lent))


@effect("naked_advantage")
@attrs.frozen(slots=False, kw_only=True)
class NakedAdvantage(Power):
    """While it is on, gives advantages to the attacks that it names, of up to `amount` points."""

    list_price = 1  # As an entry of the data. A purchase is priced by what it includes.
    designer_ids = ("NAKEDMODIFIER",)
    designer_modifiers = _LENT

    text: str = "STR"

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        text = f"{purchase.input} {purchase.name}".strip() or "STR"
        if _lent(bought) or (_end_change(bought) < 0 and _STRENGTH.search(text)):
            return cls(label=bought.label, amount=purchase.levels, text=text)
        return None

    def strength_charged(self, derived: DerivedStats) -> float:
        """Beside other advantages, Reduced Endurance is for the END of those."""
        if self.bought is None or _lent(self.bought):
            return 0
        return min(derived.stats[Stat.STR], self.points) * _end_change(self.bought)

    def modify_edge(self, edge: Edge, derived: DerivedStats) -> Edge:
        points = derived.stats[Stat.STR] if edge.source is None else edge.points
        if self.bought is None or points > self.points or not self._covers(edge, derived):
            return edge
        return _lend(edge, _lent(self.bought))

    def _covers(self, edge: Edge, derived: DerivedStats) -> bool:
        """Words that name no attack, and no kind of one, mean STR."""
        assert self.bought is not None
        names = attacks_named(derived.loadout.shared, self.bought.purchase, derived.loadout.items)
        guns, blades = _GUNS.search(self.text), _BLADES.search(self.text)
        if edge.source is None:
            return bool(_STRENGTH.search(self.text)) or not (names or guns or blades)
        kind = guns if edge.reach is Reach.RANGED else blades if edge.reach is Reach.HAND else None
        return edge.source in names or bool(kind)

    def describe(self, tables: Tables) -> str:
        return f"advantages for up to {self.points} points of {self.text}"


@effect("modified_strength")
class ModifiedStrength(Characteristic):
    """STR whose END is reduced or increased."""

    designer_ids = ("STR",)
    designer_modifiers: ClassVar[tuple[str, ...]] = (
        *Characteristic.designer_modifiers,
        "REDUCEDEND",
        "INCREASEDEND",
    )

    @classmethod
    def from_purchase(cls, bought: Bought) -> None:
        """`_strength` reads it, ahead of plain STR."""

    def strength_charged(self, derived: DerivedStats) -> float:
        if (bought := self.bought) is None:
            return 0
        whole = bought.purchase.flag("ADD_MODIFIERS_TO_BASE")
        return (derived.stats[Stat.STR] if whole else bought.purchase.levels) * _end_change(bought)


@effect("advantaged_strength")
class AdvantagedStrength(ModifiedStrength):
    """STR whose advantages go on its owner's bare-handed blows."""

    designer_modifiers = (*ModifiedStrength.designer_modifiers, *_LENT)

    def modify_edge(self, edge: Edge, derived: DerivedStats) -> Edge:
        return _lend(edge, _lent(self.bought)) if self.bought and edge.source is None else edge


@reads("STR")
def _strength(bought: Bought) -> ModifiedStrength | None:
    """Advantages on only a part of one's STR are left to a GM."""
    lends = bought.purchase.flag("ADD_MODIFIERS_TO_BASE") and _lent(bought)
    if not (lends or _end_change(bought)):
        return None
    cls = AdvantagedStrength if lends else ModifiedStrength
    if bought.purchase.section is Section.CHARACTERISTICS:  # The sheet's total has its points.
        return cls(label=bought.label, characteristic=Stat.STR, sign=0)
    plain = Characteristic.from_purchase(bought)
    return None if plain is None else cls(**attrs.asdict(plain, recurse=False))
