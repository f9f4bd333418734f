"""Making and changing a purchase from a player's words. A refusal is a ValueError."""

import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any

import attrs

from mush.names import pick
from mush.rules.hero.pricing.bases import RECOVERY
from mush.rules.hero.pricing.catalogue import Kind, kind_of, kinds, modifiers_for
from mush.rules.hero.purchase import (
    COMPOUND,
    ELEMENTAL_CONTROL,
    FRAMEWORKS,
    LIST,
    MULTIPOWER,
    POOL,
    Purchase,
    Section,
)

MOST_LEVELS, MOST_DETAILS, MOST_SLOTS, LONGEST_TEXT = 500, 12, 16, 60
LISTS = {
    "skills": Section.SKILLS,
    "perks": Section.PERKS,
    "talents": Section.TALENTS,
    "complications": Section.COMPLICATIONS,
}
_NOT_OFFERED = ("CUSTOM", "GENERIC", "COMPOUND", "DIFFERING", "ENDURANCERESERVEREC", LIST)
_SPLIT_DEFENCES = ("ARMOR", "FORCEFIELD", "FORCEWALL", "DAMAGERESISTANCE")
HOLDERS = (*FRAMEWORKS, COMPOUND)
_BY_BASE = (MULTIPOWER, ELEMENTAL_CONTROL)  # Their size is their base cost, and not their levels.
_RESERVE, _WALL = "ENDURANCERESERVE", "FORCEWALL"
_FIGURE = re.compile(r"(rec|control|body|length|height) ?([0-9]{1,3})", re.IGNORECASE)
_TRAINING = {"familiarity": "FAMILIARITY", "proficiency": "PROFICIENCY"}
_SHARE = re.compile(r"(pd|ed|md) ?([0-9]{1,3})", re.IGNORECASE)


def offered(edition: int, section: Section) -> list[Kind]:
    """Those with a price of their own."""
    found = [
        kind
        for xmlid, kind in kinds(edition, section).items()
        if not xmlid.startswith(_NOT_OFFERED) and xmlid not in FRAMEWORKS
        if "enhancer" not in kind.types
    ]
    return sorted({kind.name: kind for kind in reversed(found)}.values(), key=lambda k: k.name)


def effects(edition: int) -> list[Kind]:
    """What a power can be built from."""
    sections = (Section.POWERS, Section.CHARACTERISTICS)
    powers = [kind for section in sections for kind in offered(edition, section)]
    holders = {MULTIPOWER: "Multipower", POOL: "Variable Power Pool", COMPOUND: "Compound Power"}
    if edition == 5:
        holders[ELEMENTAL_CONTROL] = "Elemental Control"
    return [*powers, *(Kind(xmlid, name, edition) for xmlid, name in holders.items())]


def choose(text: str, among: Iterable[Kind], what: str) -> Kind:
    by_id = {kind.xmlid: kind for kind in among}
    return by_id[pick(text, {x: (k.name, x.replace("_", " ")) for x, k in by_id.items()}, what)]


def details_for(purchase: Purchase) -> tuple[list[Kind], list[Kind]]:
    """The adders and the modifiers that it can take."""
    kind = kind_of(purchase)
    modifiers = [m for x, m in modifiers_for(kind).items() if x not in ("MODIFIER", "LINKED")]
    return list(kind.adders.values()), sorted(modifiers, key=lambda each: each.name)


def own_words(text: str) -> str:
    words = "".join(c for c in " ".join(text.split()) if c.isprintable())
    if len(words) > LONGEST_TEXT:
        raise ValueError(f"That may have {LONGEST_TEXT} characters, not {len(words)}.")
    return words


def with_subject(purchase: Purchase, text: str) -> Purchase:
    """What it is about: a skill's subject, what a Drain drains, or what levels are with."""
    if purchase.xmlid.endswith("_LEVELS") and text.strip():
        return attrs.evolve(purchase, option_alias=own_words(f"with {text}"))
    return attrs.evolve(purchase, input=own_words(text)) if text.strip() else purchase


def with_terms(kind: Kind, purchase: Purchase, terms: str) -> Purchase:
    """Terms are separated by commas. Each is a number of levels, an option or an adder."""
    if len(listed := [term.strip() for term in terms.split(",") if term.strip()]) > MOST_DETAILS:
        raise ValueError(f"Give at most {MOST_DETAILS} choices at once.")
    for term in listed:
        purchase = _with_term(kind, purchase, term)
    return purchase


def with_detail(purchase: Purchase, name: str, terms: str) -> Purchase:
    """With an adder or a modifier, which `name: words` describes, added or changed."""
    (adders, modifiers), (name, _, subject) = details_for(purchase), name.partition(":")
    kind = choose(name, [*adders, *modifiers], "adder or modifier")
    field = "adders" if kind in adders else "modifiers"
    held = getattr(purchase, field)
    old = next((d for d in held if (d.xmlid, d.input) == (kind.xmlid, own_words(subject))), None)
    if old is None and kind.xmlid not in ("LIMITEDPOWER", "CONDITIONALPOWER"):
        old = next((d for d in held if d.xmlid == kind.xmlid), None)
    if old is None and len(held) >= MOST_DETAILS:
        raise ValueError(f"A power may have {MOST_DETAILS} {field}.")
    new = with_subject(with_terms(kind, old or kind.purchase(), terms), subject)
    changes: dict[str, Any] = {field: (*(d for d in held if d is not old), new)}
    return attrs.evolve(purchase, **changes)


def without_detail(purchase: Purchase, name: str) -> Purchase:
    needed = [x for x, adder in kind_of(purchase).adders.items() if adder.required]
    held = [d for d in (*purchase.adders, *purchase.modifiers) if d.xmlid not in needed]
    gone = pick(name, {d: (d.label, d.input) for d in held}, "removable adder or modifier")
    return attrs.evolve(
        purchase,
        adders=tuple(d for d in purchase.adders if d != gone),
        modifiers=tuple(d for d in purchase.modifiers if d != gone),
    )


