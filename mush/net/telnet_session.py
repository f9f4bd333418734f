"""One telnet session, both ways, with no IO: it is fed bytes and given a way to write."""

import enum
from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import attrs

from mush.net import charsets, gmcp, msdp, mssp, mxp, telnet
from mush.net.lines import Line, LineBuffer, Refused
from mush.net.link import Colour, Terminal
from mush.net.mccp import Compressor
from mush.net.options import OFFER, Options
from mush.net.output import render, render_with_links

_NEWLINE = b"\r\n"
# It moves a prompt to its input window, so ending the prompt's line would show as a blank one.
_KEEPS_PROMPTS_APART = "TINYFUGUE"


@attrs.frozen
class TerminalChanged:
    pass


@attrs.frozen
class CompressionEnded:
    """Says that plain text must wait a moment: TinyFugue hangs if one read holds both."""


Event: TypeAlias = Line | Refused | gmcp.Message | TerminalChanged | CompressionEnded


class _Prompt(enum.Enum):
    OPEN = enum.auto()
    # Input came after it. A line that was typed ahead does not move the cursor off the prompt.
    BEING_ANSWERED = enum.auto()


class TelnetSession:
    """One client's telnet. It offers its options at once. After `feed`, `step` while `pending`."""

    __slots__ = (
        "_compressor",
        "_encrypted",
        "_hiding",
        "_line",
        "_options",
        "_parser",
        "_preferred",
        "_prompt",
        "_read_link",
        "_render",
        "_status",
        "_uncorked",
        "_variables",
        "_write",
        "corked",
        "terminal",
    )

    def __init__(
        self,
        write: Callable[[bytes], None],
        line_bytes: int,
        status: Callable[[], mssp.Status],
        read_link: mxp.LinkReader,
        offer: bool = True,
        encrypted: bool = False,
    ) -> None:
        self._encrypted = encrypted
        self.terminal = Terminal(protocols=("ssl",) * encrypted)
        self.corked = bytearray()
        self._write: Callable[[bytes], None] = write
        self._uncorked = write
        self._parser = telnet.Parser()
        self._options = Options(write)
        self._line = LineBuffer(line_bytes)
        self._preferred: tuple[Colour | None, str | None] = (None, None)
        self._prompt: _Prompt | None = None
        self._hiding = False
        self._read_link = read_link
        self._render: Callable[[str, Colour, str], bytes] = render
        self._status: Callable[[], mssp.Status] | None = status
        self._compressor: Compressor | None = None
        self._variables: msdp.Variables | None = None
        if offer:
            write(OFFER)

    def send(self, text: str) -> None:
        self._write_text(text, _NEWLINE)

    def prompt(self, text: str) -> None:
        mark = telnet.END_OF_RECORD if self._options.agreed(telnet.EOR) else telnet.GO_AHEAD
        self._write_text(text, telnet.command(mark))
        if self.terminal.client != _KEEPS_PROMPTS_APART:
            self._prompt = _Prompt.OPEN

    def send_gmcp(self, package: str, data: object) -> None:
        if self._options.agreed(telnet.GMCP):
            self._write(telnet.subnegotiation(telnet.GMCP, gmcp.encode(package, data)))
        if self._variables:
            self._write_msdp(self._variables.update(package, data, self.terminal.charset))

    def cork(self) -> None:
        """Gather text, prompts and data, to be compressed and written as one by `uncork`."""
        self._write = self.corked.extend

    def uncork(self) -> None:
        self._write = self._uncorked
        if data := bytes(self.corked):
            self.corked.clear()
            self._write(data)

    def keep_alive(self) -> None:
        # A raw socket would show it as rubbish.
        if self._options.answered:
            self._write(telnet.command(telnet.NOP))

    def end_compression(self) -> None:
        if compressor := self._compressor:
            self._compressor = None
            self._options.withdraw(telnet.MCCP2)
            self._write_to(compressor.write_plain)
            compressor.finish()

    def hide_next_line(self) -> None:
        if not self._hiding:
            self._hiding = True
            self._options.hide_input(True)

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        known = None if charset is None else charsets.lookup(charset)
        if charset is not None and known is None:
            choices = ", ".join(charsets.BEST_FIRST)
            raise ValueError(f"Unknown character set {charset!r}. Choose from {choices}.")
        self._preferred = (colour, known)
        self._refresh_terminal()

    @property
    def pending(self) -> bool:
        return self._parser.pending

    def feed(self, data: bytes) -> None:
        if self._prompt:
            self._prompt = _Prompt.BEING_ANSWERED
        self._parser.feed(data)

    def step(self) -> Event | None:
        """Handle the next small piece of input."""
        if (line := self._parser.plain_line()) is not None:
            self._line.add(line)
            return self._finish_line()
        match self._parser.step():
            case None:
                pass
            case telnet.Text(data):
                self._line.add(data)
            case telnet.LineEnd():
                return self._finish_line()
            case telnet.Command(telnet.ERASE_CHARACTER):
                self._line.add(b"\b")
            case telnet.Command(telnet.ERASE_LINE | telnet.INTERRUPT):
                self._line.clear()
            case telnet.Negotiation(verb, option):
                return self._negotiate(verb, option)
            case telnet.Subnegotiation(telnet.MSDP, payload) if self._variables:
                self._write_msdp(self._variables.answer(payload, self.terminal.charset))
            case telnet.Subnegotiation(telnet.GMCP, payload):
                return gmcp.decode(payload) if self._options.agreed(telnet.GMCP) else None
            case telnet.Subnegotiation(option, payload):
                self._options.subnegotiate(option, payload)
                return self._refresh_terminal()
        return None

    def _negotiate(self, verb: int, option: int) -> Event | None:
        before = self._options.agreed(option)
        self._options.negotiate(verb, option)
        match option, before, self._options.agreed(option):
            case telnet.MCCP2, False, True:
                self._write(telnet.subnegotiation(telnet.MCCP2, b""))
                self._compressor = Compressor(self._write)
                self._write_to(self._compressor.write)
            case telnet.MCCP2, True, False:
                self.end_compression()
                return CompressionEnded()
            case telnet.MSSP, False, True if self._status:
                # Only once, since it counts every player.
                status, self._status = self._status(), None
                self._write(telnet.subnegotiation(telnet.MSSP, mssp.encode(status)))
            case telnet.MSDP, _, agreed if agreed != before:
                self._variables = msdp.Variables() if agreed else None
            case telnet.MXP, False, True:
                self._write(telnet.subnegotiation(telnet.MXP, b"") + mxp.LOCK.encode())
                self._render = partial(render_with_links, self._read_link)
            case telnet.MXP, True, False:
                self._render = render
        return self._refresh_terminal()

    def _write_to(self, write: Callable[[bytes], None]) -> None:
        self._write = self._uncorked = write
        self._options.write_to(write)

    def _write_msdp(self, payload: bytes) -> None:
        if payload:
            self._write(telnet.subnegotiation(telnet.MSDP, payload))

    def _write_text(self, text: str, ending: bytes) -> None:
        data = self._render(text, self.terminal.colour, self.terminal.charset) + ending
        if self._prompt:
            self._prompt = None
            data = _NEWLINE + data
        self._write(data)

    def _finish_line(self) -> Line | Refused:
        if self._hiding:
            # The Enter was hidden too, so a prompt stays open.
            self._hiding = False
            self._options.hide_input(False)
        elif self._prompt is _Prompt.BEING_ANSWERED:
            self._prompt = None
        return self._line.finish(self.terminal.charset)

    def _refresh_terminal(self) -> TerminalChanged | None:
        terminal = self._options.terminal()
        if self._encrypted:
            terminal = attrs.evolve(terminal, protocols=(*terminal.protocols, "ssl"))
        colour, charset = self._preferred
        if colour or charset:
            terminal = attrs.evolve(
                terminal, colour=colour or terminal.colour, charset=charset or terminal.charset
            )
        if terminal == self.terminal:
            return None
        self.terminal = terminal
        return TerminalChanged()
