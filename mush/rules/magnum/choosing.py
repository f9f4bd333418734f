"""One change to a player's sheet, held to its budgets. A `ValueError` is a sentence."""

import re
from typing import Any

import attrs

from mush.rules.magnum.book import Book, key_of, lookup
from mush.rules.magnum.sheet import (
    ATTRIBUTE_NAMES,
    AVERAGE,
    MOST_OF_AN_ITEM,
    SKILL_NAMES,
    Sheet,
    figure,
    misfit,
    shifted,
)
from mush.rules.magnum.tables import FISTS, MAX_ATTRIBUTE, MAX_LEVEL, MAX_SKILL

SLOTS = {
    "traits": "traits",
    "weapon": "weapons",
    "attachments": "attachments",
    "ammunition": "ammunition",
    "sidearm": "weapons",
    "melee": "weapons",
    "armour": "armour",
}
_ALIASES = {"ammo": "ammunition", "armor": "armour"}
_NONE = ("none", "nothing")


def attribute_points(book: Book, sheet: Sheet) -> int:
    """Those left to spend. It is worked out from the sheet, so it cannot drift."""
    spent = sum(value - AVERAGE for value in sheet.attributes.values())
    return book.advancement.attribute_points - spent


def skill_points(book: Book, sheet: Sheet) -> int:
    return (sheet.level - 1) * book.advancement.skill_points - sum(sheet.trained.values())


def choose(book: Book, sheet: Sheet, what: str, value: str, free: bool) -> Sheet:
    gear = {key: item.name for key, item in book.items.items()}
    names = {key: key for key in (*SLOTS, "level")} | gear | ATTRIBUTE_NAMES | SKILL_NAMES
    key = _ALIASES.get(key_of(what)) or lookup(what, names, "the things to choose")
    value = value.strip()
    if (key in ATTRIBUTE_NAMES or key == "traits") and sheet.missions and not free:
        raise ValueError("Attributes and traits are fixed after your first mission.")
    if key in SKILL_NAMES:
        return _skill(book, sheet, key, value, free)
    if key == "level":
        if not free:
            raise ValueError("Levels come from missions.")
        return attrs.evolve(sheet, level=_number("Level", value, sheet.level, 1, MAX_LEVEL))
    if key in ATTRIBUTE_NAMES:
        changed = _attribute(book, sheet, key, value)
    elif key in SLOTS:
        changed = _slot(book, sheet, key, value)
    else:
        had = sheet.items.get(key, 0)
        count = _number(f"The number of {key}", value, had, 0, MOST_OF_AN_ITEM)
        items = {name: n for name, n in {**sheet.items, key: count}.items() if n}
        changed = attrs.evolve(sheet, items=items)
    if problem := misfit(book, changed):
        raise ValueError(f"{problem[1][0].upper()}{problem[1][1:]}.")
    if not free:
        _hold_to_budgets(book, sheet, changed)
    return changed


def _number(name: str, typed: str, now: int, low: int, high: int) -> int:
    """A value outright, or a step such as +2. Nothing at all is one more."""
    typed = "0" if typed.casefold() in _NONE else typed or "+1"
    if re.fullmatch(r"[+-]?[0-9]{1,6}", typed):
        wanted = int(typed) + (now if typed[0] in "+-" else 0)
        if low <= wanted <= high:
            return wanted
    raise ValueError(f"{name} is a whole number from {low} to {high}. It is now {now}.")


def _attribute(book: Book, sheet: Sheet, key: str, value: str) -> Sheet:
    """The value typed is the one that the sheet shows, with the traits' shift in it."""
    now = shifted(book, sheet)[key]
    shift = now - sheet.attributes.get(key, AVERAGE)
    low, high = max(1, 1 + shift), min(MAX_ATTRIBUTE, MAX_ATTRIBUTE + shift)
    name = ATTRIBUTE_NAMES[key] + (", with your traits," if shift else "")
    wanted = _number(name, value, now, low, high)
    return attrs.evolve(sheet, attributes={**sheet.attributes, key: wanted - shift})


def _skill(book: Book, sheet: Sheet, key: str, value: str, free: bool) -> Sheet:
    name, now, trained = (
        SKILL_NAMES[key],
        figure(book, sheet).skills[key],
        sheet.trained.get(key, 0),
    )
    wanted = _number(name, value, now, 1, MAX_SKILL)
    if free:
        kept = min(trained, wanted - 1)
        skills = {**sheet.skills, key: wanted - kept}
        return attrs.evolve(sheet, skills=skills, trained={**sheet.trained, key: kept})
    if wanted < now:
        raise ValueError(f"{name} is {now}, and skill points once spent stay spent.")
    if wanted - now > (left := max(0, skill_points(book, sheet))):
        raise ValueError(
            f"{name} {wanted} costs {wanted - now}, and you have {left} skill points. "
            "They come with levels, and levels from missions."
        )
    return attrs.evolve(sheet, trained={**sheet.trained, key: trained + wanted - now})


def _slot(book: Book, sheet: Sheet, slot: str, value: str) -> Sheet:
    section = SLOTS[slot]
    if not value:
        raise ValueError(f"Choose from {', '.join(getattr(book, section))}; or none.")
    nothing = value.casefold() in _NONE
    chosen: Any
    if slot in ("traits", "attachments"):
        chosen = () if nothing else _listed(book, section, getattr(sheet, slot), value)
    elif nothing:
        chosen = "none" if slot == "armour" else None
    else:
        chosen = book.find(section, value)
    changed = attrs.evolve(sheet, **{slot: chosen})
    if slot != "weapon":
        return changed
    weapon = book.weapons[changed.weapon or FISTS]
    return attrs.evolve(
        changed,
        attachments=tuple(key for key in sheet.attachments if key in weapon.fits),
        ammunition=sheet.ammunition if sheet.ammunition in weapon.ammunition else None,
    )


def _listed(book: Book, section: str, had: tuple[str, ...], value: str) -> tuple[str, ...]:
    """A whole new list, or with + and - the old one changed."""
    words = [word.strip() for word in value.split(",") if word.strip()]
    found = dict.fromkeys(had if value[0] in "+-" else ())
    for word in words:
        key = book.find(section, word)
        if word[0] == "-":
            found.pop(key, None)
        else:
            found[key] = None
    return tuple(found)


def _hold_to_budgets(book: Book, before: Sheet, after: Sheet) -> None:
    """A sheet that a wizard put over a budget may stay there, but go no further."""
    left = attribute_points(book, before)
    if (cost := left - attribute_points(book, after)) > max(0, left):
        raise ValueError(
            f"That costs {cost}, and you have {max(0, left)} attribute points. "
            "Lower another attribute first."
        )
    if after.traits != before.traits:
        if len(after.traits) > book.advancement.traits:
            raise ValueError(f"You can have at most {book.advancement.traits} traits.")
        for key, value in shifted(book, after).items():
            if not 1 <= value <= MAX_ATTRIBUTE:
                name = ATTRIBUTE_NAMES[key]
                raise ValueError(f"That would make {name} {value}. Change {name} first.")
    was, now = figure(book, before), figure(book, after)
    over = now.perceived - now.carry
    if over > 0 and over > was.perceived - was.carry:
        raise ValueError(
            f"Your load would be {float(now.perceived):g} kg, and you could carry {now.carry}. "
            "Leave something behind first."
        )
