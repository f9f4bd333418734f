"""Prometheus metrics, on a port of their own."""

import logging
from collections.abc import Iterator
from typing import Any

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from twisted.internet.protocol import Factory
from twisted.protocols.basic import LineOnlyReceiver

from mush.datafile import DataError
from mush.game.timings import SHARES, percentiles
from mush.net.web.port import HEAD_BYTES, HEAD_SECONDS
from mush.server.game_server import GameServer
from mush.server.ports import bind_hosts

log = logging.getLogger(__name__)

_MOST_SCRAPERS = 20
_TIMINGS = {
    "late": ("clock_lateness", "How long after its time a segment began."),
    "took": ("clock_duration", "From a segment's start until its results were sent."),
    "gc": ("gc_pause", "A pause of the garbage collector."),
    "commit": ("commit", "From handing over a save until it was committed."),
    "bot": ("bot_answer", "From asking a mission's bot until its answer, with its wait in line."),
}


class _Game(Collector):
    def __init__(self, server: GameServer) -> None:
        self._server = server

    def collect(self) -> Iterator[Metric]:
        server, game = self._server, self._server.game
        for name, meaning, value in (
            ("healthy", "1 if the health check passes.", server.health.problem() is None),
            ("paused", "1 while saving fails.", game.paused),
            ("connections", "Open connections.", len(server.connections)),
            ("players", "Connected players.", len(game.sessions.online)),
            ("fights", "Fights going on.", len(game.fighters.fights_going_on())),
            ("objects", "Objects in the world.", len(game.world.objects)),
            ("queue_entries", "Queued action lists.", len(game.runner.queue.entries)),
        ):
            yield GaugeMetricFamily(f"segment_{name}", meaning, value)
        for key, times in server.timings.timings().items():
            name, meaning = _TIMINGS[key]
            family = GaugeMetricFamily(f"segment_{name}_seconds", meaning, labels=["percentile"])
            for share, seconds in zip(SHARES, percentiles(times), strict=True):
                family.add_metric([f"{share * 100:g}"], seconds)
            yield family
        slow = GaugeMetricFamily(
            "segment_command_worst_seconds", "A slow command's worst time.", labels=["command"]
        )
        for name, (worst, _) in server.timings.slow.items():
            slow.add_metric([name], worst)
        yield slow


class _Scrape(LineOnlyReceiver):
    """Answers on the reactor, where the game may be read, and keeps only the request line."""

    MAX_LENGTH = HEAD_BYTES
    transport: Any

    def __init__(self, factory: "_Factory") -> None:
        self._factory = factory
        self._request = b""

    def connectionMade(self) -> None:
        self._factory.scrapers += 1
        self._deadline = self._factory.reactor.callLater(
            HEAD_SECONDS, self.transport.abortConnection
        )

    def connectionLost(self, reason: Any = None) -> None:
        self._factory.scrapers -= 1
        if self._deadline.active():
            self._deadline.cancel()

    def lineReceived(self, line: bytes) -> None:
        self._request = self._request or line
        if line:
            return
        status, body = "404 Not Found", b"Ask for GET /metrics\n"
        if self._request.startswith((b"GET /metrics ", b"GET /metrics?")):
            status, body = "200 OK", generate_latest(self._factory.registry)
        self.transport.write(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode()
            + body
        )
        self.transport.loseConnection()


class _Factory(Factory):
    noisy = False

    def __init__(self, reactor: Any, server: GameServer) -> None:
        self.reactor = reactor
        self.scrapers = 0
        self.registry = CollectorRegistry()
        self.registry.register(_Game(server))
        ProcessCollector(registry=self.registry)

    def buildProtocol(self, addr: Any) -> Any:
        return _Scrape(self) if self.scrapers < _MOST_SCRAPERS else None


def open_metrics(reactor: Any, server: GameServer, host: str, port: int) -> None:
    if not host.strip():
        raise DataError("metrics.host: give an address, such as 127.0.0.1")
    try:
        address = bind_hosts(reactor, _Factory(reactor, server), [host.strip("[] ")], port)
    except DataError as error:
        raise DataError(f"metrics.port: {error}") from error
    log.info("Metrics are on %s port %d", address.host, address.port)
