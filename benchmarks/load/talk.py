"""Talking, idling and thinking."""

import statistics
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from load.crowd import MCCP2, Client, Failed, mark, now
from load.fights import Metronome, log_in_fighters, prepare
from load.figures import Figure, Plan, Target, percentile
from load.servers import Segment, Server

TALKERS = 50
SPEECH = "the quick brown fox jumps over the lazy dog"
_CODE, _ANSWER = "[last(iter(lnum(500),add(mul(##,2),1)))]", "999"
_BEAT = 0.1  # Seconds.


def chatter(server: Server, talkers: list[Client], seconds: float) -> list[float]:
    """Each speaks again as soon as they hear themselves. Returns every wait, in milliseconds."""
    waits: list[float] = []
    talking, end = set(talkers), now() + seconds

    def speak(talker: Client) -> None:
        talker.when(word := mark(), partial(heard, talker, now()))
        talker.send(f"say {word} {SPEECH}")

    def heard(talker: Client, spoke_at: float) -> None:
        waits.append((now() - spoke_at) * 1000)
        if now() < end:
            speak(talker)
        else:
            talking.remove(talker)

    for talker in talkers:
        speak(talker)
    server.crowd.until(lambda: not talking, "the talkers' own words")
    return waits


def say(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """50 players talking in one room."""
    return _talk(kind, plan, TALKERS, TALKERS, must=0.6, aim=0.5)


def say_ten(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """10 players talking in one room."""
    return _talk(kind, plan, 10, 10, must=1.5, aim=1)


def speaker(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """One player talking to 200."""
    return _talk(kind, plan, 1, 201, must=1.2, aim=0.5)


def _talk(
    kind: type[Server], plan: Plan, talking: int, present: int, must: float, aim: float
) -> Iterator[Figure]:
    with kind() as server:
        talkers = server.start().players(present)[:talking]
        server.crowd.settle()
        heard: list[bytes] = []
        talkers[0].on_text = heard.append
        cpu, began = server.cpu_seconds(), now()
        waits = chatter(server, talkers, plan.seconds)
        cpu, took = server.cpu_seconds() - cpu, now() - began
        server.crowd.settle()
    if (lines := b"".join(heard).count(SPEECH.encode())) != len(waits):
        raise Failed(f"a listener heard {lines} of {len(waits)} lines")
    yield Figure(
        "CPU per command, us", cpu / len(waits) * 1e6, Target(must, True), Target(aim, True)
    )
    yield Figure("Time per command, us", took / len(waits) * 1e6)
    yield Figure("Wait p50, ms", percentile(waits, 50))
    yield Figure("Wait p99, ms", percentile(waits, 99))


def _idle_kb(kind: type[Server], plan: Plan, *options: int) -> float | str:
    with kind() as server:
        server.start().players(1, *options, prefix="First")  # Whatever is loaded on first use.
        server.crowd.settle()
        before = server.resident_kb()
        players = server.players(200 if plan.quick else 1000, *options)
        server.crowd.settle()
        if options and not all(player.compressed for player in players):
            return "not offered"
        return (server.resident_kb() - before) / len(players)


def idle(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """1,000 new players doing nothing in one room; 200 if quick."""
    yield Figure("Memory per player, kB", _idle_kb(kind, plan), Target(30), Target(1, True))


def idle_compressed(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """The same, with MCCP2."""
    yield Figure("Memory per player, kB", _idle_kb(kind, plan, MCCP2), Target(70))


def think(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """One heavy softcode evaluation."""
    rounds, evaluations = [], 200
    with kind() as server:
        (bot_worker,) = server.start().players(1)
        for _ in range(2 if plan.quick else 7):
            cpu = server.cpu_seconds()
            for number in range(evaluations):
                bot_worker.ask(f"think <{_CODE}>{number}.", f"<{_ANSWER}>{number}.")
            rounds.append((server.cpu_seconds() - cpu) / evaluations)
    yield Figure("CPU per evaluation, us", statistics.median(rounds) * 1e6, Target(1.5, True))


def _beats_under_chatter(server: Server, timed: Client, plan: Plan) -> list[float]:
    beats: list[float] = []
    talkers = server.players(TALKERS)
    server.crowd.run(_BEAT)
    timed.on_text = lambda _: beats.append(now())
    if isinstance(server, Segment):
        server.reset_clock(wizard := server.wizard())
        wizard.close()  # Or it would be one more listener.
    chatter(server, talkers, max(plan.seconds, 3))
    timed.on_text = None
    return beats


def duel(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """A duel while 50 players talk elsewhere. TinyMUX has no clock, so it runs an @wait loop."""
    targets = Target(25), Target(5)
    if kind is Segment:
        with Segment("--segment-seconds", str(_BEAT)) as ours:
            prepare(ours.database, 2)
            fighters = log_in_fighters(ours.start(), 2)
            metronome = Metronome(ours, fighters, _BEAT)
            beats = _beats_under_chatter(ours, fighters[0], plan)
            yield Figure("Lateness p95, ms", ours.clock(ours.wizard())["late p95"], *targets)
        if not beats:
            raise Failed("the duel stood still")
        delays = map(min, metronome.delays(beats).values())
        yield Figure("Due to result read p95, ms", percentile(delays, 95))
    else:
        with kind() as server:
            (timed,) = server.start().players(1, prefix="Timed")
            timed.send("@dig/teleport Ring", f"&BEAT me=think beat;@wait {_BEAT}=@trigger me/BEAT")
            timed.ask("@set me=QUIET\r\n@trigger me/BEAT", "beat")
            beats = _beats_under_chatter(server, timed, plan)
    errors = [abs(later - earlier - _BEAT) * 1000 for earlier, later in pairwise(beats)]
    yield Figure(
        "Error in the gap between beats p95, ms",
        percentile(errors, 95) if errors else "stood still",
    )
