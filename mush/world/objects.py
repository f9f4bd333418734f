"""Players, rooms, things and exits."""

import enum
import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from mush.compact_json import compact
from mush.world.saved import ObjectRow

NOTHING = -1
GOD = 1

WIZARD = "WIZARD"
CREATED = "created"  # Unix time, in an object's `data`.
MODIFIED = "modified"  # Likewise, of the last change to its attributes.
LOCKS = "locks"  # In an object's `data`: by type, such as "Basic", {"key": ..., "flags": [...]}.
NO_COMMAND_BY_DEFAULT = "no_command_by_default"  # In `data`, until someone sets or clears the flag.

_ARRIVED = '{"arrived":'  # First in the stored JSON, so that it can be read without the rest.
_NO_FLAGS: frozenset[str] = frozenset()
_HEARING_FLAGS = frozenset(("MONITOR", "PUPPET"))


class Kind(enum.StrEnum):
    PLAYER = "player"
    ROOM = "room"
    THING = "thing"
    EXIT = "exit"


_KINDS: dict[str, Kind] = {kind: kind for kind in Kind}  # Quicker than calling Kind.


class Attribute(NamedTuple):
    value: str
    owner: int
    flags: frozenset[str] = frozenset()


class Obj:
    """After changing one, pass it to `World.save`."""

    __slots__ = (
        "_stored",
        "arrived",
        "attributes",
        "data",
        "flags",
        "home",
        "id",
        "kind",
        "location",
        "name",
        "owner",
        "owners",
        "parent",
        "patterns",
        "ref",
        "zone",
    )

    # These three are read from the stored JSON on first use, which keeps a large game's start fast.
    flags: set[str]
    attributes: dict[str, Attribute]  # By upper-case name.
    data: dict[str, Any]  # The server's own notes, which no softcode can reach.

    def __init__(self, row: ObjectRow) -> None:
        self.id = row.id
        self.ref = f"#{row.id}"
        self.kind = _KINDS[row.kind]
        self.name = row.name  # An exit's has its aliases too: "Arena;a".
        self.owner = row.owner
        self.location = row.location  # An exit's is where it starts.
        self.home = row.home  # An exit's is where it leads.
        self.parent = row.parent
        self.zone = row.zone
        self.patterns: Any = None  # Its own $ and ^ patterns, once they have been looked for.
        self._stored: str | None = row.details
        self.owners: Mapping[int, Obj] | None = None  # Set where an owner's rank is inherited.
        # Higher for one that came to its place later. Exits without it are listed oldest first.
        self.arrived = -row.id if self.kind is Kind.EXIT else 0
        if row.details == "{}":
            self.flags, self.attributes, self.data, self._stored = set(), {}, {}, None
        else:
            self.__class__ = _Unread
        if row.details.startswith(_ARRIVED):
            self.arrived = int(row.details[len(_ARRIVED) : row.details.index(",")])

    def __repr__(self) -> str:
        return f"<{self.kind} {self.ref}>"

    @property
    def names(self) -> list[str]:
        if self.kind is Kind.EXIT:
            return [name.strip() for name in self.name.split(";")]
        if self.may_have("ALIAS") and (aliases := self.text("ALIAS")):
            return [self.name, *filter(None, map(str.strip, aliases.split(";")))]
        return [self.name]

    @property
    def objid(self) -> str:
        return f"#{self.id}:{self.data.get(CREATED, 0)}"

    @property
    def hears(self) -> bool:
        if "LISTEN" in self.attributes or not _HEARING_FLAGS.isdisjoint(self.flags):
            return True
        return "AUDIBLE" in self.flags and "FORWARDLIST" in self.attributes

    @property
    def attentive(self) -> bool:
        if self.parent != NOTHING:
            return True
        return any(attribute.value.startswith("$") for attribute in self.attributes.values())

    def may_have(self, attribute: str) -> bool:
        """A quick no, without reading an object that is still as it was stored."""
        if self._stored is not None:
            return f'"{attribute}"' in self._stored
        return attribute in self.attributes

    def has_flag(self, flag: str) -> bool:
        """Without reading an object that is still as it was stored, if the answer is no."""
        return (self._stored is None or f'"{flag}"' in self._stored) and flag in self.flags

    @property
    def title(self) -> str:
        return self.name.partition(";")[0].strip() if self.kind is Kind.EXIT else self.name

    @property
    def is_wizard(self) -> bool:
        if WIZARD in self.flags:
            return True
        return self.owners is not None and self.owner != self.id and self._inherits(WIZARD)

    @property
    def is_royalty(self) -> bool:
        if "ROYALTY" in self.flags:
            return True
        return self.owners is not None and self.owner != self.id and self._inherits("ROYALTY")

    def _inherits(self, rank: str) -> bool:
        owner = self.owners.get(self.owner) if self.owners else None
        if owner is None or rank not in owner.flags:
            return False
        return "TRUST" in self.flags or "TRUST" in owner.flags

    def text(self, attribute: str) -> str:
        found = self.attributes.get(attribute)
        return found.value if found else ""

    def to_row(self) -> ObjectRow:
        attributes = {
            name: (value, owner, sorted(flags) if flags else ())
            for name, (value, owner, flags) in self.attributes.items()
        }
        details = {"flags": sorted(self.flags), "attributes": attributes, "data": self.data}
        return ObjectRow(
            self.id,
            self.kind.value,
            self.name,
            self.owner,
            self.location,
            self.home,
            self.parent,
            self.zone,
            compact({"arrived": self.arrived, **details}),
        )


class _Unread(Obj):
    """An object until its JSON is first needed. A class with `__getattr__` is slow to use."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        if name not in ("flags", "attributes", "data") or self._stored is None:
            raise AttributeError(name)
        details, self._stored = json.loads(self._stored), None
        self.flags = set(details.get("flags", ()))
        self.data = details.get("data", {})
        self.attributes = {
            key: Attribute(value, owner, frozenset(flags) if flags else _NO_FLAGS)
            for key, (value, owner, flags) in details.get("attributes", {}).items()
        }
        self.__class__ = Obj  # type: ignore[assignment]
        return getattr(self, name)
