"""What a skill, perk, talent or complication is rolled against, read from its purchase."""

import re

import attrs

from mush.rules.hero.catalog import Stat
from mush.rules.hero.purchase import Purchase

STAT_BASE, GENERAL, PROFICIENCY, FAMILIARITY = 9, 11, 10, 8

_BY_STAT = {
    Stat.DEX: "ACROBATICS ARMORSMITH BREAKFALL CLIMBING COMBAT_DRIVING COMBAT_PILOTING"
    " CONTORTIONIST FAST_DRAW FEINT LOCKPICKING PARACHUTING RIDING SLEIGHT_OF_HAND STEALTH"
    " TEAMWORK",
    Stat.INT: "ANALYZE BUGGING COMPUTER_PROGRAMMING CONCEALMENT CRIMINOLOGY CRYPTOGRAPHY DEDUCTION"
    " DEMOLITIONS DISGUISE ELECTRONICS FORENSIC_MEDICINE FORGERY GAMBLING HOIST INSTRUCTOR INVENTOR"
    " LIPREADING MECHANICS MIMICRY NAVIGATION PARAMEDICS POISONING RESEARCH SECURITY_SYSTEMS"
    " SHADOWING SURVIVAL SYSTEMS_OPERATION TACTICS TRACKING VENTRILOQUISM WEAPONSMITH",
    Stat.PRE: "ACTING ANIMAL_HANDLER BRIBERY BUREAUCRATICS CHARM CONVERSATION HIGH_SOCIETY"
    " INTERROGATION ORATORY PERSUASION SEDUCTION STREETWISE TRADING",
    None: "KNOWLEDGE_SKILL MIF POWERSKILL PROFESSIONAL_SKILL SCIENCE_SKILL SPELL",
}
# The characteristic that each skill goes by, unless its purchase names another.
SKILLS = {xmlid: stat for stat, xmlids in _BY_STAT.items() for xmlid in xmlids.split()}
SHORT_NAMES = {"KNOWLEDGE_SKILL": "KS", "PROFESSIONAL_SKILL": "PS", "SCIENCE_SKILL": "SS"}

_TALENTS = {
    "COMBAT_SENSE": Stat.INT,
    "DANGER_SENSE": Stat.INT,
    "SIMULATE_DEATH": Stat.EGO,
    "UNIVERSAL_TRANSLATOR": Stat.INT,
}
_CUSTOM = ("CUSTOMSKILL", "CUSTOMTALENT", "CUSTOMPERK")
# The adders whose option says how often it comes up.
HOW_OFTEN = {
    "ACCIDENTALCHANGE": ("CHANCETOCHANGE",),
    "DEPENDENTNPC": ("APPEARANCE",),
    "ENRAGED": ("CHANCETOGO",),
    "HUNTED": ("APPEARANCE",),
    "REPUTATION": ("HOWWELL", "RECOGNIZED"),
    "SOCIALLIMITATION": ("OCCUR",),
}
_FREQUENCIES = {
    **dict.fromkeys(("EIGHT", "INFREQUENT", "OCCASIONALLY", "SOMETIMES"), 8),
    **dict.fromkeys(("ELEVEN", "FREQUENT", "FREQUENTLY"), 11),
    **dict.fromkeys(("FOURTEEN", "VERYFREQUENT", "VERYFREQUENTLY"), 14),
}
_INTENSITIES = {"MODERATE": 5, "STRONG": 0, "TOTAL": -5}
ROLLED = (*SKILLS, *_TALENTS, *_CUSTOM, *HOW_OFTEN, "CONTACT", "PSYCHOLOGICALLIMITATION")


@attrs.frozen
class Basis:
    """A roll before its owner's numbers: so much, plus a fifth of any characteristic."""

    number: int
    stat: Stat | None = None
    trained: bool = False  # A full skill, which Skill Levels can add to.


def basis_of(purchase: Purchase) -> Basis | None:
    """None if it has no roll. Raises ValueError for a figure that makes no sense."""
    xmlid, levels = purchase.xmlid, purchase.levels
    if xmlid in SKILLS:
        return _skill(purchase)
    if xmlid in _TALENTS:
        return Basis(STAT_BASE + levels, _TALENTS[xmlid])
    if xmlid in _CUSTOM:
        roll = purchase.number("ROLL")
        return Basis(roll, trained=xmlid == "CUSTOMSKILL") if roll > 0 else None
    if xmlid == "CONTACT":
        return Basis(STAT_BASE + levels if levels > 1 else FAMILIARITY)
    if xmlid == "FINDWEAKNESS":
        return Basis(GENERAL + levels)
    if xmlid == "PSYCHOLOGICALLIMITATION":
        adder = purchase.adder("INTENSITY")
        change = _INTENSITIES.get(adder.option) if adder else None
        return None if change is None else Basis(STAT_BASE + change, Stat.EGO)
    return _how_often(purchase)


def _skill(purchase: Purchase) -> Basis | None:
    if purchase.flag("LEVELSONLY"):
        return None
    if purchase.flag("EVERYMAN"):
        return Basis(GENERAL if purchase.xmlid == "PROFESSIONAL_SKILL" else FAMILIARITY)
    if purchase.flag("FAMILIARITY"):
        return Basis(FAMILIARITY)
    if purchase.flag("PROFICIENCY"):
        return Basis(PROFICIENCY)
    named = purchase.text("CHARACTERISTIC").upper()
    stat = Stat.__members__.get(named, SKILLS[purchase.xmlid])
    return Basis((STAT_BASE if stat else GENERAL) + purchase.levels, stat, trained=True)


def _how_often(purchase: Purchase) -> Basis | None:
    for adder in filter(None, map(purchase.adder, HOW_OFTEN.get(purchase.xmlid, ()))):
        if written := re.match(r"[0-9]{1,2}", adder.option):
            return Basis(int(written[0]))
        if adder.option in _FREQUENCIES:
            return Basis(_FREQUENCIES[adder.option])
        if adder.option == "ALWAYS" and purchase.xmlid == "REPUTATION":
            return Basis(14)
    return None


def kind_of(purchase: Purchase) -> str:
    """What its kind is called, such as Stealth or KS."""
    plain = SHORT_NAMES.get(purchase.xmlid) or purchase.xmlid.replace("_", " ").title()
    return purchase.alias.strip() or plain


def title_of(purchase: Purchase) -> str:
    """Its name on a sheet, such as "KS: Old Maps"."""
    kind, subject = kind_of(purchase), purchase.input.strip() or purchase.name.strip()
    return f"{kind}: {subject}" if subject and subject != kind else kind
