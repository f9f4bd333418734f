"""mush import-world"""

import re
from collections import Counter
from pathlib import Path

import click

from mush.datafile import DataError
from mush.text import listed


def _dbref(_context: click.Context, _option: click.Parameter, text: str | None) -> int | None:
    if text is None:
        return None
    if found := re.fullmatch(r"#?(-1|[0-9]{1,9})", text):
        return int(found[1])
    raise click.BadParameter("expected a dbref, such as 2 or #2")


@click.command()
@click.argument("flatfile", type=click.Path(path_type=Path))
@click.option("--db", required=True, metavar="FILE_OR_URL", help="The new database.")
@click.option(
    "--lobby", metavar="DBREF", callback=_dbref, help="Where new players start.  [default: 0]"
)
@click.option(
    "--master-room",
    metavar="DBREF",
    callback=_dbref,
    help="The room of global commands; -1 for none.  [default: 2]",
)
@click.option("--full-report", is_flag=True, help="List every object concerned, not a few.")
def command(
    flatfile: Path, db: str, lobby: int | None, master_room: int | None, full_report: bool
) -> None:
    """Fill a new database from a PennMUSH or TinyMUX flatfile."""
    from mush.importing import moving_in
    from mush.importing.source import open_source
    from mush.store.errors import StoreError

    dump = moving_in.read_dump(open_source(flatfile))
    lobby = moving_in.choose_lobby(dump, lobby)
    master_room = moving_in.choose_master_room(dump, master_room)
    batch = moving_in.convert(dump, lobby, master_room)
    try:
        moving_in.fill(db, batch)
    except StoreError as error:
        raise DataError(str(error)) from error

    def room(dbref: int) -> str:
        return f"{dump.objects[dbref].name} (#{dbref})" if dbref in dump.objects else "none"

    counts = Counter(row.kind for row in batch.objects)
    kinds = listed(f"{count} {kind}{'s' * (count != 1)}" for kind, count in sorted(counts.items()))
    click.echo(f"Imported {kinds}, in the {dump.dialect.value} dialect.")
    click.echo(f"Lobby: {room(lobby)}. Master room: {room(master_room)}.")
    if lines := dump.report.lines(full_report):
        click.echo("\n  ".join(["Changed or not carried:", *lines]))
    click.echo(
        "Mail, channels and server settings are not in a flatfile, so they were not carried."
    )
