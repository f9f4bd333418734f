"""Duels a second on one core, plain and between superheroes, and peak memory at two sizes."""

import json
import os
import subprocess
import sys
import tempfile
import time
import tomllib
from importlib.resources import files
from itertools import combinations
from pathlib import Path

DUEL = files("mush_data") / "scenarios" / "sim-duel.toml"
HEROES = ("cairnback", "kilnflare", "reedstep", "lullwater", "skitterwick", "tinwhistle")
SIZES = (2_000, 20_000)
LEAST_A_SECOND = 500
MOST_GROWTH = 1.1
HERO_FIGHTS, LEAST_HEROES_A_SECOND = 1_000, 300


def measure(fights: int, jobs: int, file: object = DUEL) -> tuple[float, float, float]:
    """Seconds, CPU seconds, and the largest process's megabytes, for the whole command."""
    options = ["--fights", str(fights), "--jobs", str(jobs), "--json"]
    start = time.perf_counter()
    command = [sys.executable, "-P", "-m", "mush", "simulate", str(file), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        assert json.load(process.stdout)["fights"] == fights
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


def inline(value: object) -> str:
    """A value as TOML."""
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {inline(each)}' for key, each in value.items()) + "}"
    return f"[{', '.join(map(inline, value))}]" if isinstance(value, list) else json.dumps(value)


def hero_speeds() -> list[float]:
    """Duels a CPU second between 400-point templates."""
    templates = tomllib.loads((files("mush_data") / "hero" / "templates.toml").read_text("utf-8"))
    heroes = {name: t["fighter"] for name, t in templates.items() if name in HEROES}
    speeds = []
    with tempfile.TemporaryDirectory() as folder:
        for pair in combinations(heroes, 2):
            fighters = {name: heroes[name] | {"bot": "tactical"} for name in pair}
            file = Path(folder, "duel.toml")
            file.write_text(f'turns = 50\nhero.rules = "6e"\nfighters = {inline(fighters)}\n')
            speeds.append(HERO_FIGHTS / measure(HERO_FIGHTS, 1, file)[1])
            print(f"{' against '.join(pair)}, with start-up: {speeds[-1]:,.0f} a CPU second")
    return speeds


def main() -> None:
    speeds, peaks = [], []
    for fights in SIZES:
        seconds, cpu, peak = measure(fights, jobs=1)
        speeds.append(fights / cpu)
        peaks.append(peak)
        print(
            f"{fights:,} duels, one job, with start-up: {fights / seconds:,.0f} a second,"
            f" {fights / cpu:,.0f} a CPU second, peak {peak:.1f} MB"
        )
    if min(hero_speeds()) < LEAST_HEROES_A_SECOND:
        sys.exit(f"It must run {LEAST_HEROES_A_SECOND} duels of superheroes a second.")
    if speeds[-1] < LEAST_A_SECOND or peaks[-1] > peaks[0] * MOST_GROWTH:
        sys.exit(f"It must run {LEAST_A_SECOND} duels a second, with memory flat.")


if __name__ == "__main__":
    main()
