"""Counts over many fights. All are integers, so they add up the same in any order."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from itertools import accumulate
from math import sqrt
from statistics import NormalDist
from typing import Any, NamedTuple

import attrs

from mush.engine.count import SEGMENTS_PER_TURN, end_of_turn, turn_of
from mush.engine.inputs import FighterId, Json
from mush.lab.battle import run
from mush.lab.outcome import Outcome, standing_of_state
from mush.lab.scenario import Scenario

ATTEMPTS, HITS = "attempts", "hits"
_DAMAGE = "DAMAGE"  # For blows that do not say which gauge they took it from.
_Z = NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    """A share, and its 95% interval."""

    rate: float
    low: float
    high: float

    def interval(self) -> str:
        return f"{self.low:.1%} to {self.high:.1%}"


def wilson(count: float, total: int) -> Rate:
    share, spread = count / total, _Z * _Z / total
    middle = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * (share * (1 - share) + spread / 4)) / (1 + spread)
    low = 0.0 if count == 0 else middle - margin
    return Rate(share, low, 1.0 if count == total else middle + margin)


def fight_seed(seed: int, number: int) -> int:
    """It has 48 bits, so that a program that reads JSON numbers as doubles keeps it whole."""
    return int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=6).digest())


def sides_of(scenario: Scenario) -> dict[FighterId, str]:
    return {
        who: standing_of_state(scenario.setting, who, state).side
        for who, state in scenario.fighters.items()
    }


class Source(NamedTuple):
    who: FighterId
    action: str
    label: str


@attrs.define
class Tally:
    """The wins, lengths and damage of a number of fights."""

    winners: Counter[str | None] = attrs.field(factory=Counter)  # None for a draw.
    unfinished: int = 0  # The draws in which the Turns ran out.
    lengths: Counter[int] = attrs.field(factory=Counter)  # By segments.
    # By source: attempts, hits, and the damage to each gauge.
    damage: dict[tuple[FighterId, str, str], Counter[str]] = attrs.field(factory=dict)
    first: dict[str | None, int] = attrs.field(factory=dict)  # By winner: the earliest fight.
    by_round: bool = False

    @property
    def unit(self) -> str:
        """What the mode counts its time in."""
        return "round" if self.by_round else "Turn"

    @property
    def fights(self) -> int:
        return self.winners.total()

    @property
    def draws(self) -> int:
        return self.winners[None]

    def rate(self, side: str | None) -> Rate:
        return wilson(self.winners[side], self.fights)

    def count(self, number: int, outcome: Outcome) -> None:
        self.winners[outcome.winner] += 1
        self.unfinished += not outcome.over
        self.by_round = outcome.by_round
        self.lengths[end_of_turn(outcome.moment) if outcome.by_round else outcome.moment] += 1
        self._note_first(outcome.winner, number)
        gauges = {name: name.lower() for one in outcome.fighters.values() for name in one.gauges}
        for event in outcome.log:
            if hasattr(event, "hit"):
                self._count_attack(event, gauges)

    def _count_attack(self, attack: Any, gauges: dict[str, str]) -> None:
        """In any mode, an attack is an event with `hit`. Its harm is named after the gauges."""
        action = getattr(attack, "action", attack.type)
        source = (attack.who or "", action, getattr(attack, "label", action))
        if (sums := self.damage.get(source)) is None:
            sums = self.damage[source] = Counter()
        sums[ATTEMPTS] += 1
        if attack.hit:
            sums[HITS] += 1
            is_named = False
            for gauge, field in gauges.items():
                if hasattr(attack, field):
                    is_named = True
                    if isinstance(amount := getattr(attack, field), int):
                        sums[gauge] += amount
            if not is_named and isinstance(amount := getattr(attack, _DAMAGE.lower(), None), int):
                sums[_DAMAGE] += amount

    def _note_first(self, winner: str | None, number: int) -> None:
        self.first[winner] = min(number, self.first.get(winner, number))

    def add(self, other: "Tally") -> None:
        self.winners.update(other.winners)
        self.unfinished += other.unfinished
        self.by_round |= other.by_round
        self.lengths.update(other.lengths)
        for source, sums in other.damage.items():
            self.damage.setdefault(source, Counter()).update(sums)
        for winner, number in other.first.items():
            self._note_first(winner, number)

    def turns(self) -> dict[str, float]:
        """How long the fights were."""
        mean = sum(length * n for length, n in self.lengths.items()) / self.fights
        segments = {
            "mean": mean,
            "shortest": min(self.lengths),
            "median": self._percentile(50),
            "p90": self._percentile(90),
            "longest": max(self.lengths),
        }
        return {name: length / SEGMENTS_PER_TURN for name, length in segments.items()}

    def _percentile(self, percent: int) -> int:
        lengths = sorted(self.lengths)
        so_far = list(accumulate(self.lengths[length] for length in lengths))
        return lengths[bisect_left(so_far, percent * self.fights / 100)]

    def by_turn(self) -> dict[int, int]:
        """How many fights ended in each Turn."""
        ended: Counter[int] = Counter()
        for length, count in sorted(self.lengths.items()):
            ended[turn_of(length)] += count
        return dict(ended)

    def gauges(self) -> list[str]:
        """Those that took damage, the hardest hit first."""
        totals = sum(self.damage.values(), Counter[str]())
        return sorted(totals.keys() - {ATTEMPTS, HITS}, key=lambda name: (-totals[name], name))

    def sources(self) -> list[tuple[Source, Counter[str]]]:
        """The most harmful first."""
        gauges = self.gauges()
        named = sorted((Source(*source), sums) for source, sums in self.damage.items())
        return sorted(named, key=lambda pair: [-pair[1][gauge] for gauge in gauges])

    def to_json(self, sides: Sequence[str]) -> Json:
        measures = [ATTEMPTS, HITS, *self.gauges()]
        return {
            "fights": self.fights,
            "wins": {side: self.winners[side] for side in sides},
            "draws": self.draws,
            "unfinished": self.unfinished,
            "win_rates": {side: self.rate(side)._asdict() for side in sides},
            "turns": self.turns(),
            "ended_in_turn": {str(turn): count for turn, count in self.by_turn().items()},
            "damage": [
                source._asdict() | {measure: sums[measure] for measure in measures}
                for source, sums in self.sources()
            ],
        }


def tally_fights(scenario: Scenario, seed: int, numbers: Iterable[int]) -> Tally:
    tally = Tally()
    for number in numbers:
        tally.count(number, run(scenario, fight_seed(seed, number), keep_places=False))
    return tally
