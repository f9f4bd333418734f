"""What scenes cost as they grow in number and in length. Run: python -m benchmarks.scenes

The game has a fake clock and a store in memory, so the times are those spent on the reactor.
"""

import statistics
from functools import partial

from benchmarks.input_log import milliseconds
from commands.scenes.store import MOST_SCENES, Scenes
from tests.table import Player, Table

POSE = ":paces the deck, " + "and thinks it over, " * 8


def typed(table: Table, player: Player, line: str) -> float:
    times = []
    for _ in range(20):
        table.wait(1)
        times.append(milliseconds(partial(player, line)))
    return statistics.median(times)


def by_number(count: int) -> None:
    table = Table()
    scenes = table.game.part(Scenes)
    for first in range(0, count, MOST_SCENES):
        player = table.player(f"Player{first}", address=f"127.0.0.{first // MOST_SCENES + 1}")
        room = table.game.world.objects[player.obj.location]
        for _ in range(min(count - first, MOST_SCENES)):
            scenes.stop(scenes.start(room, player.obj, "A scene"))
    listing, reading = (typed(table, player, line) for line in ("+scenes", "+scene/log"))
    launch = min(milliseconds(table.restart) for _ in range(3))
    print(f"{count} scenes: list {listing:.2f} ms, read {reading:.2f} ms, launch {launch:.0f} ms")


def by_length() -> None:
    table = Table()
    player, scenes = table.player("Ann", "+scene/start"), table.game.part(Scenes)
    for length in (100, 4900):
        while (scene := scenes.get(1)) and scene.entries < length:
            table.wait(1)
            player(POSE)
        print(f"{length} poses: one more {typed(table, player, POSE):.2f} ms")
    player("+scene/stop", "+scene/share")
    first, again = (milliseconds(partial(table.game.page, "/scenes/1")) for _ in range(2))
    print(f"Its page: {first:.0f} ms, and again {again:.2f} ms")


if __name__ == "__main__":
    by_number(100)
    by_number(10_000)
    by_length()
