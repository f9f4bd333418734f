"""Everything that a Magnum fight looks up, loaded from the data files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from importlib.resources.abc import Traversable
from typing import Any, get_args, get_origin

import attrs

from mush.datafile import BadValue, read_toml, structure, suggest
from mush.engine.data import data_files
from mush.engine.inputs import Json
from mush.ground import optics
from mush.ground.surfaces import FILE as REACTIONS_FILE
from mush.ground.surfaces import Reactions
from mush.rules.magnum import tables
from mush.rules.magnum.options import Options

FILES = ("rules", "tactics", "traits", "weapons", "ammunition", "gear", "locks", "surfaces")

_KEY = re.compile(r"[a-z0-9][a-z0-9_]{0,23}")


@attrs.frozen(slots=False, eq=False)
class Book:
    options: Options
    sight: optics.Optics
    reactions: Reactions
    costs: tables.Costs
    modifiers: tables.Modifiers
    wounds: tables.Wounds
    things: tables.Things
    noises: tables.Noises
    tactics: tables.Tactics
    advancement: tables.Advancement
    traits: Mapping[str, tables.Trait]
    weapons: Mapping[str, tables.Weapon]
    attachments: Mapping[str, tables.Attachment]
    ammunition: Mapping[str, tables.Ammunition]
    calibres: Mapping[str, tables.Calibre]
    armour: Mapping[str, tables.Armour]
    items: Mapping[str, tables.Item]
    locks: Mapping[str, tables.Lock]
    surfaces: Mapping[str, tables.SurfaceEffect]

    def find(self, section: str, typed: str) -> str:
        """The key of an entry, from its key, its name or the start of either."""
        names = {key: entry.name for key, entry in getattr(self, section).items()}
        return lookup(typed, names, f"the {section}")

    def to_json(self) -> Json:
        """The whole content, with a table for each section."""
        stored: Json = plain(self)
        return stored

    @classmethod
    def from_json(cls, stored: Json, source: str = "rulebook") -> "Book":
        """It is checked as the data files are, and raises `DataError` at a mistake."""
        return _checked(structure(stored, cls, source), {}, source)


def load_book(options: Options | None = None, folder: Traversable | None = None) -> Book:
    """The shipped data, with a game's own numbers and entries added or put in their place."""
    kinds = {field.name: field.type for field in attrs.fields(Book) if field.name != "options"}
    sections: dict[str, Any] = {}
    sources: dict[str, str] = {}
    for name, path in (("sight", optics.FILE), ("reactions", REACTIONS_FILE)):
        for file in data_files(path, folder):
            shared = plain(sections.get(name, {}))
            shared |= {key.lower(): value for key, value in read_toml(file).items()}
            shape: Any = kinds[name]
            sections[name] = structure(shared, shape, str(file))
    found = [data_files(f"magnum/{name}.toml", folder) for name in FILES]
    for file in [files[0] for files in found] + [own for files in found for own in files[1:]]:
        source = str(file)
        for written, table in structure(read_toml(file), dict[str, Json], source).items():
            if (name := written.lower()) not in kinds:
                raise BadValue(source, written, f"unknown section; {suggest(name, kinds)}")
            lowered = {key.lower(): value for key, value in table.items()}
            if len(lowered) < len(table):
                raise BadValue(source, written, "has a key twice, in different letter case")
            kind: Any = kinds[name]
            if get_origin(kind) is Mapping:
                entries = {
                    key: structure(raw, get_args(kind)[1], source, f"{name}.{key}")
                    for key, raw in lowered.items()
                }
                sections[name] = sections.get(name, {}) | entries
            else:
                sections[name] = structure(
                    plain(sections.get(name, {})) | lowered, kind, source, name
                )
            sources |= {f"{name}.{key}": source for key in lowered}
    return _checked(Book(options or Options(), **sections), sources, "magnum")


def key_of(typed: str) -> str:
    return re.sub(r"[\W_]+", "_", typed.casefold()).strip("_")


def lookup(typed: str, names: Mapping[str, str], among: str) -> str:
    """The key that is meant, among keys and their names. A `ValueError` is a sentence."""
    word = key_of(typed)
    if word in names:
        return word
    spellings = {key: (key_of(key), key_of(name)) for key, name in names.items()}
    found = [key for key, forms in spellings.items() if word in forms] or [
        key for key, forms in spellings.items() if word and any(f.startswith(word) for f in forms)
    ]
    if len(found) == 1:
        return found[0]
    shown = typed.strip()[:40]
    if found:
        raise ValueError(f'"{shown}" could be {" or ".join(found)}.')
    hint = suggest(word, names)
    raise ValueError(f'There is no "{shown}" among {among}; {hint}{"" if "?" in hint else "."}')


def plain(value: Any) -> Any:
    """As JSON, without the keys that hold nothing."""
    if attrs.has(type(value)):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, Mapping):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    if isinstance(value, frozenset):
        return sorted(value)
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    return value


def _checked(book: Book, sources: Mapping[str, str], otherwise: str) -> Book:
    # Imported here, because a sheet is read against a book.
    from mush.rules.magnum.sheet import read_sheet

    for field in attrs.fields(Book):
        entries = getattr(book, field.name)
        for key in entries if isinstance(entries, Mapping) else ():
            if not _KEY.fullmatch(key):
                at = f"{field.name}.{key}"
                problem = "a key is one word of up to 24 letters, digits or _"
                raise BadValue(sources.get(at, otherwise), at, problem)
    for entry, key, section, names in _references(book):
        known = getattr(book, section)
        for name in names:
            if name is not None and name not in known:
                problem = f'there is no "{name[:40]}" in {section}; {suggest(name, known)}'
                raise BadValue(sources.get(entry, otherwise), f"{entry}.{key}", problem)
    named = {f"surfaces.{key}": key for key in book.surfaces}
    named |= {f"items.{key}": item.surface for key, item in book.items.items() if item.surface}
    for at, name in named.items():
        if name not in book.reactions.names:
            problem = f'there is no surface "{name[:40]}"; {suggest(name, book.reactions.names)}'
            raise BadValue(sources.get(at, otherwise), at, problem)
    at = "advancement.recruit"
    read_sheet(book, book.advancement.recruit, sources.get(at, otherwise), at)
    return book


def _references(book: Book) -> Iterator[tuple[str, str, str, Iterable[str | None]]]:
    """Each entry and key that names other entries, their section, and the names."""
    yield "weapons", tables.FISTS, "weapons", [tables.FISTS]
    yield "armour", "none", "armour", ["none"]
    for key, weapon in book.weapons.items():
        yield f"weapons.{key}", "calibre", "calibres", [weapon.calibre]
        yield f"weapons.{key}", "ammunition", "ammunition", weapon.ammunition
        yield f"weapons.{key}", "fits", "attachments", weapon.fits
    for key, ammunition in book.ammunition.items():
        yield f"ammunition.{key}", "calibre", "calibres", [ammunition.calibre]
    for key, lock in book.locks.items():
        tools = [way.tool for ways in lock.ways.values() for way in ways]
        yield f"locks.{key}", "ways", "items", tools
