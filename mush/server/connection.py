"""One client, between its link and the game."""

from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from commands.gmcp.feed import STATES, Feed
from commands.talk.chat_feed import CHAT
from mush.engine.inputs import Json
from mush.net.link import Colour, Link
from mush.server import mudlet, scrollback
from mush.server.display import display_of
from mush.server.throttle import Allowance
from mush.text import Secret
from mush.world.session import Session
from mush.world.sessions import system_line

if TYPE_CHECKING:
    from mush.server.game_server import GameServer

# Reading pauses at this many lines waiting, so a paste is paced and never dropped.
_INBOX_FULL, _INBOX_LOW = 100, 20
_MOST_HELD = 1000
_TEXT_SHARE = 0.75  # Of the backlog. The rest is kept for combat and system lines.
_DEAF_LINES = 500  # A client that types so many while its backlog stays full is not protected.
_SHED = "Text came faster than you could take it, and some was dropped."
_SIGNAL_SHARE = 0.5  # Past this, chat as data is dropped and only the latest of each state waits.
_REQUESTS = (
    "core.supports.",
    "char.apply",
    "char.builder",
    "char.login.",
    "char.resume.",
    "char.sheet",
    "combat.ask",
    "combat.keys",
    "combat.try",
    "combat.replay",
)


class Request(NamedTuple):
    package: str  # In lower case.
    data: object


class Output(NamedTuple):
    ticket: int  # The save that must be committed before this may be sent.
    signals: list[tuple[str, object]]
    lines: list[str]
    prompt: str | None


