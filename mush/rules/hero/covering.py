"""What a sheet's skill levels and combat talents give to one attack."""

from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING

from mush.rules.hero.catalog import Covers, Skill, Use

if TYPE_CHECKING:
    from mush.rules.hero.derived_stats import DerivedStats

ALL, MARTIAL = Covers.ALL.value, Covers.MARTIAL.value
Tags = Collection[str]


def tags_of(
    verb: str, source: str | None, reach: str, martial: bool = False, killing: bool = False
) -> Tags:
    """The names by which a skill can cover an attack: "hand", "hand martial", its key and so on."""
    tags = [ALL, verb, source or verb, str(reach)]
    if martial:
        tags += MARTIAL, f"{reach} {MARTIAL}"
    if killing and source:
        tags.append(f"{reach} killing")
    return tags


def _skills(derived: "DerivedStats", use: Use, tags: Tags) -> Iterator[str]:
    for key, skill in derived.book.skills.items():
        if skill.use is use and key in derived.grants and _covers(skill, tags):
            yield key


def _covers(skill: Skill, tags: Tags) -> bool:
    names = skill.attacks if skill.covers is Covers.SOME else (skill.covers,)
    return any(name in tags for name in names)


def has(derived: "DerivedStats", use: Use, tags: Tags = (ALL,)) -> bool:
    return any(_skills(derived, use, tags))


def levels(derived: "DerivedStats", use: Use, tags: Tags = (ALL,)) -> int:
    """The levels with this use that cover an attack."""
    return sum(derived.grants[key] for key in _skills(derived, use, tags))


def ocv(derived: "DerivedStats", tags: Tags) -> int:
    shifted = sum(derived.allocation(key)[0] for key in _skills(derived, Use.ANY, tags))
    return shifted + levels(derived, Use.OCV, tags)


def damage_classes(derived: "DerivedStats", tags: Tags) -> int:
    shifted = sum(derived.allocation(key)[2] for key in _skills(derived, Use.ANY, tags))
    return shifted // derived.book.tables.levels_per_damage_class


def dcv(derived: "DerivedStats", reach: str) -> int:
    """From the skills that cover some attacks. `DerivedStats` counts the others."""
    return sum(
        derived.grants[key] if skill.use is Use.DCV else derived.allocation(key)[1]
        for key, skill in derived.book.skills.items()
        if reach in skill.defends and key in derived.grants
    )
