"""The one place that names the modes and builds them."""

import json
from collections.abc import Callable, Mapping
from importlib.resources.abc import Traversable
from typing import NamedTuple

from mush.datafile import DataError, structure, suggest
from mush.engine.fight import Mode
from mush.engine.inputs import Json
from mush.rules.hero.mode import HeroMode
from mush.rules.hero.posed.mode import PosedMode
from mush.rules.hero.rulebook import Definitions, Rulebook, load_rulebook
from mush.rules.hero.tables import Options

DEFAULT_MODE = HeroMode.name
DEFINITIONS = "definitions"  # The kind of record that holds them, one for each kind of entry.


class _Builder(NamedTuple):
    from_files: Callable[[Mapping[str, object], Traversable | None, str, Definitions], Mode]
    from_data: Callable[[Json, str], Mode]


def _hero(kind: type[HeroMode]) -> _Builder:
    def from_files(
        options: Mapping[str, object], folder: Traversable | None, source: str, defined: Definitions
    ) -> Mode:
        book = load_rulebook(structure(options, Options, source, kind.rules), folder)
        return kind(book.with_definitions(defined) if defined else book)

    return _Builder(from_files, lambda data, source: kind(Rulebook.from_json(data, source)))


def _magnum_from_files(
    options: Mapping[str, object], folder: Traversable | None, source: str, defined: Definitions
) -> Mode:
    # Imported on first use, so that a game with no missions never pays for it.
    from mush.rules.magnum.book import load_book
    from mush.rules.magnum.mode import MagnumMode
    from mush.rules.magnum.options import Options as MagnumOptions

    return MagnumMode(load_book(structure(options, MagnumOptions, source, "magnum"), folder))


def _magnum_from_data(data: Json, source: str) -> Mode:
    from mush.rules.magnum.book import Book
    from mush.rules.magnum.mode import MagnumMode

    return MagnumMode(Book.from_json(data, source))


def _board_from_files(
    options: Mapping[str, object], folder: Traversable | None, source: str, defined: Definitions
) -> Mode:
    from mush.rules.board.book import load_book
    from mush.rules.board.mode import BoardMode

    for key in options:
        raise DataError(f"{source}: {key}: the board has no options; see board/rules.toml")
    return BoardMode(load_book(folder))


def _board_from_data(data: Json, source: str) -> Mode:
    from mush.rules.board.book import Book
    from mush.rules.board.mode import BoardMode

    return BoardMode(Book.from_json(data, source))


_BUILDERS = {kind.name: _hero(kind) for kind in (HeroMode, PosedMode)}
_BUILDERS["magnum"] = _Builder(_magnum_from_files, _magnum_from_data)
_BUILDERS["board"] = _Builder(_board_from_files, _board_from_data)
MODE_NAMES = tuple(_BUILDERS)


def _builder(name: str, source: str) -> _Builder:
    if (builder := _BUILDERS.get(name.casefold())) is None:
        raise DataError(f'{source}: mode: there is no mode "{name}"; {suggest(name, MODE_NAMES)}')
    return builder


def load_mode(
    name: str,
    options: Mapping[str, object] | None = None,
    folder: Traversable | None = None,
    source: str = "settings",
    defined: Definitions | None = None,
) -> Mode:
    """The mode with the shipped data and a game's own `folder`. Mistakes are laid to `source`."""
    build = _builder(name, source).from_files
    return build({} if options is None else options, folder, source, defined or {})


def mode_from_data(name: str, data: Json, source: str = "rules") -> Mode:
    """The mode whose `data()` this is. It reads no file."""
    return _builder(name, source).from_data(data, source)


def stored_definitions(records: Mapping[str, Mapping[str, str]]) -> Definitions:
    """What wizards have defined, from a game's records."""
    return {kind: json.loads(body) for kind, body in records.get(DEFINITIONS, {}).items()}
