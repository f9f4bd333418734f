"""An old world in this server's terms, before it is checked, and the report on it."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import attrs

from mush.world.flags import Flag
from mush.world.objects import NOTHING, Attribute, Kind
from softcode_compat.library import Dialect

WORKING_NOTE = "The old server's working note, left out"

_EXAMPLES = 8


class OldLock(NamedTuple):
    key: str
    flags: tuple[str, ...] = ()
    owner: int | None = None


@attrs.define
class OldObject:
    id: int
    kind: Kind
    name: str
    owner: int
    location: int = NOTHING  # As in `Obj`: an exit's is its source.
    home: int = NOTHING  # An exit's destination, or a room's drop-to.
    parent: int = NOTHING
    zone: int = NOTHING
    pennies: int = 0
    created: int = 0
    modified: int = 0
    password: str = ""
    mail_folders: str = ""  # Their names, as both servers note them.
    # The first of its contents and of its exits, and what follows it in its own such list.
    contents: int = NOTHING
    exits: int = NOTHING
    next: int = NOTHING
    flags: set[str] = attrs.field(factory=set)
    powers: set[str] = attrs.field(factory=set)
    attributes: dict[str, Attribute] = attrs.field(factory=dict)
    locks: dict[str, OldLock] = attrs.field(factory=dict)  # By type.
    data: dict[str, object] = attrs.field(factory=dict)  # More for `Obj.data`.


@attrs.define
class Report:
    """What was changed or left behind: for each kind of thing, everywhere that it happened."""

    notes: dict[str, list[str]] = attrs.field(factory=dict)

    def add(self, what: str, dbref: int, detail: str = "") -> None:
        self.note(what, f"#{dbref}{detail and '/'}{detail}")

    def note(self, what: str, where: str) -> None:
        self.notes.setdefault(what, []).append(where)

    def lines(self, whole: bool = False) -> list[str]:
        lines = []
        for what, places in sorted(self.notes.items()):
            shown = places if whole else places[:_EXAMPLES]
            more = f" and {len(places) - len(shown)} more" if len(shown) < len(places) else ""
            line = f"{what}: {', '.join(shown)}{more}"
            lines.append("".join(filter(str.isprintable, line)))
        return lines


@attrs.define
class Dump:
    dialect: Dialect
    objects: dict[int, OldObject] = attrs.field(factory=dict)
    size: int = 0  # One more than the highest dbref, garbage included.
    report: Report = attrs.field(factory=Report)
    carried: Counter[str] = attrs.field(factory=Counter)  # Besides objects, by a noun.
    convert: Callable[[str], str] = str  # From stored text, with its colour, to ours.
    channel_names: frozenset[str] = frozenset()  # Case-folded.
    definitions: dict[str, list[Flag]] = attrs.field(factory=dict)  # Flags and powers, by table.
    disabled: set[tuple[str, str]] = attrs.field(factory=set)  # Each is a table and a name.
    undefined: set[tuple[str, str]] = attrs.field(factory=set)  # Held, but in no table.
    access: dict[str, frozenset[str]] = attrs.field(factory=dict)  # See `attributes.ACCESS`.
    limits: dict[str, dict[str, str]] = attrs.field(factory=dict)  # See `attributes.LIMITS`.
    # What a lock may name that is not here by that name.
    renamed_powers: dict[str, str] = attrs.field(factory=dict)
    renamed_attributes: dict[str, str] = attrs.field(factory=dict)
    dropped_attributes: frozenset[str] = frozenset()
