"""Where data files are found."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from importlib.resources import files
from importlib.resources.abc import Traversable

from mush import plugins
from mush.datafile import suggest

_ANY_NAME = ("maps", "missions", "scenarios")  # Folders in which a game names its own files.
_BUILT_IN = ("spoken.toml", "terrain.toml", "flags.toml", "attributes.toml", "restrictions.toml")


def data_roots(folder: Traversable | None = None) -> list[Traversable]:
    """The shipped data, each plugin's `data` folder, and a game's own, in the order of reading."""
    brought = [data for package in plugins.folders() if (data := package / "data").is_dir()]
    return [files("mush_data"), *brought, *([folder] if folder else [])]


def data_files(name: str, folder: Traversable | None = None) -> list[Traversable]:
    """The files of this name in `data_roots`. If there is none, the place of a shipped one."""
    shipped, *others = data_roots(folder)
    found = [file for root in others if (file := find_in(root, name)) and file.is_file()]
    if found and not (shipped / name).is_file():
        return found
    return [shipped / name, *([] if name.endswith(_BUILT_IN) else found)]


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
                if written in _BUILT_IN and written in known and file.is_file():
                    if file.read_bytes() != data_files(f"{name}/{written}")[0].read_bytes():
                        yield f"{file} is not read; a game cannot change that file."
                elif written.endswith((".toml", ".toml.txt")) and written not in known:
                    hint = suggest(written, sorted(known))
                    yield f"{file} is not read; {hint}{'' if hint.endswith('?') else '.'}"


def fingerprints(folder: Traversable | None) -> dict[str, bytes]:
    """A digest of each data file in a game's folder, by a name such as `hero/powers.toml`."""
    parts = {part.name for root in data_roots() for part in root.iterdir()}
    found = {}
    for part in _entries(folder) if folder else ():
        for file in _entries(part) if part.name.casefold() in parts else ():
            if file.name.casefold().endswith(".toml"):
                with suppress(OSError):  # Whatever reads it in earnest names the fault.
                    name = f"{part.name}/{file.name}".casefold()
                    found[name] = hashlib.sha256(file.read_bytes()).digest()
    return found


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
