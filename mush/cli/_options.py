"""Options that several commands share."""

from pathlib import Path

import click

data_option = click.option(
    "--data",
    "folder",
    metavar="FOLDER",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A game's own data, added to what is shipped.",
)
