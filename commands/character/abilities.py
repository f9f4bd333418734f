"""Skills, perks, talents and complications from the price lists, for +chargen and +buy."""

import math
import re

import attrs

from commands.core.call import Refusal
from mush.names import matches, pick
from mush.rules.hero import assembling, skills
from mush.rules.hero.bought import Bought
from mush.rules.hero.costs import Pricing, is_granted
from mush.rules.hero.pricing.catalogue import Kind
from mush.rules.hero.purchase import Purchase, Section
from mush.rules.hero.sheet import Sheet
from mush.text import table


def _names(sheet: Sheet) -> dict[Kind, tuple[str, ...]]:
    return {
        kind: (f"{name} {word[:-1]}", name, skills.SHORT_NAMES.get(kind.xmlid, ""))
        for word, section in assembling.LISTS.items()
        for kind in assembling.offered(sheet.edition, section)
        for name in (kind.name.replace(":", ""),)  # A colon begins the subject.
    }


def _parts(sheet: Sheet, text: str) -> tuple[str, str, str]:
    """The name, the subject and the terms of `KS: Maps=2`, or of `Stealth 2`."""
    if any(":" in k.name and text.casefold().startswith(k.name.casefold()) for k in _names(sheet)):
        text = text.replace(":", "", 1)
    left, _, terms = text[:400].partition("=")
    if not terms and (counted := re.fullmatch(r"([^:]*\S) +([0-9]+)", left.strip())):
        left, terms = counted[1], f"+{counted[2]}"
    name, _, subject = left.partition(":")
    return name.strip(), subject.strip(), terms.strip()


def is_meant(pricing: Pricing, sheet: Sheet, text: str) -> bool:
    """Whether it names one of these, and nothing of the game's own data as well."""
    name, names = _parts(sheet, text)[0].casefold(), _names(sheet)
    own = {key: (key, entry.label) for key, entry in pricing.book.grantable.items()}
    own |= {str(key): (str(key), str(key)) for key in (*sheet.stats, *sheet.learned)}
    if any(name == each.casefold() for known in own.values() for each in known):
        return False
    exact = any(name and name == each.casefold() for known in names.values() for each in known)
    held = matches(name, {p: (p.label,) for p in sheet.purchases})
    return exact or (not matches(name, own) and bool(held or matches(name, names)))


def has(sheet: Sheet, text: str) -> bool:
    """Whether it is the whole title of a purchase, though the game's data may share the name."""
    return any(title(purchase).casefold() == text.casefold() for purchase in sheet.purchases)


def taken(pricing: Pricing, sheet: Sheet, text: str) -> Sheet:
    """With it, or with it changed. Naming again what is there adds a level."""
    name, subject, terms = _parts(sheet, text)
    kind = pick(name, _names(sheet), "skill, perk, talent or complication")
    fresh = assembling.with_subject(kind.purchase(), subject)
    alike = (p for p in sheet.purchases if (p.xmlid, p.section) == (fresh.xmlid, fresh.section))
    about = (p for p in alike if title(p).casefold() == title(fresh).casefold())
    old = next((p for p in about if not (is_granted(p) or p.modifiers or p.parts)), None)
    if old is not None and not terms and kind.each is None:
        raise Refusal(f"You already have {title(old)}.")
    start = old or fresh
    if start.flag("FAMILIARITY") or start.flag("PROFICIENCY"):  # The next step is the full skill.
        start = attrs.evolve(start, values=fresh.values)
    elif old is not None:
        terms = terms or "+1"
    new = assembling.with_subject(assembling.with_terms(kind, start, terms), subject)
    if (cost := Bought(new, sheet.stats).price.real) <= 0:
        raise Refusal(f"{kind.name} needs a choice. See: +chargen/list {kind.name}")
    if cost > pricing.rules.most_in_one:
        raise Refusal(f"One of these may hold {pricing.rules.most_in_one} points, not {cost}.")
    return pricing.with_purchase(sheet, new, old)


def dropped(sheet: Sheet, text: str) -> Sheet:
    names = {
        p: (title(p), p.label, p.input, f"{skills.SHORT_NAMES.get(p.xmlid, p.label)}: {p.input}")
        for p in sheet.purchases
    }
    kept = list(sheet.purchases)
    kept.remove(pick(text, names, "purchase in your draft"))
    return attrs.evolve(sheet, purchases=tuple(kept))


def title(purchase: Purchase) -> str:
    if purchase.xmlid.endswith("_LEVELS") and purchase.option_alias.startswith("with "):
        return f"{purchase.label} {purchase.option_alias}"
    return purchase.name or skills.title_of(purchase)


def first_price(sheet: Sheet, kind: Kind) -> int:
    """What it costs, or as a complication gives, with no choice made."""
    return math.ceil(Bought(kind.purchase(), sheet.stats).price.paid)


def listing(sheet: Sheet, text: str, width: int) -> list[str]:
    """A whole list, or the choices for one thing on it."""
    if (section := assembling.LISTS.get(text.lower())) is None:
        kind = pick(
            text.replace(":", ""), _names(sheet), "list, skill, perk, talent or complication"
        )
        lines = [f"  {line}" for line in assembling.choices(kind)] or ["  nothing"]
        return [f"After {kind.name}[: <subject>]= you can give, with commas between:", *lines]
    rows = [
        (kind.name, first_price(sheet, kind) or "-", kind.characteristic)
        for kind in assembling.offered(sheet.edition, section)
    ]
    headers = ["", "Gives" if section is Section.COMPLICATIONS else "Cost", ""]
    hint = "For the choices that one has: +chargen/list <name>"
    return [*table(headers, rows, right=(1,), max_width=width), hint]
