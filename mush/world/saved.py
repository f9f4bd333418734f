"""The immutable rows that pass between the world and the store."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

import attrs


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


class FightRow(NamedTuple):
    """A fight in the archive. A list of fights fills in only the first three fields."""

    number: int
    ended: float | None  # Unix seconds; None while it goes on
    summary: str  # JSON
    record: str = ""  # JSON, once it has ended
    digests: Sequence[str] = ()  # Of the rules data that it needs
    fighters: Sequence[str] = ()  # Objids. They are written, and searched, but not read back.


class PageRow(NamedTuple):
    """What happened in a fight between two saves."""

    number: int
    page: int  # Higher for a later page
    lines: str


class RulesRow(NamedTuple):
    digest: str
    body: str  # JSON


class Expiry(NamedTuple):
    """Drops each fight that is over and past either bound, and rules that no fight needs."""

    ended_before: float
    up_to_number: int


ArchiveRow = FightRow | PageRow | RulesRow | Expiry


class KeptFight(NamedTuple):
    row: FightRow
    pages: Sequence[str]
    rules: Mapping[str, str]  # JSON, by digest


class KeptFights(Protocol):
    """Reading is slow: do it off the reactor."""

    def latest(
        self, *, fighter: str | None = None, before: int | None = None, limit: int
    ) -> Sequence[FightRow]:
        """Newest first. `fighter` is an objid, and `before` a fight's number."""

    def read(self, number: int) -> KeptFight | None: ...


@attrs.frozen
class Batch:
    """Changes that are committed together or not at all."""

    objects: Sequence[ObjectRow] = ()
    destroyed: Sequence[int] = ()
    records: Sequence[RecordRow] = ()
    journal: Sequence[JournalRow] = ()
    archive: Sequence[ArchiveRow] = ()


@attrs.frozen
class Contents:
    """Everything that a server loads when it starts."""

    objects: Sequence[ObjectRow] = ()
    records: Mapping[str, Mapping[str, str]] = attrs.field(factory=dict)  # kind, key, JSON
