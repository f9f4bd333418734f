"""Kill a busy server again and again, and check what is left. Run: python benchmarks/crash.py"""

import argparse
import random
import shutil
import sys
import tempfile
from collections import Counter
from importlib import import_module
from pathlib import Path

KILLS_PER_GAME = 25  # Then a new one, so that no fighter is worn down.
SEGMENT_SECONDS = 0.05


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200, metavar="N")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), metavar="N")
    options = parser.parse_args()
    if options.kills < 1:
        parser.error("--kills must be at least 1")
    sys.path.insert(0, str(Path(__file__).resolve().parents[1]))
    trial_in = import_module("tests.crashing").Trial
    dice, confirmed, lost = random.Random(options.seed), Counter[str](), list[int]()
    while len(lost) < options.kills:
        folder = Path(tempfile.mkdtemp(prefix="crash-"))
        try:
            trial = trial_in(folder, dice, SEGMENT_SECONDS)
            for _ in range(min(KILLS_PER_GAME, options.kills - len(lost))):
                trial.kill()
            trial.finish()
        except Exception:
            print(f"Failed with --seed {options.seed}. The game is kept in {folder}")
            raise
        shutil.rmtree(folder)
        confirmed += trial.confirmed
        lost += trial.segments_lost
        print(f"{len(lost)} of {options.kills} kills", flush=True)
    print("Confirmed and kept:", ", ".join(f"{n:,} {what}" for what, n in confirmed.items()))
    print(f"Nothing was half done. A fight went back {max(lost)} segments at most.")


if __name__ == "__main__":
    main()
