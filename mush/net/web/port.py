"""The web port: reads one request's head, then hands the socket to the files or the game."""

import ipaddress
import re
import threading
from collections.abc import Callable
from functools import cached_property
from importlib import import_module
from typing import Any

from twisted.internet.protocol import Factory, Protocol

from mush.net.connection_limiter import ConnectionLimiter, Full, Limits
from mush.net.link import Link, Listener
from mush.net.web.files import File, Pages

HEAD_SECONDS, DOWNLOAD_SECONDS = 10, 60
HEAD_BYTES = 32_768
REQUEST_CAPS = Limits(connections=2000, per_address=60)  # A browser makes six at once.
_END_OF_HEAD = b"\r\n\r\n"
_FOR_THE_GAME = re.compile(rb"GET /ws[ ?]")
_FOR_HEALTH = re.compile(rb"(GET|HEAD) /health[ ?]")
_FORWARDED_FOR = re.compile(rb"\r\nx-forwarded-for:([^\r]*)", re.IGNORECASE)
_FORWARDED_PROTO = re.compile(rb"\r\nx-forwarded-proto:([^\r]*)", re.IGNORECASE)


class WebFactory(Factory):
    """Players count in `limiter`, with telnet's. Requests have a count of their own, so that
    loading the page never takes a player's place."""

    noisy = False

    def __init__(
        self,
        reactor: Any,
        accept: Callable[[Link], Listener],
        limiter: ConnectionLimiter,
        files: dict[str, File],
        origins: frozenset[str] = frozenset(),
        proxies: frozenset[str] = frozenset(),
        health: Callable[[], tuple[bool, str]] | None = None,
    ) -> None:
        self.health = health
        self.pages: Pages | None = None
        self.front_page: Callable[[File], File] | None = None  # Makes it the game's own.
        self.reactor = reactor
        self.proxies = proxies
        self.requests = ConnectionLimiter(REQUEST_CAPS)
        self._accept, self._limiter, self._files, self._origins = accept, limiter, files, origins
        self._loaded = False
        self._early: list[Callable[[], None]] = []

    @cached_property
    def site(self) -> Any:
        from mush.net.web.site import FileSite

        return FileSite(self.reactor, self._files, self.pages, self.front_page)

    @cached_property
    def _sockets(self) -> Any:
        from mush.net.web.websocket import Sockets

        return Sockets(self.reactor, self._accept, self._limiter, self._origins)

    def link(self, address: str, encrypted: bool) -> Any:
        from mush.net.web.websocket import WebLink

        return WebLink(self._sockets, address, encrypted)

    def hold_until_loaded(self, transport: Any) -> None:
        """The web libraries are slow to import, so a thread does it for the first visitor."""
        if self._loaded or not getattr(self.reactor, "running", False):
            return
        transport.pauseProducing()
        self._early.append(transport.resumeProducing)
        if len(self._early) == 1:
            threading.Thread(target=self._load, name="web", daemon=True).start()

    def _load(self) -> None:
        try:
            import_module("mush.net.web.site")
            import_module("mush.net.web.websocket")
        finally:
            self.reactor.callFromThread(self._let_in)

    def _let_in(self) -> None:
        self._loaded = True
        while self._early:
            self._early.pop(0)()

    def buildProtocol(self, addr: Any) -> Any:
        return _Visit(self, plain_address(addr.host) or addr.host)


def plain_address(written: str) -> str:
    """One spelling for each IP address, and "" for what is not one."""
    try:
        address = ipaddress.ip_address(written.strip().partition("%")[0])
    except ValueError:
        return ""
    return str(getattr(address, "ipv4_mapped", None) or address)


class _Visit(Protocol):
    """Reads one request's head. Nothing more is passed on, so none can fill memory or disk."""

    transport: Any

    def __init__(self, factory: WebFactory, address: str) -> None:
        self._factory = factory
        self._address = address
        self._received: bytes | None = b""  # None once the request has its answer.
        self._counted = self._playing = False
        self._handler: Any = None

    def connectionMade(self) -> None:
        self._deadline = self._factory.reactor.callLater(
            HEAD_SECONDS, self.transport.abortConnection
        )
        if self._address not in self._factory.proxies:
            try:
                self._factory.requests.admit(self._address)
                self._counted = True
            except Full as reason:
                self._reply("503 Service Unavailable", str(reason))
                return
        self._factory.hold_until_loaded(self.transport)

    def dataReceived(self, data: bytes) -> None:
        if self._playing:
            self._handler.dataReceived(data)
        elif self._received is not None:
            self._received += data
            head, end, rest = self._received.partition(_END_OF_HEAD)
            if len(head) > HEAD_BYTES:
                self._reply("431 Request Header Fields Too Large", "That request is too long.")
            elif end:
                self._received = None
                self._hand_over(head + end, rest)

    def connectionLost(self, reason: Any = None) -> None:
        self._end_request()
        if self._handler is not None:
            self._handler.connectionLost(reason)

    def _hand_over(self, head: bytes, rest: bytes) -> None:
        if _FOR_THE_GAME.match(head):
            self._end_request()
            address = plain_address(self._forwarded(_FORWARDED_FOR, head)) or self._address
            encrypted = self._forwarded(_FORWARDED_PROTO, head).lower() in ("https", "wss")
            self._handler, self._playing = self._factory.link(address, encrypted), True
            head += rest
        elif (asked := _FOR_HEALTH.match(head)) and self._factory.health is not None:
            well, report = self._factory.health()
            status = "200 OK" if well else "503 Service Unavailable"
            self._reply(f"{status}\r\nCache-Control: no-store", report, body=asked[1] == b"GET")
            return
        elif head.startswith((b"GET ", b"HEAD ")):
            self._deadline.reset(DOWNLOAD_SECONDS)
            self._handler = self._factory.site.buildProtocol(self.transport.getPeer())
        else:
            self._reply("405 Method Not Allowed\r\nAllow: GET, HEAD", "Use GET or HEAD.")
            return
        self._handler.makeConnection(self.transport)
        self._handler.dataReceived(head)

    def _forwarded(self, header: re.Pattern[bytes], head: bytes) -> str:
        """What a listed proxy added to a header, or "". It comes last, after the client's word."""
        if self._address not in self._factory.proxies:
            return ""
        return b",".join(header.findall(head)).rpartition(b",")[2].decode("latin-1").strip()

    def _reply(self, status: str, sentence: str, body: bool = True) -> None:
        text = f"{sentence}\n" if body else ""
        self._received = None
        self.transport.write(
            f"HTTP/1.1 {status}\r\nContent-Type: text/plain\r\nX-Content-Type-Options: nosniff\r\n"
            f"Connection: close\r\n\r\n{text}".encode()
        )
        self.transport.loseConnection()

    def _end_request(self) -> None:
        if self._deadline.active():
            self._deadline.cancel()
        if self._counted:
            self._counted = False
            self._factory.requests.release(self._address)
