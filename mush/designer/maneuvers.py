"""Martial maneuvers, matched to the game's by their numbers or their name."""

import re

from mush.designer.attacks import Attack
from mush.designer.document import Item
from mush.designer.draft import Draft, NotCarried
from mush.rules.hero.catalog import ManeuverEffect

_KILLING_STRIKE = "kstrike"
_SIDE_EFFECTS = re.compile(
    r"falls?\b|must follow|requires|v/\d|fmove|half move|take|crush|lasting|disable|throw", re.I
)


def is_killing(item: Item) -> bool:
    return "KILLINGDC]" in item.word("EFFECT")


def read_killing_strike(draft: Draft, item: Item) -> Attack:
    classes = item.number("DC") // (2 if draft.edition == 5 else 1)
    ocv, notes = draft.book.powers[_KILLING_STRIKE].ocv, []
    if (item.number("OCV"), item.number("DCV")) != (ocv, 0):
        notes.append(f"as {_KILLING_STRIKE.upper()}, it is at {ocv:+} OCV and +0 DCV")
    points = classes * draft.book.tables.points_per_damage_class
    return Attack(item, _KILLING_STRIKE, points, notes=(*notes, *_lost_effects(item)))


def _effect(item: Item) -> ManeuverEffect | None:
    text = item.word("EFFECT")
    if "NND" in text or "FLASHDC" in text:
        return None
    if "VS. GRAB" in text:
        return ManeuverEffect.ESCAPE
    for effect in ManeuverEffect:
        if effect is not ManeuverEffect.STRIKE and effect.name in text:
            return effect
    return ManeuverEffect.STRIKE if re.search("STRIKE|NORMALDC|WEAPONDC", text) else None


def _lost_effects(item: Item) -> list[str]:
    clauses = (clause.strip() for clause in re.split("[,;]", item.text("EFFECT")))
    lost = [clause for clause in clauses if _SIDE_EFFECTS.search(clause)]
    return [f"carried without {', '.join(lost)}"] if lost else []


def carry_maneuver(draft: Draft, item: Item) -> None:
    if item.word("CATEGORY") == "RANGED":
        raise NotCarried("the game has no ranged maneuvers")
    per_class = draft.book.tables.points_per_damage_class
    numbers = (_effect(item), item.number("OCV"), item.number("DCV"), item.number("DC") * per_class)
    known = draft.book.maneuvers.items()
    name = item.word("DISPLAY") or item.word("ALIAS")
    named = [key for key, maneuver in known if maneuver.label.upper() == name]
    alike = [
        key
        for key, m in known
        if (m.effect, m.ocv, m.dcv, m.strength_plus) == numbers
        and m.strength_times == 1
        and not m.delayed
        and (item.flag("ADDSTR") or m.effect is not ManeuverEffect.STRIKE)
    ]
    if not (named or alike):
        raise NotCarried("no maneuver in the game has its name, or its effect and numbers")
    key = (named or alike)[0]
    if key not in alike and item.text("EFFECT"):
        draft.note(item.label, f"carried as {key.upper()}, whose numbers differ")
    for lost in _lost_effects(item):
        draft.note(item.label, lost)
    draft.drop_details(item)
    if not draft.book.maneuvers[key].everyone:
        draft.grants[key] = 1
