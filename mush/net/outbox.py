"""Bounds the output that waits for a slow reader, which a Twisted transport does not."""

from socket import socket
from typing import Any

from twisted.internet.interfaces import IPushProducer
from twisted.internet.tcp import Connection
from zope.interface import implementer

# What a transport takes before it asks its producer to pause.
_CHUNK_BYTES = 65536


@implementer(IPushProducer)
class Outbox:
    """Writes through while the transport has room, queues while it has none, and aborts the
    connection when the queue passes `limit`. The transport holds at most two chunks more."""

    __slots__ = (
        "_closing", "_full", "_held", "_limit", "_queue", "_socket", "_transport", "handed", "open",
    )  # fmt: skip

    # Twisted splits a TCP transport over several interfaces and has no type for the whole.
    def __init__(self, transport: Any, limit: int) -> None:
        self.open = True
        self._transport = transport
        self._limit = limit
        # Twisted would write on a later turn, with three system calls for one. TLS has to.
        bare = isinstance(transport, Connection) and not transport.TLS
        self._socket: socket | None = transport.socket if bare else None
        self._queue = bytearray()
        self._full = self._held = self._closing = False
        self.handed = 0  # Bytes given to a bare transport since it was last empty.
        # Twisted resumes a producer that is not streaming whenever the transport has emptied.
        transport.registerProducer(self, not bare)

    @property
    def size(self) -> int:
        return len(self._queue)

    def write(self, data: bytes) -> None:
        if not self.open:
            return
        if not self._full and len(data) <= _CHUNK_BYTES:
            sent = 0
            if self._socket and not self.handed:
                try:
                    sent = self._socket.send(data)
                except OSError:  # Full or broken, which the transport knows how to handle.
                    sent = 0
            if sent < len(data):
                self.hand_on(data[sent:])
            return
        self._queue += data
        self._drain()
        if 0 < self._limit < len(self._queue):
            self.stopProducing()
            self._transport.abortConnection()

    def hand_on(self, data: bytes) -> None:
        """Give the transport these bytes, ahead of the queue and whatever the limit."""
        self._transport.write(data)
        if self._socket:
            self.handed += len(data)
            self._full |= self.handed > _CHUNK_BYTES

    def close(self) -> None:
        """Hang up once everything is sent, however long that takes."""
        if self._held:
            self.open, self._closing = False, True
            return
        rest = bytes(self._queue)
        self.stopProducing()
        self._transport.unregisterProducer()
        self._transport.write(rest)
        self._transport.loseConnection()

    def hold(self) -> None:
        """Send what has been written, and nothing that follows until `release`."""
        self.hand_on(bytes(self._queue))
        self._queue.clear()
        self._held = self._full = True

    def release(self) -> None:
        self._held = self._full = False
        if self._closing:
            self.close()
        else:
            self._drain()

    def pauseProducing(self) -> None:
        self._full = True

    def resumeProducing(self) -> None:
        self._full, self.handed = self._held, 0
        self._drain()

    def stopProducing(self) -> None:
        self.open = self._closing = False
        self._queue.clear()

    def _drain(self) -> None:
        while self._queue and not self._full:
            chunk = bytes(self._queue[:_CHUNK_BYTES])
            del self._queue[:_CHUNK_BYTES]
            self.hand_on(chunk)
