"""mush password"""

import contextlib
import sys
import time
import unicodedata
from pathlib import Path

import click

from mush.cli._databases import game_options
from mush.datafile import DataError


@click.command()
@click.argument("name")
@game_options
def command(name: str, db: str | None, config: Path | None) -> None:
    """Set a player's password while the game is stopped.

    It asks for the password, or reads one line of standard input if that is not a terminal.
    """
    from mush.cli._settings import settings_from
    from mush.store.backend import backend_for
    from mush.store.database import Database, StoreError
    from mush.world.accounts import PASSWORD, Passwords, password_problem
    from mush.world.base_game import AUDIT
    from mush.world.objects import Kind
    from mush.world.saved import JournalRow
    from mush.world.world import World

    settings = settings_from(config)
    db = settings.server.db if db is None else db
    try:
        with contextlib.closing(backend_for(db)) as backend:
            url = backend.engine.url
        if url.get_backend_name() == "sqlite" and not Path(url.database or "").exists():
            raise DataError(f"{backend.label} does not exist")
        with contextlib.closing(Database.open(db)) as database:
            world = World(database.load(), time.time)
            player = world.player_named(unicodedata.normalize("NFC", name)) or world.by_ref(name)
            if player is None or player.kind is not Kind.PLAYER:
                raise DataError(f'there is no player "{name}"')
            password = _ask(player.name).strip()  # As the login screen does.
            if problem := password_problem(password, settings.limits.shortest_password):
                raise DataError(problem)
            player.data[PASSWORD] = Passwords().hash(password)
            world.save(player)
            note = "password set with mush password"
            world.changes.journal(JournalRow(AUDIT, time.time(), "(console)", player.name, note))
            database.commit(world.changes.take())
    except StoreError as error:
        raise DataError(str(error)) from error
    click.echo(f"The password of {player.name} is set.")


def _ask(name: str) -> str:
    if sys.stdin.isatty():
        return str(
            click.prompt(f"New password for {name}", hide_input=True, confirmation_prompt=True)
        )
    try:
        return sys.stdin.buffer.readline(4096).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise DataError("the password is not UTF-8 text") from None
