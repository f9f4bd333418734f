"""What a save and an undo cost as a fight grows. Run: python -m benchmarks.input_log

Two fighters who cannot fall strike at each other, in a whole game with a fake clock and a store
in memory. So the times are those spent on the reactor, and leave out the writer's thread.
"""

import statistics
import time
from collections.abc import Callable
from functools import partial

from tests.table import Table

SEGMENTS = (12, 300, 3000)
RUNS = 7
TOUGH = ("STUN=9999", "BODY=9999", "END=9999", "CON=100")
HEADINGS = ("save ms", "save bytes", "undo ms", "early back ms", "end ms")


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def measure(segments: int) -> list[float]:
    """The figures under `HEADINGS`, from one fight."""
    table = Table()
    game, wizard = table.game, table.wizard()
    ann, bo = (table.player(name, "arena") for name in ("Ann", "Bo"))
    for name in ("Ann", "Bo"):
        wizard(*(f"@setstat *{name}/{stat}" for stat in TOUGH), f"@heal *{name}")
    ann("strike/repeat bo")
    bo("strike/repeat ann")
    table.tick_until(lambda: game.fighters.fight_of(ann.obj))
    room_fight = game.fighters.fight_of(ann.obj)
    for _ in range(segments // 4 + 2):  # A Phase each. The last two are not yet saved.
        ann("strike bo")
        bo("strike ann")
        table.tick(4)
    assert room_fight.live

    def save() -> None:
        game.fighters.save_fight(room_fight.key)
        batches.append(game.world.changes.take())

    batches: list = []  # type: ignore[type-arg]
    saving = milliseconds(save)
    table.disk.commit(batches[0])
    rows = (*batches[0].records, *batches[0].archive)
    size = sum(len(field) for row in rows for field in row if isinstance(field, str | bytes))
    gm = game.gm
    undoing = milliseconds(partial(gm.undo, wizard.obj, room_fight))
    table.settle()
    ending = milliseconds(lambda: (gm.end(wizard.obj, room_fight), save()))
    table.disk.commit(batches[1])
    early = room_fight.input_log.start + 2
    going_back = milliseconds(partial(gm.back, wizard.obj, room_fight, early))
    return [saving, size, undoing, going_back, ending]


def main() -> None:
    print(f"{'segment':>8}", *(f"{heading:>15}" for heading in HEADINGS))
    for segments in SEGMENTS:
        runs = [measure(segments) for _ in range(RUNS)]
        medians = map(statistics.median, zip(*runs, strict=True))
        print(f"{segments:>8}", *(f"{median:>15.2f}" for median in medians))


if __name__ == "__main__":
    main()
