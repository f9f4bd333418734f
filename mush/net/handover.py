"""A telnet connection as JSON, and back again on the same socket, for a reboot.

It reads the private state of the classes beside it, so that the format stands in one place.
"""

import socket
import sys
from collections.abc import Callable
from typing import Any

from twisted.internet.protocol import Factory
from twisted.internet.tcp import Server

from mush.net import msdp, options, tcp, telnet
from mush.net.lines import Line, LineBuffer, Refused
from mush.net.link import Link, Listener
from mush.net.telnet_session import TelnetSession, _Prompt

WITHHELD = "A line that may hold a password was not kept over the reboot. Type it again."

_BYTES = "latin-1"  # One character for each byte.
_UNKNOWN_OPTION = b"\xfe"


def can_hand_over(link: Link) -> bool:
    """Whether it is plain telnet, and still open."""
    return (
        isinstance(link, tcp._TcpLink)
        and isinstance(link._transport, Server)
        and bool(link._transport.connected)
        and link._outbox.open
    )


def finish_reading(link: Any) -> None:
    """Deliver every whole line that has been read, even if reading is paused."""
    while link._session.pending:
        if event := link._session.step():
            link._deliver(event, link._listener)


def pack(link: Any, is_secret: Callable[[str], bool]) -> dict[str, Any]:
    """End compression, send what the socket will take, and describe the rest."""
    session, transport = link._session, link._transport
    compressed = session._compressor is not None
    session.end_compression()
    transport.SEND_LIMIT = sys.maxsize  # So that a write gathers all that waits in `dataBuffer`.
    while link._outbox.handed:
        transport.doWrite()
        if transport.dataBuffer:
            break
    unsent = bytes(transport.dataBuffer[transport.offset :])
    typed, parser = session._line._typed.decode(_BYTES), session._parser
    secret = bool(typed) and is_secret(typed)
    sub = parser._sub
    if sub[:1] == bytes((telnet.GMCP,)) and is_secret(sub.decode(_BYTES)):
        sub = _UNKNOWN_OPTION
    return {
        "descriptor": transport.fileno(),
        "address": link.address,
        "compressed": compressed,
        "unsent": (unsent + bytes(link._outbox._queue)).decode(_BYTES),
        "typed": None if secret else typed,
        "parser": {"state": parser._state.name, "verb": parser._verb, "sub": sub.decode(_BYTES)},
        "prompt": session._prompt and session._prompt.name,
        "hiding": session._hiding,
        "msdp": sorted(session._variables._reported) if session._variables else [],
        "options": _pack_options(session._options),
    }


def _pack_options(agreed: options.Options) -> dict[str, Any]:
    return {
        "states": [[*option, state.name] for option, state in agreed._states.items()],
        "echo_offered": agreed._echo_offered,
        "names": agreed._names,
        "mtts": agreed._mtts,
        "size": agreed._size,
        "sized": agreed._sized,
        "charset": agreed._charset,
        "charset_asked": agreed._charset_asked,
        "charset_rejected": agreed._charset_rejected,
    }


def adopt(
    factory: tcp.TelnetFactory, packed: dict[str, Any], accept: Callable[[Link], Listener]
) -> None:
    """Take over the descriptor. Raises OSError if the client has gone."""
    with socket.socket(fileno=packed["descriptor"]) as inherited:
        inherited.getpeername()
        adopter: Any = Factory()
        adopter.protocol = lambda: _Adopted(factory, packed, accept)
        factory.reactor.adoptStreamConnection(inherited.fileno(), inherited.family, adopter)


class _Adopted(tcp._TcpLink):
    __slots__ = ("_accept", "_packed", "factory")
    _is_new = False

    def __init__(
        self, factory: tcp.TelnetFactory, packed: dict[str, Any], accept: Callable[[Link], Listener]
    ) -> None:
        super().__init__(factory, packed["address"])
        self._packed, self._accept = packed, accept
        factory.limiter.count(self.address)

    def connectionMade(self) -> None:
        packed = self._packed
        del self._packed
        if unsent := packed["unsent"].encode(_BYTES):
            self._outbox.hand_on(unsent)
            if packed["compressed"]:  # Its end has yet to be read: see CompressionEnded.
                self._outbox.hold()
                self._factory.reactor.callLater(tcp.AFTER_COMPRESSION_SECONDS, self._outbox.release)
        _unpack(self._session, packed, self._factory.limits.line_bytes)
        self._listener = self._accept(self)


class _WithheldLine(LineBuffer):
    """The start of its first line is missing, so the rest must not run as a command."""

    __slots__ = ("_withheld",)

    def __init__(self, limit: int) -> None:
        super().__init__(limit)
        self._withheld = True

    def finish(self, charset: str) -> Line | Refused:
        line, withheld, self._withheld = super().finish(charset), self._withheld, False
        return Refused(WITHHELD) if withheld else line


def _unpack(session: TelnetSession, packed: dict[str, Any], line_bytes: int) -> None:
    agreed, given = session._options, packed["options"]
    agreed._states = {(verb, code): options._State[name] for verb, code, name in given["states"]}
    agreed._echo_offered, agreed._mtts = given["echo_offered"], given["mtts"]
    agreed._names = tuple(given["names"])
    agreed._size, agreed._sized = tuple(given["size"]), given["sized"]
    agreed._charset, agreed._charset_rejected = given["charset"], given["charset_rejected"]
    agreed._charset_asked = given.get("charset_asked", False)
    # These two are agreed to again on the client's behalf, which announces them as at first.
    for code, on in (
        (telnet.MCCP2, packed["compressed"]),
        (telnet.MXP, agreed.agreed(telnet.MXP)),
    ):
        if on:
            agreed._states[telnet.WILL, code] = options._State.ASKED
            session._negotiate(telnet.DO, code)
    if agreed.agreed(telnet.MSDP):
        session._variables = msdp.Variables()
        session._variables._reported.update(packed["msdp"])
    session._refresh_terminal()
    session._prompt = packed["prompt"] and _Prompt[packed["prompt"]]
    session._hiding = packed["hiding"]
    parser, given = session._parser, packed["parser"]
    parser._state, parser._verb = telnet._State[given["state"]], given["verb"]
    parser._sub = given["sub"].encode(_BYTES)
    if packed["typed"] is None:
        session._line = _WithheldLine(line_bytes)
    else:
        session._line.add(packed["typed"].encode(_BYTES))
