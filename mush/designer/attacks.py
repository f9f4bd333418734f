"""Attacks and other powers that take a Phase. A sheet holds one of each kind."""

from collections.abc import Iterable

import attrs

from mush.designer.document import Item
from mush.designer.draft import Draft, NotCarried
from mush.rules.hero import powers
from mush.rules.hero.catalog import Damage

# By XMLID: the entry against PD, and the one against ED.
_ENTRIES = {
    "ENERGYBLAST": ("pblast", "blast"),
    "HKA": ("hka", "ehka"),
    "RKA": ("rka", "erka"),
    "HANDTOHANDATTACK": ("handattack",) * 2,
    "EGOATTACK": ("egoa",) * 2,
    "HEALING": ("heal",) * 2,
    "AID": ("bolster",) * 2,
    "DRAIN": ("sap",) * 2,
    "FLASH": ("dazzle",) * 2,
    "ENTANGLE": ("snare",) * 2,
}
_WITHOUT_END = {"hka": "blade", "rka": "firearm"}
# The points of each part of a die.
_PARTS = {
    Damage.NORMAL: {"PLUSONEPIP": 1, "PLUSONEHALFDIE": 3, "MINUSONEPIP": 4},
    Damage.KILLING: {"PLUSONEPIP": 5, "PLUSONEHALFDIE": 10, "MINUSONEPIP": 10},
    Damage.MENTAL: {"PLUSONEPIP": 2, "PLUSONEHALFDIE": 5, "MINUSONEPIP": 8},
}


@attrs.frozen
class Attack:
    item: Item
    key: str
    points: int
    kept: tuple[str, ...] = ()  # The adders and modifiers that it accounts for.
    notes: tuple[str, ...] = ()


def is_attack(item: Item) -> bool:
    return item.id in _ENTRIES and item.modifier("REGENEXTRATIME") is None


def read_attack(draft: Draft, item: Item) -> Attack:
    physical, energy = _ENTRIES[item.id]
    against = item.word("INPUT") or ("ED" if item.id == "ENERGYBLAST" else "PD")
    key = energy if against.startswith("E") else physical
    reduced = item.modifier("REDUCEDEND")
    free = reduced is not None and reduced.option == "ZERO"
    if free or item.modifier("CHARGES"):
        key = _WITHOUT_END.get(key, key)
    power, tables = draft.book.powers[key], draft.book.tables
    if (stat := getattr(power, "characteristic", None)) and not against.startswith(stat):
        raise NotCarried(f"{key.upper()} works on {stat} only")
    kept = ["HANDTOHANDATTACK", *["REDUCEDEND"] * (free and not power.end_for(tables, 1))]
    if isinstance(power, powers.Hindrance | powers.Support):
        return Attack(item, key, item.levels * power.per_die(tables), tuple(kept))
    assert isinstance(power, powers.Attack)
    damage = power.damage
    parts, adders = _PARTS[damage], [adder.id for adder in item.adders]
    points = item.levels * tables.points_per_die[damage] + sum(parts.get(a, 0) for a in adders)
    swapped = damage is Damage.KILLING and "MINUSONEPIP" in adders
    notes = ("its d6-1 becomes half a die, the same damage class",) * swapped
    return Attack(item, key, points, (*kept, *parts), notes)


def carry_best(draft: Draft, attacks: Iterable[Attack]) -> None:
    best: dict[str, Item] = {}
    for attack in sorted(attacks, key=lambda attack: -attack.points):
        item, key = attack.item, attack.key
        if key in best:
            draft.skip(item.label, f"a sheet holds one {key.upper()}: {best[key].label} is kept")
            continue
        try:
            draft.add(item.label, key, attack.points)
        except NotCarried as reason:
            draft.skip(item.label, str(reason))
            continue
        best[key] = item
        for note in attack.notes:
            draft.note(item.label, note)
        draft.drop_details(item, attack.kept)
