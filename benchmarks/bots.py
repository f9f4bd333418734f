"""The CPU time that 40 bots spend thinking on a 64 x 64 map."""

import random
import statistics
import time

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.fight import FightKind
from mush.engine.inputs import MAP, TICK, Arrange, Join, Json
from mush.ground.layout import read_layout
from mush.modes import load_mode

SIZE, BOTS, MOST_SEGMENTS = 64, 40, 600


def town() -> Json:
    """Rooms of 16 x 16 with a door and a gap in each wall, strewn with cover."""
    chance = random.Random(1)

    def glyph(x: int, y: int) -> str:
        if x % 16 == 15 or y % 16 == 15:
            return {4: "+", 10: "."}.get(y % 16 if x % 16 == 15 else x % 16, "#")
        return chance.choice("x-T*" + "." * 60) if 4 < y < SIZE - 6 else "."

    tiles = "\n".join("".join(glyph(x, y) for x in range(SIZE)) for y in range(SIZE))
    starts = {"red": "A-1:J-2", "blue": "BA-61:BJ-62"}
    table = {"name": "Town", "tile_feet": 9, "starts": starts, "levels": [{"tiles": tiles}]}
    return read_layout(table).table


def main() -> None:
    mode = load_mode("hero")
    fight, dice = mode.start(1, 0, FightKind.STAGED), bot_dice(1)
    fight.apply(Arrange(MAP, town()))
    bots = {f"Bot{n}": styles_for(mode.rules)["aggressive"] for n in range(BOTS)}
    for n, who in enumerate(bots):
        description = {"side": ("red", "blue")[n % 2], "grants": ["phaser"] * (n % 4 > 1)}
        fight.apply(Join(mode.recruit(who, description, "benchmark")))
    segments, orders = [], 0
    while not fight.over and len(segments) < MOST_SEGMENTS:
        start = time.process_time()
        given = list(bot_orders(fight, bots, dice))
        segments.append(1000 * (time.process_time() - start))
        orders += len(given)
        for step in (*given, TICK):
            fight.apply(step)
    print(f"{orders} orders in {len(segments)} segments, winner {fight.winner}")
    print(f"thinking: {sum(segments) / orders:.2f} ms an order")
    print(f"a segment: mean {statistics.mean(segments):.1f} ms, worst {max(segments):.1f} ms")


if __name__ == "__main__":
    main()
