"""Damage Reduction and Damage Negation."""

from typing import ClassVar, Literal, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DefenceKind, Harm, Impact, Roll
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.effects.defences import Shares
from mush.rules.hero.tables import Tables

_MOST = 75


@effect("damage_reduction")
@attrs.frozen(slots=False, kw_only=True)
class DamageReduction(Power):
    """Removes a percent for each point, up to 75, of the STUN and BODY that get past defences."""

    designer_ids = ("DAMAGEREDUCTION",)
    example: ClassVar[Json] = {"resistant": True}
    designer_modifiers = ("STUNONLY",)
    separable = is_defence = True

    resistant: bool = False  # It works on killing damage too.
    mental: bool = False  # It works on mental attacks, in place of physical and energy ones.
    only: Literal["stun", "body"] | None = None

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        purchase = bought.purchase
        option, named = f"{purchase.option} {purchase.option_alias}".upper(), purchase.input.upper()
        percent = next((n for n in (25, 50, 75) if str(n) in option), None)
        if percent is None:
            raise ValueError("its option must say 25%, 50% or 75%")
        mental = "MENTAL" in f"{option} {named}"
        energy = "ENERGY" in named or named == "ED"
        only: Literal["stun", "body"] | None = None
        if limit := bought.modifier("STUNONLY"):
            text = f"{limit.alias} {limit.option} {limit.option_alias}".upper()
            only = "body" if "BODY" in text and "STUN" not in text else "stun"
        return cls(
            label=bought.label,
            amount=percent,
            against=None if mental else Against.ENERGY if energy else Against.PHYSICAL,
            resistant="RESISTANT" in option,
            mental=mental,
            only=only,
        )

    def __attrs_post_init__(self) -> None:
        if self.mental and self.against:
            raise ValueError("'against' does not go with mental = true")

    @property
    def percent(self) -> int:
        return min(self.points, _MOST)

    @property
    def kinds(self) -> tuple[DefenceKind, ...]:
        if self.mental:
            return (Damage.MENTAL,)
        return (self.against,) if self.against else (Against.PHYSICAL, Against.ENERGY)

    def after_defence(self, impact: Impact, roll: Roll, stun: int, body: int) -> Harm:
        too_deadly = impact.dice.kind is Damage.KILLING and not self.resistant
        if too_deadly or impact.against not in self.kinds:
            return stun, body
        left = 100 - self.percent
        less_stun, less_body = (stun * left + 49) // 100, (body * left + 49) // 100  # Halves down.
        return (
            stun if self.only == "body" else less_stun,
            body if self.only == "stun" else less_body,
        )

    def describe(self, tables: Tables) -> str:
        killing = "" if self.mental else ", killing too" if self.resistant else ", but not killing"
        return f"removes {self.percent}% of {' and '.join(self.kinds)} damage{killing}"


_NEGATED: dict[str, DefenceKind] = {
    "PHYSICAL": Against.PHYSICAL,
    "ENERGY": Against.ENERGY,
    "MENTAL": Damage.MENTAL,
}


@effect("damage_negation")
@attrs.frozen(slots=False, kw_only=True)
class DamageNegation(Power):
    """Takes a damage class for each point off an attack, before its dice are rolled."""

    designer_ids = ("DAMAGENEGATION",)
    designer_adders = tuple(_NEGATED)
    designer_modifiers = ("NONRESISTANT",)
    is_defence = True

    nonresistant: bool = False  # It does not work on killing damage.
    shares: Shares = ()

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        adders = bought.purchase.adders
        shares = tuple((_NEGATED[a.xmlid], max(a.levels, 0)) for a in adders if a.xmlid in _NEGATED)
        weak = bought.modifier("NONRESISTANT") is not None
        return cls(label=bought.label, shares=shares, nonresistant=weak) if shares else None

    @property
    def given(self) -> Shares:
        kinds = (self.against,) if self.against else tuple(Against)
        return self.shares or tuple((kind, self.points) for kind in kinds)

    def modify_impact(self, impact: Impact, words: frozenset[str]) -> Impact:
        if self.nonresistant and impact.dice.kind is Damage.KILLING:
            return impact
        classes = sum(levels for kind, levels in self.given if kind is impact.against)
        return impact._replace(negated=impact.negated + classes)

    def describe(self, tables: Tables) -> str:
        return "negates " + ", ".join(f"{n} DC {kind}" for kind, n in self.given if n)
