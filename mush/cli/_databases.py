"""What the subcommands that take a database's URL have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from mush.datafile import DataError


class DatabaseCommand(click.Command):
    """Reports a `StoreError` as bad input, and never repeats an argument, which may be a URL."""

    allow_extra_args = True

    def invoke(self, ctx: click.Context) -> Any:
        from mush.store.errors import StoreError

        if ctx.args:
            ctx.fail("Too many arguments.")
        try:
            return super().invoke(ctx)
        except StoreError as error:
            hint = " Stop the game first." * ("another server" in str(error))
            raise DataError(f"{error}{hint}") from None


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    db = click.option("--db", metavar="FILE_OR_URL", help="The game.  [default: server.db]")
    config = click.option(
        "--config", type=click.Path(path_type=Path), envvar="MUSH_CONFIG", help="A settings file."
    )
    return db(config(command))
