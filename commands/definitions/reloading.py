"""Reading the data folder again, in a running game."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from commands.account.screens import hidden_files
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
from mush.data_folder import find_in, fingerprints
from mush.datafile import DataError
from mush.display.narration import Narrator
from mush.folder import layout
from mush.folder.texts import Texts, read_texts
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
        self.at_launch = _launch_files(game)


def _launch_files(game: Mush) -> dict[str, float]:
    """When each file that only a launch or a reboot reads was last changed."""
    settings = game.settings.game
    files = [*Path(settings.plugin_folder).rglob("*.py")] if settings.plugin_folder else []
    files += [Path(settings.folder, layout.SETTINGS)] if settings.folder else []
    return {str(file): file.stat().st_mtime for file in files if file.is_file()}


@command("@reload", wizard=True)
def reload(call: Call) -> None:
    """Read the game's data, texts and help again, and say what differs. Fights go on under the new
    rules, and missions under way end under the old. Plugins and settings need @reboot.

    A mistake in the rules changes nothing. What is defined or reworded in the game still wins.
    See also: @missing
    """
    if call.raw:
        raise call.misused()
    game, defined, own = call.game, call.game.part(Defined), call.game.mode
    with unchanged_on_error():
        folder = existing_folder(call)
        files, texts = fingerprints(folder), read_texts(game.settings.game)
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
    changed = _changed(before, files)
    if others := [name for name in changed if name not in _ITEMISED]:
        notes.append(f"Changed files: {some(others)}.")
    if _STARTER in changed:
        notes.append(f"Only a new database reads {_STARTER}.")
    if folder is not None:
        notes += _mistakes([name for name in changed if name in files], folder, catalogue)
    notes += _text_differences(game.texts, texts)
    game.texts = texts
    if waiting := _changed(game.part(LastRead).at_launch, _launch_files(game)):
        notes.append(f"Changed, and waiting for @reboot: {some(waiting)}.")
    notes += [*layout.strays(game.settings), *hidden_files(game)]
    report(call, "data", " ".join(["Reloaded the data.", *(notes or ["Nothing differs."])]))
    defined.install(book, defined.entries)
    game.modes.others = modes
    game.presenter.narrators.clear()
    game.presenter.narrators.update({**narrators, own.rules: narrator})
    game.part(Accounts).building, game.part(Templates).shipped = building, templates
    game.part(Tutorials).follow(script)
    game.missions.catalogue, game.part(LastRead).files = catalogue, files
    game.part(Missing).review()


def _changed(before: Mapping[str, object], after: Mapping[str, object]) -> list[str]:
    return [name for name in sorted({*before, *after}) if before.get(name) != after.get(name)]


def _text_differences(old: Texts, new: Texts) -> Iterator[str]:
    if names := _changed(old.screens, new.screens):
        yield f"Changed texts: {some(names)}."
    if names := _changed(old.topics, new.topics):
        yield f"Changed help: {some(names)}."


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
