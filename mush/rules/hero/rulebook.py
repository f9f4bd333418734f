"""Everything that a Hero fight looks up, loaded from the data files."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from functools import cached_property, lru_cache
from importlib.resources.abc import Traversable
from typing import Any, NamedTuple

import attrs

from mush import plugins
from mush.data_folder import data_files
from mush.datafile import DataError, read_toml, structure, suggest
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.fight import Definitions
from mush.engine.inputs import CANCEL, LEAVE, Json
from mush.engine.rulebooks import KEY, read_overlaid, unstructure
from mush.ground import optics, surfaces
from mush.rules.hero import standard
from mush.rules.hero.catalog import Maneuver, Skill, Species
from mush.rules.hero.entries import Entry, as_written, read_entry
from mush.rules.hero.map import verbs as map_verbs
from mush.rules.hero.map.numbers import MapNumbers
from mush.rules.hero.powers import EFFECTS, Grantable, Power, Weapon
from mush.rules.hero.tables import Location, Options, Tables

DEFINED = "@define"  # Where a mistake in a definition is said to be.
SPECIES = "species"
KINDS: Mapping[str, type[Entry]] = {
    SPECIES: Species,
    "maneuvers": Maneuver,
    "powers": Power,
    "skills": Skill,
    "weapons": Weapon,
}

TARGET, DRAW, SLING, SHOOT = "target", "draw", "sling", "shoot"
SETTING, POWER, PARAMEDICS = "setting", "power", "paramedics"
RECOVER, ABORT, RELEASE, LEVELS = "recover", "abort", "release", "levels"
ATTACK, INVOKE = "attack", "invoke"  # A game's own entries may have these names.
RESERVED = {CANCEL, LEAVE, TARGET, DRAW, SLING, SHOOT, SETTING, POWER}
RESERVED |= {*map_verbs.NAMES, RECOVER, ABORT, RELEASE, LEVELS}
_TABLES, _MAP = "hero/tables.toml", "hero/map.toml"
_VERSIONS = "versions"
_NUMBERS = ("tables", "options", "map", "sight", "reactions")


class Misfit(NamedTuple):
    """A definition that cannot be used, or not all of it, with the data files as they are."""

    kind: str
    key: str
    problem: str  # It starts with the key.


@attrs.frozen(slots=False, eq=False)
class Rulebook:
    """The rules' numbers and every entry, as one fight uses them."""

    tables: Tables
    options: Options
    map: MapNumbers
    sight: optics.Optics
    reactions: surfaces.Reactions
    species: Mapping[str, Species]
    maneuvers: Mapping[str, Maneuver]
    powers: Mapping[str, Power]
    skills: Mapping[str, Skill]
    weapons: Mapping[str, Weapon]
    files: "Rulebook | None" = None  # What lies under the definitions made in the game.
    misfits: tuple[Misfit, ...] = ()
    recorded_versions: Mapping[str, object] | None = None  # If it was read from a stored fight.

    @cached_property
    def grantable(self) -> Mapping[str, Grantable]:
        return {**self.maneuvers, **self.powers, **self.skills, **self.weapons}

    @cached_property
    def all_maneuvers(self) -> dict[str, Maneuver]:
        """With the standard ones that no sheet lists, unless an entry has the name."""
        unlisted = {k: m for k, m in standard.MANEUVERS.items() if k not in self.grantable}
        return {**unlisted, **self.maneuvers}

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

    def entries(self, kind: str) -> Mapping[str, Entry]:
        """One of the `KINDS`."""
        found: Mapping[str, Entry] = getattr(self, kind)
        return found

    def with_definitions(self, defined: Definitions) -> "Rulebook":
        """The files' entries with these laid over them, in place of any earlier definitions.

        Whatever does not fit the files is left out, and listed in the result's `misfits`.
        """
        files = self.files or self
        draft, misfits = _Draft(files), list[Misfit]()
        for kind in sorted(KINDS, key=SPECIES.__eq__):  # Species last, as they name the rest.
            for key, raw in sorted(defined.get(kind, {}).items()):
                try:
                    draft.add(kind, {key: raw}, DEFINED)
                except DataError as error:
                    problems = [str(error).removeprefix(f"{DEFINED}: ")]
                else:
                    problems = draft.trim(kind, key, files.reactions)
                misfits += [Misfit(kind, key, problem) for problem in problems]
        book = draft.bind(
            files.tables, files.options, files.map, files.sight, files.reactions, DEFINED
        )
        return attrs.evolve(book, files=files, misfits=tuple(misfits))

    def to_json(self) -> Json:
        """The whole content. The order of its keys is part of it."""
        content: Json = json.loads(self._text)
        return content

    @cached_property
    def _text(self) -> str:
        entries = {
            kind: {key: as_written(entry) for key, entry in self.entries(kind).items()}
            for kind in KINDS
        }
        content = {name: unstructure(getattr(self, name)) for name in _NUMBERS} | entries
        versions = self.versions() if self.recorded_versions is None else self.recorded_versions
        return json.dumps(content | {_VERSIONS: versions} if versions else content)

    def versions(self) -> Mapping[str, object]:
        """Those of the effects and modifiers in use that are a plugin's or have been revised."""
        entries: list[Power | Weapon] = [*self.powers.values(), *self.weapons.values()]
        parts = [part for entry in entries for part in entry.hooks.parts]
        return {
            f"{'effect' if isinstance(part, Power) else 'modifier'} {part.name}": part.version
            for part in parts
            if part.version != 1 or not type(part).__module__.startswith(f"{__package__}.")
        } | plugins.versions(*map(type, parts))

    @classmethod
    def from_json(cls, stored: Json, source: str = "rulebook") -> "Rulebook":
        """It is checked as the data files are, and raises `DataError` at a mistake."""
        parts = structure(stored, dict[str, dict[str, object]], source)
        for name in (*_NUMBERS, *KINDS):
            if name not in parts:
                raise DataError(f"{source}: {name}: is missing")
        draft = _Draft()
        for kind in KINDS:
            draft.add(kind, parts[kind], source)
        tables = structure(parts["tables"], Tables, source, "tables")
        options = structure(parts["options"], Options, source, "options")
        on_maps = structure(parts["map"], MapNumbers, source, "map")
        sight = structure(parts["sight"], optics.Optics, source, "sight")
        reactions = structure(parts["reactions"], surfaces.Reactions, source, "reactions")
        book = draft.bind(tables, options, on_maps, sight, reactions, source)
        return attrs.evolve(book, recorded_versions=parts.get(_VERSIONS, {}))

    @cached_property
    def digest(self) -> str:
        """Rulebooks with the same content have the same digest."""
        return hashlib.sha256(self._text.encode()).hexdigest()


