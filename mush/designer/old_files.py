"""The XMLID and OPTIONID of a purchase whose file is too old to give them."""

import re
from collections.abc import Iterator, Mapping

from mush.rules.hero.pricing import catalogue
from mush.rules.hero.pricing.catalogue import Kind
from mush.rules.hero.purchase import Section

_SECTIONS = {
    "POWER": Section.POWERS,
    "SKILL": Section.SKILLS,
    "TALENT": Section.TALENTS,
    "PERK": Section.PERKS,
    "DISAD": Section.COMPLICATIONS,
}
# What Hero Designer writes as the alias, where that is not the name in its lists.
_SHORT_NAMES = {
    "KS": "KNOWLEDGE_SKILL",
    "AK": "KNOWLEDGE_SKILL",
    "CK": "KNOWLEDGE_SKILL",
    "CUK": "KNOWLEDGE_SKILL",
    "PS": "PROFESSIONAL_SKILL",
    "SS": "SCIENCE_SKILL",
    "TF": "TRANSPORT_FAMILIARITY",
    "WF": "WEAPON_FAMILIARITY",
    "LANGUAGE": "LANGUAGES",
    "EB": "ENERGYBLAST",
    "HA": "HANDTOHANDATTACK",
    "HANDTOHANDKILLINGATTACK": "HKA",
    "KILLINGATTACKHANDTOHAND": "HKA",
    "RANGEDKILLINGATTACK": "RKA",
    "KILLINGATTACKRANGED": "RKA",
}


def _squeezed(text: str) -> str:
    return re.sub("[^A-Z0-9]", "", text.upper())[:60]


def _named(text: str, listed: Mapping[str, Kind]) -> str:
    wanted = _squeezed(text)
    found = (x for x, kind in listed.items() if wanted in (_squeezed(x), _squeezed(kind.name)))
    return next(found, "") if wanted else ""


def _lists(tag: str, edition: int, holder: Kind | None) -> Iterator[Mapping[str, Kind]]:
    """Where an element with this tag is listed, the likeliest place first."""
    if holder is not None and tag in ("ADDER", "MODIFIER"):
        yield holder.adders if tag == "ADDER" else holder.modifiers
    for each in (edition, 5 if edition == 6 else 6):
        if tag == "MODIFIER":
            yield catalogue.common_modifiers(each)
        elif tag in _SECTIONS:
            yield catalogue.kinds(each, _SECTIONS[tag])


def xmlid_of(tag: str, alias: str, edition: int, holder: Kind | None) -> str:
    """What its alias names, or else the alias itself without spaces."""
    found = filter(None, (_named(alias, listed) for listed in _lists(tag, edition, holder)))
    short = _SHORT_NAMES.get(_squeezed(alias)) if tag in _SECTIONS else None
    return next(found, short or _squeezed(alias))


def kind_for(tag: str, xmlid: str, edition: int, holder: Kind | None) -> Kind | None:
    found = (listed[xmlid] for listed in _lists(tag, edition, holder) if xmlid in listed)
    return next(found, None) or (None if tag == "ADDER" else catalogue.find(edition, xmlid))


def option_of(kind: Kind | None, option: str, alias: str) -> str:
    """OPTION holds the id, or the option's name."""
    options = kind.options if kind else {}
    return _named(option, options) or _named(alias, options) or option.upper()
