"""Bad input, a client that never reads, and a crash."""

import socket
from collections.abc import Iterator

from load.crowd import Failed, mark
from load.figures import Figure, Plan, Target
from load.servers import Evennia, Server

_LONG_SPEECH = "word " * 800


def _said(kind: type[Server], speech: bytes) -> tuple[bool, bytes, bytes]:
    """Whether the speaker is still connected, what they were told, and what another heard."""
    with kind() as server:
        speaker, listener = server.start().players(2)
        server.crowd.settle()
        told: list[bytes] = []
        heard: list[bytes] = []
        speaker.on_text, listener.on_text = told.append, heard.append
        speaker.write(b"say " + speech + b"\r\n")
        server.crowd.run(0.5)
        server.crowd.settle()
        outcome = not speaker.closed, b"".join(told), b"".join(heard)
        listener.ask(server.echo(alive := mark()), alive)
    return outcome


def long_line(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """Someone says a line of 1 MB."""
    connected, told, heard = _said(kind, b"a" * 1_000_000)
    fate = "cut" if heard else "explained" if told else "ignored"
    yield Figure("The line is", fate if connected else "hung up on")
    yield Figure("Heard by another, bytes", len(heard))


def bad_utf8(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """Someone says bytes that are not UTF-8."""
    connected, told, heard = _said(kind, b"before \xc3\x28 \xe2\x82 \xf0\x9f after")
    fate = "relayed" if heard else "explained" if told else "ignored"
    yield Figure("The line is", fate if connected else "hung up on")
    broken = heard.decode(errors="replace").count("\ufffd") - heard.count("\ufffd".encode())
    yield Figure("Invalid sequences sent to another", broken, Target(0))


def non_reader(kind: type[Server], plan: Plan) -> Iterator[Figure]:
    """A player stops reading, in a room with 40 MB of talk; 12 MB if quick."""
    with kind() as server:
        talker, deaf = server.start().players(2)
        deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        deaf.stop_reading()
        before = most = server.resident_kb()
        for _ in range(300 if plan.quick else 1000):
            talker.ask(f"say {_LONG_SPEECH}\r\n" * 10 + server.echo(end := mark()), end)
            most = max(most, server.resident_kb())
    yield Figure("Memory grows by, MB", (most - before) / 1024, Target(10), Target(2))


def kill(kind: type[Server], _: Plan) -> Iterator[Figure]:
    """SIGKILL, as soon as a new player's description is confirmed."""
    with kind() as server:
        (player,) = server.start().players(1)
        describe = "setdesc " if kind is Evennia else "@describe me="
        player.ask(f"{describe}Wearing a green hat.\r\n{server.echo(done := mark())}", done)
        server.kill()
        server.start().crowd.patience = 5
        try:
            (player,) = server.log_in(["Load0"], word="connect")
            player.ask("look me", "green hat")
            lost = 0
        except Failed:
            lost = 1
    yield Figure("Changes lost, of 1", lost, Target(0))
