"""The whole account of one fight: what went in, and what came of each step."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NamedTuple

import attrs

from mush.compact_json import compact
from mush.engine.events import Clearance, Ended, Event, Fog, through_fog, visible_fields
from mush.engine.fight import Fight
from mush.engine.input_log import DATA, UNDO, InputLog, Step
from mush.engine.inputs import FighterId, Json

FORMAT = 1

Gauges = Mapping[FighterId, Mapping[str, int]]


@cache
def package_version() -> str:
    from importlib.metadata import version  # It is slow to load.

    return version("segment-mush")


class HistoryError(ValueError):
    """Some JSON is not a history that this release can read."""


@attrs.frozen
class StoredEvent:
    """An event as it is kept. It carries its own secrecy, and so outlives the event's class."""

    facts: Json  # At `Clearance.REFEREE`, with ids for names. `FightHistory.facts` names them.
    clearance: int = Clearance.ONLOOKER
    involves: FighterId | None = None
    secrets: Mapping[str, int] = attrs.field(factory=dict)  # The clearance that a field needs.
    fog: Fog | None = None

    def clearance_of(self, viewer: FighterId | None) -> Clearance:
        """A viewer of None is the referee."""
        if viewer is None:
            return Clearance.REFEREE
        if viewer == self.facts.get("who"):
            return Clearance.ACTOR
        return Clearance.TARGET if viewer == self.involves else Clearance.ONLOOKER


@attrs.frozen
class Entry:
    step: Step
    events: Sequence[StoredEvent] = ()
    gauges: Gauges = attrs.field(factory=dict)  # The vitals of those it touched, after it.
    undone: bool = False
    hidden: str = ""  # A digest of what only the host was told, such as a leaver's whole state.


def deeds(happened: Iterable[Json]) -> list[Json]:
    """The facts of those events that a replay must repeat."""
    return [facts for facts in happened if not _is_aside(facts["type"])]


@cache
def _is_aside(name: str) -> bool:
    return any(kind.aside and kind.type == name for kind in Event.__subclasses__())


@cache
def _secrets(kind: type[Event]) -> dict[str, int]:
    levels = {field.name: field.metadata.get("clearance", 0) for field in attrs.fields(kind)}
    return {name: int(level) for name, level in levels.items() if 0 < level < Clearance.HOST}


class StepResult(NamedTuple):
    """What came of one step. Taking it is quick, and writing it down can wait."""

    at: int  # The step's index.
    events: Sequence[Event]
    gauges: Gauges

    def written(self) -> str:
        """As a line of JSON."""
        kept: list[list[Any]] = []
        hidden: list[Json | None] = []
        for event in self.events:
            if event.clearance is Clearance.HOST:
                hidden.append(visible_fields(event, Clearance.HOST, str))
            else:
                known = visible_fields(event, Clearance.REFEREE, str)
                secrets = _secrets(type(event))  # type: ignore[arg-type]
                kept.append([known, event.clearance, event.involves(), secrets, event.fog])
        digest = ""
        if hidden:
            digest = hashlib.sha256(json.dumps(hidden, sort_keys=True).encode()).hexdigest()[:16]
        return compact([self.at, kept, self.gauges, digest])


def result_of(index: int, step: Step, events: Sequence[Event], fight: Fight) -> StepResult | None:
    """What came of the step just applied, or None if nothing did."""
    if not events and step[0] not in ("join", "edit"):
        return None
    members = fight.members()
    touched: dict[FighterId | None, None] = dict.fromkeys(members) if step[0] == "join" else {}
    if step[0] == "edit":
        touched[step[1]["who"]] = None
    for event in events:
        if event.clearance is not Clearance.HOST:
            touched[event.who] = touched[event.involves()] = None
    return StepResult(index, events, {w: fight.vitals(w) for w in touched if w and w in members})


