"""The flags, powers and attribute flags that there are, and their names."""

import enum
from collections.abc import Mapping
from functools import cache

import attrs

from mush.datafile import read_toml, structure
from mush.engine.data import data_files
from mush.world.objects import Kind

POWERS = "powers"  # In an object's `data`: a list of upper-case names.


class Setter(enum.StrEnum):
    ANY = "any"
    TRUSTED = "trusted"
    ROYALTY = "royalty"
    WIZARD = "wizard"
    INTERNAL = "internal"


class Viewer(enum.StrEnum):
    ANY = "any"
    OWNER = "owner"
    STAFF = "staff"


@attrs.frozen
class Flag:
    name: str
    letter: str = ""
    kinds: tuple[Kind, ...] = tuple(Kind)
    set_by: Setter = Setter.ANY
    seen_by: Viewer = Viewer.ANY
    aliases: tuple[str, ...] = ()


@attrs.frozen
class Tables:
    flags: tuple[Flag, ...]
    powers: tuple[Flag, ...]
    attribute_flags: tuple[Flag, ...]
    locks: tuple[str, ...]
    lock_aliases: dict[str, str]
    opposites: dict[str, str]
    mux_names: dict[str, str]
    mux_letters: dict[str, str]


@cache
def tables() -> Tables:
    (file,) = data_files("world/flags.toml")
    return structure(read_toml(file), Tables, str(file))


@cache
def index(table: str) -> Mapping[str, Flag]:
    """One of the tables, by upper-case name and alias."""
    rows: tuple[Flag, ...] = getattr(tables(), table)
    return {word.upper(): row for row in rows for word in (row.name, *row.aliases)}


def _look_up(table: str, text: str, abbreviated: bool) -> str | None:
    known, word = index(table), text.strip().upper()
    if word in known:
        return known[word].name
    found = {row.name for name, row in known.items() if abbreviated and name.startswith(word)}
    return found.pop() if len(found) == 1 else None


def flag_named(text: str, abbreviated: bool = False) -> str | None:
    """Upper case. For a flag such as COMMANDS, see `opposite_of`."""
    return _look_up("flags", text, abbreviated)


def opposite_of(text: str) -> str | None:
    """The flag that is cleared by setting this one: NO_COMMAND, for TinyMUX's COMMANDS."""
    return tables().opposites.get(text.strip().upper())


def power_named(text: str, abbreviated: bool = False) -> str | None:
    """Upper case."""
    name = _look_up("powers", text, abbreviated)
    return name and name.upper()


def attribute_flag_named(text: str, abbreviated: bool = False) -> str | None:
    """Lower case."""
    return _look_up("attribute_flags", text, abbreviated)
