"""Options that several commands share."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mush import plugins
from mush.data_folder import find_in

if TYPE_CHECKING:
    from mush.settings import Settings


def folder_settings() -> "Settings | None":
    """Those of the game folder that we are in, if we are."""
    if find_in(Path(), "segment.toml") is None:
        return None
    from mush.cli._settings import settings_from

    return settings_from(None)


def _own_data() -> str | None:
    return (own.game.data_folder or None) if (own := folder_settings()) else None


data_option = click.option(
    "--data",
    "folder",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    default=_own_data,
    help="A game's own data, added to what is shipped.  [default: the game folder's]",
)


def _load_plugins(_context: click.Context, _option: click.Parameter, folder: str | None) -> None:
    if own := folder_settings():
        plugins.load(folder or own.game.plugin_folder, own.game.plugins_off)
    else:
        plugins.load(folder or "", os.environ.get("MUSH_GAME_PLUGINS_OFF", ""))


plugins_option = click.option(
    "--plugins",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False),
    envvar="MUSH_GAME_PLUGIN_FOLDER",
    expose_value=False,
    callback=_load_plugins,
    help="A folder of plugins, loaded with those that are installed.",
)
