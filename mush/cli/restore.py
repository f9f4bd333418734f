"""mush restore"""

import contextlib
import time
from pathlib import Path

import click

from mush.cli._databases import DatabaseCommand, game_options


@click.command(cls=DatabaseCommand)
@click.argument("file")
@game_options
def command(file: str, db: str | None, config: Path | None) -> None:
    """Replace a stopped game with a backup. What it replaces is kept."""
    from mush.cli._settings import settings_from
    from mush.store.backend import backend_for
    from mush.store.backup_folder import BackupFolder
    from mush.store.backups import file_of
    from mush.store.copying import restore

    settings = settings_from(config)
    db = settings.server.db if db is None else db
    with contextlib.closing(backend_for(db)) as backend:
        target = str(file_of(backend) or backend.label)
    kept = restore(file, db, BackupFolder(db, settings.backups), time.time())
    click.echo(f"Restored {target} from {file}.")
    if kept:
        click.echo(f"What it replaced is kept as {kept}")
    else:
        click.echo("It held no game before. If you meant another database, name that with --db.")
