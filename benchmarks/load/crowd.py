"""Many telnet clients on one epoll loop, light enough to leave the server a core."""

import itertools
import re
import select
import socket
import time
import zlib
from collections.abc import Callable

HOST = "127.0.0.1"
PATIENCE = 60.0
MCCP2, GMCP = 86, 201

_KEPT = 2048  # Bytes of each client's latest output.
_WILL, _WONT, _DO, _DONT = range(251, 255)
_OFFER = re.compile(rb"\xff([\xfb\xfd])(.)", re.DOTALL)
_COMPRESSION_BEGINS = b"\xff\xfa\x56\xff\xf0"
_serial = itertools.count()

now = time.perf_counter


class Failed(Exception):
    """The server did not do what a row needs of it."""


def mark() -> str:
    """A word that nobody has said before."""
    return f"mk{next(_serial)}x"


class Client:
    def __init__(self, crowd: "Crowd", options: tuple[int, ...]) -> None:
        self._crowd, self._options = crowd, options
        self.socket = socket.create_connection((HOST, crowd.port), PATIENCE)
        self.socket.setsockopt(socket.SOL_TCP, socket.TCP_NODELAY, 1)
        self.socket.setblocking(False)
        self.latest = b""
        self.heard_at = 0.0
        self.closed = False
        self.on_text: Callable[[bytes], None] | None = None
        self._unsent = b""
        self._answered: set[bytes] = set()
        self._inflate: Callable[[bytes], bytes] | None = None
        self._awaited: tuple[bytes, Callable[[], None]] | None = None

    @property
    def compressed(self) -> bool:
        return self._inflate is not None

    def send(self, *lines: str) -> None:
        self.write("".join(f"{line}\r\n" for line in lines).encode())

    def write(self, data: bytes = b"") -> None:
        """What the socket will not take now is sent as the loop turns."""
        if self.closed:
            return
        waiting, data = bool(self._unsent), self._unsent + data
        try:
            self._unsent = data[self.socket.send(data) :]
        except BlockingIOError:
            self._unsent = data
        except ConnectionError:
            self._unsent = b""
        if waiting != bool(self._unsent):
            events = select.EPOLLIN | (select.EPOLLOUT if self._unsent else 0)
            self._crowd.poll.modify(self.socket, events)

    def when(self, words: str, then: Callable[[], None]) -> None:
        self._awaited = (words.encode(), then)

    def ask(self, line: str, words: str) -> str:
        """Type a line, wait for the words, and return the latest of what came."""
        self.latest = b""
        self.send(line)
        return self.expect(words)

    def expect(self, words: str) -> str:
        if words.encode() not in self.latest:
            self.when(words, lambda: None)
            self._crowd.until(lambda: self._awaited is None or self.closed, repr(words))
            if self._awaited is not None:
                raise Failed(f"hung up on after {self.latest[-120:]!r}")
        return self.latest.decode(errors="replace")

    def stop_reading(self) -> None:
        self._crowd.poll.modify(self.socket, 0)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            del self._crowd.clients[self.socket.fileno()]
            self.socket.close()

    def read(self) -> None:
        try:
            data = self.socket.recv(1 << 16)
        except BlockingIOError:
            return
        except ConnectionError:
            data = b""
        if not data:
            self.close()
            return
        self.heard_at = self._crowd.heard_at = now()
        # Or a server that leaves Nagle's algorithm on is charged for 40 ms waits.
        self.socket.setsockopt(socket.SOL_TCP, socket.TCP_QUICKACK, 1)
        data = self._decode(data)
        text = self.latest + data
        self.latest = text[-_KEPT:]
        if self.on_text is not None:
            self.on_text(data)
        if self._awaited is not None and self._awaited[0] in text:
            then, self._awaited = self._awaited[1], None
            then()

    def _decode(self, data: bytes) -> bytes:
        """Inflate, and answer offers. Telnet's bytes stay in: no row waits for those."""
        if self._inflate is not None:
            data = self._inflate(data)
        elif MCCP2 in self._options and _COMPRESSION_BEGINS in data:
            before, _, after = data.partition(_COMPRESSION_BEGINS)
            self._inflate = zlib.decompressobj().decompress
            data = before + self._inflate(after)
        if 255 in data:
            for offer in _OFFER.finditer(data):
                if offer[0] not in self._answered:
                    self._answered.add(offer[0])
                    (verb,), (option,) = offer.groups()
                    reply = _WONT if verb == _DO else _DO if option in self._options else _DONT
                    self.write(bytes([255, reply, option]))
        return data


class Crowd:
    def __init__(self, port: int) -> None:
        self.port = port
        self.poll = select.epoll()
        self.clients: dict[int, Client] = {}
        self.heard_at = 0.0
        self.patience = PATIENCE
        self.each_turn: Callable[[], None] | None = None

    def connect(self, *options: int) -> Client:
        """A client that accepts these telnet options, and refuses the rest."""
        client = Client(self, options)
        self.clients[client.socket.fileno()] = client
        self.poll.register(client.socket, select.EPOLLIN)
        return client

    def turn(self, seconds: float = 0.002) -> None:
        if self.each_turn is not None:
            self.each_turn()
        for descriptor, events in self.poll.poll(seconds):
            if (client := self.clients.get(descriptor)) is not None:
                if events & select.EPOLLOUT:
                    client.write()
                if events != select.EPOLLOUT:
                    client.read()

    def until(self, done: Callable[[], object], what: str) -> None:
        deadline = now() + self.patience
        while not done():
            if now() > deadline:
                raise Failed(f"waited {self.patience:.0f} s for {what}")
            self.turn()

    def run(self, seconds: float) -> None:
        end = now() + seconds
        while now() < end:
            self.turn()

    def settle(self) -> None:
        self.run(0.05)
        self.until(lambda: now() - self.heard_at > 0.3, "quiet")

    def close(self) -> None:
        for client in list(self.clients.values()):
            client.close()
        self.poll.close()
