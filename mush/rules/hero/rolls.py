"""A character's rolls on 3d6: characteristics, PER, skills and the like."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import attrs

from mush.names import pick
from mush.rules.hero import skills
from mush.rules.hero.arithmetic import nearest
from mush.rules.hero.catalog import Covers, Stat
from mush.rules.hero.foci import kind_of
from mush.rules.hero.purchase import Purchase

if TYPE_CHECKING:
    from mush.rules.hero.derived_stats import DerivedStats
    from mush.rules.hero.loadout import Item

ROLLED_STATS = (Stat.STR, Stat.DEX, Stat.CON, Stat.BODY, Stat.INT, Stat.EGO, Stat.PRE, Stat.COM)
# Words in the ids of the senses of each group.
SENSE_GROUPS = {
    "sight": ("SIGHT", "VISION", "INFRARED", "ULTRAVIOLET"),
    "hearing": ("HEARING", "SONAR", "ULTRASONIC"),
    "smell": ("SMELL", "TASTE"),
    "touch": ("TOUCH",),
    "radio": ("RADIO", "RADAR", "HRRP"),
    "mental": ("MENTAL", "MINDSCAN"),
}
_SKILL_GROUPS = {Stat.DEX: "agility", Stat.INT: "intellect", Stat.PRE: "interaction"}
_COMBAT_SKILLS = ("FAST_DRAW", "TEAMWORK", "FEINT")


@attrs.frozen
class Roll:
    """Something to roll 3d6 against."""

    label: str
    target: int  # It succeeds on this or less.
    xmlid: str = ""
    key: str = ""  # Its entry in the sheet's rulebook, if it has one.
    aliases: tuple[str, ...] = ()
    ruled: tuple[str, ...] = ()  # The limitations on it, and on the levels that it counts.


def succeeds(total: int, target: int) -> bool:
    """Whether 3d6 make a roll. A 3 always does, and an 18 never."""
    return total == 3 or (total != 18 and total <= target)


def opposing_target(target: int, first_total: int, first_target: int) -> int:
    """Skill against skill: the second roll loses what the first was made by."""
    return target - max(first_target - first_total, 0)


def characteristic_roll(derived: "DerivedStats", stat: Stat) -> int:
    """The roll of any characteristic, with the Skill Levels that apply."""
    return _characteristic(derived, stat).target


def perception_roll(derived: "DerivedStats", group: str = "sight") -> int:
    """PER with a key of `SENSE_GROUPS`, or with Hero Designer's id for a sense or a group."""
    if (target := derived.moves.get(key := (perception_roll, group))) is None:
        target = derived.moves[key] = _perception(derived, _group_of(group.upper())).target
    return int(target)


def skill_roll(derived: "DerivedStats", xmlid: str) -> int | None:
    """The best roll among the sheet's purchases with this XMLID. None without one."""
    return max((roll.target for roll in rolls_of(derived) if roll.xmlid == xmlid), default=None)


def roll_for(derived: "DerivedStats", key: str) -> int | None:
    """The roll of the item with this key in the loadout, if it has one."""
    return next((roll.target for roll in rolls_of(derived) if roll.key == key), None)


def find_roll(derived: "DerivedStats", text: str) -> Roll:
    """The roll that a player's words name. Raises `NoMatch` with a sentence for them."""
    best = {_words(r.label): r for r in sorted(rolls_of(derived), key=lambda roll: roll.target)}
    names = {roll: (label, *map(_words, roll.aliases)) for label, roll in best.items()}
    return pick(_words(text), names, "roll on the sheet")


@lru_cache(maxsize=1024)
def rolls_of(derived: "DerivedStats") -> tuple[Roll, ...]:
    """Every roll of a sheet: characteristics, PER, and then skills and the rest."""
    stats = [s for s in ROLLED_STATS if derived.sheet.edition == 5 or s is not Stat.COM]
    return (
        *(_characteristic(derived, stat) for stat in stats),
        *(_perception(derived, group) for group in ("", *SENSE_GROUPS)),
        *_granted(derived),
        *_purchased(derived),
        *(_detect(derived, item) for item in _items(derived, "DETECT")),
    )


def distinct_rolls(derived: "DerivedStats") -> list[Roll]:
    """Every roll, but for a sense's that is the same as plain PER."""
    rolls = rolls_of(derived)
    per = next(roll.target for roll in rolls if roll.label == "PER")
    return [roll for roll in rolls if not (roll.label.endswith(" PER") and roll.target == per)]


def _detect(derived: "DerivedStats", item: "Item") -> Roll:
    purchase = item.bought.purchase
    target = _perception(derived, _group_of(purchase.text("GROUP"))).target + purchase.levels
    label = purchase.name or f"Detect {purchase.option_alias}".strip()
    return Roll(label, target, purchase.xmlid, item.key, ("Detect",), _limits(item))


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _fifth(derived: "DerivedStats", stat: Stat | None) -> int:
    return nearest(derived.stats[stat], 5) if stat else 0


