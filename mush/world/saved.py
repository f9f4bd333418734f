"""The immutable rows that pass between the world and the store."""

from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Protocol

import attrs

# Records whose kind starts with this are not loaded at a launch. Each is read when it is wanted.
ON_DEMAND = "documents."


class ObjectRow(NamedTuple):
    """A player, room, thing or exit. A reference to nothing is -1."""

    id: int
    kind: str
    name: str
    owner: int
    location: int
    home: int
    parent: int
    zone: int
    details: str  # JSON


class RecordRow(NamedTuple):
    """Any other document, such as a character, a fight or the clock."""

    kind: str
    key: str
    body: str | None  # JSON; None deletes the record


class JournalRow(NamedTuple):
    """A line of an append-only log. Journals are read on demand, never held in memory."""

    journal: str
    time: float  # Unix seconds
    actor: str
    subject: str
    text: str


class KeyedRow(Protocol):
    """A row of a table that the world knows nothing of."""

    def key(self) -> Hashable:
        """Equal for rows of which only the latest need be written."""


@attrs.frozen
class Batch:
    """Changes that are committed together or not at all."""

    objects: Sequence[ObjectRow] = ()
    destroyed: Sequence[int] = ()
    records: Sequence[RecordRow] = ()
    journal: Sequence[JournalRow] = ()
    archive: Sequence[KeyedRow] = ()


@attrs.frozen
class Contents:
    """Everything that a server loads when it starts."""

    objects: Sequence[ObjectRow] = ()
    records: Mapping[str, Mapping[str, str]] = attrs.field(factory=dict)  # kind, key, JSON
