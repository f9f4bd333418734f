"""What is always on: defences, regeneration and skills."""

from collections.abc import Callable

from mush.designer.document import Item
from mush.designer.draft import Draft, NotCarried
from mush.rules.hero.arithmetic import nearest

# The entries for both defences, for PD alone, and for ED alone.
_ARMOR = ("armor", "pdarmor", "edarmor")
_FIELD = ("forcefield", "pdfield", "edfield")
_RESISTANCE = ("resistance", "pdresistance", "edresistance")
_LUCK_PER_LEVEL = 3
_TURNS = dict.fromkeys(("", "TURN", "1TURN", "ONETURN"), 1)
_TURNS |= dict.fromkeys(("MINUTE", "1MINUTE", "ONEMINUTE"), 5)
_SKILLS = {
    "HTH": "hth",
    "RANGED": "ranged",
    "MENTAL": "mental",
    "MARTIAL": "martial",
    "DCV": "dcv",
    "ALL": "combat",
}


def is_worn_armor(item: Item) -> bool:
    worn = item.section == "EQUIPMENT" or item.modifier("REALARMOR") is not None
    return worn and item.id in ("ARMOR", "FORCEFIELD")


def protection(item: Item) -> tuple[int, int]:
    physical, energy = max(item.number("PDLEVELS"), 0), max(item.number("EDLEVELS"), 0)
    if "PDLEVELS" in item.element.attrib or "EDLEVELS" in item.element.attrib:
        return physical, energy
    half = max(item.levels, 0) // 2
    return max(item.levels, 0) - half, half


def _protect(draft: Draft, item: Item, keys: tuple[str, ...], physical: int, energy: int) -> None:
    if not (physical or energy):
        raise NotCarried("it gives no PD or ED")
    both = min(physical, energy)
    for key, points in zip(keys, (both, physical - both, energy - both), strict=True):
        if points:
            draft.add(item.label, key, points)


def _defence(draft: Draft, item: Item) -> None:
    reduced = item.modifier("REDUCEDEND")
    free = reduced is not None and reduced.option == "ZERO"
    tiring = (item.id == "FORCEFIELD" and draft.edition == 5) or item.modifier("COSTSEND")
    keys = _FIELD if tiring and not free else _ARMOR
    _protect(draft, item, _RESISTANCE if item.id == "DAMAGERESISTANCE" else keys, *protection(item))
    for name in ("MDLEVELS", "POWDLEVELS", "FDLEVELS"):
        if points := item.number(name):
            draft.note(item.label, f"carried without its {points} {name.removesuffix('LEVELS')}")
    draft.drop_details(item, ("COSTSEND", *["REDUCEDEND"] * free))


def _combat_luck(draft: Draft, item: Item) -> None:
    points = _LUCK_PER_LEVEL * max(item.levels, 1)
    _protect(draft, item, _ARMOR, points, points)
    draft.note(item.label, "carried as Armor, so it works even when surprised")
    draft.drop_details(item)


def _mental_defense(draft: Draft, item: Item) -> None:
    """The game adds a share of EGO, as 5th edition does and 6th does not."""
    points = item.levels
    if draft.edition == 6 and points > 0 and "mentaldefense" not in draft.grants:
        free = nearest(max(draft.ego, 0), draft.book.tables.ego_per_mental_defense)
        if points <= free:
            draft.note(item.label, f"it comes to {free + 1}, since the game adds {free} for EGO")
        points = max(points - free, 1)
    draft.add(item.label, "mentaldefense", points)
    draft.drop_details(item)


def _regeneration(draft: Draft, item: Item) -> None:
    turns = _TURNS.get((item.modifier("REGENEXTRATIME") or item).option)
    if turns is None:
        raise NotCarried("it is slower than the game's slowest, 1 BODY a minute")
    draft.add(item.label, "regeneration", item.levels * draft.book.tables.mending_per_body // turns)
    draft.drop_details(item, ("REGENEXTRATIME", "SELFONLY", "REDUCEDEND", "PERSISTENT"))


def _combat_levels(draft: Draft, item: Item) -> None:
    if (key := _SKILLS.get(item.option)) is None:
        scope = item.text("OPTION_ALIAS") or item.text("OPTIONID") or "some attacks"
        raise NotCarried(f'the game has no skill level as narrow as "{scope}"')
    draft.add(item.label, key, item.levels)
    draft.drop_details(item)


def _skill_levels(draft: Draft, item: Item) -> None:
    if item.option != "OVERALL":
        raise NotCarried("it does not count in combat")
    draft.add(item.label, "combat", item.levels)
    draft.drop_details(item)


def _paramedics(draft: Draft, item: Item) -> None:
    draft.grants["paramedics"] = 1
    if item.levels:
        draft.note(item.label, f"carried without its {item.levels:+}: the game makes no roll")
    draft.drop_details(item)


CARRIERS: dict[str, Callable[[Draft, Item], None]] = {
    "ARMOR": _defence,
    "FORCEFIELD": _defence,
    "DAMAGERESISTANCE": _defence,
    "COMBAT_LUCK": _combat_luck,
    "MENTALDEFENSE": _mental_defense,
    "REGENERATION": _regeneration,
    "HEALING": _regeneration,  # Any other Healing is used like an attack.
    "COMBAT_LEVELS": _combat_levels,
    "SKILL_LEVELS": _skill_levels,
    "PARAMEDICS": _paramedics,
}
