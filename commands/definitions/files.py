"""Writing definitions into a game's data folder."""

import os
import shutil
import tempfile
import tomllib
from collections.abc import Mapping
from pathlib import Path

from mush.data_folder import find_in
from mush.datafile import DataError, read_text, read_toml
from mush.engine.fight import Definitions
from mush.engine.inputs import Json
from mush.rules.hero.rulebook import SPECIES


def file_name(kind: str) -> str:
    return f"hero/{kind}.toml"


def as_toml(entries: Mapping[str, Json]) -> str:
    import tomlkit  # Slow to import, and seldom needed.

    return tomlkit.dumps({key: _fields(entry) for key, entry in entries.items()})


def _fields(entry: Json) -> Json:
    import tomlkit

    fields = dict(entry)
    for name, value in entry.items():
        if isinstance(value, dict):
            fields[name] = tomlkit.inline_table()
            fields[name].update(value)
    return fields


def write(folder: Path, defined: Definitions) -> None:
    """Every file is worked out before any is written. Species go last, as they need the rest."""
    texts = {}
    try:
        for kind in sorted(defined, key=lambda kind: kind == SPECIES):
            path = Path(str(find_in(folder, file_name(kind)) or folder / file_name(kind))).resolve()
            if not path.is_relative_to(folder.resolve()):
                raise DataError(f"{file_name(kind)}: leads outside the data folder")
            texts[path] = _merged(path, defined[kind])
        for path, text in texts.items():
            replace_file(path, text)
    except OSError as error:
        raise DataError(f"{folder}: cannot be written: {error.strerror or error}") from error


def _merged(path: Path, entries: Mapping[str, Json]) -> str:
    """The file with these entries. Its comments stay, and a replaced entry becomes one."""
    import tomlkit

    held, text = (read_toml(path), read_text(path)) if path.exists() else ({}, "")
    document, spelt = tomlkit.parse(text), {key.lower(): key for key in held}
    additions = []
    for key, entry in entries.items():
        if key not in spelt:
            additions.append(as_toml({key: entry}))
        elif (old := held[spelt[key]]) != entry:
            own = document[spelt[key]]
            was = tomlkit.dumps({spelt[key]: own}).strip().splitlines()
            additions.append("".join(f"# {line}\n" for line in ["Before an export:", *was]))
            for name in old.keys() - entry.keys():
                del own[name]
            own.update({n: value for n, value in _fields(entry).items() if old.get(n) != value})
    text = "\n".join(filter(str.strip, [tomlkit.dumps(document).rstrip() + "\n", *additions]))
    wanted = held | {spelt.get(key, key): entry for key, entry in entries.items()}
    try:
        intact = tomllib.loads(text) == wanted
    except tomllib.TOMLDecodeError:
        intact = False
    if not intact:
        raise DataError(f"{path}: is laid out in a way that cannot be changed safely")
    return text


def replace_file(path: Path, text: str) -> None:
    """A crash leaves the old file or the new one, never a part of either."""
    path.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        draft = Path(scratch, path.name)
        with draft.open("w", encoding="utf-8") as file:
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
