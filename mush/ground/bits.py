"""Sets of cells as the bits of an int, which unite and compare quickly."""

import re
from collections.abc import Iterable
from itertools import accumulate


def digits(mask: int, size: int = 0) -> str:
    """A 0 or 1 for each cell, the first cell first."""
    return f"{mask:0{size}b}"[::-1]


def cells_in(mask: int) -> list[int]:
    if not mask:
        return []
    first = (mask & -mask).bit_length() - 1
    runs = re.finditer("1+", digits(mask >> first))
    return [cell for run in runs for cell in range(first + run.start(), first + run.end())]


def mask_of(cells: Iterable[int]) -> int:
    return sum(1 << cell for cell in set(cells))


def to_runs(mask: int) -> str:
    """The lengths of the stretches out of the set and in it, by turns."""
    return " ".join(f"{len(a)} {len(b)}" for a, b in re.findall("(0*)(1+)", digits(mask)))


def from_runs(runs: str) -> int:
    edges = list(accumulate(map(int, runs.split())))
    return sum(
        (1 << end) - (1 << start) for start, end in zip(edges[::2], edges[1::2], strict=True)
    )
