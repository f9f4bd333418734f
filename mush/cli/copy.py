"""mush copy"""

import click

from mush.cli._databases import DatabaseCommand


@click.command(cls=DatabaseCommand)
@click.argument("source", metavar="FROM")
@click.argument("target", metavar="TO")
def command(source: str, target: str) -> None:
    """Copy a stopped game into an empty database.

    FROM and TO are each a SQLite file or a PostgreSQL URL. FROM is left as it is.
    """
    from mush.store.copying import copy

    click.echo(f"Copied the game, with its {copy(source, target):,} objects.")
