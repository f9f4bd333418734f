"""The settings that a subcommand runs under."""

import os
from collections.abc import Sequence
from pathlib import Path

from mush.cli import complain
from mush.folder import layout
from mush.server.config import Override, load_settings
from mush.settings import Settings


def settings_from(config: Path | None, overrides: Sequence[Override] = ()) -> Settings:
    """In a game folder, its settings file is the default, and its other files are used."""
    own = layout.settings_file(Path())
    settings = load_settings(Settings, config or own, os.environ, overrides)
    if own or settings.game.folder:
        return layout.in_folder(settings, Path(settings.game.folder))
    if config and layout.is_game_folder(config.parent):
        complain(
            f"warning: only {config.name} is read. To use its folder, run mush in {config.parent}"
        )
    return settings
