"""The caps on connections, and the one count that every port shares."""

import collections
import ipaddress

import attrs


@attrs.frozen
class Limits:
    """The caps. Zero means no cap, and for `per_address` an IPv6 /64 is one address."""

    line_bytes: int = 16384
    backlog_bytes: int = 1_000_000
    connections: int = 5000
    per_address: int = 30


class Full(Exception):
    """A refused connection. Its message is a sentence for the player."""


class ConnectionLimiter:
    """Counts open connections, in all and by address, and refuses those past a cap."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._connections = 0
        self._by_origin: collections.Counter[str] = collections.Counter()

    def admit(self, address: str) -> None:
        origin = identify(address)[1]
        if 0 < self.limits.connections <= self._connections:
            raise Full("The game is full. Please try again later.")
        if 0 < self.limits.per_address <= self._by_origin[origin]:
            raise Full("There are too many connections from your address. Close one first.")
        self.count(address)

    def count(self, address: str) -> None:
        """Count a connection, even if that passes a cap."""
        self._connections += 1
        self._by_origin[identify(address)[1]] += 1

    def release(self, address: str) -> None:
        origin = identify(address)[1]
        self._connections -= 1
        self._by_origin[origin] -= 1
        if not self._by_origin[origin]:
            del self._by_origin[origin]


def identify(host: str) -> tuple[str, str]:
    """A client's address, and the origin that its connections are counted against."""
    if ":" not in host:
        return host, host
    address = ipaddress.IPv6Address(host.partition("%")[0])
    if address.ipv4_mapped:
        return identify(str(address.ipv4_mapped))
    return host, str(ipaddress.IPv6Network((address, 64), strict=False))
