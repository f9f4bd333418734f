"""mush import-world"""

import re
from collections import Counter
from pathlib import Path

import click

from mush.cli._options import folder_settings
from mush.datafile import DataError
from mush.text import listed


def _dbref(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if found := re.fullmatch(r"#?(-1|[0-9]{1,9})", text):
        return int(found[1])
    raise click.BadParameter("expected a dbref, such as 2 or #2")


@click.command()
@click.argument("game", metavar="FOLDER_OR_FLATFILE", type=click.Path(path_type=Path))
@click.option("--db", metavar="FILE_OR_URL", help="The new database.  [default: the game folder's]")
@click.option(
    "--lobby",
    metavar="DBREF",
    callback=_dbref,
    help="Where new players start.  [default: the game's]",
)
@click.option(
    "--master-room",
    metavar="DBREF",
    callback=_dbref,
    help="The room of global commands; -1 for none.  [default: the game's]",
)
@click.option("--full-report", is_flag=True, help="List every object concerned, not a few.")
@click.option("--dry-run", is_flag=True, help="Print the report, and write nothing.")
def command(
    game: Path,
    db: str | None,
    lobby: int | None,
    master_room: int | None,
    full_report: bool,
    dry_run: bool,
) -> None:
    """Fill a new database from a PennMUSH or TinyMUX game: its folder, or a flatfile alone."""
    from mush.importing import moving_in, whole_game
    from mush.store.errors import StoreError

    if db is None and (settings := folder_settings()):
        db = settings.server.db
    if not (db or dry_run):
        raise click.UsageError("Missing option '--db'.")
    move = whole_game.prepare(game, lobby, master_room)
    dump = move.dump

    def room(dbref: int) -> str:
        return f"{dump.objects[dbref].name} (#{dbref})" if dbref in dump.objects else "none"

    click.echo(f"Read {move.flatfile}.")
    if lines := dump.report.lines(full_report):
        click.echo("\n  ".join(["Changed or not carried:", *lines]))
    if move.lacking:
        lines = [f"{name}: {' '.join(f'#{n}' for n in by)}" for name, by in move.lacking.items()]
        click.echo("\n  ".join(["Used by the game's code, and missing here:", *lines]))
    if not game.is_dir():
        click.echo(
            "Mail, channels and server settings are not in a flatfile, so they were not carried."
            " To bring them, give the game's folder."
        )
    if db and not dry_run:
        try:
            moving_in.fill(db, move.batch)
        except StoreError as error:
            raise DataError(str(error)) from error
    kinds = _counted(Counter(row.kind for row in move.batch.objects))
    verb = "Would import" if dry_run else "Imported"
    click.echo(f"{verb} {kinds}, in the {dump.dialect.value} dialect.")
    if +dump.carried:
        click.echo(f"With them: {_counted(+dump.carried)}.")
    click.echo(f"Lobby: {room(move.lobby)}. Master room: {room(move.master_room)}.")


def _counted(counts: Counter[str]) -> str:
    return listed(f"{count} {noun}{'s' * (count != 1)}" for noun, count in sorted(counts.items()))