def load_rulebook(options: Options | None = None, folder: Traversable | None = None) -> Rulebook:
    """The shipped data, with the entries of a game's own `folder` added or put in their place."""
    names = (_TABLES, _MAP, *(f"hero/{kind}.toml" for kind in KINDS), optics.FILE, surfaces.FILE)
    content = repr([read_toml(file) for name in names for file in data_files(name, folder)])
    return _rulebook_of(options or Options(), folder, content)  # type: ignore[arg-type]


@lru_cache(maxsize=16)
def _rulebook_of(options: Options, folder: Traversable | None, _content: str) -> Rulebook:
    """Until a file changes, one book serves all, as do the numbers worked out from it."""
    tables, draft = read_overlaid(_TABLES, Tables, folder), _Draft()
    for kind in KINDS:
        for file in data_files(f"hero/{kind}.toml", folder):
            draft.add(kind, read_toml(file), str(file))
    on_maps = read_overlaid(_MAP, MapNumbers, folder)
    sight, reactions = optics.load_optics(folder), surfaces.load_reactions(folder)
    source, map_source = (str(data_files(name, folder)[-1]) for name in (_TABLES, _MAP))
    for name in on_maps.surfaces:
        if name not in reactions.names:
            hint = suggest(name, reactions.names)
            raise DataError(f"{map_source}: surfaces.{name}: there is no such surface; {hint}")
    return draft.bind(tables, options, on_maps, sight, reactions, source)


