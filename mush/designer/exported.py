"""Our own sheet files: JSON that comes back unchanged."""

import json
from collections.abc import Mapping, Sequence

import attrs

from mush.datafile import DataError, structure, suggest
from mush.designer.source import is_comment, tidy
from mush.rules.hero.catalog import (
    COMBAT_VALUES,
    CORE_STATS,
    MAX_LEVEL,
    Maneuver,
    Stat,
    check_stats,
)
from mush.rules.hero.powers import Weapon
from mush.rules.hero.rulebook import Rulebook
from mush.rules.hero.sheet import Sheet
from mush.rules.hero.written import Edition, read_stored

FORMAT = "segment-sheet"
VERSIONS = (1, 2)  # The second adds an edition, purchases and combat values.


@attrs.frozen
class Exported:
    format: str
    version: int
    name: str
    species: str
    stats: dict[Stat, int]
    grants: dict[str, int] = attrs.field(factory=dict)
    learned: dict[str, int] = attrs.field(factory=dict)
    edition: Edition = 5
    purchases: tuple[object, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.version == 1 and _needs_second(self.edition, self.purchases, self.stats):
            raise ValueError("'version' must be 2 for an edition, purchases or combat values")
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
        stats = {stat: self.stats[stat] for stat in Stat if stat in self.stats}
        purchases = read_stored(self.purchases, "", "purchases")
        return Sheet(species, stats, grants, learned, purchases, self.edition)


def _needs_second(edition: int, purchases: Sequence[object], stats: Mapping[Stat, int]) -> bool:
    return edition != 5 or bool(purchases) or not COMBAT_VALUES.keys().isdisjoint(stats)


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
    """A sheet that the first version can hold is written in it. A purchase takes one line."""
    second = _needs_second(sheet.edition, sheet.purchases, sheet.stats)
    stored = {
        "format": FORMAT,
        "version": 2 if second else 1,
        "name": name,
        "species": sheet.species,
        "stats": {stat.value: sheet.stats[stat] for stat in Stat if stat in sheet.stats},
        "grants": dict(sorted(sheet.grants.items())),
        "learned": dict(sorted(sheet.learned.items())),
    }
    if not second:
        return json.dumps(stored, indent=2)
    head = json.dumps({**stored, "edition": sheet.edition}, indent=2).removesuffix("\n}")
    listed = ",".join(f"\n    {json.dumps(purchase.to_json())}" for purchase in sheet.purchases)
    return f'{head},\n  "purchases": [{listed}\n  ]\n}}'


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
    if isinstance(version := raw.get("version"), int) and version not in VERSIONS:
        raise DataError("version: this server reads versions 1 and 2 only")
    try:
        return structure(raw, Exported, "")
    except DataError as error:  # It may quote a key.
        raise DataError("".join(filter(str.isprintable, str(error)[:300]))) from None
