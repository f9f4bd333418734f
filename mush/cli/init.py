"""mush init"""

import re
import shlex
from pathlib import Path

import click

from mush.datafile import DataError
from mush.folder import layout
from mush.folder.skeleton import skeleton
from mush.text import capital

_LONGEST_NAME = 80


@click.command()
@click.argument("folder", type=click.Path(file_okay=False, path_type=Path))
@click.option("--name", help="The game's name.  [default: from the folder's]")
@click.option("--blank", is_flag=True, help="One room, and no Star Trek species or weapons.")
def command(folder: Path, name: str | None, blank: bool) -> None:
    """Make a game folder. Files that are there already are kept."""
    if found := layout.child(folder, layout.SETTINGS):
        raise DataError(f"{folder} is a game folder already: it has {found.name}")
    if name is None:
        words = re.split(r"[-_\s]+", folder.resolve().name)
        name = " ".join(map(capital, words))
    if not (0 < len(name := name.strip()) <= _LONGEST_NAME and name.isprintable()):
        raise DataError(f"--name: a game's name is one line of 1 to {_LONGEST_NAME} characters")
    for path, text in skeleton(name, blank).items():  # The settings come last.
        file = folder / path
        try:
            if kept := layout.child(folder, path.lower()) or layout.child(folder, path):
                if path != ".gitignore":
                    click.echo(f"Kept {kept}.")
                    continue
                text = f"\n{text}"
            file.parent.mkdir(parents=True, exist_ok=True)
            with file.open("a", encoding="utf-8") as written:
                written.write(text)
        except OSError as error:
            raise DataError(f"{file} cannot be written: {error.strerror}") from None
    click.echo(f"Made {name}. To play it:\n\n    cd {shlex.quote(str(folder))}\n    mush serve")
