"""How long a route across a map takes. Run: python benchmarks/paths.py"""

import math
import random
import statistics
import time
from collections.abc import Callable
from functools import partial

from mush.engine.inputs import Json
from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.ground.paths import route

RUNS = 15
TARGET_MS = 10


def plain(side: int) -> Json:
    return {"levels": [{"tiles": ["." * side] * side}]}


def country(side: int) -> Json:
    """Rolling hills, with an eighth of the tiles blocked and a tenth rough."""
    dice = random.Random(side)
    edge = {0, 1, side - 2, side - 1}
    tiles = [
        "".join(
            "." if x in edge and y in edge else dice.choices(".#T;*", (78, 8, 4, 5, 5))[0]
            for x in range(side)
        )
        for y in range(side)
    ]
    heights = [
        " ".join(str(round(24 * math.sin(x / 4) * math.cos(y / 5))) for x in range(side))
        for y in range(side)
    ]
    return {"levels": [{"tiles": tiles, "heights": heights}]}


def rooms(side: int) -> Json:
    """Rooms of 7 by 7, with one gap in each wall."""
    dice = random.Random(side)
    rows = [["#" if x % 8 == 4 or y % 8 == 4 else "." for x in range(side)] for y in range(side)]
    for wall in range(4, side, 8):
        for first in range(-3, side, 8):
            gaps = range(max(first, 0), min(first + 7, side))
            rows[wall][dice.choice(gaps)] = rows[dice.choice(gaps)][wall] = "."
    return {"levels": [{"tiles": ["".join(row) for row in rows]}]}


def milliseconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    assert work() is not None
    return (time.process_time() - began) * 1000


def main() -> None:
    print(f"Corner to corner, in ms of CPU; the target at 64 x 64 is {TARGET_MS}.")
    print(f"{'map':20}{'load':>8}{'first':>8}{'median':>8}")
    for side in (64, 256):
        for make in (plain, rooms, country):
            table = make(side)
            load = milliseconds(partial(read_layout, table))
            across = partial(route, Field(read_layout(table)), 0, [side * side - 1])
            first, *rest = (milliseconds(across) for _ in range(RUNS + 1))
            name = f"{side} x {side} {make.__name__}"
            print(f"{name:20}{load:8.1f}{first:8.1f}{statistics.median(rest):8.1f}")


if __name__ == "__main__":
    main()
