"""Everything that a Hero fight looks up, loaded from the data files."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

import attrs

from mush.datafile import DataError, read_toml, structure
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.data import data_files
from mush.engine.inputs import CANCEL, LEAVE
from mush.rules.hero.catalog import Grantable, Maneuver, Power, Skill, Species, Weapon
from mush.rules.hero.tables import Location, Options, Tables

T = TypeVar("T")

TARGET, DRAW, SLING, SHOOT = "target", "draw", "sling", "shoot"
SETTING, POWER, PARAMEDICS = "setting", "power", "paramedics"
RECOVER, ABORT, RELEASE, LEVELS = "recover", "abort", "release", "levels"
_RESERVED = {CANCEL, LEAVE, TARGET, DRAW, SLING, SHOOT, SETTING, POWER}
_RESERVED |= {RECOVER, ABORT, RELEASE, LEVELS}
_KEY = re.compile(r"[a-z][a-z0-9_]{0,23}")


@attrs.frozen(slots=False, eq=False)
class Rulebook:
    tables: Tables
    options: Options
    species: Mapping[str, Species]
    maneuvers: Mapping[str, Maneuver]
    powers: Mapping[str, Power]
    skills: Mapping[str, Skill]
    weapons: Mapping[str, Weapon]

    @cached_property
    def grantable(self) -> Mapping[str, Grantable]:
        return {**self.maneuvers, **self.powers, **self.skills, **self.weapons}

    @cached_property
    def location_by_roll(self) -> Mapping[int, tuple[str, Location]]:
        places = self.tables.locations.items()
        return {roll: (name, place) for name, place in places for roll in place.rolls}

    @cached_property
    def wait_for_phase(self) -> Sequence[Sequence[int]]:
        """By SPD, then by moment modulo 12: the segments until the next Phase."""
        turn = SEGMENTS_PER_TURN
        return [()] + [
            [min((phase - moment - 1) % turn + 1 for phase in phases) for moment in range(turn)]
            for phases in self.tables.speed_chart
        ]


def load_rulebook(options: Options | None = None, folder: Traversable | None = None) -> Rulebook:
    """The shipped data, with the entries of a game's own `folder` added or put in their place."""
    sources: dict[str, str] = {}
    tables: dict[str, Any] = {}
    for file in (table_files := data_files("hero/tables.toml", folder)):
        tables |= {key.lower(): value for key, value in read_toml(file).items()}
    species_sources: dict[str, str] = {}
    book = Rulebook(
        tables=structure(tables, Tables, str(table_files[-1])),
        options=options or Options(),
        species=_entries("species", Species, folder, species_sources),
        maneuvers=_entries("maneuvers", Maneuver, folder, sources),
        powers=_entries("powers", Power, folder, sources),
        skills=_entries("skills", Skill, folder, sources),
        weapons=_entries("weapons", Weapon, folder, sources),
    )
    for key, species in book.species.items():
        for grant in species.grants:
            if grant.lower() not in book.grantable:
                raise DataError(
                    f"{species_sources[key]}: {key}.grants.{grant}: "
                    "there is no such maneuver, power, skill or weapon"
                )
    if book.tables.default_species.lower() not in book.species:
        raise DataError(f"{table_files[-1]}: default_species: there is no such species")
    return book


def _entries(
    name: str, shape: type[T], folder: Traversable | None, sources: dict[str, str]
) -> dict[str, T]:
    """One kind of entry. `sources` says where each key so far came from, to catch clashes."""
    entries: dict[str, T] = {}
    for file in data_files(f"hero/{name}.toml", folder):
        for written, raw in read_toml(file).items():
            key = written.lower()
            if not _KEY.fullmatch(key) or key in _RESERVED:
                raise DataError(
                    f"{file}: {written}: a name is one word of up to 24 letters, digits or _, "
                    f"and none of {', '.join(sorted(_RESERVED))}"
                )
            if key in sources and (key not in entries or sources[key] == str(file)):
                raise DataError(f"{file}: {written}: this name is already used in {sources[key]}")
            entries[key] = structure(raw, shape, str(file), written)
            sources[key] = str(file)
    return entries
