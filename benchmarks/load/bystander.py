"""How long one player waits for an answer while others are a burden."""

from collections.abc import Iterator
from contextlib import contextmanager

from load.crowd import Client, mark, now
from load.figures import Figure, Plan, Target, percentile
from load.servers import Segment, Server
from load.talk import SPEECH

PASTED_LINES, LOGINS = 5000, 100
_PAUSE = 0.025  # Between questions, which keeps them under the default rate limit.
_BOMB = "think iter(lnum(500),iter(lnum(500),add(##,1)));@trigger me/BOMB;@trigger me/BOMB"
_ONE_ADDRESS = ("limits.connections_per_address=0", "limits.creations_per_hour=1000")


@contextmanager
def _asking(server: Server, bystander: Client) -> Iterator[list[float]]:
    """Gives the waits, in milliseconds, of questions put for as long as the block runs."""
    waits: list[float] = []
    asked_at: float | None = None
    next_at = 0.0

    def answered() -> None:
        nonlocal asked_at, next_at
        waits.append((now() - (asked_at or 0)) * 1000)
        asked_at, next_at = None, (asked_at or 0) + _PAUSE

    def ask() -> None:
        nonlocal asked_at
        if asked_at is None and now() >= next_at:
            bystander.when(word := mark(), answered)
            asked_at = now()
            bystander.send(server.echo(word))

    server.crowd.settle()
    server.crowd.each_turn = ask
    yield waits
    server.crowd.each_turn = None
    server.crowd.until(lambda: asked_at is None, "the bystander's answer")


def _figures(waits: list[float], case: str = "") -> Iterator[Figure]:
    yield Figure(f"Worst wait{case}, ms", max(waits), Target(50), Target(10))
    yield Figure(f"Median wait{case}, ms", percentile(waits, 50))


def paste(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """A bystander, while someone in the room pastes 5,000 lines of speech."""
    with kind() as server:
        paster, bystander = server.start().players(2)
        lines = "".join(f"say {n} {SPEECH}\r\n" for n in range(PASTED_LINES))
        with _asking(server, bystander) as waits:
            paster.ask(lines + server.echo(end := mark()), end)
    yield from _figures(waits)


def bomb(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """A bystander, while a mortal's costly softcode triggers itself twice over."""
    with kind() as server:
        bomber, bystander = server.start().players(2)
        bomber.send(f"&BOMB me={_BOMB}")
        with _asking(server, bystander) as waits:
            for _ in range(round(plan.seconds * 2)):  # Again and again, in case it is halted.
                bomber.send("@trigger me/BOMB")
                server.crowd.run(0.5)
    yield from _figures(waits)


def _rush(server: Server, case: str = "") -> Iterator[Figure]:
    with server:
        (bystander,) = server.start().players(1)
        server.crowd.patience = 300  # Real hashing is slow on purpose.
        arrivals = [(server.crowd.connect(), f"Rush{n}") for n in range(LOGINS)]
        with _asking(server, bystander) as waits:
            began = now()
            server.enter(arrivals, "create")
            took = now() - began
    yield from _figures(waits, case)
    yield Figure(f"Until all are in{case}, s", took)


def logins(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """A bystander, while 100 new players log in at once."""
    yield from _rush(kind())
    if kind is Segment:
        flags = [word for setting in _ONE_ADDRESS for word in ("--set", setting)]
        yield from _rush(Segment(*flags, bench=False), " with real password hashing")
