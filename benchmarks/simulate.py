"""Human-against-Caitian duels a second on one core, and peak memory at two sizes."""

import json
import os
import subprocess
import sys
import time
from importlib.resources import files

DUEL = files("mush_data") / "scenarios" / "sim-duel.toml"
SIZES = (2_000, 20_000)
LEAST_A_SECOND = 500
MOST_GROWTH = 1.1


def measure(fights: int, jobs: int) -> tuple[float, float, float]:
    """Seconds, CPU seconds, and the largest process's megabytes, for the whole command."""
    options = ["--fights", str(fights), "--jobs", str(jobs), "--json"]
    start = time.perf_counter()
    command = [sys.executable, "-P", "-m", "mush", "simulate", str(DUEL), *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        assert json.load(process.stdout)["fights"] == fights
        _, _, usage = os.wait4(process.pid, 0)
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return time.perf_counter() - start, usage.ru_utime + usage.ru_stime, megabytes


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
    if speeds[-1] < LEAST_A_SECOND or peaks[-1] > peaks[0] * MOST_GROWTH:
        sys.exit(f"It must run {LEAST_A_SECOND} duels a second, with memory flat.")


if __name__ == "__main__":
    main()
