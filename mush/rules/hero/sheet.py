"""A character's sheet: what they are, as opposed to how they are doing."""

import re
from collections.abc import Mapping

import attrs

from mush.engine.inputs import Json
from mush.names import pick
from mush.rules.hero.catalog import MAX_LEVEL, Maneuver, Stat, check_stats
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.rulebook import Rulebook

_WITH_LEVEL = re.compile(r"(.+?)[\s:=/]+([+-]?\d{1,9})")


@attrs.frozen
class Sheet:
    species: str
    stats: Mapping[Stat, int]
    grants: Mapping[str, int] = attrs.field(factory=dict)  # A wizard's.
    learned: Mapping[str, int] = attrs.field(factory=dict)  # Bought with points.

    @classmethod
    def of_species(cls, book: Rulebook, species: str) -> "Sheet":
        return cls(species, book.species[species].stats)

    def with_stats(self, stats: dict[Stat, int]) -> "Sheet":
        check_stats(stats)
        return attrs.evolve(self, stats={**self.stats, **stats})

    def with_grant(self, key: str, level: int) -> "Sheet":
        return attrs.evolve(self, grants={**self.grants, key: level})

    def without_grant(self, key: str) -> "Sheet":
        return attrs.evolve(self, grants={k: v for k, v in self.grants.items() if k != key})

    def missing(self, book: Rulebook) -> list[str]:
        """The keys that it names and the book lacks."""
        gone = [key for key in {**self.learned, **self.grants} if key not in book.grantable]
        return gone if self.species in book.species else [*gone, self.species]

    def to_json(self) -> Json:
        stats = {str(stat): value for stat, value in self.stats.items()}
        stored = {"species": self.species, "stats": stats, "grants": dict(self.grants)}
        return {**stored, "learned": dict(self.learned)} if self.learned else stored

    @classmethod
    def from_json(cls, stored: Json) -> "Sheet":
        stats = {Stat[name]: value for name, value in stored["stats"].items()}
        return cls(
            stored["species"], stats, dict(stored["grants"]), dict(stored.get("learned", ()))
        )


def find_species(book: Rulebook, text: str) -> str:
    return pick(text, {key: (key, entry.label) for key, entry in book.species.items()}, "species")


def find_grantable(book: Rulebook, text: str) -> str:
    names = {key: (key, entry.label) for key, entry in book.grantable.items()}
    return pick(text, names, "maneuver, power, skill or weapon")


def find_stat(text: str) -> Stat:
    return pick(text, {stat: (stat.value,) for stat in Stat}, "characteristic")


def parse_grant(book: Rulebook, text: str) -> tuple[str, int]:
    """A name with an optional level, such as `armor 5`. Raises ValueError with the cause."""
    match = _WITH_LEVEL.fullmatch(text.strip())
    key = find_grantable(book, match[1] if match else text)
    entry = book.grantable[key]
    if match is None:
        return key, entry.level if isinstance(entry, Power) else 1
    level = int(match[2])
    if isinstance(entry, Maneuver | Weapon) and level != 1:
        raise ValueError(f"{key.upper()} has no levels.")
    if not 1 <= level <= MAX_LEVEL:
        raise ValueError(f"A level must be from 1 to {MAX_LEVEL}, not {level}.")
    return key, level
