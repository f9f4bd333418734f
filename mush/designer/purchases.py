"""From Hero Designer's XML elements to purchases. One that is malformed is kept, and says why."""

import re
from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from xml.etree.ElementTree import Element

import attrs

from mush.designer import old_files
from mush.designer.source import tidy
from mush.rules.hero.pricing.catalogue import Kind
from mush.rules.hero.purchase import (
    COMPOUND,
    DEEPEST_PURCHASE,
    FRAMEWORKS,
    LIST,
    LONGEST_TEXT,
    MOST_DETAILS,
    Purchase,
    Section,
)

_DETAILS = ("ADDER", "MODIFIER")
_VAGUE_TAGS = ("POWER", "SKILL", "TALENT", "PERK", "DISAD", *_DETAILS)
_HOLDERS = (*FRAMEWORKS, LIST, COMPOUND)
_KNOWN_TAGS = (*_VAGUE_TAGS, *_HOLDERS, "MANEUVER", "ENHANCER", "CHARACTERISTIC")
_WHOLE = re.compile(r"[+-]?[0-9]{1,6}(\.0*)?")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,6}(\.[0-9]{0,20})?|\.[0-9]{1,20})(E-[0-9]{1,2})?", re.I)
_DECIMALS = ("BASECOST", "MULTIPLIER", "LVLCOST", "LVLVAL", "WIDTHLEVELS", "CLIPS_COST")
_WHOLES = ("QUANTITY", "DC", "MAXSTR", "BASEPOINTS", "DISADPOINTS", "NUMBER")
_KEPT_NAME = re.compile(r"(?!.*(FILE|PATH|PLAYER))[A-Z][A-Z0-9_]{0,39}")
# Attributes that are fields of a purchase, or only say how Hero Designer prints it.
_NOT_VALUES = frozenset(
    [
        "XMLID",
        "ID",
        "PARENTID",
        "NAME",
        "ALIAS",
        "LEVELS",
        "BASECOST",
        "OPTION",
        "OPTIONID",
        "OPTION_ALIAS",
        "INPUT",
        "SFX",
        "POSITION",
        "GRAPHIC",
        "COLOR",
        "SHOW_ACTIVE_COST",
        "INCLUDE_NOTES_IN_PRINTOUT",
        "SHOWALIAS",
        "DISPLAYINSTRING",
        "FORCEALLOW",
        "ENDCOLUMNOUTPUT",
        "USECUSTOMENDCOLUMN",
        "TEXT",
        "PRICE",
        "WEIGHT",
    ]
)
_USUAL = {"MULTIPLIER": "1.0", "QUANTITY": "1", "SELECTED": "YES", "CARRIED": "YES"}
_USUAL |= dict.fromkeys(
    ("PRIVATE", "REQUIRED", "INCLUDEINBASE", "GROUP", "USESTANDARDEFFECT"), "NO"
)


def read_section(listed: Sequence[Element], edition: int, section: Section) -> tuple[Purchase, ...]:
    """A section's purchases. A framework's members are its siblings, and may come before it."""
    elements = [element for element in listed if element.tag != "NOTES"]
    by_id: dict[str, Element] = {}
    problems: dict[Element, str] = {}
    parents = {element.get("PARENTID") for element in elements}
    # Hero Designer gives a pasted copy the ID of its original. That matters only to a holder.
    for element in sorted(elements, key=lambda element: not _can_hold(element)):
        written = element.get("ID")
        if not written or written not in parents:
            continue
        if by_id.setdefault(written, element) is not element and _can_hold(element):
            problems[element] = f"another has its ID, {tidy(written)}, and takes what is in them"
    holders = {e: by_id[e.attrib["PARENTID"]] for e in elements if e.get("PARENTID") in by_id}
    problems |= {e: why for e in holders if (why := _misplaced(e, holders))}
    members = defaultdict[Element | None, list[Element]](list)
    for element in elements:
        loose = element in holders and _misplaced(element, holders)
        members[None if loose else holders.get(element)].append(element)

    def read(element: Element, depth: int) -> Purchase:
        purchase = _purchase(element, edition, section, depth)
        parts = (*purchase.parts, *(read(member, depth + 1) for member in members[element]))
        return attrs.evolve(purchase, parts=parts, problem=problems.get(element, purchase.problem))

    return tuple(read(element, 1) for element in members[None])


def _can_hold(element: Element) -> bool:
    """Whether it may have members. A skill enhancer, which has a tag of its own, is a list."""
    return element.tag not in (*_VAGUE_TAGS, "MANEUVER") or _word(element, "XMLID") in _HOLDERS