class Entries:
    """One entry for each step. Each is read when it is wanted, from its `StepResult` as written."""

    def __init__(self, input_log: InputLog, lines: Iterable[str]) -> None:
        self._steps = input_log.steps
        self._lines = {int(line[1 : line.index(",")]): line for line in lines}
        self._undone: set[int] = set()
        self._after_undo: dict[int, Gauges] = {}
        in_force: list[int] = []  # The index of each step in force, as `InputLog.in_force` keeps.
        for index, step in enumerate(self._steps):
            if step[0] != UNDO:
                in_force.append(index)
                continue
            dropped, in_force = in_force[step[1] :], in_force[: step[1]]
            self._undone.update(at for at in dropped if self._steps[at][0] not in (UNDO, DATA))
            self._after_undo[index] = self._latest_gauges(in_force, dropped)
            in_force += [index, *[at for at in dropped if self._steps[at][0] == DATA][-1:]]

    def _latest_gauges(self, in_force: list[int], dropped: list[int]) -> Gauges:
        moved = {who for at in dropped for who in self[at].gauges}
        found: dict[FighterId, Mapping[str, int]] = {}
        for at in reversed(in_force):
            if len(found) == len(moved):
                break
            found = {who: vitals for who, vitals in self[at].gauges.items() if who in moved} | found
        return found

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, index: int) -> Entry:
        step, line = self._steps[index], self._lines.get(index := index % len(self))
        _, events, gauges, hidden = json.loads(line) if line else (index, (), {}, "")
        stored = [StoredEvent(*kept) for kept in events]
        return Entry(
            step, stored, self._after_undo.get(index, gauges), index in self._undone, hidden
        )

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))


@attrs.frozen(slots=False)
class FightHistory:
    input_log: InputLog
    names: Mapping[FighterId, str]
    data: Mapping[str, Json]  # `Mode.data()`, by digest.
    entries: Entries | list[Entry] = attrs.field(eq=list)  # One for each of the record's steps.
    number: int = 0
    room: str = ""
    began: float = 0  # Unix seconds.
    ended: float | None = None  # None while it goes on, when its seed is secret.
    package: str = attrs.field(factory=package_version)

    @cached_property
    def result(self) -> Json | None:
        """The `outcome` and the `winner` by name, unless the fight has not come to an end."""
        for entry in reversed(self.entries):
            for event in () if entry.undone else entry.events:
                if event.facts["type"] == Ended.type:
                    winner = event.facts.get("winner")
                    return {
                        "outcome": event.facts["outcome"],
                        "winner": self.names.get(winner or "", winner),
                    }
        return None

    def name_of(self, who: FighterId) -> str:
        return self.names.get(who, who)

    def visible_fields(self, event: StoredEvent, viewer: FighterId | None = None) -> Json | None:
        """What `events.facts` gave this viewer at the time. With no viewer, the referee's."""
        clearance = event.clearance_of(viewer)
        if clearance < event.clearance:
            return None
        known = {k: v for k, v in event.facts.items() if event.secrets.get(k, 0) <= clearance}
        for role in ("who", "target"):
            if role not in known:
                known.pop(f"{role}_id", None)
            elif known[role] is not None:
                known[role] = self.name_of(known[role])
        if known["type"] == Ended.type and known.get("winner") is not None:
            known["winner"] = self.name_of(known["winner"])
        if event.fog is None or viewer is None:
            return known
        return through_fog(known, event.fog, viewer)

    def to_json(self) -> Json:
        return {
            "format": FORMAT,
            "number": self.number,
            "room": self.room,
            "began": self.began,
            "ended": self.ended,
            "package": self.package,
            "names": self.names,
            "result": self.result,
            "record": self.input_log.to_json(),
            "entries": [
                [index, [attrs.astuple(e, recurse=False) for e in it.events], it.gauges, it.hidden]
                for index, it in enumerate(self.entries)
                if it.events or it.gauges or it.hidden
            ],
            "data": self.data,
        }

    @classmethod
    def from_json(cls, stored: Any) -> "FightHistory":
        if not isinstance(stored, dict) or not isinstance(stored.get("format"), int):
            raise HistoryError("it is not a saved fight")
        if stored["format"] != FORMAT:
            raise HistoryError(f"it is in format {stored['format']}; this release reads {FORMAT}")
        try:
            input_log = InputLog.from_json(stored["record"])
            entries = list(Entries(input_log, map(json.dumps, stored["entries"])))
            data = {digest: stored["data"][digest] for digest in input_log.digests()}
            about = {key: stored[key] for key in ("number", "room", "began", "ended", "package")}
            return cls(input_log, dict(stored["names"]), data, entries, **about)
        except KeyError as error:
            raise HistoryError(f"it lacks {error}") from None
        except (TypeError, ValueError, IndexError, AttributeError) as error:
            raise HistoryError(f"it is damaged ({error})") from None
