"""Players in duels that never end, each in a room of its own."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from load.crowd import GMCP, Client, Failed, now
from load.figures import Figure, Plan, Target, percentile
from load.servers import PASSWORD, Segment, Server
from mush.cli._stopped import stopped_game
from mush.combat.consent import POLICY, RoomPolicy
from mush.engine.count import SEGMENTS_PER_TURN
from mush.game.starter import build_starter_world
from mush.settings import ServerSettings, Settings
from mush.world import accounts
from mush.world.objects import GOD, Kind

SPECIES = ("human", "caitian", "gorn", "borg", "aurellan", "betazoid")
# Nobody falls or tires, so that every segment is measured with all of them fighting.
TOUGH = {"STUN": 9999, "BODY": 9999, "END": 9999}
_PACERS = {"SPD": 12, "CON": 999, "STR": 5}  # The first two, who act on every segment.
_PACING_SEGMENTS = 4


def prepare(database: Path, players: int, tough: bool = True) -> None:
    with stopped_game(
        str(database), Settings(server=ServerSettings(bench=True)), writing=True
    ) as game:
        password = game.passwords.hash(PASSWORD)
        build_starter_world(game, password, None)
        for n in range(players):
            if n % 2 == 0:
                room = game.world.create(Kind.ROOM, f"Ring {n // 2}", GOD)
                room.data[POLICY] = RoomPolicy.OPEN.value
            player = game.world.create(Kind.PLAYER, f"Fighter{n}", None, room.id, room.id)
            player.data[accounts.PASSWORD] = password
            stats = TOUGH | (_PACERS if n < 2 else {}) if tough else {}
            sheet = {"species": SPECIES[n % len(SPECIES)], "stats": stats}
            game.fighters.enlist(player, sheet, "benchmark")


def log_in_fighters(server: Segment, count: int, *options: int) -> list[Client]:
    return server.log_in([f"Fighter{n}" for n in range(count)], *options, word="connect")


def set_on(fighters: list[Client], numbers: range) -> None:
    for n in numbers:
        fighters[n].send(f"strike/repeat Fighter{n ^ 1}")


class Metronome:
    """When segments are due, learnt from one duel while the server has nothing else to do."""

    def __init__(self, server: Segment, fighters: list[Client], length: float) -> None:
        self._length, self._server, self._pacer = length, server, fighters[0]
        set_on(fighters, range(2))
        server.crowd.run(length + 0.1)
        self.listen(_PACING_SEGMENTS)

    def listen(self, segments: int) -> None:
        """Learn the beat afresh, as a stall moves it. One of these segments must be quiet."""
        heard: list[float] = []
        self._pacer.on_text = lambda _: heard.append(now())
        self._server.crowd.until(lambda: len(heard) >= segments, "the first duel's blows")
        self._pacer.on_text = None
        length, half = self._length, self._length / 2
        self._origin = heard[0] + min((at - heard[0] + half) % length - half for at in heard)

    def delays(self, times: list[float]) -> dict[int, list[float]]:
        """By segment, the milliseconds from when it was due to each of these times."""
        found: dict[int, list[float]] = {}
        slack = self._length / 20  # The origin is itself a little late.
        for at in times:
            segment, delay = divmod(at - self._origin + slack, self._length)
            found.setdefault(int(segment), []).append(max(delay - slack, 0) * 1000)
        return found


def _until_first_blow(fighters: list[Client]) -> set[Client]:
    """Each drops out of the set when their fight begins."""
    waiting = set(fighters)

    def hear(fighter: Client, _: bytes) -> None:
        if b"dice seal" in fighter.latest:
            waiting.discard(fighter)

    for fighter in fighters:
        fighter.on_text = partial(hear, fighter)
    return waiting


def _measure(players: int, plan: Plan) -> Iterator[Figure]:
    length = plan.segment_seconds or (0.5 if players <= 2000 else 1.0)
    segments = SEGMENTS_PER_TURN * (1 if plan.quick else 9)
    with Segment("--segment-seconds", str(length), "--seed", "1") as server:
        prepare(server.database, players)
        wizard = server.start().wizard()
        before_kb = server.resident_kb()
        fighters = log_in_fighters(server, players, *[GMCP] * plan.gmcp)
        metronome = Metronome(server, fighters, length)
        unstarted = _until_first_blow(fighters[2:])
        server.reset_clock(wizard)
        for first in range(2, players, 50):  # By turns, so that set-up does not stall the clock.
            set_on(fighters, range(first, last := min(first + 50, players)))
            fighters[last - 1].ask(server.echo("ordered"), "ordered")
        server.crowd.until(lambda: not unstarted, "every fight to begin")
        server.crowd.run(length * 2)
        opening = server.clock(wizard)["took worst"]
        metronome.listen(SEGMENTS_PER_TURN // 2)
        server.reset_clock(wizard)
        heard: list[float] = []
        for fighter in fighters:
            fighter.on_text = lambda _: heard.append(server.crowd.heard_at)
        cpu = server.cpu_seconds()
        server.crowd.run(length * segments)
        cpu, grown_kb = server.cpu_seconds() - cpu, server.resident_kb() - before_kb
        last_turn = now() - length * (SEGMENTS_PER_TURN + 1)
        if idle := sum(f.closed or f.heard_at < last_turn for f in fighters):
            raise Failed(f"{idle} of {players} were not fighting at the end")
        delays, clock = metronome.delays(heard).values(), server.clock(wizard)
    at = f"{players:,} players:"
    late, took = (Target(25), Target(5)), (Target(150), Target(50))
    if players > 2000:
        late, took = (None, late[1]), (None, took[1])
    yield Figure(f"{at} lateness p99, ms", clock["late p99"], *late)
    yield Figure(f"{at} start to last result p99, ms", clock["took p99"], *took)
    yield Figure(f"{at} due to last result read p99, ms", percentile(map(max, delays), 99))
    yield Figure(f"{at} longest segment as the fights open, ms", opening)
    yield Figure(
        f"{at} CPU per player per Turn, us", cpu / players / segments * SEGMENTS_PER_TURN * 1e6
    )
    yield Figure(f"{at} memory per player, kB", grown_kb / players)


def fights(_: type[Server], plan: Plan) -> Iterator[Figure]:
    """N players in N/2 fights, saving every Turn."""
    runs = []
    for players in sorted(plan.players):
        runs.append(list(_measure(players, plan)))
        yield from runs[-1]
    if len(runs) > 1:
        sizes = f"{max(plan.players):,} over {min(plan.players):,}"
        for what, index in (("CPU", -2), ("Memory", -1)):
            growth = float(runs[-1][index].value) / float(runs[0][index].value)
            yield Figure(f"{what} per player, {sizes}", growth, Target(1.25), Target(1))