class _Draft:
    """Gathers entries. Files, definitions and records all pass its checks."""

    def __init__(self, start: Rulebook | None = None) -> None:
        self._entries: dict[str, Any] = {k: dict(start.entries(k)) if start else {} for k in KINDS}
        self._sources = {(k, key): f"the {k}" for k in KINDS for key in self._entries[k]}

    def add(self, kind: str, written_entries: Mapping[str, object], source: str) -> None:
        rivals = [] if kind == SPECIES else [k for k in KINDS if k not in (kind, SPECIES)]
        seen: set[str] = set()
        for written, raw in written_entries.items():
            key = written.lower()
            if raw is False and source != DEFINED:
                self._leave_out(kind, written, source)
                continue
            if not KEY.fullmatch(key) or key in RESERVED:
                raise DataError(
                    f"{source}: {written}: a name is one word of up to 24 letters, digits or _, "
                    f"and none of {', '.join(sorted(RESERVED))}"
                )
            for other in [kind] if key in seen else rivals:
                if used := self._sources.get((other, key)):
                    raise DataError(f"{source}: {written}: this name is already used in {used}")
            self._entries[kind][key] = read_entry(raw, KINDS[kind], source, written)
            self._sources[kind, key] = f"the {kind}" if source == DEFINED else source
            seen.add(key)

    def _leave_out(self, kind: str, written: str, source: str) -> None:
        if (key := written.lower()) not in self._entries[kind]:
            hint = suggest(key, self._entries[kind])
            raise DataError(f"{source}: {written}: there is no such entry to leave out; {hint}")
        del self._entries[kind][key], self._sources[kind, key]

    def trim(self, kind: str, key: str, reactions: surfaces.Reactions) -> list[str]:
        """Take out of an entry each name that nothing has, and return the problems."""
        entries, problems = self._entries[kind], []
        entry = entries[key]
        if isinstance(entry, Species):
            grants = dict(entry.grants)
            for name in entry.grants:
                if not any(name.lower() in self._entries[k] for k in KINDS if k != SPECIES):
                    del grants[name]
                    problems.append(
                        f"{key}.grants.{name}: there is no such maneuver, power, skill or weapon"
                    )
            entries[key] = attrs.evolve(entry, grants=grants) if problems else entry
        elif isinstance(entry, Power | Weapon) and entry.modifiers:
            found = {part: part.problem(reactions.names) for part in entry.modifiers}
            if problems := [f"{key}.{part.name}: {why}" for part, why in found.items() if why]:
                entries[key] = attrs.evolve(
                    entry, modifiers=tuple(m for m in found if not found[m])
                )
        return problems

    def bind(
        self,
        tables: Tables,
        options: Options,
        on_maps: MapNumbers,
        sight: optics.Optics,
        reactions: surfaces.Reactions,
        source: str,
    ) -> Rulebook:
        for (kind, key), origin in self._sources.items():
            for problem in self.trim(kind, key, reactions):
                raise DataError(f"{origin}: {problem}")
        for name in sorted(name for name in tables.points_per_effect_die if name not in EFFECTS):
            hint = suggest(name, EFFECTS)
            raise DataError(
                f"{source}: points_per_effect_die.{name}: there is no such effect; {hint}"
            )
        book = Rulebook(tables, options, on_maps, sight, reactions, **self._entries)
        if tables.default_species.lower() not in book.species:
            hint = suggest(tables.default_species, book.species)
            raise DataError(f"{source}: default_species: there is no such species; {hint}")
        return book
