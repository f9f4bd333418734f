"""The memory that map edits and a long fight's log take. Run: python -m benchmarks.memory"""

import time
import tracemalloc
from collections.abc import Callable

from mush.server.gc_policy import GcPolicy
from tests.table import Table

EDITS, STEPS = 30, 30_000


def report(label: str, work: Callable[[], object]) -> None:
    before = tracemalloc.get_traced_memory()[0]
    tracemalloc.reset_peak()
    work()
    kept, peak = ((size - before) / 2**20 for size in tracemalloc.get_traced_memory())
    print(f"{label:<48}{kept:>10.1f}{peak:>10.1f}")


def maps() -> None:
    wizard = Table().wizard("ruins", "out", "@dig/teleport Plain")
    GcPolicy(time.monotonic)  # As the server has.
    tracemalloc.start()
    report("A new map of 256 x 256", lambda: wizard("@map/new 256x256"))
    edits = [f"@map/paint C-{row + 3}=#" for row in range(EDITS)]
    report(f"{EDITS} edits of one tile", lambda: wizard(*edits))
    report("Removing the map", lambda: wizard("@map/remove"))
    tracemalloc.stop()


def logs() -> None:
    table = Table()
    wizard = table.wizard()
    ann, bo = (table.player(name, "arena") for name in ("Ann", "Bo"))
    for name in ("Ann", "Bo"):
        wizard(*(f"@setstat *{name}/{stat}=9999" for stat in ("STUN", "BODY", "END")))
        wizard(f"@setstat *{name}/REC=100", f"@heal *{name}")
    ann("strike/repeat bo")
    bo("strike/repeat ann")
    table.tick(STEPS)
    steps = len(table.game.fighters.fight_of(ann.obj).input_log.steps)
    wizard("arena", "+gm/end")
    ann("think")
    tracemalloc.start()
    report(f"Reading the log of a fight of {steps:,} steps", lambda: ann("+combat/log 1"))
    tracemalloc.stop()


if __name__ == "__main__":
    print(f"{'':<48}{'Kept, MB':>10}{'Peak, MB':>10}")
    maps()
    logs()
