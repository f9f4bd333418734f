"""The telnet port: accepts sockets and joins each one's telnet session to a Listener."""

from collections.abc import Callable
from typing import Any

from twisted.internet.interfaces import IListeningPort, IProtocol, ISSLTransport
from twisted.internet.protocol import Factory, Protocol, connectionDone
from twisted.python.failure import Failure
from zope.interface import implementer

from mush.net import gmcp, mssp, mxp
from mush.net.connection_limiter import ConnectionLimiter, Full, Limits, identify
from mush.net.keepalive import KeepAlive
from mush.net.lines import Line, Refused
from mush.net.link import Colour, Link, Listener, Terminal
from mush.net.outbox import Outbox
from mush.net.telnet_session import CompressionEnded, Event, TelnetSession, TerminalChanged
from mush.net.upkeep import Timer, log_fault

ACCEPT_BACKLOG = 4096
CLOSE_SECONDS = 5.0
AFTER_COMPRESSION_SECONDS = 0.5
# A connection that has used this many parser steps (one to three to a line) at one go rests,
# unread, so a flood of any kind costs the others only a moment at a time.
STEPS_AT_ONCE = 256
REST_SECONDS = 0.01


def bind(reactor: Any, host: str, port: int, factory: Any) -> IListeningPort:
    """Raises `twisted.internet.error.CannotListenError` if the address cannot be bound."""
    listening: IListeningPort = reactor.listenTCP(
        port, factory, backlog=ACCEPT_BACKLOG, interface=host
    )
    return listening


class TelnetFactory(Factory):
    """Serves telnet on any number of ports, and turns away connections past the caps.

    `accept` is called for each client and may send to it at once.
    """

    noisy = False

    def __init__(
        self,
        reactor: Any,
        accept: Callable[[Link], Listener],
        limits: Limits,
        status: Callable[[], mssp.Status],
        read_link: mxp.LinkReader,
        keepalive_seconds: float,
    ) -> None:
        self.status = status
        self.read_link = read_link
        self.keepalive = KeepAlive(reactor, keepalive_seconds)
        self.reactor = reactor
        self.accept = accept
        self.limits = limits
        self.limiter = ConnectionLimiter(limits)

    def buildProtocol(self, addr: Any) -> Any:
        address = identify(addr.host)[0]
        try:
            self.limiter.admit(address)
        except Full as reason:
            return _TurnAway(self.reactor, str(reason))
        return _TcpLink(self, address)


class _TurnAway(Protocol):
    def __init__(self, reactor: Any, reason: str) -> None:
        self._reactor = reactor
        self._reason = reason

    def makeConnection(self, transport: Any) -> None:
        transport.write(f"{self._reason}\r\n".encode())
        # TLS would wait for ever on a client that never shakes hands.
        self._timer = self._reactor.callLater(CLOSE_SECONDS, transport.abortConnection)
        transport.loseConnection()

    def connectionLost(self, reason: Failure = connectionDone) -> None:
        if self._timer.active():
            self._timer.cancel()


@implementer(IProtocol)
class _TcpLink:
    """A `Link` to the game, and a protocol to Twisted."""

    __slots__ = (
        "_factory",
        "_heard",
        "_listener",
        "_outbox",
        "_paused",
        "_session",
        "_timer",
        "_transport",
        "address",
    )
    _is_new = True  # Not handed over in a reboot.

    def __init__(self, factory: TelnetFactory, address: str) -> None:
        self.address = address
        self._factory = factory
        self._listener: Listener | None = None
        self._paused = self._heard = False
        # Either the end of a rest or, once closing, the deadline for the client to read.
        self._timer = Timer()

    @property
    def terminal(self) -> Terminal:
        return self._session.terminal

    @property
    def unsent_bytes(self) -> int:
        return self._outbox.size + len(self._session.corked)

    def send(self, text: str) -> None:
        self._session.send(text)

    def prompt(self, text: str) -> None:
        self._session.prompt(text)

    def gmcp(self, package: str, data: object) -> None:
        self._session.send_gmcp(package, data)

    def cork(self) -> None:
        self._session.cork()

    def uncork(self) -> None:
        self._session.uncork()

    def hide_next_line(self) -> None:
        self._session.hide_next_line()

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        self._session.prefer(colour=colour, charset=charset)

    def pause_reading(self) -> None:
        """No further line is delivered, even from a packet that has already been read."""
        if self._outbox.open:
            self._paused = True
            self._transport.pauseProducing()

    def resume_reading(self) -> None:
        """Delivery starts again on a later reactor turn, never inside this call."""
        if self._paused and self._outbox.open:
            self._paused = False
            self._timer.set(self._factory.reactor, 0, self._read_on)

    def close(self) -> None:
        if self._outbox.open:
            self._timer.set(self._factory.reactor, CLOSE_SECONDS, self._transport.abortConnection)
            self._session.end_compression()
            self._outbox.close()

    def keep_alive(self) -> None:
        if not self._heard:
            self._session.keep_alive()
        self._heard = False

    def makeConnection(self, transport: Any) -> None:
        self._transport = transport
        self._outbox = Outbox(transport, self._factory.limits.backlog_bytes)
        self._session = TelnetSession(
            self._outbox.write,
            self._factory.limits.line_bytes,
            self._factory.status,
            self._factory.read_link,
            self._is_new,
            ISSLTransport.providedBy(transport),
        )
        self._factory.keepalive.add(self)
        self.connectionMade()

    def connectionMade(self) -> None:
        try:
            self._transport.setTcpNoDelay(True)
            self._transport.setTcpKeepAlive(True)
            self._listener = self._factory.accept(self)
        except Exception as error:
            log_fault(f"serving {self.address}", error)
            self.send("The game could not take your connection. The fault has been logged.")
            self.close()

    def dataReceived(self, data: bytes) -> None:
        self._heard = True
        self._session.feed(data)
        self._work()

    def connectionLost(self, reason: Failure) -> None:
        self._outbox.stopProducing()
        self._timer.cancel()
        self._factory.keepalive.remove(self)
        self._factory.limiter.release(self.address)
        listener, self._listener = self._listener, None
        if listener is not None:
            try:
                listener.closed()
            except Exception as error:
                log_fault(f"serving {self.address}", error)

    def _work(self) -> bool:
        """Handle waiting input, and say whether the socket may be read again."""
        for _ in range(STEPS_AT_ONCE):
            if self._paused or not self._outbox.open or self._listener is None:
                return False
            if not self._session.pending:
                return True
            try:
                if event := self._session.step():
                    self._deliver(event, self._listener)
            except Exception as error:
                log_fault(f"serving {self.address}", error)
        if self._outbox.open:
            self._transport.pauseProducing()
            self._timer.set(self._factory.reactor, REST_SECONDS, self._read_on)
        return False

    def _read_on(self) -> None:
        if self._work():
            self._transport.resumeProducing()

    def _deliver(self, event: Event, listener: Listener) -> None:
        match event:
            case Line():
                listener.line_received(event.text)
            case Refused(reason):
                listener.line_refused(reason)
            case gmcp.Message(package, data):
                listener.gmcp_received(package, data)
            case TerminalChanged():
                listener.terminal_changed()
            case CompressionEnded():
                self._outbox.hold()
                self._factory.reactor.callLater(AFTER_COMPRESSION_SECONDS, self._outbox.release)
