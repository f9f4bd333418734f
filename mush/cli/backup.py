"""mush backup"""

import contextlib
import os
import time
from pathlib import Path

import click

from mush.cli._databases import DatabaseCommand, game_options
from mush.datafile import DataError


@click.command(cls=DatabaseCommand)
@game_options
@click.option("--to", metavar="FILE", help="Write this new file, and leave the folder alone.")
@click.option("--list", "listing", is_flag=True, help="List the folder's backups, newest first.")
def command(db: str | None, config: Path | None, to: str | None, listing: bool) -> None:
    """Back up a game, even while it runs, and print the file's name."""
    from mush.cli._settings import settings_from
    from mush.store.backend import backend_for
    from mush.store.backup_folder import BackupFolder
    from mush.store.backups import attempt, file_of, write_backup

    if listing and to is not None:
        raise DataError("give either --list or --to")
    settings = settings_from(config)
    db = settings.server.db if db is None else db
    folder = BackupFolder(db, settings.backups)
    if listing:
        for each in folder.listed():
            click.echo(each.file)
        return
    with contextlib.closing(backend_for(db)) as source:
        with attempt(f"back up {source.label}"):
            source.connect_read_only().close()  # A mistyped name should make no folder.
        if to is None:
            click.echo(folder.back_up(time.time()).file)
            return
        with contextlib.closing(backend_for(to)) as target:
            file = file_of(target)
        if file is None:
            raise DataError("--to: a backup is a file. To copy into PostgreSQL, use mush copy")
        if os.path.lexists(file):
            raise DataError(f"--to: {file} already exists")
        write_backup(source, file)
        click.echo(file)