def _misplaced(element: Element, holders: dict[Element, Element]) -> str:
    """Why it cannot be inside what its PARENTID names, if it cannot."""
    if not _can_hold(holders[element]):
        return "its PARENTID names something that is no framework or list"
    chain = [element]
    while chain[-1] in holders:
        if holders[chain[-1]] in chain:
            return "its PARENTID runs in a loop"
        chain.append(holders[chain[-1]])
        if len(chain) > DEEPEST_PURCHASE // 2:
            return f"it is inside more than {DEEPEST_PURCHASE // 2 - 1} lists and frameworks"
    return ""


def _word(element: Element, name: str) -> str:
    return tidy(element.get(name, "")).upper()


def _text(element: Element, name: str) -> str:
    return tidy(element.get(name, ""), LONGEST_TEXT)


def _xmlid(element: Element, edition: int, holder: Kind | None) -> str:
    """Frameworks go by their tag, and so may the purchases of an old file."""
    if (written := _word(element, "XMLID")) not in ("", "GENERIC_OBJECT"):
        return written
    if element.tag in _VAGUE_TAGS:
        alias = _text(element, "ALIAS")
        return old_files.xmlid_of(element.tag, alias, edition, holder) or element.tag
    return tidy(element.tag)


def _purchase(
    element: Element, edition: int, section: Section, depth: int, holder: Kind | None = None
) -> Purchase:
    xmlid, wrong = _xmlid(element, edition, holder), _bad_numbers(element)
    kind = old_files.kind_for(element.tag, xmlid, edition, holder)
    problems = list(wrong.values())
    if element.tag not in _KNOWN_TAGS and tidy(element.tag) != xmlid:
        problems.append(f"<{tidy(element.tag)}> is no tag of Hero Designer's")
    children = [child for child in element if child.tag != "NOTES"]
    values = _values(element, wrong)
    if max(len(children), len(values)) > MOST_DETAILS:
        problems.append(f"it has more than {MOST_DETAILS} parts, modifiers or attributes")
    if children and depth >= DEEPEST_PURCHASE:
        problems.append(f"it is nested more than {DEEPEST_PURCHASE} deep")
        children = []
    nested = defaultdict[str, list[Purchase]](list)
    for child in children[:MOST_DETAILS]:
        read = _purchase(child, edition, section, depth + 1, kind)
        nested[child.tag if child.tag in _DETAILS else "PART"].append(read)
        if read.problem and child.tag in _DETAILS:
            problems.append(f"{read.label}: {read.problem}")
    levels, base = ("" if key in wrong else _figure(element, key) for key in ("LEVELS", "BASECOST"))
    option_alias, sfx = _text(element, "OPTION_ALIAS"), tidy(element.get("SFX", ""))
    option = _word(element, "OPTIONID") or old_files.option_of(
        kind, _text(element, "OPTION"), option_alias
    )
    return Purchase(
        xmlid,
        edition,
        section,
        id="" if element.tag in _DETAILS else tidy(element.get("ID", "")),
        name=tidy(element.get("NAME", "")),
        alias=_text(element, "ALIAS") or _text(element, "DISPLAY"),
        levels=int(Fraction(levels or 0)),
        base=Fraction(base).limit_denominator(1000) if base else None,
        option=option,
        option_alias=option_alias,
        input=_text(element, "INPUT"),
        sfx="" if sfx == "Default" else sfx,
        values=values[:MOST_DETAILS],
        adders=tuple(nested["ADDER"]),
        modifiers=tuple(nested["MODIFIER"]),
        parts=tuple(nested["PART"]),
        problem=tidy(problems[0], LONGEST_TEXT) if problems else "",
    )


def _figure(element: Element, name: str) -> str:
    """A number as it is written, or nothing if it is left blank."""
    return "" if (written := element.get(name, "").strip()) == "--" else written


def _bad_numbers(element: Element) -> dict[str, str]:
    """What is wrong with each attribute that should be a number and is not."""
    wrong = {}
    for name in element.attrib:
        if name in _DECIMALS:
            shape, wanted = _DECIMAL, "a number"
        elif name in _WHOLES or name.endswith("LEVELS"):
            shape, wanted = _WHOLE, "a whole number"
        else:
            continue
        if (written := _figure(element, name)) and not shape.fullmatch(written):
            wrong[name] = f'{tidy(name)} must be {wanted} of up to 6 digits, not "{tidy(written)}"'
    return wrong


def _values(element: Element, wrong: dict[str, str]) -> tuple[tuple[str, str], ...]:
    names = (name for name in element.attrib if name not in _NOT_VALUES and name not in wrong)
    written = ((name, _text(element, name)) for name in names if _KEPT_NAME.fullmatch(name))
    return tuple(
        (name, text) for name, text in written if text.upper() not in ("", _USUAL.get(name))
    )
