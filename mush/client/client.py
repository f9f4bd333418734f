"""One connection to a game."""

import asyncio
import contextlib
from collections import deque
from collections.abc import AsyncIterator, Callable, Mapping

from mush.client.wire import AGREE_TO_GMCP, PING, Decoder, Line, Message, Pong, Vitals

HOST, PORT = "127.0.0.1", 4201
_CHUNK = 1 << 14


class ClientError(Exception):
    """Its text names the cause."""


class LoginError(ClientError):
    """The game refused, in these words. The client may try again."""


class Disconnected(ClientError):
    """There is no connection, or no longer one."""


@contextlib.asynccontextmanager
async def connect(
    host: str = HOST, port: int = PORT, *, timeout: float = 30, backlog: int = 1000
) -> AsyncIterator["Client"]:
    """A client at the login screen, which hangs up when the block ends.

    Each wait lasts at most `timeout` seconds, and the newest `backlog` unread messages are kept.
    """
    if backlog < 1:
        raise ValueError("The backlog is at least 1 message.")
    try:
        async with asyncio.timeout(timeout):
            reader, writer = await asyncio.open_connection(host, port)
    except OSError as error:
        cause = "refused" if isinstance(error, ConnectionRefusedError) else error.strerror
        raise Disconnected(f"Cannot reach {host}:{port}: {cause or 'no answer'}.") from error
    client = Client(writer, timeout, backlog)
    listening = asyncio.create_task(client._listen(reader))
    try:
        await client._pass_greeting()
        yield client
    finally:
        listening.cancel()
        if writer.transport.get_write_buffer_size():  # Closing would wait on a deaf server.
            writer.transport.abort()
        writer.close()
        await asyncio.gather(listening, writer.wait_closed(), return_exceptions=True)


class Client:
    """Made by `connect`. It keeps reading while its owner is busy, so `vitals` stays current."""

    def __init__(self, writer: asyncio.StreamWriter, timeout: float, backlog: int) -> None:
        self.name: str | None = None  # Once logged in.
        self.vitals: Mapping[str, int] = {}
        self.dropped = 0  # Messages that the backlog had no room for.
        self.timeout = timeout
        self._writer = writer
        self._unread: deque[Message] = deque(maxlen=backlog)
        self._news = asyncio.Event()
        self._last_line = ""
        self._ponged = False
        self._ended: str | None = None  # Why.

    async def create(self, name: str, password: str) -> None:
        """Make a character, and log in as it."""
        await self._enter("create", name, password)

    async def login(self, name: str, password: str) -> None:
        """Log in as a character that exists."""
        await self._enter("connect", name, password)

    async def send(self, line: str) -> None:
        """Type one line."""
        if any(character < " " and character != "\t" for character in line):
            raise ValueError("A line cannot hold a line break or another control character.")
        await self._write(line.encode() + b"\r\n")

    async def receive(self, timeout: float | None = None) -> Message:
        """The oldest unread message."""
        await self._until(lambda: bool(self._unread), "a message", timeout)
        return self._unread.popleft()

    async def expect(
        self, wanted: str | Callable[[Message], bool], timeout: float | None = None
    ) -> Message:
        """Skip to the first line that holds this text, or the first message to pass this test."""

        def is_next() -> bool:
            while self._unread and not _matches(self._unread[0], wanted):
                self._unread.popleft()
            return bool(self._unread)

        what = f'"{wanted}"' if isinstance(wanted, str) else "a matching message"
        await self._until(is_next, what, timeout)
        return self._unread.popleft()

    async def __aiter__(self) -> AsyncIterator[Message]:
        """Every message until the connection ends, however long the game is quiet."""
        with contextlib.suppress(Disconnected):
            while True:
                yield await self.receive(float("inf"))

    async def _pass_greeting(self) -> None:
        await self._write(AGREE_TO_GMCP)
        await self._until(lambda: bool(self._last_line), "the game's greeting")
        await self._write(PING)  # The greeting is sent whole, so the answer follows its end.
        await self._until(lambda: self._ponged, "an answer over GMCP")

    async def _enter(self, word: str, name: str, password: str) -> None:
        # In the game, the line would be taken for a command, password and all.
        if self.vitals:
            raise ClientError("This client is logged in already.")
        if not name.strip() or '"' in name or not password.strip():
            raise LoginError("A name, without quotation marks, and a password are both needed.")
        self._last_line = ""
        await self.send(f'{word} "{name}" {password}')
        # Vitals come before the welcome, so words without them are a refusal.
        await self._until(lambda: bool(self.vitals or self._last_line), "an answer to the login")
        if not self.vitals:
            raise LoginError(self._last_line)
        self.name = name

    async def _write(self, data: bytes) -> None:
        if self._ended:
            raise Disconnected(self._ended)
        try:
            self._writer.write(data)
            async with asyncio.timeout(self.timeout):
                await self._writer.drain()
        except ConnectionError as error:
            raise Disconnected("The connection was lost.") from error

    async def _until(
        self, done: Callable[[], bool], what: str, timeout: float | None = None
    ) -> None:
        seconds = self.timeout if timeout is None else timeout
        try:
            async with asyncio.timeout(seconds):
                while not done():
                    if self._ended:
                        raise Disconnected(self._ended)
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise TimeoutError(f"Waited {seconds:g} seconds for {what}.") from None

    async def _listen(self, reader: asyncio.StreamReader) -> None:
        decoder, why = Decoder(), "The connection is closed."
        try:
            while data := await reader.read(_CHUNK):
                for message in decoder.feed(data):
                    self._take(message)
                self._news.set()
                await asyncio.sleep(0)  # `read` does not yield while it has data in hand.
            why = f"The game hung up. It last said: {self._last_line or 'nothing'}"
        except OSError:
            why = f"The connection was lost. The game last said: {self._last_line or 'nothing'}"
        except ValueError as error:
            why = f"The game cannot be understood: {error}."
            self._writer.close()
        finally:
            self._ended = why
            self._news.set()

    def _take(self, message: Message | Pong) -> None:
        if isinstance(message, Pong):
            self._ponged = True
            return
        if isinstance(message, Vitals):
            self.vitals = message.gauges
        elif isinstance(message, Line) and message.text.strip():
            self._last_line = message.text.strip()
        self.dropped += len(self._unread) == self._unread.maxlen
        self._unread.append(message)


def _matches(message: Message, wanted: str | Callable[[Message], bool]) -> bool:
    if isinstance(wanted, str):
        return isinstance(message, Line) and wanted in message.text
    return wanted(message)
