"""One WebSocket as a `Link`, under the same bounds as a telnet connection."""

from collections.abc import Callable, Iterator
from typing import Any

from autobahn.twisted.websocket import WebSocketServerFactory, WebSocketServerProtocol
from autobahn.websocket.types import ConnectionDeny, ConnectionRequest

from mush.net import gmcp
from mush.net.connection_limiter import ConnectionLimiter, Full
from mush.net.lines import Line, Refused
from mush.net.link import Colour, Link, Listener, Terminal
from mush.net.outbox import Outbox
from mush.net.telnet_session import Event, TerminalChanged
from mush.net.upkeep import Timer, log_fault
from mush.net.web.messages import WebSession, longest_message
from mush.net.web.origins import origin_of

PING_SECONDS, PONG_SECONDS, CLOSE_SECONDS = 25, 60, 5
TRY_LATER = 1013
# A connection that has taken this many steps at one go rests, unread, so a flood costs the others
# only a moment at a time. A step is one event, or one slice of bytes.
_STEPS_AT_ONCE, _SLICE_BYTES, _REST_SECONDS = 32, 256, 0.01
_MOST_FRAGMENTS = 1000  # Empty ones add nothing to a message's size.


class Sockets(WebSocketServerFactory):
    """What every WebSocket shares."""

    def __init__(
        self,
        reactor: Any,
        accept: Callable[[Link], Listener],
        limiter: ConnectionLimiter,
        origins: frozenset[str],
    ) -> None:
        super().__init__(server="Segment", reactor=reactor)
        self.accept, self.limiter, self.origins = accept, limiter, origins
        longest = longest_message(limiter.limits.line_bytes)
        self.setProtocolOptions(
            webStatus=False,
            allowNullOrigin=True,  # Origins are checked in onConnect, which also sees the Host.
            failByDrop=False,
            maxFramePayloadSize=longest,
            maxMessagePayloadSize=longest,
            openHandshakeTimeout=0,  # The web port has timed that already.
            closeHandshakeTimeout=CLOSE_SECONDS,
            autoPingInterval=PING_SECONDS,
            autoPingTimeout=PONG_SECONDS,
        )


