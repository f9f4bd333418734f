"""The immutable rows that pass between combat and the store.

Of two rows with the same `key` that wait to be committed, only the later is written.
"""

import json
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol


class FightRow(NamedTuple):
    """A fight in the archive. A list of fights fills in only the first three fields."""

    number: int
    ended: float | None  # Unix seconds; None while it goes on. An end deletes its checkpoints.
    summary: str  # JSON
    record: str = ""  # Its input log as JSON, once it has ended. Reading it adds the steps.
    digests: Sequence[str] = ()  # Of the rules data that it needs
    fighters: Sequence[str] = ()  # Objids. They are written, and searched, but not read back.
    log: int | None = None  # The id of its input log; None if `record` holds the steps itself

    def key(self) -> Hashable:
        return "fight", self.number


class PageRow(NamedTuple):
    """What happened in a fight between two saves."""

    number: int
    page: int  # Higher for a later page
    lines: str

    def key(self) -> Hashable:
        return "page", self.number, self.page


class StepsRow(NamedTuple):
    """The steps that were added to an input log between two saves."""

    log: int
    start: int  # The index of its first step
    stop: int  # One more than that of its last
    steps: str  # JSON

    def key(self) -> Hashable:
        return "steps", self.log, self.start


class CheckpointRow(NamedTuple):
    """A whole fight at one point of its input log, from which an undo can replay."""

    log: int
    kept: int  # How many steps were in force
    now: int  # The fight's count
    state: bytes  # Compressed JSON; empty deletes the checkpoint

    def key(self) -> Hashable:
        return "checkpoint", self.log, self.kept


class DroppedLog(NamedTuple):
    """Deletes the steps and checkpoints of a fight that was put away before its first blow."""

    log: int

    def key(self) -> Hashable:
        return "dropped", self.log


class RulesRow(NamedTuple):
    """The rules data that some fight has run under."""

    digest: str
    body: str  # JSON

    def key(self) -> Hashable:
        return "rules", self.digest


class Expiry(NamedTuple):
    """Drops each fight that is over and past either bound, and rules that no fight needs."""

    ended_before: float
    up_to_number: int
    spared: frozenset[str] = frozenset()  # The rules of fights that have no number yet.

    def key(self) -> Hashable:
        return "expiry", *self


class ErasedPoses(NamedTuple):
    """Replaces a player's poses in each of their fights that is over."""

    objid: str

    def key(self) -> Hashable:
        return "erased", self.objid


ArchiveRow = FightRow | PageRow | StepsRow | CheckpointRow | DroppedLog | RulesRow | Expiry


class KeptFight(NamedTuple):
    """All that the archive has of one fight."""

    row: FightRow
    pages: Sequence[str]
    rules: Mapping[str, str]  # JSON, by digest


class KeptLog(NamedTuple):
    """The rows of one input log, in order."""

    steps: list[StepsRow]
    checkpoints: list[CheckpointRow]


class KeptFights(Protocol):
    """The stored fights. Reading is slow: do it off the reactor, or at launch."""

    def latest(
        self, *, fighter: str | None = None, before: int | None = None, limit: int
    ) -> Sequence[FightRow]:
        """Newest first. `fighter` is an objid, and `before` a fight's number."""

    def read(self, number: int) -> KeptFight | None: ...

    def logs(self, ids: Collection[int]) -> Mapping[int, KeptLog]: ...

    def rules_of(self, digest: str) -> str | None:
        """The rules data with this digest, as JSON, if it is still kept."""


def steps_in(rows: Iterable[StepsRow]) -> Iterator[Any]:
    """The steps of these rows, still packed. In a rescue file, the first row can cover others."""
    reached = 0
    for row in rows:
        if row.start == reached:
            yield from json.loads(row.steps)
            reached = row.stop


def with_steps(record: str, rows: Iterable[StepsRow]) -> str:
    """A finished fight's whole input log."""
    return json.dumps({**json.loads(record), "steps": list(steps_in(rows))})
