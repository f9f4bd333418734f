"""The whole boundary between a connection and whatever is on the other side of it."""

import enum
from typing import Protocol

import attrs


class Colour(enum.StrEnum):
    NONE = "none"
    ANSI = "16"
    XTERM = "256"
    TRUE = "true"


@attrs.frozen
class Terminal:
    """What is known of a client. The defaults suit one that answers nothing."""

    client: str = ""
    width: int = 78
    height: int = 24
    colour: Colour = Colour.ANSI
    charset: str = "utf-8"
    screen_reader: bool = False
    gmcp: bool = False  # It takes packages: as GMCP, or as the MSDP variables drawn from them.
    sized: bool = False  # A telnet client has reported its width.
    reflows: bool = False  # It breaks lines at words by itself, as a web page does.
    graphical: bool = False  # It draws maps and boards by itself.
    protocols: tuple[str, ...] = ()  # Those in use, of telnet, gmcp, ssl and websocket.


class Link(Protocol):
    """One client. Text may hold newlines and SGR colour codes; other controls are dropped."""

    @property
    def address(self) -> str: ...

    @property
    def terminal(self) -> Terminal: ...

    @property
    def unsent_bytes(self) -> int:
        """Output that waits for the client to read it."""

    def send(self, text: str) -> None:
        """Send whole lines, given without the last line end."""

    def prompt(self, text: str) -> None:
        """Send text with no line end, marked as a prompt."""

    def gmcp(self, package: str, data: object) -> None:
        """Send JSON data, if the client agreed to GMCP."""

    def cork(self) -> None:
        """Gather what is sent until `uncork`, so that it can leave as one packet."""

    def uncork(self) -> None: ...

    def hide_next_line(self) -> None:
        """Turn the client's echo off for exactly one line."""

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        """Override what was negotiated. None returns to the negotiated value."""

    def pause_reading(self) -> None: ...

    def resume_reading(self) -> None: ...

    def close(self) -> None:
        """Hang up once pending output is sent, or soon if the client does not read it."""


class Listener(Protocol):
    """Told what one client does."""

    def line_received(self, line: str) -> None:
        """A decoded line, free of control characters."""

    def line_refused(self, reason: str) -> None:
        """A line was dropped. The reason is a sentence for the player and never quotes it."""

    def gmcp_received(self, package: str, data: object) -> None: ...

    def terminal_changed(self) -> None: ...

    def closed(self) -> None: ...
