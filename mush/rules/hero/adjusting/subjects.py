"""Reading the free text that says what an adjustment power acts on."""

import re
from functools import lru_cache

from mush.rules.hero import durations
from mush.rules.hero.adjusted import active_points
from mush.rules.hero.catalog import Stat
from mush.rules.hero.derived_stats import DerivedStats
from mush.rules.hero.powers import Power

_STATS = {stat.lower(): stat for stat in Stat} | {
    "strength": Stat.STR,
    "dexterity": Stat.DEX,
    "constitution": Stat.CON,
    "intelligence": Stat.INT,
    "presence": Stat.PRE,
    "comeliness": Stat.COM,
    "speed": Stat.SPD,
    "recovery": Stat.REC,
    "endurance": Stat.END,
    "running": Stat.RUN,
}
_KINDS = {
    "blast": ("ENERGYBLAST",),
    "eb": ("ENERGYBLAST",),
    "ha": ("HANDTOHANDATTACK",),
    "killingattack": ("HKA", "RKA"),
    "rangedkillingattack": ("RKA",),
    "mentalblast": ("EGOATTACK",),
    "resistantprotection": ("FORCEFIELD", "ARMOR"),
    "barrier": ("FORCEWALL",),
    "mental": ("EGOATTACK", "MINDCONTROL", "MENTALILLUSIONS", "MINDSCAN", "TELEPATHY", "MINDLINK"),
    "movement": ("RUNNING", "FLIGHT", "LEAPING", "TELEPORTATION", "SWIMMING", "GLIDING"),
}
_FILLER = frozenset(
    [
        "a",
        "an",
        "the",
        "any",
        "all",
        "one",
        "two",
        "three",
        "four",
        "of",
        "at",
        "time",
        "once",
        "simultaneously",
        "power",
        "powers",
        "ability",
        "abilities",
        "effect",
        "effects",
        "special",
        "sfx",
        "based",
        "related",
        "with",
        "to",
        "half",
        "each",
    ]
)
_ANY_STAT = ("characteristic", "physicalcharacteristic")
_LONGEST_NAME = 3  # In words. Anything longer is a sentence.


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def _squashed(text: str) -> str:
    return "".join(word for word in _words(text) if word not in _FILLER).removesuffix("s")


@lru_cache(maxsize=1024)
def names_in(text: str) -> tuple[str, ...]:
    """The things that a list such as "STR, DEX and any one Fire power" names."""
    names: list[str] = []
    for part in re.split(r"[,;&+/()]|\b(?:and|or)\b", text, flags=re.IGNORECASE):
        words = [word for word in _words(part) if word not in _FILLER and not word.isdecimal()]
        if all(word in _STATS for word in words):
            names += (_STATS[word].value for word in words)
        elif _squashed(part) in _ANY_STAT:
            names += (stat.value for stat in Stat)
        elif len(words) <= _LONGEST_NAME:
            names.append(" ".join(_words(part)))
    return tuple(dict.fromkeys(names))


def _answers_to(power: Power, name: str) -> bool:
    wanted, called = _squashed(name), [power.label, power.name]
    ids = power.designer_ids if power.bought is None else (power.bought.purchase.xmlid,)
    holder = power.bought
    while holder is not None:
        purchase = holder.purchase
        called += purchase.name, purchase.alias, *re.split(r"[/,]", purchase.sfx)
        holder = holder.holder
    if wanted in map(_squashed, called) or name.replace(" ", "").upper() in ids:
        return True
    return wanted.upper() in ids or any(xmlid in ids for xmlid in _KINDS.get(wanted, ()))


def has(power: Power, name: str) -> bool:
    """Whether it has the modifier of this name."""
    return any(part.name == name for part in power.modifiers)


def is_inherent(power: Power) -> bool:
    return has(power, "inherent") or durations.is_inherent(power)


def found_on(derived: DerivedStats, names: tuple[str, ...]) -> list[str]:
    """The characteristics and keys of powers that these name. Of a kind, the largest is first."""
    powers = whole_powers(derived)
    found: list[str] = []
    for name in names:
        if name in Stat.__members__:
            found.append(name)
            continue
        keys = [k for k, p in powers.items() if _answers_to(p, name) and not is_inherent(p)]
        found += sorted(keys, key=lambda k: (k not in derived.powers, -active_points(powers[k])))
    return list(dict.fromkeys(found))


def whole_powers(derived: DerivedStats) -> dict[str, Power]:
    """A sheet's powers as they were bought or granted."""
    if (found := derived.moves.get(whole_powers)) is None:
        book, grants = derived.book, derived.grants
        keys = (key for key in book.powers if key in grants or key in derived.adjustments)
        levels = {**derived.sheet.learned, **derived.sheet.grants, **grants}
        found = {key: book.powers[key].at_level(levels.get(key, 1)) for key in keys}
        derived.moves[whole_powers] = found
    return dict(found)


def drained_together(derived: DerivedStats, key: str) -> list[str]:
    """It, and the rest of its Elemental Control or of the sheet's Unified Powers."""
    powers = whole_powers(derived)
    if key not in powers or (group := _group(powers[key])) is None:
        return [key]
    return [k for k, power in powers.items() if _group(power) == group and not is_inherent(power)]


def _group(power: Power) -> object:
    framework = power.bought and power.bought.framework
    if framework and framework.purchase.xmlid == "ELEMENTAL_CONTROL":
        return framework.purchase
    return "unified" if has(power, "unified") else None
