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
from mush.net.web import HEAD_BYTES, HEAD_SECONDS
from mush.server.hub import Hub
from mush.server.ports import bind_hosts
from mush.world.gauges import SHARES, percentiles

log = logging.getLogger(__name__)

_MOST_SCRAPERS = 20
_TIMINGS = {
    "late": ("clock_lateness", "How long after its time a segment began."),
    "took": ("clock_duration", "From a segment's start until its results were sent."),
    "gc": ("gc_pause", "A pause of the garbage collector."),
    "commit": ("commit", "From handing over a save until it was committed."),
}


class _Game(Collector):
    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def collect(self) -> Iterator[Metric]:
        hub, game = self._hub, self._hub.game
        for name, meaning, value in (
            ("healthy", "1 if the health check passes.", hub.health.problem() is None),
            ("paused", "1 while saving fails.", game.paused),
            ("connections", "Open connections.", len(hub.connections)),
            ("players", "Connected players.", len(game.post.online)),
            ("fights", "Fights going on.", len(game.referee.fights_going_on())),
            ("objects", "Objects in the world.", len(game.world.objects)),
            ("queue_entries", "Queued action lists.", len(game.runner.queue.entries)),
        ):
            yield GaugeMetricFamily(f"segment_{name}", meaning, value)
        for key, times in hub.gauges.timings().items():
            name, meaning = _TIMINGS[key]
            family = GaugeMetricFamily(f"segment_{name}_seconds", meaning, labels=["percentile"])
            for share, seconds in zip(SHARES, percentiles(times), strict=True):
                family.add_metric([f"{share * 100:g}"], seconds)
            yield family
        slow = GaugeMetricFamily(
            "segment_command_worst_seconds", "A slow command's worst time.", labels=["command"]
        )
        for name, (worst, _) in hub.gauges.slow.items():
            slow.add_metric([name], worst)
        yield slow


class _Scrape(LineOnlyReceiver):
    """Answers on the reactor, where the game may be read, and keeps only the request line."""

    MAX_LENGTH = HEAD_BYTES
    transport: Any

    def __init__(self, door: "_Door") -> None:
        self._door = door
        self._request = b""

    def connectionMade(self) -> None:
        self._door.scrapers += 1
        self._deadline = self._door.reactor.callLater(HEAD_SECONDS, self.transport.abortConnection)

    def connectionLost(self, reason: Any = None) -> None:
        self._door.scrapers -= 1
        if self._deadline.active():
            self._deadline.cancel()

    def lineReceived(self, line: bytes) -> None:
        self._request = self._request or line
        if line:
            return
        status, body = "404 Not Found", b"Ask for GET /metrics\n"
        if self._request.startswith((b"GET /metrics ", b"GET /metrics?")):
            status, body = "200 OK", generate_latest(self._door.registry)
        self.transport.write(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n".encode()
            + body
        )
        self.transport.loseConnection()


class _Door(Factory):
    noisy = False

    def __init__(self, reactor: Any, hub: Hub) -> None:
        self.reactor = reactor
        self.scrapers = 0
        self.registry = CollectorRegistry()
        self.registry.register(_Game(hub))
        ProcessCollector(registry=self.registry)

    def buildProtocol(self, addr: Any) -> Any:
        return _Scrape(self) if self.scrapers < _MOST_SCRAPERS else None


def open_metrics(reactor: Any, hub: Hub, host: str, port: int) -> None:
    if not host.strip():
        raise DataError("metrics.host: give an address, such as 127.0.0.1")
    try:
        address = bind_hosts(reactor, _Door(reactor, hub), [host.strip("[] ")], port)
    except DataError as error:
        raise DataError(f"metrics.port: {error}") from error
    log.info("Metrics are on %s port %d", address.host, address.port)
