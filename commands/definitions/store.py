"""The entries that wizards have defined, and putting a changed rulebook into play."""

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.hero import hero_view
from commands.npcs.templates import Templates
from mush.datafile import DataError
from mush.engine.fight import Definitions
from mush.engine.inputs import Json
from mush.game import armoury
from mush.game.new_data import change_data
from mush.modes import DEFINITIONS, stored_definitions
from mush.rules.hero.entries import as_written
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import KINDS, SPECIES, Rulebook
from mush.rules.hero.sheet import Sheet
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush


@extensions.part
class Defined:
    def __init__(self, game: "Mush", contents: Contents) -> None:
        self._game = game
        self.entries: Definitions = {k: {} for k in KINDS} | {
            **stored_definitions(contents.records)
        }

    @property
    def book(self) -> Rulebook:
        mode = self._game.mode
        assert isinstance(mode, HeroMode)
        return mode.book

    def entry(self, kind: str, key: str) -> Json | None:
        """As it is written. A definition is whole, even if the book cannot use all of it."""
        if key in self.entries[kind]:
            return self.entries[kind][key]
        return as_written(found) if (found := self.book.entries(kind).get(key)) else None

    def book_with(self, entries: Definitions) -> Rulebook:
        """The book with other definitions. Raises `DataError` at a misfit that is new."""
        book = self.book.with_definitions(entries)
        for misfit in book.misfits:
            if misfit not in self.book.misfits:
                raise DataError(misfit.problem)
        return book

    def install(self, book: Rulebook, entries: Definitions) -> None:
        """`book` is the one that has these definitions."""
        game = self._game
        change_data(game, HeroMode(book))
        for kind, defined in entries.items():
            if defined is not self.entries[kind]:
                game.world.changes.record(DEFINITIONS, kind, partial(self._stored, kind))
        self.entries = entries

    def _stored(self, kind: str) -> object:
        return self.entries[kind] or None

    def sheet_of(self, obj: Obj) -> Sheet:
        """A fighter's, without waking one who is dormant."""
        if self._game.fighters.is_active(obj):
            return hero_view(self._game, obj).me.derived.sheet
        return Sheet.from_json(json.loads(self._game.fighters.character(obj).dormant)["sheet"])

    def missing(self, sheet: Sheet) -> list[str]:
        """The keys that the book lacks of those that a sheet, or its defined species, names."""
        natural = self.entries[SPECIES].get(sheet.species, {}).get("grants", ())
        gone = [key.lower() for key in natural if key.lower() not in self.book.grantable]
        return list(dict.fromkeys((*sheet.missing(self.book), *gone)))

    def _sheets(self) -> Iterator[tuple[str, Sheet]]:
        for obj in self._game.fighters.characters:
            yield obj.name, self.sheet_of(obj)
        library = self._game.part(Templates)
        for key, template in (*library.shipped.items(), *library.stored.items()):
            yield f"the template {key}", Sheet.from_json(template.sheet)

    def users(self, kind: str, key: str) -> list[str]:
        """The names of whoever and whatever has this entry."""
        if kind == SPECIES:
            return [name for name, sheet in self._sheets() if sheet.species == key]
        names = [name for name, s in self._sheets() if key in s.grants or key in s.learned]
        for species in self.book.species.values():
            if key in map(str.lower, species.grants):
                names.append(f"the {species.label} species")
        return names + [f"{thing.name} ({thing.ref})" for thing in armoury.things(self._game, key)]
