"""An old world in this server's terms, before it is checked, and the report on it."""

import attrs

from mush.world.objects import NOTHING, Attribute, Kind
from softcode_compat.library import Dialect

_EXAMPLES = 8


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
    flags: set[str] = attrs.field(factory=set)
    powers: set[str] = attrs.field(factory=set)
    attributes: dict[str, Attribute] = attrs.field(factory=dict)
    locks: dict[str, tuple[str, list[str]]] = attrs.field(factory=dict)  # Key and flags, by type.


@attrs.define
class Report:
    """What was changed or left behind: for each kind of thing, everywhere that it happened."""

    notes: dict[str, list[str]] = attrs.field(factory=dict)

    def add(self, what: str, dbref: int, detail: str = "") -> None:
        self.notes.setdefault(what, []).append(f"#{dbref}{detail and '/'}{detail}")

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
