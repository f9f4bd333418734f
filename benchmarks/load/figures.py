"""What a row is asked, and what it answers."""

import math
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Plan:
    quick: bool
    players: tuple[int, ...]
    segment_seconds: float | None
    gmcp: bool

    @property
    def seconds(self) -> float:
        return 1.5 if self.quick else 8.0


@dataclass(frozen=True)
class Target:
    """The most that a figure may be: outright, or as a multiple of TinyMUX's."""

    most: float
    relative: bool = False

    def __str__(self) -> str:
        return f"{self.most:g}{'x' * self.relative}"


@dataclass(frozen=True)
class Figure:
    label: str
    value: float | str
    must: Target | None = None
    aim: Target | None = None


def percentile(values: Iterable[float], rank: int) -> float:
    ordered = sorted(values)
    return ordered[math.ceil(len(ordered) * rank / 100) - 1]