class WebLink(WebSocketServerProtocol):
    """A `Link` to the game, and a protocol to autobahn."""

    transport: Any

    def __init__(self, sockets: Sockets, address: str, encrypted: bool) -> None:
        super().__init__()
        self.factory = self._sockets = sockets
        self.address = address
        self._session = WebSession(self._send_message, sockets.limiter.limits.line_bytes, encrypted)
        self._listener: Listener | None = None
        self._unread = bytearray()
        self._messages: list[Iterator[Event]] = []
        self._fragments = 0
        self._paused = False
        self._timer = Timer()  # The end of a rest or, once hanging up, the deadline to read.

    @property
    def terminal(self) -> Terminal:
        return self._session.terminal

    @property
    def unsent_bytes(self) -> int:
        return self._outbox.size

    def send(self, text: str) -> None:
        self._session.tell(text=self._session.printable(text))

    def prompt(self, text: str) -> None:
        self._session.tell(prompt=self._session.printable(text))

    def gmcp(self, package: str, data: object) -> None:
        self._session.tell(gmcp=package, data=data)

    def cork(self) -> None:
        """The transport already gathers the frames of one reactor turn."""

    def uncork(self) -> None:
        pass

    def hide_next_line(self) -> None:
        self._session.tell(hide=True)

    def prefer(self, *, colour: Colour | None, charset: str | None) -> None:
        """A WebSocket's text is always UTF-8."""
        self._session.prefer(colour)

    def pause_reading(self) -> None:
        if self._open:
            self._paused = True
            self.transport.pauseProducing()

    def resume_reading(self) -> None:
        if self._paused and self._open:
            self._paused = False
            self._timer.set(self._sockets.reactor, 0, self._read_on)

    def close(self) -> None:
        self._hang_up(self.CLOSE_STATUS_CODE_NORMAL)

    # What autobahn and Twisted tell us

    def connectionMade(self) -> None:
        self._outbox = Outbox(self.transport, self._sockets.limiter.limits.backlog_bytes)
        super().connectionMade()

    def onConnect(self, request: ConnectionRequest) -> None:
        """Refuse a page from another site. A client that sends no Origin is not a browser."""
        if (given := request.headers.get("origin")) is None:
            return
        origin = origin_of(given)
        own = origin_of(f"{origin.partition(':')[0]}://{request.headers['host']}")
        if not origin or (origin != own and origin not in self._sockets.origins):
            raise ConnectionDeny(ConnectionDeny.FORBIDDEN, "This origin may not connect")

    def onOpen(self) -> None:
        try:
            self._sockets.limiter.admit(self.address)
        except Full as reason:
            self.send(str(reason))
            self._hang_up(TRY_LATER)
            return
        try:
            self._listener = self._sockets.accept(self)
        except Exception as error:
            self._sockets.limiter.release(self.address)
            log_fault(f"serving {self.address}", error)
            self.send("The game could not take your connection. The fault has been logged.")
            self._hang_up(self.CLOSE_STATUS_CODE_INTERNAL_ERROR)
        else:
            self._messages.insert(0, iter([TerminalChanged()]))  # GMCP is on from the start.
            self._timer.set(self._sockets.reactor, 0, self._read_on)

    def dataReceived(self, data: bytes) -> None:
        if self._outbox.open:
            self._unread += data
            self._work()

    def onMessageFrameBegin(self, length: int) -> None:
        super().onMessageFrameBegin(length)
        self._fragments += 1
        if self._fragments > _MOST_FRAGMENTS:
            self._hang_up(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self._fragments = 0
        self._messages.append(self._session.read(payload))

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        self._outbox.write(data)

    def dropConnection(self, abort: bool = False) -> None:
        self._close_socket()
        super().dropConnection(abort)

    def connectionLost(self, reason: Any = None) -> None:
        self._outbox.stopProducing()
        self._timer.cancel()
        super().connectionLost(reason)
        listener, self._listener = self._listener, None
        if listener is not None:
            self._sockets.limiter.release(self.address)
            try:
                listener.closed()
            except Exception as error:
                log_fault(f"serving {self.address}", error)

    @property
    def _open(self) -> bool:
        return self._outbox.open and self.state == self.STATE_OPEN

    def _send_message(self, payload: bytes) -> None:
        if self._open:
            self.sendMessage(payload)

    def _hang_up(self, code: int) -> None:
        if self._open:
            self.sendCloseFrame(code)
        self._close_socket()

    def _close_socket(self) -> None:
        if self._outbox.open:
            self._timer.set(self._sockets.reactor, CLOSE_SECONDS, self.transport.abortConnection)
            self._outbox.close()

    def _work(self) -> bool:
        """Handle waiting input, and say whether the socket may be read again."""
        for _ in range(_STEPS_AT_ONCE):
            if self._paused or not self._outbox.open:
                return False
            if self._messages:
                self._deliver_next()
            elif self._unread:
                data = bytes(self._unread[:_SLICE_BYTES])
                del self._unread[:_SLICE_BYTES]
                super().dataReceived(data)
                if self.state == self.STATE_CLOSING:  # It broke a rule, and has been told which.
                    self._close_socket()
            else:
                return True
        if self._outbox.open:
            self.transport.pauseProducing()
            self._timer.set(self._sockets.reactor, _REST_SECONDS, self._read_on)
        return False

    def _deliver_next(self) -> None:
        try:
            match next(self._messages[0], None), self._listener:
                case (None, _) | (_, None):
                    del self._messages[0]
                case Line(text), listener:
                    listener.line_received(text)
                case Refused(reason), listener:
                    listener.line_refused(reason)
                case gmcp.Message(package, data), listener:
                    listener.gmcp_received(package, data)
                case TerminalChanged(), listener:
                    listener.terminal_changed()
        except Exception as error:
            log_fault(f"serving {self.address}", error)

    def _read_on(self) -> None:
        if self._work():
            self.transport.resumeProducing()