class Connection(Session):
    """A client's session, with its queues of typed lines and of output that waits for a save."""

    __slots__ = (
        "_display",
        "_held",
        "_overdue",
        "_reading",
        "_server",
        "_shedding",
        "_typed_unread",
        "allowance",
        "answer",
        "asked_for",
        "closing",
        "gone",
        "inbox",
        "link",
        "login_timer",
        "resume_key",
        "resumes",
        "running",
    )

    def __init__(self, server: "GameServer", link: Link, allowance: Allowance | None) -> None:
        super().__init__(server.game.steady.now())
        self.asked_for = ""  # The character that it has asked staff for, before any login.
        self._server = server
        self.link = link
        self._display = display_of(None, link.terminal)
        self.allowance = allowance
        self.inbox: deque[str | Request] = deque()
        self.answer: Callable[[str], None] | None = None  # Takes the next line, if set.
        self.login_timer: Any = None
        self.closing = False  # We are hanging up.
        self.running = False  # Its last line is unfinished.
        self.gone = False  # The link is down.
        self.resumes = False  # It wants a token to log back in with.
        self.resume_key: str | None = None  # The digest of its token.
        self._overdue: dict[str, object] = {}
        self._held: list[Output] = []
        self._reading = True
        self._shedding = False
        self._typed_unread = 0

    @property
    def address(self) -> str:
        return self.link.address

    @property
    def width(self) -> int:
        return max(self._display.columns or self.link.terminal.width, 40)

    @property
    def height(self) -> int:
        return self.link.terminal.height

    @property
    def client(self) -> str:
        return self.link.terminal.client

    @property
    def protocols(self) -> tuple[str, ...]:
        return self.link.terminal.protocols

    @property
    def colour(self) -> str:
        return self.link.terminal.colour

    @property
    def charset(self) -> str:
        return self.link.terminal.charset

    @property
    def graphical(self) -> bool:
        return self.link.terminal.graphical

    @property
    def screen_reader(self) -> bool:
        return self._display.spoken

    @property
    def typed_ahead(self) -> bool:
        return any(isinstance(waiting, str) for waiting in self.inbox)

    def apply_preferences(self) -> None:
        self._display = display_of(self.player, self.link.terminal)
        chosen = self.player.data if self.player else {}
        colour, charset = chosen.get("colour", "auto"), chosen.get("charset", "auto")
        self.link.prefer(
            colour=None if colour == "auto" else Colour(colour),
            charset=None if charset == "auto" else charset,
        )

    def close(self) -> None:
        self.closing = True
        self.inbox.clear()
        self._server.let_go(self)

    def log_out(self) -> None:
        self._server.log_out(self)

    def password_changed(self) -> None:
        if self.player is not None:
            self._server.login.offer_token(self, self.player)

    # What the link tells us

    def line_received(self, line: str) -> None:
        self.commands += 1
        self.received += len(line) + 1
        self._queue(line)

    def _queue(self, given: str | Request) -> None:
        if self.closing:
            return
        self.inbox.append(given)
        if len(self.inbox) >= _INBOX_FULL and self._reading:
            self._reading = False
            self.link.pause_reading()
        self._server.wake(self)

    def line_refused(self, reason: str) -> None:
        if not self.typed_ahead:
            self.answer = None  # That was the answer, and the next line is no longer hidden.
        if not self.lines or reason not in self.lines[-1]:
            self._server.game.sessions.write(self, system_line(reason))
            self._server.wake()

    def gmcp_received(self, package: str, data: object) -> None:
        if package.lower() == "core.ping":
            self.link.gmcp("Core.Ping", None)
        elif package.lower() == "core.hello":
            self._recognise(data.get("client") if isinstance(data, dict) else None)
            if offer := mudlet.offer(data, self._server.game.settings.server):
                self.link.gmcp("Client.GUI", offer)
        elif package.lower().startswith(_REQUESTS):
            self._queue(Request(package.lower(), data))

    def terminal_changed(self) -> None:
        self._display = display_of(self.player, self.link.terminal)
        self._recognise(self.client)
        agreed, self.wants_signals = self.wants_signals, self.link.terminal.gmcp
        if self.wants_signals and not agreed and self.player is not None:
            self._server.game.presenter.status.greet(self, self.player)
            self._server.game.part(Feed).greet(self)
            self._server.wake()

    def _recognise(self, client: object) -> None:
        if not self.is_mudlet and mudlet.is_named(client):
            self.is_mudlet = True
            self._server.game.part(Feed).greet(self)
            self._server.wake()

    def closed(self) -> None:
        self.gone = True
        self._held.clear()
        self._server.wake(self)

    # What the server asks of us

    def next_line(self) -> str | Request:
        if len(self.inbox) <= _INBOX_LOW and not self._reading:
            self._reading = True
            self.link.resume_reading()
        self._typed_unread += self._shedding
        return self.inbox.popleft()

    @property
    def choked(self) -> bool:
        return len(self._held) >= _MOST_HELD

    def hold(self, ticket: int) -> None:
        """Keep the output so far until this save is committed."""
        self._held.append(Output(ticket, self.signals, self.lines, self.prompt))
        self.signals, self.lines, self.prompt = [], [], None

    def flush(self, committed: int, in_order: bool = True) -> bool:
        """Send what may be sent, and say whether that was everything.

        While saving fails, order is given up, so that talk gets past a held confirmation.
        """
        while self._held and self._held[0].ticket <= committed:
            self._send(*self._held.pop(0)[1:])
        if self._held and in_order:
            return False
        self._send(self.signals, self.lines, self.prompt)
        self.signals, self.lines, self.prompt = [], [], None
        if self.closing and not self._held:
            self.link.close()
        return not self._held

    def _send(
        self, signals: list[tuple[str, object]], lines: list[str], prompt: str | None
    ) -> None:
        self.sent += sum(map(len, lines)) + len(lines)
        if self.supports and lines and scrollback.MODULE in self.supports:
            signals = [*signals, *self._keep(signals, lines)]
        if not (signals or self._overdue or prompt is not None):
            if lines:
                self._send_what_fits(self._display.shape(lines))
            return
        self.link.cork()
        try:
            self._send_signals(signals)
            if lines:
                self._send_what_fits(self._display.shape(lines))
            if prompt is not None:
                self.link.prompt(prompt)
        finally:
            self.link.uncork()

    def _keep(
        self, signals: list[tuple[str, object]], lines: list[str]
    ) -> list[tuple[str, object]]:
        """Add to the player's scrollback, which their oldest such connection alone writes."""
        if (player := self.player) is None:
            return []
        game, kept = self._server.game, self._server.scrollbacks.of(player)
        texts = [line for line in lines if type(line) is not Secret]
        if self is next(s for s in game.sessions.of(player) if scrollback.MODULE in s.supports):
            chats = (cast(Json, data) for package, data in signals if package == CHAT)
            kept.add(game.steady.now(), self._display.shape(texts), chats)
        return [(scrollback.MARK, {"at": kept.latest, "secret": len(texts) < len(lines)})]

    def _send_signals(self, signals: list[tuple[str, object]]) -> None:
        most = self._server.game.settings.limits.backlog_bytes * _SIGNAL_SHARE
        overdue, self._overdue = self._overdue, {}
        for package, data in (*overdue.items(), *signals):
            if (package != CHAT and package not in STATES) or self.link.unsent_bytes < most:
                self._overdue.pop(package, None)
                self.link.gmcp(package, data)
            elif package != CHAT:
                self._overdue[package] = data

    def _send_what_fits(self, lines: list[str]) -> None:
        """A full backlog ends the connection, which no flood from another player may bring on."""
        waiting = self.link.unsent_bytes
        if not waiting:
            self._shedding, self._typed_unread = False, 0
        room = self._server.game.settings.limits.backlog_bytes * _TEXT_SHARE - waiting
        text = "\n".join(lines)
        if 4 * (len(text) + 1) > room and self._typed_unread < _DEAF_LINES:
            offered, lines = lines, []
            for line in offered:
                if room > 0:
                    room -= len(line.encode(errors="replace")) + line.count("\n") + 2
                if room > 0 or self._display.is_marked(line):
                    lines.append(line)
                elif not self._shedding:
                    self._shedding = True
                    lines += self._display.shape([system_line(_SHED)])
            text = "\n".join(lines)
        if lines:
            self.link.send(text)
