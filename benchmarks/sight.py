"""CPU time of a move with all its sight updates: python benchmarks/sight.py"""

import json
import math
import random
import statistics
import time
from collections.abc import Callable

from mush.ground.field import Field
from mush.ground.layout import read_layout
from mush.ground.paths import steps_from
from mush.ground.picture import picture

MOVES = 200
CHANGES = 20
TILES_A_MOVE = 2  # What the default MOB allows.


def rolling_ground(size: int, dice: random.Random) -> Field:
    """Hills of up to 18 feet, a twentieth of them built on, under one long gantry."""
    span = range(size)
    tiles = ["".join(dice.choices(".#x-+", (95, 2, 1, 1, 1), k=size)) for _ in span]
    heights = [
        " ".join(str(round(9 + 9 * math.sin(x / 9) * math.cos(y / 7))) for x in span) for y in span
    ]
    gantry = [("=" if y == size // 2 else "_") * size for y in span]
    levels = [{"tiles": tiles, "heights": heights}, {"tiles": gantry, "elevation": 30}]
    return Field(read_layout({"levels": levels}))


def cpu_ms(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return (time.process_time() - began) * 1000


def measure(size: int, fighters: int) -> None:
    dice = random.Random(size)
    field = rolling_ground(size, dice)
    free = [cell for cell in range(size * size) if field.walkable(cell)]
    for number, cell in enumerate(dice.sample(free, fighters)):
        field.put(f"f{number}", cell, "ab"[number % 2], dice.uniform(5, 6.5))
    first = cpu_ms(field.fog.update)

    def move() -> None:
        who, body = dice.choice(list(field.bodies.items()))
        path = [body.cell]
        for _ in range(TILES_A_MOVE):
            ways = [s.cell for s in steps_from(field, path[-1]) if s.cell not in path]
            path.append(dice.choice(ways or path))
            field.put(who, path[-1], body.side, body.feet_tall)
            field.fog.news(field.fog.update())
        field.fog.redact_path(who, path)

    moves = sorted(cpu_ms(move) for _ in range(MOVES))
    doors = [cell for cell, tile in enumerate(field.tiles) if tile.glyph == "+"]
    smokes, openings = [], []
    for _ in range(CHANGES):
        field.add_smoke(dice.choice(free), 1, 12)
        smokes.append(cpu_ms(field.fog.update))
        field.age(12)
        field.fog.update()
        door = dice.choice(doors)
        field.set_open(door, not field.is_open(door))
        openings.append(cpu_ms(field.fog.update))
    print(
        f"{size} x {size}, {fighters} fighters: a move {statistics.mean(moves):.1f} ms"
        f" (95th percentile {moves[MOVES * 95 // 100]:.1f}), first look {first:.0f} ms,"
        f" a door {statistics.mean(openings):.0f} ms, new smoke {statistics.mean(smokes):.0f} ms,"
        f" a picture {cpu_ms(lambda: picture(field, 'a')):.1f} ms,"
        f" fog stored in {len(json.dumps(field.fog.to_json())):,} bytes"
    )


if __name__ == "__main__":
    for size, fighters in ((20, 6), (64, 40), (256, 40)):
        measure(size, fighters)
