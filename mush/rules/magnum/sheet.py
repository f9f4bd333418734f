"""A character as it is written down, and the numbers that follow from that."""

import json
import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property

import attrs

from mush.datafile import BadValue, structure
from mush.engine.inputs import Json
from mush.engine.rulebooks import number, unstructure
from mush.rules.magnum.ballistics import fitted
from mush.rules.magnum.book import Book, lookup
from mush.rules.magnum.challenge import up
from mush.rules.magnum.tables import (
    ATTRIBUTES,
    FISTS,
    MAX_ATTRIBUTE,
    MAX_LEVEL,
    MAX_SKILL,
    SKILLS,
)

AVERAGE = 5
MOST_OF_AN_ITEM = 20
ATTRIBUTE_NAMES = {
    "STR": "Strength",
    "CON": "Constitution",
    "WIL": "Willpower",
    "AGI": "Agility",
    "INT": "Intelligence",
    "PER": "Perception",
}
SKILL_NAMES = {skill: skill.replace("_", " ").title() for skill in SKILLS}


@attrs.frozen
class Sheet:
    level: int = number(1, MAX_LEVEL, 1)
    attributes: Mapping[str, int] = attrs.Factory(dict)  # Before traits. 5 if left out.
    traits: tuple[str, ...] = ()
    skills: Mapping[str, int] = attrs.Factory(dict)  # In place of what the attribute gives.
    trained: Mapping[str, int] = attrs.Factory(dict)  # Skill points spent on top.
    weapon: str | None = None
    attachments: tuple[str, ...] = ()  # On `weapon`.
    ammunition: str | None = None  # In `weapon`. Its first kind if left out.
    sidearm: str | None = None
    melee: str | None = None
    armour: str = "none"
    items: Mapping[str, int] = attrs.Factory(dict)
    missions: int = number(0, 10**9, 0)
    experience: int = number(0, 10**9, 0)  # Towards the next level.

    def to_json(self) -> Json:
        stored: Json = json.loads(self._text)
        return stored

    @cached_property
    def _text(self) -> str:
        return json.dumps(unstructure(self))


@attrs.frozen
class Stats:
    level: int
    attributes: Mapping[str, int]
    skills: Mapping[str, int]
    hp: int
    ap: int  # Less what too heavy a load takes.
    morale: int
    carry: int
    weight: Fraction
    perceived: Fraction

    def challenge(self, name: str) -> int:
        """What a skill or an attribute brings to a test."""
        return self.skills[name] if name in self.skills else self.resistance(name)

    def resistance(self, attribute: str) -> int:
        return self.attributes[attribute] * 5 + self.level


def shifted(book: Book, sheet: Sheet) -> dict[str, int]:
    """The attributes with the traits' shifts, not yet held to 1..10."""
    shifts: list[Mapping[str, int]] = [
        {str(name): shift for name, shift in book.traits[key].attributes.items()}
        for key in sheet.traits
    ]
    return {
        name: sheet.attributes.get(name, AVERAGE) + sum(shift.get(name, 0) for shift in shifts)
        for name in ATTRIBUTES
    }


def figure(book: Book, sheet: Sheet) -> Stats:
    has = {name: min(MAX_ATTRIBUTE, max(1, n)) for name, n in shifted(book, sheet).items()}
    skills = {
        skill: min(MAX_SKILL, sheet.skills.get(skill, 5 * has[of]) + sheet.trained.get(skill, 0))
        for skill, of in SKILLS.items()
    }
    level = sheet.level
    stats = Stats(
        level=level,
        attributes=has,
        skills=skills,
        hp=30 + 2 * has["CON"] + 2 * has["WIL"] + up(level, 2),
        ap=5 + 2 * has["AGI"] + up(level, 5),
        morale=20 + 3 * has["WIL"] + has["INT"] + level,
        carry=10 + 4 * has["STR"],
        weight=carried_weight(book, sheet),
        perceived=perceived_weight(book, sheet),
    )
    return attrs.evolve(stats, ap=max(1, stats.ap - ap_penalty(book, stats)))


def ap_penalty(book: Book, stats: Stats) -> int:
    return max(0, math.ceil(stats.perceived - stats.carry)) * book.costs.overload


