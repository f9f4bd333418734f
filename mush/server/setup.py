"""From settings to a game."""

from pathlib import Path

import attrs

from commands.core.mush import Mush
from mush.bots.styles import styles_for
from mush.datafile import DataError
from mush.modes import DEFAULT_MODE, load_mode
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


def open_game(settings: Settings, services: Services, contents: Contents) -> Mush:
    folder = data_folder(settings)
    mode = load_mode(DEFAULT_MODE, attrs.asdict(getattr(settings, DEFAULT_MODE)), folder)
    narrator = Narrator.load(mode.name, folder)
    return Mush(settings, services, contents, mode, styles_for(mode.name), narrator)
