"""Reading the data folder again, in a running game."""

from collections.abc import Iterator
from pathlib import Path

from commands.character.accounts import Accounts
from commands.core import extensions
from commands.core.call import Call
from commands.core.mush import Mush
from commands.core.registry import command
from commands.definitions.defining import (
    check_new_keys,
    existing_folder,
    report,
    some,
    unchanged_on_error,
)
from commands.definitions.missing_data import Missing
from commands.definitions.rewording import Rewordings
from commands.definitions.store import Defined
from commands.npcs.templates import Templates
from commands.tutorial.lessons import Tutorials
from commands.tutorial.script import load_script
from mush.combat.missions.file import MISSIONS, Catalogue
from mush.combat.templates import shipped_templates
from mush.data_folder import find_in, fingerprints, strays
from mush.datafile import DataError
from mush.display.narration import Narrator
from mush.ground.layout import load_map
from mush.modes import MODE_NAMES
from mush.rules.hero.costs import load_building
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.rulebook import KINDS, Rulebook, load_rulebook
from mush.world.saved import Contents

# What differs in these is told entry by entry.
_ITEMISED = {f"hero/{name}.toml" for name in (*KINDS, "tables", "messages")}
_STARTER = "world/starter.toml"


@extensions.part
class LastRead:
    """The data folder's files, as they were at the launch or the last @reload."""

    def __init__(self, game: Mush, _contents: Contents) -> None:
        self.files = fingerprints(game.data_folder)


@command("@reload", wizard=True)
def reload(call: Call) -> None:
    """Read the data folder again, and say what differs. Fights go on under the new rules, and
    missions under way end under the old.

    A mistake in the rules changes nothing. What is defined or reworded in the game still wins.
    See also: @missing
    """
    if call.raw:
        raise call.misused()
    game, defined, own = call.game, call.game.part(Defined), call.game.mode
    with unchanged_on_error():
        folder = existing_folder(call)
        files = fingerprints(folder)
        book = load_rulebook(defined.book.options, folder).with_definitions(defined.entries)
        check_new_keys(call, book)
        narrator = Narrator.load(own.rules, folder)
        for key, changes in game.part(Rewordings).changes.items():
            narrator.reword(key, changes, "@reword")
        building, script = load_building(folder), load_script(folder)
        templates = shipped_templates(HeroMode(book), game.fighters.styles, folder)
        altered = [
            n for n in MODE_NAMES if folder and n not in own.compatible_modes and find_in(folder, n)
        ]
        modes = {name: game.modes.load(name) for name in (*altered, *game.modes.others)}
        narrators = {mode.rules: Narrator.load(mode.rules, folder) for mode in modes.values()}
    catalogue, before = Catalogue(folder), game.part(LastRead).files
    notes = list(_differences(defined, book))
    if narrator.wordings != game.presenter.narrator.wordings:
        notes.append("Changed messages.")
    changed = [name for name in sorted({*before, *files}) if before.get(name) != files.get(name)]
    if others := [name for name in changed if name not in _ITEMISED]:
        notes.append(f"Changed files: {some(others)}.")
    if _STARTER in changed:
        notes.append(f"Only a new database reads {_STARTER}.")
    if folder is not None:
        notes += _mistakes([name for name in changed if name in files], folder, catalogue)
        notes += strays(folder)
    report(call, "data", " ".join(["Reloaded the data.", *(notes or ["Nothing differs."])]))
    defined.install(book, defined.entries)
    game.modes.others = modes
    game.presenter.narrators.clear()
    game.presenter.narrators.update({**narrators, own.rules: narrator})
    game.part(Accounts).building, game.part(Templates).shipped = building, templates
    game.part(Tutorials).follow(script)
    game.missions.catalogue, game.part(LastRead).files = catalogue, files
    game.part(Missing).review()


def _mistakes(names: list[str], folder: Path, catalogue: Catalogue) -> Iterator[str]:
    """Those of maps and missions, which stop nothing but their own use."""
    for path in map(Path, names):
        try:
            if path.parent.name == MISSIONS:
                catalogue.load(path.stem)
            elif path.parent.name == "maps":
                load_map(path.stem, folder)
        except DataError as error:
            yield f"This cannot be used: {str(error).rstrip('.')}."


def _differences(defined: Defined, book: Rulebook) -> Iterator[str]:
    old = defined.book
    if book.tables != old.tables:
        yield "Changed tables."
    for kind in KINDS:
        before, after = old.entries(kind), book.entries(kind)
        filed_before, filed = (old.files or old).entries(kind), (book.files or book).entries(kind)
        groups = {
            "New": [key for key in after if key not in before],
            "Changed": [key for key in after if before.get(key, after[key]) != after[key]],
            "Removed": (gone := [key for key in before if key not in after]),
            "Hidden by @define, until @define/delete, are changed": [
                key for key in defined.entries[kind] if filed.get(key) != filed_before.get(key)
            ],
        }
        for what, keys in groups.items():
            if keys:
                yield f"{what} {kind}: {some([key.upper() for key in keys])}."
        for key in gone:
            if users := defined.users(kind, key):
                yield f"{key.upper()} now does nothing for {some(users)}."
