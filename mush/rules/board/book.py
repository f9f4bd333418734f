"""Everything that a board fight looks up, loaded from the data files."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from importlib.resources.abc import Traversable

import attrs

from mush.datafile import BadValue, structure
from mush.engine.inputs import CANCEL, LEAVE, PASS, Json
from mush.engine.rulebooks import check_keys, read_sections, require, unstructure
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
        stored: Json = unstructure(self)
        return stored

    @classmethod
    def from_json(cls, stored: Json, source: str = "rulebook") -> "Book":
        """It is checked as the data files are, and raises `DataError` at a mistake."""
        return _checked(structure(stored, cls, source), {}, source)


def load_book(folder: Traversable | None = None) -> Book:
    """The shipped data, with a game's own numbers and entries added or put in their place."""
    names = [f"board/{name}.toml" for name in FILES]
    book, sources = read_sections(Book, names, folder, reactions=load_reactions(folder))
    return _checked(book, sources, "board")


def _checked(book: Book, sources: Mapping[str, str], otherwise: str) -> Book:
    check_keys(book, sources, otherwise)
    for key in book.actions:
        if key in _TAKEN:
            at, problem = (
                f"actions.{key}",
                "is a word that the board already uses; choose another key",
            )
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
