"""The powers that add to PD, ED and the other defences."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Self

import attrs

from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against, Damage, Stat
from mush.rules.hero.damage import DefenceKind
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.effects import Power, Protection, effect
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.loadout import reads
from mush.rules.hero.meeting import ALWAYS, NEVER, SENSES
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.tables import Location, Tables
from mush.rules.hero.traits import Exotic

if TYPE_CHECKING:
    from mush.rules.hero.fighter import Fighter

Shares = tuple[tuple[DefenceKind, int], ...]

_NAMES: dict[DefenceKind, str] = {
    Against.PHYSICAL: "PD",
    Against.ENERGY: "ED",
    Damage.MENTAL: "Mental Defense",
    Exotic.POWER: "Power Defense",
    Exotic.KNOCKBACK: "m of Knockback Resistance",
    **{sense: f"{sense.replace('_sense', '').title()} Flash Defense" for sense in SENSES},
}
_LEVELS: dict[str, DefenceKind] = {
    "PDLEVELS": Against.PHYSICAL,
    "EDLEVELS": Against.ENERGY,
    "MDLEVELS": Damage.MENTAL,
    "POWDLEVELS": Exotic.POWER,
}
_OF_A_DEFENCE = {"RESISTANT", "HARDENED", "IMPENETRABLE", "ABLATIVE", "ACTIVATIONROLL", "REALARMOR"}
_OF_A_DEFENCE |= {"REQUIRESASKILLROLL", "ONLYAGAINSTLIMITEDTYPE"}
_LUCK_PER_LEVEL = 3


def sense_named(text: str) -> Exotic | None:
    """The sense group in such text as SIGHTGROUP or "Smell/Taste Group"."""
    text = text.lower().replace("taste", "smell").replace("mental", Exotic.MENTAL_SENSE)
    return next((sense for sense in SENSES if sense in text), None)


def _flash_group(purchase: Purchase) -> Exotic:
    written = f"{purchase.option or purchase.option_alias} {purchase.input}"
    return sense_named(written) or Exotic.SIGHT


@attrs.frozen(slots=False, kw_only=True)
class Defensive(Power):
    """A power that gives points of defence: as its purchase shares them, or else to each kind."""

    is_defence = True
    resists: ClassVar[bool] = False
    sustained: ClassVar[bool] = False

    shares: Shares = ()

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        return (self.against,) if self.against else tuple(Against)

    @property
    def given(self) -> Shares:
        return self.shares or tuple((kind, self.points) for kind in self.kinds)

    @property
    def defences(self) -> str:
        """Such as "3 PD and ED", or "3 PD and 2 ED"."""
        if len(amounts := {points for _, points in self.given}) == 1:
            return f"{amounts.pop()} {' and '.join(_NAMES[kind] for kind, _ in self.given)}"
        return " and ".join(f"{points} {_NAMES[kind]}" for kind, points in self.given)

    @property
    def resistant_defences(self) -> str:
        return self.defences.replace(" ", " resistant ", 1)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        for kind, points in self.given:
            yield self.protection(kind, points, points * self.resists)

    def protection(self, kind: DefenceKind, total: int, resistant: int) -> Protection:
        """One contribution, as its modifiers make it."""
        part = Protection(self, kind, total, resistant, self.sustained)
        for modifier in self.hooks[Hooks.modify_protection]:
            part = modifier.modify_protection(part)
        return part

    def describe(self, tables: Tables) -> str:
        return f"+{self.resistant_defences if self.resists else self.defences}"

    @classmethod
    def sharing(cls, bought: Bought, *shares: tuple[DefenceKind, int], **fields: object) -> Self:
        if any(points < 0 for _, points in shares):
            raise ValueError("a defence cannot be less than 0")
        shares = tuple(share for share in shares if share[1]) or shares[:1]
        return cls(label=bought.label, shares=shares, **fields)  # type: ignore[arg-type]


class _Shared(Defensive):
    """Its purchase shares its levels among several defences."""

    designer_adders: ClassVar[tuple[str, ...]] = ("FLASHDEFENSE",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        shares = [(kind, purchase.number(name)) for name, kind in _LEVELS.items()]
        if not any(purchase.text(name) for name in _LEVELS):  # Only their sum is written.
            half = purchase.levels // 2
            shares = [(Against.PHYSICAL, purchase.levels - half), (Against.ENERGY, half)]
        flashes = (adder for adder in purchase.adders if adder.xmlid == "FLASHDEFENSE")
        shares += [(_flash_group(adder), adder.levels) for adder in flashes]
        if flash := purchase.number("FDLEVELS"):
            shares.append((Exotic.SIGHT, flash))
        return cls.sharing(bought, *shares)


@effect("armor")
class Armor(_Shared):
    """Resistant PD and ED."""

    designer_ids = ("ARMOR", "FORCEFIELD")
    resists = True

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:  # type: ignore[override]
        """The 6th edition's Resistant Protection is this too, unless it costs END."""
        purchase = bought.purchase
        field = purchase.edition == 5 or bought.modifier("COSTSEND") is not None
        return None if purchase.xmlid == "FORCEFIELD" and field else super().from_purchase(bought)


