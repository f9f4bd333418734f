"""A character's sheet: what they are, as opposed to how they are doing."""

import json
import re
from collections.abc import Mapping
from functools import cached_property, lru_cache

import attrs

from mush.engine.inputs import Json
from mush.names import pick
from mush.rules.hero.catalog import MAX_LEVEL, Maneuver, Stat, check_stats
from mush.rules.hero.powers import Power, Weapon
from mush.rules.hero.purchase import Purchase
from mush.rules.hero.rulebook import Rulebook

_WITH_LEVEL = re.compile(r"(.+?)[\s:=/]+([+-]?\d{1,9})")


@attrs.frozen(slots=False)
class Sheet:
    """Characteristics before powers, entries of the game's rulebook, and purchases."""

    species: str
    stats: Mapping[Stat, int]
    grants: Mapping[str, int] = attrs.field(factory=dict)  # A wizard's.
    learned: Mapping[str, int] = attrs.field(factory=dict)  # Bought with points.
    purchases: tuple[Purchase, ...] = ()  # The character's own.
    edition: int = 5  # What its characteristics and any new purchase are priced in.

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
        stored: Json = {"species": self.species, "stats": stats, "grants": dict(self.grants)}
        if self.learned:
            stored["learned"] = dict(self.learned)
        if self.purchases:
            stored["purchases"] = list(self._stored_purchases)
        return stored if self.edition == 5 else {**stored, "edition": self.edition}

    @cached_property
    def _stored_purchases(self) -> tuple[Json, ...]:
        return tuple(purchase.to_json() for purchase in self.purchases)

    @cached_property
    def text(self) -> str:
        return json.dumps(self.to_json())

    @classmethod
    def from_json(cls, stored: Json) -> "Sheet":
        stats = {Stat[name]: value for name, value in stored["stats"].items()}
        return cls(
            stored["species"],
            stats,
            dict(stored["grants"]),
            dict(stored.get("learned", ())),
            tuple(map(Purchase.from_json, stored.get("purchases", ()))),
            stored.get("edition", 5),
        )


@lru_cache(maxsize=1024)
def read_sheet(text: str) -> Sheet:
    """The sheet with this `text`."""
    return Sheet.from_json(json.loads(text))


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
