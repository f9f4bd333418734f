"""A fight is its seed and its steps. This keeps them, and plays them again."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any

import attrs

from mush.engine.dice import Dice
from mush.engine.events import Event
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import (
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


@attrs.define
class InputLog:
    """Steps are only ever added, so what was undone stays to be seen."""

    mode: str
    rules: int  # `Mode.version` when it began.
    data: str  # `Mode.digest` when it began.
    seed: int
    start: int
    fight_kind: FightKind = attrs.field(default=FightKind.LIVE, converter=FightKind)
    steps: list[Step] = attrs.field(factory=list)

    def add(self, given: Input) -> None:
        self.steps.append(_TICK_STEP if given is TICK else step_of(given))

    def in_force(self) -> list[Step]:
        """The steps that have not been undone."""
        kept: list[Step] = []
        for step in self.steps:
            _take(kept, step)
        return kept

    def seeds(self) -> list[int]:
        return [self.seed, *(step[2] for step in self.steps if step[0] == UNDO)]

    def digests(self) -> list[str]:
        """Of each set of data that it has run under, in order of first use."""
        later = (step[1] for step in self.steps if step[0] == DATA)
        return list(dict.fromkeys((self.data, *later)))

    def last_digest(self) -> str:
        """Of the data that it runs under now."""
        return next((step[1] for step in reversed(self.steps) if step[0] == DATA), self.data)

    def to_json(self) -> Json:
        """A run of ticks is stored as its length."""
        packed: list[Step | int] = []
        for step, same in groupby(self.steps):
            run = list(same)
            packed += [len(run)] if step == _TICK_STEP else run
        fields = attrs.asdict(self, recurse=False)
        fields["footing"] = fields.pop("fight_kind")
        return {**fields, "steps": packed}

    @classmethod
    def from_json(cls, stored: Json) -> "InputLog":
        steps: list[Step] = []
        for step in stored["steps"]:
            steps += [_TICK_STEP] * step if isinstance(step, int) else [step]
        header = {key: stored[key] for key in ("mode", "rules", "data", "seed", "start")}
        return cls(**header, fight_kind=stored["footing"], steps=steps)


_TICK_STEP: Step = ["tick"]


def _take(kept: list[Step], step: Step) -> None:
    if step[0] == UNDO:
        # Data changed since then stays changed: an undo does not reach outside the fight.
        data = [later for later in kept[step[1] :] if later[0] == DATA][-1:]
        kept[step[1] :] = [[SEED, step[2]], *data]
    else:
        kept.append(step)


class Replay:
    """`mode_for` gives the mode under the data with some digest."""

    def __init__(self, input_log: InputLog, mode_for: Callable[[str], Mode]) -> None:
        self.input_log = input_log
        self._mode_for = mode_for
        self.fight = self._fresh()

    def _fresh(self) -> Fight:
        input_log = self.input_log
        return self._mode_for(input_log.data).start(
            input_log.seed, input_log.start, input_log.fight_kind
        )

    def __iter__(self) -> Iterator[tuple[Step, list[Event]]]:
        """Every step with its events, those later undone included."""
        kept: list[Step] = []
        self.fight = self._fresh()
        for step in self.input_log.steps:
            _take(kept, step)
            if step[0] == UNDO:
                self.after(kept)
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