def _items(derived: "DerivedStats", xmlid: str) -> Iterator["Item"]:
    for item in derived.loadout.items.values():
        if item.bought.purchase.xmlid == xmlid and not (
            item.problem or item.key in derived.withheld
        ):
            yield item


def _limits(item: "Item") -> tuple[str, ...]:
    return tuple(modifier.label for modifier in item.bought.modifiers if not kind_of(modifier))


def _raised(roll: Roll, items: Sequence["Item"]) -> Roll:
    target = roll.target + sum(item.bought.purchase.levels for item in items)
    ruled = dict.fromkeys((*roll.ruled, *(label for item in items for label in _limits(item))))
    return attrs.evolve(roll, target=target, ruled=tuple(ruled))


def _levels(derived: "DerivedStats", names: Sequence[str], *options: str) -> list["Item"]:
    """The Skill Levels that are Overall, have one of the options, or mention one of the names."""
    wanted = [f" {words} " for name in names if (words := _words(name))]

    def applies(levels: Purchase) -> bool:
        text = f" {_words(levels.option_alias)} "
        unchosen = "all intellect skills all" in text
        named = not unchosen and any(name in text for name in wanted)
        return named or levels.option in ("OVERALL", *options)

    return [item for item in _items(derived, "SKILL_LEVELS") if applies(item.bought.purchase)]


def _characteristic(derived: "DerivedStats", stat: Stat) -> Roll:
    roll = Roll(stat.value, skills.STAT_BASE + _fifth(derived, stat), stat.value)
    levels = _levels(derived, [stat.value])
    for_skills = f"{stat.lower()} based"
    return _raised(roll, [i for i in levels if for_skills not in _words(_option_text(i))])


def _option_text(item: "Item") -> str:
    return item.bought.purchase.option_alias


def _group_of(sense: str) -> str:
    groups = (group for group, words in SENSE_GROUPS.items() if any(w in sense for w in words))
    return next(groups, "")


def _perception(derived: "DerivedStats", group: str) -> Roll:
    """Without a group, it counts only what helps every sense."""

    def helps(enhanced: Purchase) -> bool:
        senses = (enhanced.option or "ALL", *(adder.xmlid for adder in enhanced.adders))
        return "ALL" in senses or bool(group and group in map(_group_of, senses))

    label = f"{group.title()} PER".strip()
    aliases = (group, f"PER {group}") if group else ("Perception",)
    roll = Roll(label, skills.STAT_BASE + _fifth(derived, Stat.INT), "PERCEPTION", "", aliases)
    enhanced = [i for i in _items(derived, "ENHANCEDPERCEPTION") if helps(i.bought.purchase)]
    return _raised(roll, [*enhanced, *_levels(derived, ["PER", "Perception"])])


def _built(derived: "DerivedStats", roll: Roll, basis: skills.Basis) -> Roll:
    roll = attrs.evolve(roll, target=basis.number + _fifth(derived, basis.stat))
    if not basis.trained:
        return roll
    names, options = [roll.label, *roll.aliases], ["NONCOMBAT"] * (roll.xmlid not in _COMBAT_SKILLS)
    if basis.stat in _SKILL_GROUPS and skills.SKILLS.get(roll.xmlid, basis.stat):
        names += [_SKILL_GROUPS[basis.stat], f"{basis.stat} based", f"{basis.stat} skills"]
        options += ["AGILITY"] * (basis.stat is Stat.DEX)
    return _raised(roll, _levels(derived, names, *options))


def _granted(derived: "DerivedStats") -> Iterator[Roll]:
    """Those of the game's own data."""
    for key, level in derived.grants.items():
        entry = derived.powers.get(key) or derived.book.skills.get(key)
        if entry is None or key in derived.loadout.items:
            continue
        if getattr(entry, "covers", None) is Covers.FIRST_AID:
            basis = skills.Basis(skills.STAT_BASE + level - 1, Stat.INT, trained=True)
            yield _built(derived, Roll(entry.label, 0, "PARAMEDICS", key, (key,)), basis)
        elif isinstance(own := getattr(entry, "basis", None), skills.Basis):
            yield _built(derived, Roll(entry.label, 0, key.upper(), key, (key,)), own)


def _purchased(derived: "DerivedStats") -> Iterator[Roll]:
    for key, item in derived.loadout.items.items():
        purchase = item.bought.purchase
        try:
            basis = None if item.problem or key in derived.withheld else skills.basis_of(purchase)
        except ValueError:
            continue
        if basis is None:
            continue
        aliases = (purchase.name, purchase.input, skills.kind_of(purchase), purchase.xmlid)
        title, named = skills.title_of(purchase), tuple(filter(None, aliases))
        roll = _built(derived, Roll(title, 0, purchase.xmlid, key, named, _limits(item)), basis)
        extra = (
            i for i in _items(derived, purchase.xmlid) if _adds_to(i.bought.purchase, purchase)
        )
        yield _raised(roll, list(extra))


def _adds_to(levels: Purchase, skill: Purchase) -> bool:
    return levels.flag("LEVELSONLY") and levels.input == skill.input