def carried_weight(book: Book, sheet: Sheet) -> Fraction:
    weights = [book.weapons[key].weight for key in (sheet.sidearm, sheet.melee) if key]
    weights += [book.items[key].weight * count for key, count in sheet.items.items()]
    if sheet.weapon:
        weights.append(fitted(book, sheet.weapon, sheet.attachments).weight)
    return sum(weights, book.armour[sheet.armour].weight)


def perceived_weight(book: Book, sheet: Sheet) -> Fraction:
    """What counts against the carry limit."""
    weapon = fitted(book, sheet.weapon, sheet.attachments) if sheet.weapon else book.weapons[FISTS]
    return carried_weight(book, sheet) - min(weapon.relief, weapon.weight)


def read_sheet(book: Book, raw: object, source: str, at: str = "") -> Sheet:
    """A sheet whose every name is a key of the book. Raises `DataError` at a mistake."""
    sheet = structure(raw, Sheet, source, at)

    def mistake(key: str, problem: str) -> BadValue:
        return BadValue(source, f"{at}.{key}".removeprefix("."), problem)

    def find(key: str, section: str, typed: str) -> str:
        try:
            if names := {"attributes": ATTRIBUTE_NAMES, "skills": SKILL_NAMES}.get(section):
                return lookup(typed, names, f"the {section}")
            return book.find(section, typed)
        except ValueError as error:
            raise mistake(
                key, "t" + str(error)[1:] if str(error)[0] == "T" else str(error)
            ) from None

    def one(key: str, section: str) -> str | None:
        typed = getattr(sheet, key)
        return None if typed is None else find(key, section, typed)

    def several(key: str, section: str) -> tuple[str, ...]:
        found = tuple(find(key, section, typed) for typed in getattr(sheet, key))
        if len(set(found)) < len(found):
            raise mistake(key, "names the same one twice")
        return found

    def counts(key: str, section: str, low: int, high: int) -> dict[str, int]:
        for typed, value in getattr(sheet, key).items():
            if not low <= value <= high:
                raise mistake(f"{key}.{typed}", f"must be from {low} to {high}, got {value}")
        pairs = zip(several(key, section), getattr(sheet, key).values(), strict=True)
        return {name: value for name, value in pairs if value}

    sheet = attrs.evolve(
        sheet,
        attributes=counts("attributes", "attributes", 1, MAX_ATTRIBUTE),
        traits=several("traits", "traits"),
        skills=counts("skills", "skills", 1, MAX_SKILL),
        trained=counts("trained", "skills", 0, MAX_SKILL),
        weapon=one("weapon", "weapons"),
        attachments=several("attachments", "attachments"),
        ammunition=one("ammunition", "ammunition"),
        sidearm=one("sidearm", "weapons"),
        melee=one("melee", "weapons"),
        armour=find("armour", "armour", sheet.armour),
        items=counts("items", "items", 0, MOST_OF_AN_ITEM),
    )
    if problem := misfit(book, sheet):
        raise mistake(*problem)
    return sheet


def misfit(book: Book, sheet: Sheet) -> tuple[str, str] | None:
    """The key of a part of the loadout that does not go with the rest, and why."""
    weapon = book.weapons[sheet.weapon or FISTS]
    called = f"the {weapon.name}" if sheet.weapon else "an empty hand"
    slots: dict[str, str] = {}
    for key in sheet.attachments:
        part = book.attachments[key]
        if key not in weapon.fits:
            takes = ", ".join(weapon.fits) or "no attachment"
            return "attachments", f"the {part.name} does not fit {called}, which takes {takes}"
        if (other := slots.setdefault(part.slot, part.name)) != part.name:
            return "attachments", f"the {part.name} and the {other} both need the {part.slot} slot"
    if sheet.ammunition and sheet.ammunition not in weapon.ammunition:
        takes = ", ".join(weapon.ammunition) or "no ammunition"
        return "ammunition", f"{called} takes {takes}"
    if sheet.sidearm and book.weapons[sheet.sidearm].skill != "sidearms":
        return "sidearm", "a sidearm is a pistol, a revolver or an SMG"
    if sheet.melee and not book.weapons[sheet.melee].is_melee:
        return "melee", f"the {book.weapons[sheet.melee].name} is not a melee weapon"
    return None
