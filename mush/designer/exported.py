"""Our own sheet files: JSON that comes back unchanged."""

import json
from collections.abc import Mapping

import attrs

from mush.datafile import DataError, structure, suggest
from mush.designer.source import is_comment, tidy
from mush.rules.hero.catalog import CORE_STATS, MAX_LEVEL, Maneuver, Stat, check_stats
from mush.rules.hero.powers import Weapon
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet

FORMAT, VERSION = "segment-sheet", 1


@attrs.frozen
class Exported:
    format: str
    version: int
    name: str
    species: str
    stats: dict[Stat, int]
    grants: dict[str, int] = attrs.field(factory=dict)
    learned: dict[str, int] = attrs.field(factory=dict)

    def __attrs_post_init__(self) -> None:
        if missing := [stat for stat in CORE_STATS if stat not in self.stats]:
            raise ValueError(f"stats lacks {', '.join(missing)}")
        check_stats(self.stats)

    def sheet(self, book: Rulebook) -> Sheet:
        """Raises DataError unless the game has everything that it names."""
        species = tidy(self.species).lower()
        if species not in book.species:
            hint = suggest(species, book.species)
            raise DataError(f'species: this game has no "{species}"; {hint}')
        grants, learned = _known(book, "grants", self.grants), _known(book, "learned", self.learned)
        return Sheet(species, {stat: self.stats[stat] for stat in CORE_STATS}, grants, learned)


def _known(book: Rulebook, field: str, levels: Mapping[str, int]) -> dict[str, int]:
    known: dict[str, int] = {}
    for written, level in levels.items():
        key, at = tidy(written).lower(), f"{field}.{tidy(written)}"
        if (entry := book.grantable.get(key)) is None:
            raise DataError(f"{at}: this game has no such maneuver, power, skill or weapon")
        if key in known:
            raise DataError(f"{at}: is given twice")
        most = 1 if isinstance(entry, Maneuver | Weapon) else MAX_LEVEL
        if not 1 <= level <= most:
            raise DataError(f"{at}: the level must be from 1 to {most}, not {level}")
        known[key] = level
    return known


def export(name: str, sheet: Sheet) -> str:
    stored = {
        "format": FORMAT,
        "version": VERSION,
        "name": name,
        "species": sheet.species,
        "stats": {stat.value: sheet.stats[stat] for stat in CORE_STATS},
        "grants": dict(sorted(sheet.grants.items())),
        "learned": dict(sorted(sheet.learned.items())),
    }
    return json.dumps(stored, indent=2)


def _once_each(pairs: list[tuple[str, object]]) -> dict[str, object]:
    table: dict[str, object] = {}
    for key, value in pairs:
        if key in table:
            raise DataError(f"{tidy(key)}: is given twice")
        table[key] = value
    return table


def _cause(error: json.JSONDecodeError) -> str:
    """The slips of editing by hand, which the library reports only as what it expected."""
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if is_comment(rest):
        return f"line {error.lineno} has a comment, which JSON does not allow. Remove it."
    if rest.startswith(",") and rest[1:].lstrip().startswith(("}", "]")):  # From Python 3.13.
        before, rest = error.doc[: error.pos + 1], rest[1:].lstrip()
    if before.endswith(",") and rest.startswith(("}", "]")):
        line = before.count("\n") + 1
        return f"line {line} has a comma after the last entry. Remove it."
    if rest.startswith(tuple("'‘“")):
        return f'line {error.lineno} has {rest[0]} where JSON takes only a plain ".'
    return str(error)


def read_exported(text: str) -> Exported:
    try:
        raw = json.loads(text, object_pairs_hook=_once_each)
    except json.JSONDecodeError as error:
        raise DataError(f"is not valid JSON: {_cause(error)}") from None
    except ValueError as error:
        raise DataError(f"is not valid JSON: {error}") from None
    except RecursionError:
        raise DataError("is nested too deeply") from None
    if not isinstance(raw, dict) or raw.get("format") != FORMAT:
        raise DataError(f'is not an exported sheet: it lacks "format": "{FORMAT}"')
    if isinstance(version := raw.get("version"), int) and version != VERSION:
        raise DataError(f"version: this server reads version {VERSION} only")
    try:
        return structure(raw, Exported, "")
    except DataError as error:  # It may quote a key.
        raise DataError("".join(filter(str.isprintable, str(error)[:300]))) from None
