"""How long one player waits for an answer while others are a burden."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from load.crowd import Client, mark, now
from load.figures import Figure, Plan, Target, percentile
from load.servers import Segment, Server
from load.talk import SPEECH

PASTED_LINES, LOGINS = 5000, 100
_PAUSE = 0.025  # Between questions, which keeps them under the default rate limit.
_SLOW = "think iter(lnum(500),iter(lnum(500),add(##,1)))"
_GO = "@trigger me/go"
_BOMBS = {  # By name: what sets it up, and what is then typed again and again.
    "costly fork": ([f"&go me={_SLOW};{_GO};{_GO}"], [_GO]),
    "fork": ([f"&go me={_GO};{_GO}"], [_GO] * 20),
    "include": (["&go me=@include me/go;@include me/go"], [_GO] * 20),
    "listener": (
        ["@create Echo", "drop Echo", "@set Echo=MONITOR", "@listen Echo=*", "@aahear Echo=say hi"],
        ["say go"],
    ),
    "emit": ([f"&go me={_GO};think iter(lnum(900),emit(repeat(x,70)))"], [_GO]),
    "typed": ([], [_SLOW] * 20),
    "regex": ([], ["think regmatch(repeat(a,60)!,lit(^(a|aa)+\\1$))"] * 20),
}
_ONE_ADDRESS = ("limits.connections_per_address=0", "limits.creations_per_hour=1000")


class _Wait(NamedTuple):
    ms: float
    cpu_ms: float  # The server's, meanwhile. A busy machine adds little to it.


@contextmanager
def _asking(server: Server, bystander: Client) -> Iterator[list[_Wait]]:
    """Gives the waits of questions put for as long as the block runs."""
    waits: list[_Wait] = []
    asked_at: float | None = None
    next_at = cpu_before = 0.0

    def answered() -> None:
        nonlocal asked_at, next_at
        seconds = now() - (asked_at or 0)
        waits.append(_Wait(seconds * 1000, (server.main_cpu_seconds() - cpu_before) * 1000))
        asked_at, next_at = None, (asked_at or 0) + _PAUSE

    def ask() -> None:
        nonlocal asked_at, cpu_before
        if asked_at is None and now() >= next_at:
            bystander.when(word := mark(), answered)
            cpu_before, asked_at = server.main_cpu_seconds(), now()
            bystander.send(server.echo(word))

    server.crowd.settle()
    server.crowd.each_turn = ask
    yield waits
    server.crowd.each_turn = None
    server.crowd.until(lambda: asked_at is None, "the bystander's answer")


def _figures(waits: list[_Wait], case: str = "") -> Iterator[Figure]:
    yield Figure(f"Worst wait{case}, ms", max(waits).ms, Target(50), Target(10))
    yield Figure(f"Median wait{case}, ms", percentile((wait.ms for wait in waits), 50))
    yield Figure(f"Most CPU in one wait{case}, ms", max(wait.cpu_ms for wait in waits))


def paste(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """A bystander, while someone in the room pastes 5,000 lines of speech."""
    with kind() as server:
        paster, bystander = server.start().players(2)
        lines = "".join(f"say {n} {SPEECH}\r\n" for n in range(PASTED_LINES))
        with _asking(server, bystander) as waits:
            paster.ask(lines + server.echo(end := mark()), end)
    yield from _figures(waits)


def bomb(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """A bystander, while a mortal's softcode runs away."""
    # The others are in one dialect, or would hold a server with no CPU budget for minutes.
    for name in _BOMBS if kind is Segment else ["costly fork"]:
        set_up, fuse = _BOMBS[name]
        with kind() as server:
            bomber, bystander = server.start().players(2)
            bomber.send(*set_up)
            with _asking(server, bystander) as waits:
                for _ in range(round(plan.seconds * 2)):  # Again and again, in case it is halted.
                    bomber.send(*fuse)
                    server.crowd.run(0.5)
        yield from _figures(waits, f", {name}")


def _rush(server: Server, case: str = "") -> Iterator[Figure]:
    with server:
        (bystander,) = server.start().players(1)
        server.crowd.patience = 300  # Real hashing is slow on purpose.
        for word in ("create", "connect"):
            arrivals = [(server.crowd.connect(), f"Rush{n}") for n in range(LOGINS)]
            with _asking(server, bystander) as waits:
                began = now()
                server.enter(arrivals, word)
                took = now() - began
            for client, _ in arrivals:
                client.close()
            yield from _figures(waits, f", {word}{case}")
            yield Figure(f"Until all are in, {word}{case}, s", took)


def logins(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """A bystander, while 100 players log in at once: as new ones, then again."""
    yield from _rush(kind())
    if kind is Segment:
        flags = [word for setting in _ONE_ADDRESS for word in ("--set", setting)]
        yield from _rush(Segment(*flags, bench=False), ", real hashing")
