"""Finding what is stored that names data the game no longer has, and telling those concerned."""

import logging
from collections.abc import Iterator
from typing import NamedTuple

from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call
from commands.core.mush import Mush
from commands.core.registry import command
from commands.definitions.store import Defined
from commands.npcs.templates import Templates
from mush.combat import careers
from mush.combat.missions.file import MISSIONS
from mush.engine.inputs import MODE
from mush.game import armoury
from mush.modes import MODE_NAMES
from mush.rules.hero.sheet import Sheet
from mush.text import listed, table
from mush.world.objects import Obj
from mush.world.saved import Contents

log = logging.getLogger(__name__)

_MOST_LOGGED, _MOST_SHOWN = 20, 200
_PLUGIN = "a plugin"
_REMEDY = "All of it is kept. Put the data back and @reload, and it works again."


class Lack(NamedTuple):
    holder: str
    what: str
    files: str  # Where it would be, in the data folder.


def _upper(keys: list[str]) -> str:
    return listed(map(str.upper, keys))


def _hero_lacks(game: Mush, obj: Obj) -> dict[str, list[str]]:
    """The missing keys of a fighter's sheet and of a player's draft."""
    defined, sheets = game.part(Defined), {}
    if obj in game.fighters.characters:
        sheets["sheet"] = defined.sheet_of(obj)
    if drafts := game.part(Accounts).drafts_of(obj):
        sheets["draft"] = Sheet.from_json(drafts[-1])
    return {name: gone for name, sheet in sheets.items() if (gone := defined.missing(sheet))}


def lacks(game: Mush) -> Iterator[Lack]:
    """It reads every object and sheet."""
    book, missions = game.part(Defined).book, set(game.missions.catalogue.names())
    for misfit in book.misfits:
        yield Lack(f"The definition of {misfit.key.upper()}", misfit.problem, "hero/")
    for key, template in game.part(Templates).stored.items():
        if gone := Sheet.from_json(template.sheet).missing(book):
            yield Lack(f"The template {key}", _upper(gone), "hero/")
    for obj in game.world.objects.values():
        if (weapon := armoury.weapon_key(obj)) and weapon not in game.mode.gear:
            yield Lack(_name(obj), weapon.upper(), "hero/weapons.toml")
        for name in obj.data.get(MISSIONS, ()):
            if name not in missions:
                yield Lack(_name(obj), f"mission {name}", f"{MISSIONS}/{name}.toml")
        if (mode := obj.data.get(MODE)) and mode not in MODE_NAMES:
            yield Lack(_name(obj), f"mode {mode}", _PLUGIN)
        for rules in careers.played(obj):
            for what in careers.missing(game, obj, game.mode_named(rules)):
                yield Lack(f"{_name(obj)}: {rules} sheet", what, f"{rules}/")
        for name, gone in _hero_lacks(game, obj).items() if game.fighters.can_fight(obj) else ():
            yield Lack(f"{_name(obj)}: {name}", _upper(gone), "hero/")


def _name(obj: Obj) -> str:
    return f"{obj.name} ({obj.ref})"


def _outdated_missions(game: Mush) -> dict[int, str]:
    """By key: a line on each mission that began under other data."""
    return {
        each.key: f"{each.mission.title}, in {_name(game.world.objects[each.room])}, began before"
        " the game's data changed, and goes on under the data that it began with."
        for each in game.fighters.missions()
        if each.mode.digest != game.mode_named(each.mode.name).digest
    }


@extensions.part
class Missing:
    def __init__(self, game: Mush, _contents: Contents) -> None:
        self._game = game
        self._any = False  # As of the last search, so that a sound game searches at no login.

    def search(self) -> list[Lack]:
        found = list(lacks(self._game))
        self._any = bool(found)
        return found

    def review(self) -> None:
        """The data has been read: log what it lacks, and tell those who are connected."""
        found = self.search()
        for lack in found[:_MOST_LOGGED]:
            where = "any plugin" if lack.files == _PLUGIN else f"the data folder's {lack.files}"
            log.warning("%s needs what is not in %s: %s", lack.holder, where, lack.what)
        if found:
            log.warning("%s @missing lists it all.", _REMEDY)
        for line in _outdated_missions(self._game).values():
            log.warning("%s", line)
        for player in self._game.sessions.online:
            self.tell(player, found)

    def tell(self, player: Obj, found: list[Lack] | None = None) -> None:
        game, lines = self._game, []
        for name, gone in _hero_lacks(game, player).items() if self._any else ():
            lines.append(
                f"Your {name} has what the game's data now lacks: {_upper(gone)}."
                " It is kept, and does nothing until the data returns."
            )
        for rules in careers.played(player) if self._any else ():
            lines.append(careers.notice(game, player, game.mode_named(rules)))
        seat = game.fighters.seated(player)
        for key, line in _outdated_missions(game).items() if seat or player.is_wizard else ():
            if player.is_wizard or (seat and key == seat.key):
                lines.append(line)
        if player.is_wizard and self._any and (found := found or self.search()):
            lines.append(f"Stored things that need missing data: {len(found)}. See @missing")
        for line in filter(None, lines):
            game.sessions.announce(player, line)


@extensions.STARTED
def _started(game: Mush) -> None:
    game.part(Missing).review()


@extensions.CONNECTED
def _connected(game: Mush, player: Obj) -> None:
    game.part(Missing).tell(player)


@command("@missing", wizard=True)
def list_missing(call: Call) -> None:
    """List the sheets, drafts, weapons, templates, definitions and rooms that name something
    which the game's data no longer has. They keep it, and it works again when the data is back.
    """
    if call.raw:
        raise call.misused()
    found, lines = call.game.part(Missing).search(), ["Nothing stored needs missing data."]
    if found:
        lines = table(["What", "Needs", "From"], found[:_MOST_SHOWN], max_width=call.width)
        lines += [f"There are {len(found)} in all."] * (len(found) > _MOST_SHOWN) + [_REMEDY]
    call.show([*lines, *_outdated_missions(call.game).values()])
