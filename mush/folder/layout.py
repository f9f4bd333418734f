"""What goes where in a game folder, and the files that are in the wrong place."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import attrs

from mush import data_folder
from mush.datafile import DataError, suggest
from mush.settings import Settings

SETTINGS = "segment.toml"
DATA, PLUGINS, TEXT, HELP, SCENARIOS = PARTS = ("data", "plugins", "text", "help", "scenarios")
SCREENS = ("connect", "newuser", "motd", "wizmotd", "guest", "register", "quit", "terms", "welcome")
TEXTS = (*SCREENS, "news")
PROSE = (".md", ".txt")

_READ = (".py", ".toml", *PROSE)  # Outside the parts, no other kind of file is taken for a stray.
_OWNERS = ("readme", "license", "licence", "changelog", "contributing", "requirements", "pyproject")
_OWNERS_FOLDERS = ("docs", "tests", "scripts", "node_modules")
_MOST_FILES = 20_000


def child(folder: Path, name: str) -> Path | None:
    """In any letter case."""
    found = data_folder.find_in(folder, name)
    return None if found is None else Path(str(found))


def settings_file(here: Path) -> Path | None:
    """That of the game folder `here`, if it is one. Raises `DataError` if it was meant to be."""
    if found := child(here, SETTINGS):
        return found
    if found := child(here, f"{SETTINGS}.txt"):
        raise DataError(f"{found} is not read; rename it to {SETTINGS}")
    place = here.absolute()
    for inner in (place, *place.parents):
        if inner.name.lower() in PARTS and is_game_folder(inner.parent):
            raise DataError(f"this is inside a game folder; run mush in {inner.parent}")
    return None


def is_game_folder(folder: Path) -> bool:
    return bool(child(folder, SETTINGS) and (child(folder, TEXT) or child(folder, HELP)))


def in_folder(settings: Settings, folder: Path) -> Settings:
    """With the folder's data and plugins, unless the settings name others."""
    if not folder.is_dir():
        raise DataError(f"game.folder: there is no folder {folder}")
    game = attrs.evolve(
        settings.game,
        folder=str(folder),
        data_folder=settings.game.data_folder or str(child(folder, DATA) or ""),
        plugin_folder=settings.game.plugin_folder or str(child(folder, PLUGINS) or ""),
    )
    return attrs.evolve(settings, game=game)


def files_in(folder: Path, part: str, *suffixes: str) -> list[Path]:
    """The files of these kinds that lie directly in one of the `PARTS`."""
    place = child(folder, part)
    found = sorted(place.iterdir()) if place and place.is_dir() else []
    return [f for f in found if f.suffix.lower() in suffixes and not (f.is_dir() or _is_owners(f))]


def strays(settings: Settings) -> list[str]:
    """A sentence for each file that a wrong name or place keeps from being read."""
    game = settings.game
    data = Path(game.data_folder) if game.data_folder else None
    found = list(data_folder.strays(data)) if data else []
    if not game.folder:
        return found
    root = Path(game.folder)
    for file in islice(_files(root, settings), _MOST_FILES):
        named = any(said.startswith(f"{file} ") for said in found)
        if not named and (problem := _problem(file, root, settings)):
            found.append(f"{file} is not read; {problem}{'' if problem.endswith('?') else '.'}")
    return found


def _is_owners(file: Path) -> bool:
    """Whether it is an editor's file, or one that any repository has."""
    name = file.name.lower()
    return name.startswith((".", "#")) or name.endswith("~") or name.split(".")[0] in _OWNERS


def _files(root: Path, settings: Settings) -> Iterator[Path]:
    others = (settings.game.import_folder, settings.game.export_folder, settings.backups.folder)
    passed = {Path(name).resolve() for name in others if name}
    passed |= {(root / name).resolve() for name in _OWNERS_FOLDERS}
    for place, folders, names in os.walk(root):
        folders[:] = [
            name
            for name in sorted(folders)
            if not name.startswith((".", "__"))
            and Path(place, name).resolve() not in passed
            and not os.path.exists(Path(place, name, "pyvenv.cfg"))
        ]
        yield from (file for name in sorted(names) if not _is_owners(file := Path(place, name)))


def _problem(file: Path, root: Path, settings: Settings) -> str | None:
    path = [part.lower() for part in file.relative_to(root).parts]
    suffix, stem, game = file.suffix.lower(), file.stem.lower(), settings.game
    if inside := _inside(file, game.plugin_folder):
        package = len(inside) > 1 and Path(game.plugin_folder, inside[0], "__init__.py").is_file()
        if package or inside[0].startswith("_") or (len(inside) == 1 and file.suffix == ".py"):
            return None
    if (inside := _inside(file, game.data_folder)) and _is_data([n.lower() for n in inside]):
        return None
    part, direct = path[0], len(path) == 2
    if part == HELP and direct and suffix in PROSE and "." not in stem:
        return None
    if part == TEXT and direct and suffix in PROSE and "." not in stem:
        return None if stem in TEXTS else suggest(file.name, [f"{n}.txt" for n in TEXTS])
    if part == SCENARIOS and ((direct and suffix == ".toml") or suffix == ".hdc"):
        return None
    if part not in PARTS and (suffix not in _READ or path == [SETTINGS]):
        return None
    home = _home(path)
    if home == "/".join(path) and part in (DATA, PLUGINS):
        key, used = ("data", game.data_folder) if part == DATA else ("plugin", game.plugin_folder)
        if not used:
            return f"{part}/ is newer than the launch, and needs @reboot"
        if not _inside(file, used):
            return f"game.{key}_folder is {used}"
    return f"move it to {home}" if home else f"README.md says what goes in {part}/"


def _inside(file: Path, folder: str) -> tuple[str, ...]:
    """Its path from the folder, or nothing if it is elsewhere."""
    place, whole = Path(os.path.abspath(folder)), Path(os.path.abspath(file))
    return whole.relative_to(place).parts if folder and whole.is_relative_to(place) else ()


def _data_parts() -> set[str]:
    return {part.name for root in data_folder.data_roots() for part in root.iterdir()}


def _is_data(path: list[str]) -> bool:
    """Whether it is a file of a kind that a data folder holds, where such files go."""
    if path[0] == SCENARIOS or path[0] not in _data_parts():
        return False
    shipped = data_folder.data_files("/".join(path))[0].is_file()
    return path[-1].endswith((".toml", ".hdc")) and (len(path) == 2 or shipped)


def _home(path: list[str]) -> str | None:
    """Where a file of this name would be read."""
    stem, *suffixes = path[-1].split(".")
    kind = next((suffix for suffix in suffixes if f".{suffix}" in _READ), None)
    name = f"{stem}.{kind}"
    if kind == "py":
        return f"{PLUGINS}/{name}"
    if kind == "toml":
        if name == SETTINGS:
            return f"the top of the folder, as {SETTINGS}"
        parts = sorted(_data_parts() - {SCENARIOS})
        if above := [part for part in path[:-1] if part in parts]:
            return f"{DATA}/{above[-1]}/{name}"
        homes = [f"{p}/{name}" for p in parts if data_folder.data_files(f"{p}/{name}")[0].is_file()]
        unknown = f"{SCENARIOS}/, {DATA}/maps/ or {DATA}/missions/, whichever it is"
        return " or ".join(f"{DATA}/{home}" for home in homes) or unknown
    if stem in TEXTS:
        return f"{TEXT}/{stem}.txt"
    return f"{HELP}/{stem}.md" if kind or not suffixes else None
