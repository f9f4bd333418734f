"""mush script"""

from importlib.resources import files

import click

_SCRIPTS = {"tintin": "clients/tintin/segment.tin"}


@click.command()
@click.argument("client", type=click.Choice(list(_SCRIPTS), case_sensitive=False))
def command(client: str) -> None:
    """Print the script that gives a MUD client a status bar and keys."""
    click.echo((files("mush_data") / _SCRIPTS[client]).read_text(encoding="utf-8"), nl=False)
