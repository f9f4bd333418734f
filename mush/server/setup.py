"""From settings to a game."""

from pathlib import Path

import attrs

from commands.core.mush import Mush
from mush.bots.styles import styles_for
from mush.datafile import DataError
from mush.engine.fight import Mode
from mush.modes import DEFAULT_MODE, load_mode, stored_definitions
from mush.world.game import Services
from mush.world.narration import Narrator
from mush.world.saved import Contents
from mush.world.settings import Settings


def data_folder(settings: Settings) -> Path | None:
    if not settings.game.data_folder:
        return None
    folder = Path(settings.game.data_folder)
    if not folder.is_dir():
        raise DataError(f"game.data_folder: there is no folder {folder}")
    return folder


def game_mode(settings: Settings, contents: Contents) -> Mode:
    """The rules as this game has them: shipped, then its data folder, then its definitions."""
    options = attrs.asdict(getattr(settings, DEFAULT_MODE))
    defined = stored_definitions(contents.records)
    return load_mode(DEFAULT_MODE, options, data_folder(settings), defined=defined)


def open_game(settings: Settings, services: Services, contents: Contents) -> Mush:
    mode = game_mode(settings, contents)
    narrator = Narrator.load(mode.name, data_folder(settings))
    return Mush(settings, services, contents, mode, styles_for(mode.name), narrator)
