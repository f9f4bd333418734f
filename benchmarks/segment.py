"""How long 1,000 fighting bots take. Run: python benchmarks/segment.py"""

import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle
from pathlib import Path

from load.fights import SPECIES, TOUGH
from load.servers import MUSH

from mush.bots.policy import bot_dice, bot_orders
from mush.bots.styles import styles_for
from mush.engine.count import SEGMENTS_PER_TURN
from mush.engine.fight import Fight, FightKind, Mode
from mush.engine.inputs import TICK, Join
from mush.lab.battle import run
from mush.lab.scenario import read_scenario
from mush.modes import load_mode

BOTS = 1000
TURNS = 5
RUNS = 5
DUELS = 1000
SEGMENT_TARGET_MS, BATTLE_TARGET_MS = 50, 1000
STYLES = ("aggressive", "defensive", "random")


def stage(mode: Mode, numbers: range) -> Fight:
    fight = mode.start(numbers.start, 0, FightKind.STAGED)
    for n in numbers:
        description = {"species": SPECIES[n % len(SPECIES)], "side": str(n % 2), "stats": TOUGH}
        fight.apply(Join(mode.recruit(f"F{n}", description, "benchmark")))
    return fight


def segment_times(size: int) -> list[float]:
    """Milliseconds of thinking and resolving, for each segment, in fights of this size."""
    mode, dice = load_mode("hero"), bot_dice(1)
    styles = styles_for(mode.rules)
    bots = {f"F{n}": styles[style] for n, style in zip(range(BOTS), cycle(STYLES))}
    fights = [stage(mode, range(first, first + size)) for first in range(0, BOTS, size)]
    times = []
    for _ in range(TURNS * SEGMENTS_PER_TURN):
        start = time.perf_counter()
        for fight in fights:
            for order in bot_orders(fight, bots, dice):
                fight.apply(order)
            fight.apply(TICK)
        times.append((time.perf_counter() - start) * 1000)
    return times


def battle_times() -> list[float]:
    """Milliseconds for the whole command, from launch to the end of its transcript."""
    text = "turns = 1\n" + "".join(
        f'[fighters.F{n}]\nspecies = "{SPECIES[n % len(SPECIES)]}"\nside = "{n % 2}"\n'
        f'bot = "aggressive"\ntarget = "F{n ^ 1}"\n'
        for n in range(BOTS)
    )
    times = []
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "crowd.toml")).write_text(text)
        command = [*MUSH, "battle", str(path)]
        for _ in range(RUNS):
            start = time.perf_counter()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
            times.append((time.perf_counter() - start) * 1000)
    return times


def duels_a_second() -> float:
    fighters = {name: {"species": name, "bot": "aggressive"} for name in SPECIES[:2]}
    scenario = read_scenario({"fighters": fighters}, "benchmark")
    start = time.perf_counter()
    for seed in range(DUELS):
        run(scenario, seed, keep_log=False)
    return DUELS / (time.perf_counter() - start)


def report(name: str, times: list[float], target: int) -> bool:
    met = max(times) < target
    print(
        f"{name}: mean {statistics.mean(times):.1f} ms, worst {max(times):.1f} ms"
        f" (target {target} ms: {'met' if met else 'MISSED'})"
    )
    return met


def main() -> int:
    met = [
        report(f"A segment of {BOTS // 2} duels", segment_times(2), SEGMENT_TARGET_MS),
        report(f"A segment of one crowd of {BOTS}", segment_times(BOTS), SEGMENT_TARGET_MS),
        report(f"mush battle, {BOTS} fighters for a Turn", battle_times(), BATTLE_TARGET_MS),
    ]
    print(f"Human against Caitian: {duels_a_second():.0f} duels a second")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