def choices(kind: Kind) -> Iterator[str]:
    """What `with_terms` takes for it, a line for each sort."""
    if _has_levels(kind):
        yield "a number, for its levels"
    if kind.xmlid in _SPLIT_DEFENCES:
        yield "PD 10, ED 5 and the like, for its defences"
    if figures := _figures(kind):
        yield "; ".join(f"{name} <number>" for name in figures)
    if kind.options:
        yield "one of: " + "; ".join(option.name for option in kind.options.values())
    if kind.rolls:
        yield "; ".join((*_training(kind), *kind.rolls))
    for adder in kind.adders.values():
        options = "; ".join(option.name for option in adder.options.values())
        yield f"{adder.name}: {options}" if options else adder.name


def _training(kind: Kind) -> list[str]:
    return list(_TRAINING)[: 2 if kind.edition == 6 else 1] if kind.rolls else []


def _has_levels(kind: Kind) -> bool:
    priced = (kind, *kind.options.values())
    return kind.xmlid in FRAMEWORKS or any(each.each is not None for each in priced)


def _with_values(purchase: Purchase, **values: str) -> Purchase:
    return attrs.evolve(purchase, values=tuple((dict(purchase.values) | values).items()))


def _with_levels(kind: Kind, purchase: Purchase, levels: int) -> Purchase:
    if (
        not (least := 1 if kind.xmlid in FRAMEWORKS else min(kind.start, 1))
        <= levels
        <= MOST_LEVELS
    ):
        raise ValueError(f"Levels go from {least} to {MOST_LEVELS}, not {levels}.")
    if kind.xmlid in _BY_BASE:
        return attrs.evolve(purchase, base=Fraction(levels))
    if kind.xmlid in _SPLIT_DEFENCES:
        halves = {"PDLEVELS": levels - levels // 2, "EDLEVELS": levels // 2, "MDLEVELS": 0}
        purchase = _with_values(purchase, **{key: str(n) for key, n in halves.items()})
    return attrs.evolve(purchase, levels=levels)


def _figures(kind: Kind) -> tuple[str, ...]:
    """The numbers that it has beside its levels."""
    if kind.edition == 6:
        figures = {_RESERVE: ("REC",), POOL: ("control",), _WALL: ("BODY", "length", "height")}
    else:
        figures = {_RESERVE: ("REC",), _WALL: ("length", "height")}
    return figures.get(kind.xmlid, ())


def _with_figure(purchase: Purchase, name: str, number: int) -> Purchase:
    """A wall's length and height are in its edition's metres or inches, and the first is free."""
    least = int(name != "BODY")
    if not least <= number <= MOST_LEVELS:
        raise ValueError(f"{name} goes from {least} to {MOST_LEVELS}, not {number}.")
    if name == "REC":
        fresh = kinds(purchase.edition, Section.POWERS)[RECOVERY].purchase()
        recovery = next(iter(purchase.parts), fresh)
        return attrs.evolve(purchase, parts=(attrs.evolve(recovery, levels=number),))
    if name == "CONTROL":
        control = Purchase("CONTROLCOST", purchase.edition, alias="Control Cost", levels=number)
        return attrs.evolve(purchase, adders=(control,))
    return _with_values(purchase, **{f"{name}LEVELS": str(number - least)})


def _with_term(kind: Kind, purchase: Purchase, term: str) -> Purchase:
    if _has_levels(kind) and re.fullmatch(r"[+-]?[0-9]{1,6}", term):
        had = int(purchase.base or 0) if kind.xmlid in _BY_BASE else purchase.levels
        return _with_levels(kind, purchase, int(term) + had * (term[0] in "+-"))
    if kind.xmlid in _SPLIT_DEFENCES and (share := _SHARE.fullmatch(term)):
        purchase = _with_values(purchase, **{f"{share[1].upper()}LEVELS": share[2]})
        levels = sum(purchase.number(f"{each}LEVELS") for each in ("PD", "ED", "MD"))
        return attrs.evolve(purchase, levels=levels)
    if (figure := _FIGURE.fullmatch(term)) and figure[1].upper() in map(str.upper, _figures(kind)):
        return _with_figure(purchase, figure[1].upper(), int(figure[2]))
    if term.upper() in kind.rolls:
        return _with_values(purchase, CHARACTERISTIC=term.upper())
    if term.lower() in _training(kind):
        flags = {flag: "Yes" if word == term.lower() else "No" for word, flag in _TRAINING.items()}
        return attrs.evolve(_with_values(purchase, **flags), levels=0)
    adders = kind.chosen(kind.option_of(purchase)).adders
    names: dict[tuple[str, str], tuple[str, ...]] = {
        ("", x): (option.name, x) for x, option in kind.options.items()
    }
    for xmlid, adder in adders.items():
        names[xmlid, ""] = (adder.name,)
        for x, option in adder.options.items():
            names[xmlid, x] = (f"{adder.name} {option.name}", option.name)
    name, count = term, None
    if (counted := re.fullmatch(r"(.*) x([0-9]{1,2})", term)) and int(counted[2]):
        name, count = counted[1], int(counted[2])
    xmlid, option_id = pick(name, names, f"choice for {kind.name}")
    if not xmlid:
        return attrs.evolve(purchase, option=option_id, option_alias=kind.options[option_id].name)
    others = (adder for adder in purchase.adders if adder.xmlid != xmlid)
    added = adders[xmlid].purchase(option=option_id, levels=count)
    return attrs.evolve(purchase, adders=(*others, added))
