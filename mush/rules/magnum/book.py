"""Everything that a Magnum fight looks up, loaded from the data files."""

import re
from collections.abc import Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable

import attrs

from mush.datafile import BadValue, structure, suggest
from mush.engine.inputs import Json
from mush.engine.rulebooks import check_keys, read_sections, require, unstructure
from mush.ground import optics
from mush.ground.surfaces import Reactions, load_reactions
from mush.rules.magnum import tables
from mush.rules.magnum.options import Options

FILES = ("rules", "tactics", "traits", "weapons", "ammunition", "gear", "locks", "surfaces")

_KEY = re.compile(r"[a-z0-9][a-z0-9_]{0,23}")  # A calibre may start with a digit.


@attrs.frozen(slots=False, eq=False)
class Book:
    """Magnum's tables: the shipped ones, with a game's own changes."""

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
        stored: Json = unstructure(self)
        return stored

    @classmethod
    def from_json(cls, stored: Json, source: str = "rulebook") -> "Book":
        """It is checked as the data files are, and raises `DataError` at a mistake."""
        return _checked(structure(stored, cls, source), {}, source)


def load_book(options: Options | None = None, folder: Traversable | None = None) -> Book:
    """The shipped data, with a game's own numbers and entries added or put in their place."""
    book, sources = read_sections(
        Book,
        [f"magnum/{name}.toml" for name in FILES],
        folder,
        options=options or Options(),
        sight=optics.load_optics(folder),
        reactions=load_reactions(folder),
    )
    return _checked(book, sources, "magnum")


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


def _checked(book: Book, sources: Mapping[str, str], otherwise: str) -> Book:
    # Imported here, because a sheet is read against a book.
    from mush.rules.magnum.sheet import read_sheet

    check_keys(book, sources, otherwise, _KEY)
    for entry, key, section, names in _references(book):
        source = sources.get(entry, otherwise)
        require(names, getattr(book, section), source, f"{entry}.{key}", section)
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
