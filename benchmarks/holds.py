"""How long commands hold the reactor. Run: python -m benchmarks.holds [CASE]...

The game runs on the tests' in-memory store. A hold is the CPU time of one call from the reactor.
"""

import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import Any

from mush.combat.consent import POLICY, RoomPolicy
from mush.server.gc_policy import GcPolicy
from mush.world import attributes
from mush.world.objects import GOD, Kind
from tests.monkey import forms_of, line_for
from tests.table import Player, Table

MOST_MS, LISTED = 25, 12
Result = tuple[str, float, float]  # What was done, its longest hold, and all its CPU, in ms.


class Timed(Table):
    """Slices end by the real clock, and slow work really goes to a thread."""

    def __init__(self) -> None:
        self.holds: list[float] = []
        super().__init__(softcode__cpu_ms=1000, softcode__wizard_cpu_ms=10_000)
        self.server.tasks.monotonic = time.monotonic
        self.server.tasks.start_thread = ThreadPoolExecutor(1).submit
        later = self.reactor.callLater
        self.reactor.callLater = lambda wait, *call: later(wait, self._timed, *call)

    def _timed(self, call: Callable[..., object], *args: object) -> None:
        began = time.thread_time()
        call(*args)
        self.holds.append((time.thread_time() - began) * 1000)

    def in_thread(self, work: Any, then: Any, failed: Any) -> None:
        done = self.server.tasks.start_thread(work)
        error = done.exception()
        self.reactor.callLater(0, *((failed, error) if error else (then, done.result())))

    in_hashing_thread = in_thread

    def think(self, question: Any, then: Any) -> None:
        self.in_thread(lambda: self._bot_worker.answer(question.line(self._digests)), then, then)

    def run_module(self, module: str, request: object, then: Any) -> Callable[[], None]:
        return lambda: None

    def reboot(self, notice: str, refused: Callable[[str], None]) -> None:
        refused("Not in a benchmark.")

    def settle(self) -> None:
        super().settle()
        while self.server.tasks.unfinished:
            time.sleep(0.001)
            self.reactor.advance(0.002)
            super().settle()

    def measure(self, label: str, work: Callable[[], object]) -> Result:
        GcPolicy(time.monotonic)  # As the server has, once it has loaded the world.
        self.holds.clear()
        work()
        return label, max(self.holds, default=0), sum(self.holds)

    def typed(self, player: Player, line: str, label: str = "") -> Result:
        self.wait(0.05)
        return self.measure(label or line[:60], lambda: (player(line), self.wait(0.05)))


def _fill(table: Timed, owner: Player, objects: int) -> None:
    """A store room of things, which all belong to one player."""
    world = table.game.world
    room = world.create(Kind.ROOM, "Store", owner.obj.id)
    for number in range(objects):
        thing = world.create(Kind.THING, f"Crate {number}", owner.obj.id, room.id, room.id)
        attributes.store(world, thing, "NOTE", f"number {number}", GOD)
    table.game.relocate(owner.obj, room)
    owner("think")


def every_command() -> Iterator[Result]:
    """Each form of each command, in a world of 2,000 objects and in one of 20,000."""
    for objects in (2_000, 20_000):
        table, random, worst = Timed(), Random(1), []
        _fill(table, table.player("Bo"), objects)
        wizard = table.wizard("@create Box", "@channel/add Chat", "ruins")
        for form in forms_of(table.game):
            if wizard.obj is None:
                wizard = table.wizard()
            if not form.startswith(
                ("@shutdown", "@password", "@newpassword", "@name", "@sitelock")
            ):
                worst.append(table.typed(wizard, line_for(random, form)))
        for label, hold, whole in sorted(worst, key=lambda result: -result[1])[:LISTED]:
            yield f"{objects:,} objects: {label}", hold, whole


