"""The flags, powers and attribute flags that there are, and their names."""

import enum
import json
from collections.abc import Iterable, Mapping
from functools import cache
from weakref import WeakKeyDictionary

import attrs

from mush.data_folder import data_files
from mush.datafile import read_toml, structure
from mush.world.objects import Kind
from mush.world.world import World

POWERS = "powers"  # In an object's `data`: a list of upper-case names. Also a table's name.
FLAGS = "flags"


class Setter(enum.StrEnum):
    """From the most lenient to the strictest, as `Viewer` is."""

    ANY = "any"
    TRUSTED = "trusted"
    ROYALTY = "royalty"
    WIZARD = "wizard"
    GOD = "god"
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
    cleared_by: Setter = attrs.Factory(lambda flag: flag.set_by, takes_self=True)
    disabled: bool = False  # Only for a world's own. Objects keep it, but it has no name meanwhile.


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
    mux_wizards_set: tuple[str, ...]
    mux_on_anything: tuple[str, ...]
    labels: tuple[str, ...]


@cache
def tables() -> Tables:
    (file,) = data_files("world/flags.toml")
    return structure(read_toml(file), Tables, str(file))


class Table:
    """Flags or powers, in the order in which they are listed."""

    def __init__(self, rows: Iterable[Flag]) -> None:
        every = tuple(rows)
        self.rows = tuple(row for row in every if not row.disabled)
        self.disabled = {row.name.upper(): row for row in every if row.disabled}
        self.index = {word.upper(): row for row in self.rows for word in (row.name, *row.aliases)}

    def find(self, text: str, abbreviated: bool = False) -> Flag | None:
        """By name or alias, or if `abbreviated`, by the start of only one."""
        word = text.strip().upper()
        if word in self.index or not abbreviated:
            return self.index.get(word)
        found = {row for name, row in self.index.items() if name.startswith(word)}
        return found.pop() if len(found) == 1 else None


@cache
def standard(table: str) -> Table:
    """One of the tables that every world starts with."""
    return Table(getattr(tables(), table))


def index(table: str) -> Mapping[str, Flag]:
    """A standard table, by upper-case name and alias."""
    return standard(table).index


_known: WeakKeyDictionary[World, dict[str, Table]] = WeakKeyDictionary()


def known(world: World, table: str = FLAGS) -> Table:
    """The standard flags or powers, with the world's own."""
    held = _known.setdefault(world, {})
    if table not in held:
        rows = {row.name.upper(): row for row in standard(table).rows}
        for name, stored in world.note(table, {}).items():
            own = structure(stored, Flag, f"the world's {table}")
            rows[name] = _tightened(rows[name], own) if name in rows else own
        held[table] = Table(rows.values())
    return held[table]


def _tightened(usual: Flag, own: Flag) -> Flag:
    setters, viewers = list(Setter).index, list(Viewer).index
    return attrs.evolve(
        own,
        name=usual.name,
        aliases=tuple(dict.fromkeys(usual.aliases + own.aliases)),
        set_by=max(usual.set_by, own.set_by, key=setters),
        cleared_by=max(usual.cleared_by, own.cleared_by, key=setters),
        seen_by=max(usual.seen_by, own.seen_by, key=viewers),
    )


def define(world: World, table: str, flag: Flag) -> None:
    """Store a flag or power of the world's own. A standard one can be made stricter, not looser."""
    stored = json.loads(json.dumps(attrs.asdict(flag)))
    world.set_note(table, {**world.note(table, {}), flag.name.upper(): stored})
    _known.pop(world, None)


def undefine(world: World, table: str, name: str) -> None:
    """Forget the world's own definition. Objects that have it are the caller's to see to."""
    world.set_note(table, {k: v for k, v in world.note(table, {}).items() if k != name.upper()})
    _known.pop(world, None)


def _look_up(table: str, text: str, abbreviated: bool) -> str | None:
    found = standard(table).find(text, abbreviated)
    return found.name if found else None


def opposite_of(text: str) -> str | None:
    """The flag that is cleared by setting this one: NO_COMMAND, for TinyMUX's COMMANDS."""
    return tables().opposites.get(text.strip().upper())


def power_named(text: str, abbreviated: bool = False) -> str | None:
    """A standard power's name, in upper case."""
    name = _look_up(POWERS, text, abbreviated)
    return name and name.upper()


def attribute_flag_named(text: str, abbreviated: bool = False) -> str | None:
    """Lower case."""
    return _look_up("attribute_flags", text, abbreviated)
