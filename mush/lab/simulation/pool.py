"""Shares fights out among worker processes."""

import os
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import attrs

from mush.lab.scenario import Scenario
from mush.lab.simulation.draft import Draft, lowered
from mush.lab.simulation.tally import Tally, tally_fights

_FIGHTERS_A_BATCH = 200

_Batch = tuple[int, range]  # The index of a series, and some of its fights.


@attrs.frozen
class Series:
    """The fights with these numbers, all of one scenario."""

    draft: Draft
    numbers: range


class _Worker:
    def __init__(self, series: Sequence[Series], seed: int) -> None:
        self._series, self._seed = series, seed
        self._latest: tuple[int, Scenario] | None = None

    def fight(self, batch: _Batch) -> tuple[int, Tally]:
        index, numbers = batch
        if self._latest is None or self._latest[0] != index:
            self._latest = index, self._series[index].draft.read()
        return index, tally_fights(self._latest[1], self._seed, numbers)


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def simulate(
    series: Sequence[Series], seed: int, jobs: int, progress: Callable[[int], None] | None = None
) -> list[Tally]:
    """A tally for each series. `progress` is told how many more fights are done."""
    tallies = [Tally() for _ in series]

    def collect(index: int, tally: Tally) -> None:
        tallies[index].add(tally)
        if progress is not None:
            progress(tally.fights)

    worker = _Worker(series, seed)
    jobs = len(list(islice(_batches(series), jobs)))
    if jobs > 1:
        from mush.lab.simulation.processes import share_out  # It is slow to load.

        share_out(worker.fight, _batches(series), jobs, collect)
    else:
        for batch in _batches(series):
            collect(*worker.fight(batch))
    return tallies


def _batches(series: Sequence[Series]) -> Iterator[_Batch]:
    for index, one in enumerate(series):
        size = max(_FIGHTERS_A_BATCH // len(lowered(one.draft.raw)["fighters"]), 1)
        for start in range(0, len(one.numbers), size):
            yield index, one.numbers[start : start + size]
