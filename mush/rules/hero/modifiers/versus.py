"""Attacks that meet an unusual defence, or an unusual combat value."""

import re
from typing import ClassVar, Self

import attrs

from mush.engine.inputs import Json
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.bought import Bought
from mush.rules.hero.catalog import Damage
from mush.rules.hero.derived_stats import DerivedStats, Guard, Reach
from mush.rules.hero.effects.defences import sense_named
from mush.rules.hero.meeting import FIELD, FLASH, RESISTANT
from mush.rules.hero.modifiers import Modifier, modifier
from mush.rules.hero.modifiers.armor_piercing import meets_a_defence
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.traits import Exotic, Traits

_CLAUSES = re.compile(r"[;,]|\bor\b")
_DEFENCES = {
    Exotic.POWER: r"\bpow(er)?\.? ?d(ef\w*)?\b",
    Damage.MENTAL: r"\b(mental|ego) def|\br?md\b",
    "physical": r"\br?pd\b|physical def",
    "energy": r"\br?ed\b(?<!\bred)|\bred$|energy def",
    FIELD: r"force[ -]?field",
}
_HAZARDS = {
    "breathing": r"breath",
    "drowning": r"drown|underwater",
    "vacuum": r"vacuum|low pressure",
    "pressure": r"high pressure",
    "radiation": r"radiation",
    "cold": r"\bcold\b",
    "heat": r"\bheat\b",
    "hunger": r"\beat(ing)?\b",
    "sleep": r"\bsleep",
    "aging": r"longevity|immortal|\bag(e|ing)\b",
    "disease": r"disease|virus|bacteri",
    "poison": r"poison|toxin|venom|drug|^(?!.*(disease|heat|cold|radiation|\bag)).*immun",
}


def defences_named(text: str) -> tuple[str, ...]:
    """The defences that the game knows in text such as "Resistant ED, or holding one's breath"."""
    found: list[str] = []
    for clause in map(str.strip, _CLAUSES.split(text.lower().replace("_", " "))):
        kinds = [str(name) for name, sign in _DEFENCES.items() if re.search(sign, clause)]
        if FLASH in clause:
            kinds = [sense_named(clause) or FLASH]
        if re.search(r"(?<!non)(?<!non-)resistant|\br[pem]d\b|armou?r", clause):
            kinds = [f"{RESISTANT} {kind}" for kind in kinds] or [RESISTANT]
        found += kinds + [name for name, sign in _HAZARDS.items() if re.search(sign, clause)]
    if not found and re.search(r"life support|\bls\b", text.lower()):
        return tuple(_HAZARDS)
    return tuple(dict.fromkeys(found))


@attrs.frozen(slots=False, kw_only=True)
class _Versus(Modifier):
    """Power Defense stands in for a defence that the game does not know."""

    example: ClassVar[Json] = {"defence": "Power Defense"}
    all_or_nothing: ClassVar[bool]

    defence: str

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        adder = written.adder("NND")
        if (written.xmlid == "NND" or adder is not None) != cls.all_or_nothing:
            return None
        texts = [written.input, written.option_alias, written.text("COMMENTS"), written.alias]
        known = "; ".join(text for text in texts if defences_named(text))
        return cls(defence=known or written.input or written.text("COMMENTS") or "not named")

    @property
    def is_guessed(self) -> bool:
        return not defences_named(self.defence)

    def fits(self, entry: Power | Weapon) -> bool:
        return meets_a_defence(entry)

    def modify_traits(self, traits: Traits) -> Traits:
        versus = defences_named(self.defence) or (Exotic.POWER.value,)
        return traits._replace(versus=versus, all_or_nothing=self.all_or_nothing)


@modifier("nnd")
class NoNormalDefense(_Versus):
    """Does nothing to one who has the defence that it names, and meets no other. No BODY."""

    designer_ids = ("NND", "AVAD")
    designer_adders = ("NND",)
    all_or_nothing = True

    def describe(self) -> str:
        return f"NND ({self.defence})"


@modifier("avad")
class AlternateDefense(_Versus):
    """Meets only the defence that it names. No BODY."""

    designer_ids = ("AVAD", "AVLD")
    all_or_nothing = False

    def describe(self) -> str:
        return f"against {self.defence}"


@modifier("combat_values")
@attrs.frozen(slots=False, kw_only=True)
class AlternateCombatValue(Modifier):
    """Aims with OMCV or OCV, against DMCV or DCV."""

    designer_ids = ("ACV",)

    omcv: bool = True
    dmcv: bool = True

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self | None:
        named = written.option.partition("MENTAL")[2]
        if written.option.startswith("NONMENTAL"):
            return cls(omcv="OMCV" in named, dmcv="DMCV" in named)
        return cls(omcv="OCV" not in named, dmcv="DCV" not in named) if named else None

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        value = derived.omcv if self.omcv else derived.ocv
        return attrs.evolve(move, ocv_parts={**move.ocv_parts, "OCV": value})

    def modify_guard(self, guard: Guard, book: Rulebook) -> Guard:
        if self.dmcv:
            dcv = dict.fromkeys(Reach, guard.dcv[Reach.MENTAL])
            return guard.changed("DMCV", dcv, guard.block_ocv)
        dcv = {**guard.dcv, Reach.MENTAL: guard.dcv[Reach.RANGED]}
        return guard.changed("DCV", dcv, guard.block_ocv)

    def describe(self) -> str:
        return f"{'OMCV' if self.omcv else 'OCV'} against {'DMCV' if self.dmcv else 'DCV'}"


@modifier("based_on_ecv")
@attrs.frozen(slots=False, kw_only=True)
class BasedOnEcv(Modifier):
    """Makes an attack a mental one, which does no BODY."""

    designer_ids = ("BOECV",)

    usual_defence: bool = False  # It meets PD or ED, in place of Mental Defense.

    @classmethod
    def from_purchase(cls, written: Purchase, bought: Bought) -> Self:
        return cls(usual_defence=written.option == "STANDARD")

    def fits(self, entry: Power | Weapon) -> bool:
        return entry.is_attack and not (isinstance(entry, Power) and entry.is_hand_attack)

    def modify_attack(self, move: AttackStats, derived: DerivedStats) -> AttackStats:
        parts = {**move.ocv_parts, "OCV": derived.omcv}
        parts["levels"] = derived.ocv_levels(Reach.MENTAL, martial=False)
        return attrs.evolve(move, reach=Reach.MENTAL, ocv_parts=parts)

    def modify_traits(self, traits: Traits) -> Traits:
        versus = traits.versus or (() if self.usual_defence else (Damage.MENTAL.value,))
        return traits._replace(versus=versus, mental=True, unlocated=True)

    def describe(self) -> str:
        return "based on ECV"
