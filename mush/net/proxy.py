"""The PROXY protocol, versions 1 and 2: a load balancer's first bytes say who the client is."""

import ipaddress
import logging
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from twisted.internet.address import IPv4Address, IPv6Address
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure

log = logging.getLogger(__name__)

HEADER_SECONDS = 5.0
MOST_WAITING = 1024
V1_BYTES, V2_BYTES = 107, 4096

_V1, _V2 = b"PROXY ", b"\r\n\r\n\0\r\nQUIT\n"
_V1_LINE = re.compile(rb"PROXY (?:UNKNOWN.*|TCP([46]) ([\da-fA-F.:]+) \S+ \d{1,5} \d{1,5})")
_V2_FIXED, _V2_LOCAL, _V2_PROXY = 16, 0x20, 0x21
_V2_ADDRESS_BYTES = {1: 4, 2: 16}  # By family. The others have no IP address.


class Header(NamedTuple):
    client: str | None  # None when the proxy speaks for itself, as in a health check.
    size: int


def read_header(data: bytes) -> Header | None:
    """The header, or None until it is whole. Raises ValueError as soon as it cannot be one."""
    if data.startswith(_V1):
        return _read_v1(data)
    if data.startswith(_V2):
        return _read_v2(data)
    if _V1.startswith(data) or _V2.startswith(data):
        return None
    raise ValueError("it sent no PROXY header")


def _read_v1(data: bytes) -> Header | None:
    line, ended, _ = data[:V1_BYTES].partition(b"\r\n")
    if not ended and len(data) < V1_BYTES:
        return None
    if not ended or not (found := _V1_LINE.fullmatch(line)):
        raise ValueError("its version 1 header is malformed")
    if not found[1]:
        return Header(None, len(line) + 2)
    kind = ipaddress.IPv4Address if found[1] == b"4" else ipaddress.IPv6Address
    return Header(str(kind(found[2].decode())), len(line) + 2)


def _read_v2(data: bytes) -> Header | None:
    if len(data) < _V2_FIXED:
        return None
    command, family, size = data[12], data[13] >> 4, _V2_FIXED + int.from_bytes(data[14:16])
    if command not in (_V2_LOCAL, _V2_PROXY):
        raise ValueError("its version 2 header has an unknown command")
    if size > V2_BYTES:
        raise ValueError(f"its version 2 header is longer than {V2_BYTES:,} bytes")
    if len(data) < size:
        return None
    if command == _V2_LOCAL or family not in _V2_ADDRESS_BYTES:
        return Header(None, size)
    length = _V2_ADDRESS_BYTES[family]
    if size < _V2_FIXED + 2 * length + 4:
        raise ValueError("its version 2 header is too short for its addresses")
    return Header(str(ipaddress.ip_address(data[_V2_FIXED : _V2_FIXED + length])), size)


class ProxyFactory(Factory):
    """Reads the PROXY header for another factory. Listed proxies must send one; others cannot."""

    noisy = False

    def __init__(
        self,
        reactor: Any,
        inner: Any,
        proxies: Sequence[ipaddress.IPv4Network | ipaddress.IPv6Network],
    ) -> None:
        self.reactor = reactor
        self.inner = inner
        self.waiting: set[_HeaderReader] = set()
        self._proxies = proxies

    def buildProtocol(self, addr: Any) -> Any:
        peer = ipaddress.ip_address(addr.host)
        peer = getattr(peer, "ipv4_mapped", None) or peer
        if not any(peer in network for network in self._proxies):
            return self.inner.buildProtocol(addr)
        return _HeaderReader(self, addr) if len(self.waiting) < MOST_WAITING else None


class _HeaderReader(Protocol):
    """Once the header is read, it gives the socket to the real protocol and drops out."""

    def __init__(self, proxy_factory: ProxyFactory, peer: Any) -> None:
        self._factory = proxy_factory
        self._peer = peer
        self._data = b""

    def makeConnection(self, transport: Any) -> None:
        self._socket = transport
        self._factory.waiting.add(self)
        self._timer = self._factory.reactor.callLater(
            HEADER_SECONDS, self._refuse, f"it sent no PROXY header in {HEADER_SECONDS:g} seconds"
        )

    def dataReceived(self, data: bytes) -> None:
        self._data += data
        try:
            header = read_header(self._data)
        except ValueError as error:
            self._refuse(str(error))
            return
        if header is None:
            return
        self._stop_waiting()
        address = self._peer
        if header.client:
            address = (IPv6Address if ":" in header.client else IPv4Address)(
                "TCP", header.client, 0
            )
        protocol = self._socket.protocol = self._factory.inner.buildProtocol(address)
        protocol.makeConnection(self._socket)
        if rest := self._data[header.size :]:
            protocol.dataReceived(rest)

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        self._stop_waiting()

    def _refuse(self, reason: str) -> None:
        log.warning("Dropped a connection from the proxy %s: %s", self._peer.host, reason)
        self._stop_waiting()
        self._socket.abortConnection()

    def _stop_waiting(self) -> None:
        self._factory.waiting.discard(self)
        if self._timer.active():
            self._timer.cancel()