def big_world() -> Iterator[Result]:
    """50,000 objects, 8,000 attributes and 10,000 messages."""
    table = Timed()
    _fill(table, bo := table.player("Bo"), 50_000)
    ann, wizard = table.player("Ann"), table.wizard("@create Box")
    yield table.typed(bo, "@search all", "a mortal's @search all")
    for line in ("@search", "@search eval=strmatch(name(##),*99)", "@find Crate", "@stats"):
        yield table.typed(wizard, line)
    for line in ("examine #{}", "look #{}", "think words(lcon(#{}))"):
        yield table.typed(wizard, line.format(bo.obj.location))
    yield table.typed(bo, "look")
    yield table.typed(bo, "say hello")
    yield table.typed(wizard, "@chownall Bo=Ann")
    ann("QUIT")
    yield table.typed(wizard, "@nuke *Ann")
    yield table.typed(wizard, "@nuke *Ann", "@nuke, again")
    box = next(iter(table.game.world.contents(wizard.obj.id)))
    for number in range(8_000):
        attributes.store(table.game.world, box, f"N{number}", "some old text", GOD)
    for line in ("@edit Box/*=old,new", "examine Box", "@decompile Box", "@wipe Box"):
        yield table.typed(wizard, line)
    others = [table.player(f"Reader{n}").obj.name for n in range(40)]
    wizard(*(f"@mail {' '.join(others)}=Note {n}/Text" for n in range(250)))
    yield table.typed(wizard, "@mail/review")


def crowds() -> Iterator[Result]:
    """200 fighters and 10 watchers, in an open room and on a map."""
    for room in ("arena", "foundry"):
        table = Timed()
        wizard = table.wizard(room)
        for n in range(10):
            watcher = table.player(f"Watcher{n}", room)
            watcher.connection.gmcp_received("Core.Supports.Set", ["Combat 1"])
        for side in ("red", "blue"):
            yield table.typed(wizard, f"@spawn 100 thug={side}", f"{room}: @spawn 100")
        yield table.typed(wizard, "@sic red=blue", f"{room}: @sic")
        yield table.measure(f"{room}: 36 segments", lambda table=table: table.tick(36))
        yield table.typed(table.player("Late"), room, f"{room}: entering")
        for line in ("+gm/undo", "+gm/resume", "+gm/end", "@despawn all"):
            yield table.typed(wizard, line, f"{room}: {line}")


def openings() -> Iterator[Result]:
    """1,000 fights that open on one segment."""
    table = Timed()
    fighters = [table.player(f"F{n}") for n in range(2000)]
    for n, fighter in enumerate(fighters):
        if n % 2 == 0:
            room = table.game.world.create(Kind.ROOM, "Ring", GOD)
            room.data[POLICY] = RoomPolicy.OPEN.value
        table.game.relocate(fighter.obj, room)
    for n, fighter in enumerate(fighters):
        fighter(f"strike/repeat F{n ^ 1}")
    yield table.measure("1,000 fights: 24 segments", lambda: table.tick(24))


def undoing() -> Iterator[Result]:
    """Ten fighters on a map at Turn 20."""
    table = Timed()
    wizard = table.wizard("foundry", "@spawn 5 thug=red", "@spawn 5 thug=blue")
    table.tick(1)
    for thug in [o for o in table.game.world.contents(wizard.obj.location) if "Thug" in o.name]:
        wizard(*(f"@setstat {thug.ref}/{stat}=5000" for stat in ("STUN", "BODY", "END")))
    wizard("@sic red=blue")
    table.tick(240)
    yield table.typed(wizard, "+gm/undo")
    yield table.typed(wizard, "+gm/back 2.1")


def maps() -> Iterator[Result]:
    """A map of 256 x 256."""
    table = Timed()
    wizard = table.wizard("@dig/teleport Plain")
    lines = ("@map/new 256x256", "@map/level 12", "@map/paint A-1:IV-100=,", "@map/paint C-3=#")
    for line in (*lines, "map", "@map/remove"):
        yield table.typed(wizard, line)


def first_uses() -> Iterator[Result]:
    """What is loaded only when it is wanted. Run it alone, or it has been loaded already."""
    table = Timed()
    ann = table.player("Ann")
    lines = ("help xyzzy", "help combat", "+chargen", "ruins", "out", "depot", "+mission/start")
    for line in (*lines, "out", "crypt", "+mission/start", "out", "think regmatch(a,a)", "say 山"):
        yield table.typed(ann, line)


CASES = {
    case.__name__: case
    for case in (first_uses, big_world, crowds, openings, undoing, maps, every_command)
}


def main(names: list[str]) -> None:
    print(f"{'':<64}{'Hold, ms':>10}{'In all':>10}")
    for name in names or CASES:
        print(f"{name}: {CASES[name].__doc__}")
        for label, hold, whole in CASES[name]():
            print(f"  {label[:62]:<62}{hold:>10.0f}{whole:>10.0f}{'  MISSED' * (hold > MOST_MS)}")


if __name__ == "__main__":
    main(sys.argv[1:])
