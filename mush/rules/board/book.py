"""Everything that a board fight looks up, loaded from the data files."""

import json
import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable
from typing import Any

import attrs

from mush.datafile import BadValue, read_toml, structure, suggest
from mush.engine.data import data_files
from mush.engine.inputs import CANCEL, LEAVE, PASS, Json
from mush.ground.surfaces import Reactions, load_reactions
from mush.rules.board.tables import (
    CAMP,
    MOVE,
    ONWARD,
    SHIELD,
    Action,
    Effect,
    Kind,
    Opponent,
    Rules,
    Weapon,
)

FILES = ("rules", "weapons", "actions", "archetypes", "monsters", "opponents")

_ENTRIES: Mapping[str, type] = {
    "effects": Effect,
    "weapons": Weapon,
    "actions": Action,
    "archetypes": Kind,
    "monsters": Kind,
    "opponents": Opponent,
}
_KEY = re.compile(r"[a-z][a-z0-9_]{0,23}")
_TAKEN = (SHIELD, MOVE, CAMP, ONWARD, PASS, CANCEL, LEAVE, "at")


@attrs.frozen(slots=False, eq=False)
class Book:
    reactions: Reactions
    rules: Rules
    effects: Mapping[str, Effect]
    weapons: Mapping[str, Weapon]
    actions: Mapping[str, Action]
    archetypes: Mapping[str, Kind]
    monsters: Mapping[str, Kind]
    opponents: Mapping[str, Opponent]

    def to_json(self) -> Json:
        tables = attrs.asdict(self, filter=lambda field, _: field.name != "reactions")
        stored: Json = json.loads(json.dumps(tables))
        return stored | {"reactions": self.reactions.to_json()}

    @classmethod
    def from_json(cls, stored: Json, source: str = "rulebook") -> "Book":
        """It is checked as the data files are, and raises `DataError` at a mistake."""
        tables = structure(stored, dict[str, Json], source)
        if "reactions" not in tables:
            raise BadValue(source, "reactions", "is missing")
        reactions = Reactions.from_json(tables["reactions"])
        return _checked(structure({**tables, "reactions": reactions}, cls, source), {}, source)


def load_book(folder: Traversable | None = None) -> Book:
    """The shipped data, with a game's own numbers and entries added or put in their place."""
    sections: dict[str, Any] = {name: {} for name in _ENTRIES}
    numbers: Json = {}
    sources: dict[str, str] = {}
    found = [data_files(f"board/{name}.toml", folder) for name in FILES]
    for file in [files[0] for files in found] + [own for files in found for own in files[1:]]:
        source = str(file)
        for written, table in structure(read_toml(file), dict[str, Json], source).items():
            lowered = {key.lower(): value for key, value in table.items()}
            if len(lowered) < len(table):
                raise BadValue(source, written, "has a key twice, in different letter case")
            if (name := written.lower()) == "rules":
                numbers |= lowered
                sections[name] = structure(numbers, Rules, source, name)
            elif name in _ENTRIES:
                for key, raw in lowered.items():
                    sections[name][key] = structure(raw, _ENTRIES[name], source, f"{name}.{key}")
                    sources[f"{name}.{key}"] = source
            else:
                hint = suggest(name, ["rules", *_ENTRIES])
                raise BadValue(source, written, f"unknown section; {hint}")
    return _checked(Book(load_reactions(folder), **sections), sources, "board")


def require(names: Iterable[str | None], known: Collection[str], source: str, at: str) -> None:
    for name in names:
        if name is not None and name not in known:
            raise BadValue(source, at, f'there is no "{name[:40]}"; {suggest(name, known)}')


def _checked(book: Book, sources: Mapping[str, str], otherwise: str) -> Book:
    for section in _ENTRIES:
        for key in getattr(book, section):
            at = f"{section}.{key}"
            if not _KEY.fullmatch(key):
                problem = "a key is one word of up to 24 letters, digits or _"
                raise BadValue(sources.get(at, otherwise), at, problem)
            if section == "actions" and key in _TAKEN:
                problem = "is a word that the board already uses; choose another key"
                raise BadValue(sources.get(at, otherwise), at, problem)
    for entry, key, known, names in _references(book):
        require(names, known, sources.get(entry, otherwise), entry + key)
    return book


def _references(book: Book) -> Iterator[tuple[str, str, Collection[str], Iterable[str | None]]]:
    """Each entry and key that names other entries, what it may name, and what it does."""
    surfaces = book.reactions.surfaces
    for key in book.effects:
        yield f"effects.{key}", "", surfaces, [key]
    for key, action in book.actions.items():
        yield f"actions.{key}", ".surface", surfaces, [action.surface]
    for section, kinds in (("archetypes", book.archetypes), ("monsters", book.monsters)):
        for key, kind in kinds.items():
            yield f"{section}.{key}", ".weapon", book.weapons, [kind.weapon]
            yield f"{section}.{key}", ".weapons", book.weapons, kind.weapons
            yield f"{section}.{key}", ".actions", [*book.actions, SHIELD], kind.actions
            yield f"{section}.{key}", ".immune", surfaces, kind.immune
