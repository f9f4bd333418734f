"""A purchase in the words of a character sheet."""

from mush.rules.hero.pricing.catalogue import Kind, common_modifiers, kind_of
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


def option_of(purchase: Purchase, kind: Kind | None = None) -> str:
    """Hero Designer leaves a bracket open in the options of complications."""
    listed = None if purchase.option_alias else (kind or kind_of(purchase)).option_of(purchase)
    option = purchase.option_alias or (listed.name if listed else purchase.option)
    return option.lstrip("(") if option.count("(") > option.count(")") else option


def detail_of(detail: Purchase, owner: Kind | None = None) -> str:
    """An adder or a modifier: "Focus (OAF)". Without an alias, the price list names it."""
    own = {**owner.adders, **owner.modifiers} if owner else {}
    xmlid = detail.xmlid
    kind = own.get(xmlid) or common_modifiers(detail.edition).get(xmlid) or Kind(xmlid)
    label = detail.name or detail.alias or kind.name or detail.label
    extras = [detail.input, option_of(detail, kind), detail.text("COMMENTS")]
    extras += [str(detail.levels)] * (detail.levels != 0)
    extras += (detail_of(part, kind) for part in (*detail.adders, *detail.modifiers))
    said = "; ".join(dict.fromkeys(extra for extra in extras if extra not in ("", label)))
    return f"{label} ({said})" if said else label
