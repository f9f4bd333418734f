"""The entries that wizards have defined, and putting a changed rulebook into play."""

import json
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from commands.core import extensions
from mush.engine.fight import Definitions
from mush.modes import DEFINITIONS, stored_definitions
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import KINDS, SPECIES, Rulebook
from mush.rules.hero.sheet import Sheet
from mush.world import attributes
from mush.world.combat import armoury
from mush.world.combat.new_data import change_data
from mush.world.objects import GOD, Obj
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
        mode = self._game.referee.mode
        assert isinstance(mode, HeroMode)
        return mode.book

    def install(self, book: Rulebook, entries: Definitions) -> None:
        """`book` is the one that has these definitions."""
        game, old = self._game, self._game.referee.mode.weapons
        change_data(game.referee, HeroMode(book))
        for kind, defined in entries.items():
            if defined is not self.entries[kind]:
                game.world.changes.record(DEFINITIONS, kind, partial(self._stored, kind))
        self.entries = entries
        for key, now in game.referee.mode.weapons.items():
            if old.get(key, now) != now:
                self._relabel(key, old[key], now)

    def _stored(self, kind: str) -> object:
        return self.entries[kind] or None

    def _things(self, key: str) -> list[Obj]:
        return [obj for obj in self._game.world.objects.values() if armoury.weapon_key(obj) == key]

    def _relabel(self, key: str, old: tuple[str, str], new: tuple[str, str]) -> None:
        """A name or description that a wizard has given to one weapon is kept."""
        world = self._game.world
        for thing in self._things(key):
            if thing.name == old[0]:
                world.rename(thing, new[0])
            if attributes.value(world, thing, "DESCRIBE") == old[1]:
                attributes.store(world, thing, "DESCRIBE", new[1], GOD)

    def _sheets(self) -> Iterator[tuple[Obj, Sheet]]:
        """Without waking those who are parked."""
        referee = self._game.referee
        for obj, character in referee.characters.items():
            if referee.is_active(obj):
                yield obj, referee.view(obj).me.profile.sheet
            else:
                yield obj, Sheet.from_json(json.loads(character.parked)["sheet"])

    def users(self, kind: str, key: str) -> list[str]:
        """The names of whoever and whatever has this entry."""
        if kind == SPECIES:
            return [obj.name for obj, sheet in self._sheets() if sheet.species == key]
        names = [obj.name for obj, s in self._sheets() if key in s.grants or key in s.learned]
        for species in self.book.species.values():
            if key in map(str.lower, species.grants):
                names.append(f"the {species.label} species")
        return names + [f"{thing.name} ({thing.ref})" for thing in self._things(key)]
