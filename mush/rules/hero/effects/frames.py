"""The powers and complications that change what damage does to a body."""

from fractions import Fraction
from typing import ClassVar, Self

import attrs

from mush.datafile import between
from mush.engine.inputs import Json
from mush.rules.hero.bought import Bought
from mush.rules.hero.damage import Impact
from mush.rules.hero.effects import Power, effect
from mush.rules.hero.tables import Tables
from mush.rules.hero.traits import ANY_EFFECT, Frame, keywords

# What Life Support's adders, and the kinds of its Immunity, keep out.
_SAFE_FROM = {
    "SELFCONTAINEDBREATHING": "breathing",
    "EXTENDEDBREATHING": "breathing",
    "EXPANDEDBREATHING": "drowning",
    "LOWPRESSUREVACUUM": "vacuum",
    "HIGHPRESSURE": "pressure",
    "HIGHRADIATION": "radiation",
    "INTENSECOLD": "cold",
    "INTENSEHEAT": "heat",
    "EATING": "hunger",
    "SLEEPING": "sleep",
    "LONGEVITY": "aging",
}
_DISEASES = "ALLDISEASE BACTERIAL COLD FUNGAL MALARIA MICROBE RABIES RICKETS TETANUS VIRAL"
_DESOLID_POINTS = 40
HAZARDS = (*dict.fromkeys(_SAFE_FROM.values()), "disease", "poison")


@effect("vulnerability")
@attrs.frozen(slots=False, kw_only=True)
class Vulnerability(Power):
    """Multiplies the STUN or BODY of attacks with a special effect, before defences."""

    designer_ids = ("VULNERABILITY",)
    designer_adders = ("ATTACK",)
    designer_modifiers = ("MULTIPLIER",)
    example: ClassVar[Json] = {"to": "energy"}

    to: str
    stun_times: Fraction = attrs.field(default=Fraction(3, 2), validator=between(1, 10))
    body_times: Fraction = attrs.field(default=Fraction(1), validator=between(1, 10))

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        purchase = bought.purchase
        text = purchase.input or purchase.name or purchase.sfx
        options = [m.option for m in purchase.modifiers if m.xmlid == "MULTIPLIER"] or ["HALFSTUN"]

        def times(harm: str) -> Fraction:
            named = [option for option in options if option.endswith((harm, "EFFECT"))]
            return Fraction(max((4 if o.startswith("TWICE") else 3 for o in named), default=2), 2)

        if not keywords(text):
            return None
        return cls(label=bought.label, to=text, stun_times=times("STUN"), body_times=times("BODY"))

    def modify_impact(self, impact: Impact, words: frozenset[str]) -> Impact:
        if not (describes(self.to, words) or (ANY_EFFECT in words and _is_an_effect(self.to))):
            return impact
        return impact._replace(
            stun_times=max(impact.stun_times, self.stun_times),
            body_times=max(impact.body_times, self.body_times),
        )

    def describe(self, tables: Tables) -> str:
        harms = {"STUN": self.stun_times, "BODY": self.body_times}
        times = " and ".join(f"x{float(n):g} {harm}" for harm, n in harms.items() if n > 1)
        return f"takes {times or 'no more'} from {self.to}"


_CLASSES, _SORTS = keywords("physical energy mental"), keywords("normal killing")


def describes(text: str, words: frozenset[str]) -> bool:
    """Whether text such as "Fire" or "physical killing attacks" fits an attack's keywords."""
    named = keywords(text)
    groups = (named & _CLASSES, named & _SORTS)
    if effects := named - _CLASSES - _SORTS:  # "Magical energy" is about magic.
        groups = (effects, named & _SORTS)
    return bool(named) and all(group & words for group in groups if group)


def _is_an_effect(text: str) -> bool:
    return bool(keywords(text) - _CLASSES - _SORTS)


