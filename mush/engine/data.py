"""Where data files are found."""

from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable

from mush.datafile import suggest

_ANY_NAME = ("maps", "missions", "scenarios")  # Folders in which a game names its own files.


def data_files(name: str, folder: Traversable | None = None) -> list[Traversable]:
    """The shipped file of this name, then the one in a game's own folder if it has one."""
    found = [files("mush_data").joinpath(name)]
    if folder is not None and (own := find_in(folder, name)) is not None and own.is_file():
        found.append(own)
    return found


def strays(folder: Traversable) -> Iterator[str]:
    """A warning for each file of a game's that a wrong name or place keeps from being read."""
    shipped = {
        part.name: [file.name for file in part.iterdir() if file.name.endswith(".toml")]
        for part in sorted(files("mush_data").iterdir(), key=lambda part: part.name)
        if part.is_dir() and part.name not in _ANY_NAME
    }
    for entry in _entries(folder):
        name = entry.name.casefold()
        if homes := [f"{part}/{name}" for part, known in shipped.items() if name in known]:
            yield f"{entry} is not read; move it to {' or '.join(homes)}."
        elif known := shipped.get(name):
            for file in _entries(entry):
                written = file.name.casefold()
                if written.endswith((".toml", ".toml.txt")) and written not in known:
                    hint = suggest(written, sorted(known))
                    yield f"{file} is not read; {hint}{'' if hint.endswith('?') else '.'}"


def find_in(folder: Traversable, name: str) -> Traversable | None:
    """In any letter case, so that a folder made on Windows or macOS reads the same here."""
    if (exact := folder.joinpath(name)).is_file() or exact.is_dir():
        return exact
    for part in name.split("/"):
        matches = [entry for entry in _entries(folder) if entry.name.casefold() == part]
        if not matches:
            return None
        folder = matches[0]
    return folder


def _entries(folder: Traversable) -> list[Traversable]:
    try:
        visible = [entry for entry in folder.iterdir() if not entry.name.startswith(".")]
    except OSError:
        return []
    return sorted(visible, key=lambda entry: entry.name)
