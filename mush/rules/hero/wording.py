"""A purchase in the words of a character sheet."""

from mush.rules.hero.pricing.catalogue import kind_of
from mush.rules.hero.purchase import Purchase, Section

SECTION_TITLES = {
    Section.CHARACTERISTICS: "Characteristics",
    Section.POWERS: "Powers",
    Section.MARTIAL_ARTS: "Martial arts",
    Section.SKILLS: "Skills",
    Section.TALENTS: "Talents",
    Section.PERKS: "Perks",
    Section.EQUIPMENT: "Equipment",
    Section.COMPLICATIONS: "Complications",
}


def title_of(purchase: Purchase) -> str:
    """The player's name for it, and what it is: "Zap (Blast)" or "KS: Maps"."""
    what = purchase.alias or kind_of(purchase).name or purchase.xmlid.title()
    if purchase.input and purchase.input.upper() not in ("PD", "ED"):
        what = f"{what}: {purchase.input}"
    return f"{purchase.name} ({what})" if purchase.name not in ("", what) else what


def option_of(purchase: Purchase) -> str:
    """Hero Designer leaves a bracket open in the options of complications."""
    option = purchase.option_alias or purchase.option
    return option.lstrip("(") if option.count("(") > option.count(")") else option


def detail_of(detail: Purchase) -> str:
    """An adder or a modifier: "Focus (OAF)"."""
    extras = [detail.input, option_of(detail), detail.text("COMMENTS")]
    extras += [str(detail.levels)] * (detail.levels != 0)
    extras += map(detail_of, (*detail.adders, *detail.modifiers))
    said = "; ".join(dict.fromkeys(extra for extra in extras if extra not in ("", detail.label)))
    return f"{detail.label} ({said})" if said else detail.label