@effect("life_support")
@attrs.frozen(slots=False, kw_only=True)
class LifeSupport(Power):
    """Stops an attack whose only defence is to be safe from such a hazard."""

    list_price = 1  # As an entry of the data. A purchase is priced by what it includes.
    designer_ids = ("LIFESUPPORT",)
    designer_adders = (*_SAFE_FROM, "IMMUNITY")

    hazards: tuple[str, ...] = attrs.field(default=HAZARDS)

    @hazards.validator
    def _are_known(self, _: object, hazards: tuple[str, ...]) -> None:
        if not set(hazards) <= set(HAZARDS):
            raise ValueError(f"'hazards' must be among {', '.join(HAZARDS)}")

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self | None:
        hazards = [_SAFE_FROM[a.xmlid] for a in bought.purchase.adders if a.xmlid in _SAFE_FROM]
        for adder in bought.purchase.adders:
            if adder.xmlid == "IMMUNITY":
                hazards.append("disease" if adder.option in _DISEASES.split() else "poison")
        return cls(label=bought.label, hazards=tuple(dict.fromkeys(hazards))) if hazards else None

    def modify_frame(self, frame: Frame) -> Frame:
        implied = ("drowning",) if "breathing" in self.hazards else ()
        return frame._replace(safe_from=frame.safe_from.union(self.hazards, implied))

    def describe(self, tables: Tables) -> str:
        return f"life support: {', '.join(self.hazards)}"


@effect("desolidification")
@attrs.frozen(slots=False, kw_only=True)
class Desolidification(Power):
    """Attacks pass through its owner, but for mental ones. Their own pass through others."""

    designer_ids = ("DESOLIDIFICATION",)
    designer_modifiers = ("DOESNOTPROTECT",)
    starts_on = False

    affected_by: str = ""  # The special effects that still reach its owner.
    protects_body: bool = True

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        protects = bought.modifier("DOESNOTPROTECT") is None
        return cls(label=bought.label, affected_by=bought.purchase.input, protects_body=protects)

    def upkeep(self, tables: Tables) -> int:
        return self.end_for(tables, _DESOLID_POINTS)

    def modify_frame(self, frame: Frame) -> Frame:
        reaching = keywords(self.affected_by)
        return frame._replace(desolid=True, solid_to=reaching, unprotected=not self.protects_body)

    def describe(self, tables: Tables) -> str:
        return "desolid" + (f", but affected by {self.affected_by}" if self.affected_by else "")


@effect("automaton")
@attrs.frozen(slots=False, kw_only=True)
class Automaton(Power):
    """Cannot be stunned, or takes no STUN at all."""

    designer_ids = ("AUTOMATON",)
    example: ClassVar[Json] = {"takes_no_stun": True}

    takes_no_stun: bool = False
    jarred_by_body: bool = False  # A hit that does BODY stuns it.

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        option = bought.purchase.option
        numb, jarred = option.startswith("NOSTUN"), option == "NOSTUN1"
        return cls(label=bought.label, takes_no_stun=numb, jarred_by_body=jarred)

    def modify_frame(self, frame: Frame) -> Frame:
        return frame._replace(cannot_be_stunned=True, jarred_by_body=self.jarred_by_body)

    def modify_impact(self, impact: Impact, words: frozenset[str]) -> Impact:
        return impact._replace(takes_no_stun=True) if self.takes_no_stun else impact

    def describe(self, tables: Tables) -> str:
        return "takes no STUN" if self.takes_no_stun else "cannot be stunned"


class _Plain(Power):
    """Its purchase has no figures."""

    @classmethod
    def from_purchase(cls, bought: Bought) -> Self:
        return cls(label=bought.label)

    def describe(self, tables: Tables) -> str:
        return self.name.replace("_", " ")


@effect("does_not_bleed")
class DoesNotBleed(_Plain):
    """Its owner loses no more BODY for being below 0."""

    designer_ids = ("DOESNOTBLEED",)

    def modify_frame(self, frame: Frame) -> Frame:
        return frame._replace(does_not_bleed=True)


@effect("no_hit_locations")
class NoHitLocations(_Plain):
    """Its owner is hit as if the game had no hit locations."""

    designer_ids = ("NOHITLOCATIONS",)

    def modify_frame(self, frame: Frame) -> Frame:
        return frame._replace(no_locations=True)
