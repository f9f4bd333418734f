"""The files of a new game folder."""

import textwrap
from collections.abc import Iterator
from importlib.resources import files

import attrs
import tomlkit

from mush.datafile import read_toml
from mush.folder.layout import SETTINGS
from mush.settings import Settings

_HEAD = """\
# The game's settings. Each is shown at its default: to change one, take away the # before it.
# A flag or a MUSH_ variable wins over this file. After an edit, type @reboot in the game.
# Keep passwords out of it, since it goes into git: give a database URL as MUSH_SERVER_DB."""


def skeleton(name: str, blank: bool) -> dict[str, str]:
    """The text of each file, by its path in the folder."""
    tables = read_toml(files(__package__) / "skeleton.toml")
    settings = "\n".join(_settings_lines(name)) + "\n"
    return {**tables["files"], **(tables["blank"] if blank else {}), SETTINGS: settings}


def _settings_lines(name: str) -> Iterator[str]:
    meanings = read_toml(files(__package__) / "meanings.toml")
    sections = attrs.asdict(Settings())
    yield _HEAD
    for section in dict.fromkeys(("game", "server", *sections)):
        yield f"\n[{section}]"
        for key, default in sections[section].items():
            yield ""
            meaning = meanings.get(f"{section}.{key}", "")
            yield from textwrap.wrap(meaning, 98, initial_indent="## ", subsequent_indent="## ")
            if (section, key) == ("game", "name"):
                yield f"name = {tomlkit.item(name).as_string()}"
            elif default is None:
                yield f"# {key} ="
            else:
                yield f"# {key} = {tomlkit.item(default).as_string()}"
