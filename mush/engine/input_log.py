"""A fight is its seed and its steps. This keeps them, and plays them again."""

import hashlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import Any

import attrs

from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import (
    MODE,
    TICK,
    Arrange,
    Edit,
    EndSegment,
    Input,
    Join,
    Json,
    Leave,
    Order,
    Proceed,
    Remark,
    Stop,
    Tick,
    Timeout,
)

Step = list[Any]  # A name, then its arguments. It is JSON.

UNDO = "undo"  # How many of the steps in force are kept, and the seed from then on.
DATA = "data"  # The digest of the data that the fight runs under from then on.
SEED = "seed"  # What an undo leaves among the steps in force.

_KINDS: dict[str, type[Input]] = {
    "tick": Tick,
    "order": Order,
    "end_segment": EndSegment,
    "timeout": Timeout,
    "arrange": Arrange,
    "join": Join,
    "leave": Leave,
    "proceed": Proceed,
    "edit": Edit,
    "remark": Remark,
    "stop": Stop,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def seal(seed: int) -> str:
    """Shown before the dice are rolled: SHA-256 of the seed's decimal digits."""
    return hashlib.sha256(str(seed).encode()).hexdigest()


def step_of(given: Input) -> Step:
    fields = attrs.fields(type(given))
    values = {f.name: v for f in fields if (v := getattr(given, f.name)) != f.default}
    return [_NAMES[type(given)], values] if values else [_NAMES[type(given)]]


def input_of(step: Step) -> Input:
    kind, values = _KINDS[step[0]], step[1] if len(step) > 1 else {}
    return Order.from_json(values) if kind is Order else kind(**values)


_TICK_STEP: Step = ["tick"]
_HEADER = ("mode", "rules", "data", "seed", "start")
_INDEXED = (UNDO, DATA, "join", "arrange")


def packed(steps: Iterable[Step]) -> list[Step | int]:
    """The steps as they are stored, with each run of ticks as its length."""
    stored: list[Step | int] = []
    for step, same in groupby(steps):
        run = list(same)
        stored += [len(run)] if step == _TICK_STEP else run
    return stored


class _Index:
    """The steps in force, and where the rare kinds are, so that no question walks the whole log."""

    def __init__(self) -> None:
        self.taken = 0
        self.kept: list[Step] = []
        self.places: dict[str, list[int]] = {kind: [] for kind in _INDEXED}  # Within `kept`.
        self.ever: dict[str, list[Step]] = {kind: [] for kind in _INDEXED}  # Undone ones too.

    def take(self, step: Step) -> None:
        self.taken += 1
        if step[0] in self.ever:
            self.ever[step[0]].append(step)
        if step[0] != UNDO:
            self._keep(step)
            return
        sequel = self.left_by(step)
        del self.kept[step[1] :]
        for places in self.places.values():
            del places[bisect_left(places, step[1]) :]
        for each in sequel:
            self._keep(each)

    def left_by(self, undo: Step) -> list[Step]:
        # Data changed since then stays changed: an undo does not reach outside the fight.
        data = [self.kept[at] for at in self.places[DATA][-1:] if at >= undo[1]]
        return [[SEED, undo[2]], *data]

    def _keep(self, step: Step) -> None:
        if step[0] in self.places:
            self.places[step[0]].append(len(self.kept))
        self.kept.append(step)


@attrs.define
class InputLog:
    """All that has gone into one fight. Steps are only ever added, so an undo is a step too."""

    mode: str
    rules: int  # `Mode.version` when it began.
    data: str  # `Mode.digest` when it began.
    seed: int
    start: int
    fight_kind: FightKind = attrs.field(default=FightKind.LIVE, converter=FightKind)
    steps: list[Step] = attrs.field(factory=list)
    _index: _Index = attrs.field(factory=_Index, init=False, eq=False, repr=False)

    def add(self, given: Input) -> None:
        self.steps.append(_TICK_STEP if given is TICK else step_of(given))

    def _indexed(self) -> _Index:
        for step in self.steps[self._index.taken :]:
            self._index.take(step)
        return self._index

    @property
    def kept(self) -> Sequence[Step]:
        """The steps that have not been undone. It is no copy, so later steps may change it."""
        return self._indexed().kept

    def in_force(self) -> list[Step]:
        """A copy of `kept`."""
        return list(self.kept)

    def places(self, kind: str) -> Sequence[int]:
        """Where in `kept` the steps of a kind are: `DATA`, "join" or "arrange"."""
        return self._indexed().places[kind]

    def left_by(self, undo: Step) -> list[Step]:
        """The steps that this undo would put in force, after those that it keeps."""
        return self._indexed().left_by(undo)

    def seeds(self) -> list[int]:
        return [self.seed, *(step[2] for step in self._indexed().ever[UNDO])]

    def joiners(self) -> set[str]:
        """Everyone who has ever been in it."""
        return {step[1]["state"]["id"] for step in self._indexed().ever["join"]}

    def digests(self) -> list[str]:
        """Of each set of data that it has run under, in order of first use."""
        return list(dict.fromkeys((self.data, *(step[1] for step in self._indexed().ever[DATA]))))

    def digest_at(self, count: int) -> str:
        """Of the data that it ran under after this many of the steps in force."""
        changes = (self.kept[at][1] for at in reversed(self.places(DATA)) if at < count)
        return next(changes, self.data)

    def last_digest(self) -> str:
        """Of the data that it runs under now."""
        return self.digest_at(len(self.kept))

    def last_mode(self) -> str:
        """The name of the mode that it is under now."""
        changes = (self.kept[at][1] for at in reversed(self.places("arrange")))
        return next((change["value"] for change in changes if change["change"] == MODE), self.mode)

    def header(self) -> Json:
        """All but its steps."""
        fields = {key: getattr(self, key) for key in _HEADER}
        return {**fields, "footing": self.fight_kind}

    def to_json(self) -> Json:
        return {**self.header(), "steps": packed(self.steps)}

    @classmethod
    def from_json(cls, stored: Json) -> "InputLog":
        steps: list[Step] = []
        for step in stored["steps"]:
            steps += [_TICK_STEP] * step if isinstance(step, int) else [step]
        header = {key: stored[key] for key in _HEADER}
        return cls(**header, fight_kind=stored["footing"], steps=steps)


class Replay:
    """Plays steps again, from the start or from `fight`. `mode_for` finds a mode by its digest."""

    def __init__(
        self, input_log: InputLog, mode_for: Callable[[str], Mode], fight: Fight | None = None
    ) -> None:
        self.input_log = input_log
        self._mode_for = mode_for
        self.fight = fight or self._fresh()

    def _fresh(self) -> Fight:
        input_log = self.input_log
        return self._mode_for(input_log.data).start(
            input_log.seed, input_log.start, input_log.fight_kind
        )

    def __iter__(self) -> Iterator[tuple[Step, list[Event]]]:
        """Every step with its events, those later undone included."""
        index = _Index()
        self.fight = self._fresh()
        for step in self.input_log.steps:
            index.take(step)
            if step[0] == UNDO:
                self.after(index.kept)
                yield step, []
            else:
                yield step, self.apply(step)

    def after(self, steps: Sequence[Step]) -> Fight:
        """The fight as these steps, all of them in force, leave it."""
        self.fight = self._fresh()
        for step in steps:
            self.apply(step)
        return self.fight

    def apply(self, step: Step) -> list[Event]:
        if step[0] == SEED:
            self.fight.dice = Dice(step[1])
        elif step[0] == DATA:
            self.fight, _ = self._mode_for(step[1]).inherit(self.fight)  # Its edits are steps too.
        else:
            return self.fight.apply(input_of(step))
        return []
