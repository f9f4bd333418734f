"""What a page and the game say to each other, with no IO: one JSON object to a message."""

import json
import re
from collections.abc import Callable, Iterator

import attrs

from mush.compact_json import compact
from mush.net import charsets, gmcp
from mush.net.lines import LineBuffer, Refused
from mush.net.link import Colour, Terminal
from mush.net.output import render
from mush.net.telnet import SUBNEGOTIATION_BYTES
from mush.net.telnet_session import Event, TerminalChanged

_BROWSER = Terminal(client="WEB", colour=Colour.TRUE, gmcp=True, reflows=True, graphical=True)
_LARGEST_WINDOW = 1000
_LINE_END = re.compile(r"\r\n?|\n")
_NOT_UNDERSTOOD = Refused(
    "That message was dropped: it is not a JSON object with a line, gmcp, size or screen_reader."
)


def longest_message(line_bytes: int) -> int:
    """The most bytes in a message: the longest line, if JSON spends six on each of its bytes."""
    return 6 * max(line_bytes, SUBNEGOTIATION_BYTES) + 1024


def printable(text: str, colour: Colour = Colour.TRUE) -> str:
    """What telnet would get, but for its line ends."""
    return render(text, colour, charsets.UTF8).decode().replace("\r\n", "\n")


class WebSession:
    """One page's side of the protocol: encodes what it is told and reads what it sends."""

    def __init__(
        self, write: Callable[[bytes], None], line_bytes: int, encrypted: bool = False
    ) -> None:
        protocols = ("gmcp", *("ssl",) * encrypted, "websocket")
        self.terminal = attrs.evolve(_BROWSER, protocols=protocols)
        self._write = write
        self._line = LineBuffer(line_bytes)

    def tell(self, **message: object) -> None:
        self._write(compact(message).encode())

    def printable(self, text: str) -> str:
        return printable(text, self.terminal.colour)

    def prefer(self, colour: Colour | None) -> None:
        self.terminal = attrs.evolve(self.terminal, colour=colour or _BROWSER.colour)

    def read(self, payload: bytes) -> Iterator[Event]:
        try:
            message = json.loads(payload.decode())
        except (ValueError, RecursionError):
            message = None
        match message:
            case {"line": str(text)}:
                for line in _LINE_END.split(text.removesuffix("\n").removesuffix("\r")):
                    # JSON can spell half a character, which is refused like any bad UTF-8.
                    self._line.add(line.encode(errors="surrogatepass"))
                    yield self._line.finish(charsets.UTF8)
            case {"gmcp": str(package)}:
                if checked := _as_telnet_takes(package, message.get("data")):
                    yield checked
            case {"size": [int(columns), int(rows)]} if min(columns, rows) > 0:
                width, height = min(columns, _LARGEST_WINDOW), min(rows, _LARGEST_WINDOW)
                yield from self._become(attrs.evolve(self.terminal, width=width, height=height))
            case {"screen_reader": bool(wanted)}:
                yield from self._become(attrs.evolve(self.terminal, screen_reader=wanted))
            case _:
                yield _NOT_UNDERSTOOD

    def _become(self, terminal: Terminal) -> Iterator[Event]:
        if terminal != self.terminal:
            self.terminal = terminal
            yield TerminalChanged()


def _as_telnet_takes(package: str, data: object) -> gmcp.Message | None:
    try:
        payload = gmcp.encode(package, data)
    except (ValueError, RecursionError):
        return None
    message = gmcp.decode(payload) if len(payload) <= SUBNEGOTIATION_BYTES else None
    return message if message and message.package == package else None