@effect("force_field")
class ForceField(_Shared):
    """Resistant PD and ED that last while their owner is awake and can pay END."""

    designer_ids = ("FORCEFIELD",)
    resists = sustained = True

    def upkeep(self, tables: Tables) -> int:
        return self.end_for(tables, self.points * len(self.kinds))

    def describe(self, tables: Tables) -> str:
        return f"+{self.resistant_defences} while awake; costs END each action"


@effect("damage_resistance")
class DamageResistance(_Shared):
    """Makes one's own PD and ED resistant."""

    designer_ids = ("DAMAGERESISTANCE",)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        for kind, points in self.given:
            parts = [part for part in derived.protections if part.against is kind]
            soft = sum(part.total - part.resistant for part in parts)
            yield self.protection(kind, 0, max(min(points, soft), 0))

    def describe(self, tables: Tables) -> str:
        points, _, kinds = self.defences.partition(" ")
        return f"makes up to {points} of one's own {kinds} resistant"


@effect("toughness")
@attrs.frozen(slots=False, kw_only=True)
class Toughness(Defensive):
    """PD and ED that can be Resistant, Hardened and so on."""

    designer_ids = ("PD", "ED")

    counted: bool = False  # Its points are among the sheet's own PD or ED already.
    whole: bool = False  # Its modifiers apply to the sheet's own PD or ED too.

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        for kind, points in self.given:
            own = sum(p.total for p in derived.protections if p.against is kind and not p.source)
            taken = own if self.whole else min(points, own) * self.counted
            if taken:
                yield Protection(None, kind, -taken)
            yield self.protection(kind, taken + points * (not self.counted), 0)


@reads("PD", "ED")
def _toughness(bought: Bought) -> Toughness | None:
    """PD or ED with none of a defence's modifiers is a plain characteristic."""
    purchase = bought.purchase
    if purchase.levels < 0 or _OF_A_DEFENCE.isdisjoint(m.xmlid for m in bought.modifiers):
        return None
    return Toughness.sharing(
        bought,
        (Against.PHYSICAL if purchase.xmlid == "PD" else Against.ENERGY, purchase.levels),
        counted=purchase.section is Section.CHARACTERISTICS,
        whole=purchase.flag("ADD_MODIFIERS_TO_BASE"),
    )


@effect("combat_luck")
class CombatLuck(Defensive):
    """Hardened, resistant PD and ED against attacks that its owner is able to avoid."""

    designer_ids = ("COMBAT_LUCK",)
    resists = True

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label, amount=max(bought.purchase.levels, 1) * _LUCK_PER_LEVEL)

    def modify_protection(self, part: Protection) -> Protection:
        return part._replace(hardened=1, impenetrable=1)

    def cover(
        self, owner: "Fighter", key: str, words: frozenset[str] | None, place: Location | None
    ) -> int:
        return NEVER if owner.out or words is None else ALWAYS


@effect("mental_defense")
@attrs.frozen(slots=False, kw_only=True)
class MentalDefense(Defensive):
    """Defence against mental attacks. A share of EGO is added once, but not in the 6th edition."""

    designer_ids = ("MENTALDEFENSE",)

    adds_ego: bool = True

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        return cls.sharing(bought, (Damage.MENTAL, purchase.levels), adds_ego=purchase.edition == 5)

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        return (Damage.MENTAL,)

    def protections(self, derived: DerivedStats) -> Iterator[Protection]:
        free = nearest(max(derived.stats[Stat.EGO], 0), derived.book.tables.ego_per_mental_defense)
        first = not any(isinstance(part.source, type(self)) for part in derived.protections)
        yield self.protection(Damage.MENTAL, self.given[0][1] + free * first * self.adds_ego, 0)

    def describe(self, tables: Tables) -> str:
        ego = f" + EGO/{tables.ego_per_mental_defense}" if self.adds_ego else ""
        return f"{self.given[0][1]}{ego} against mental attacks"


@effect("power_defense")
class PowerDefense(Defensive):
    """Defence against Drains, Transforms and the like."""

    designer_ids = ("POWERDEFENSE",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls.sharing(bought, (Exotic.POWER, bought.purchase.levels))

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        return (Exotic.POWER,)


@effect("flash_defense")
@attrs.frozen(slots=False, kw_only=True)
class FlashDefense(Defensive):
    """Defence against Flashes of one sense group."""

    designer_ids = ("FLASHDEFENSE",)

    protects: Exotic = attrs.field(default=Exotic.SIGHT)

    @protects.validator
    def _is_a_sense(self, _: object, value: Exotic) -> None:
        if value not in SENSES:
            raise ValueError(f"'protects' must be one of {', '.join(SENSES)}")

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls.sharing(bought, (_flash_group(bought.purchase), bought.purchase.levels))

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        return (self.protects,)


@effect("knockback_resistance")
class KnockbackResistance(Defensive):
    """Takes a metre off knockback for each point."""

    designer_ids = ("KBRESISTANCE",)

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        metres = purchase.levels * (2 if purchase.edition == 5 else 1)
        return cls.sharing(bought, (Exotic.KNOCKBACK, metres))

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        return (Exotic.KNOCKBACK,)
