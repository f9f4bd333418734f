"""Options that several commands share."""

import os
from pathlib import Path

import click

from mush import plugins

data_option = click.option(
    "--data",
    "folder",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A game's own data, added to what is shipped.",
)


def _load_plugins(_context: click.Context, _option: click.Parameter, folder: str | None) -> None:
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
