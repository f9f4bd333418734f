"""Telnet option negotiation, and what it reveals of the client. Nothing here waits for answers."""

import enum
import re
import struct
from collections.abc import Callable

from mush.net import charsets
from mush.net.link import Colour, Terminal
from mush.net.telnet import (
    CHARSET,
    DO,
    DONT,
    ECHO,
    EOR,
    GMCP,
    MCCP2,
    MSDP,
    MSSP,
    MXP,
    NAWS,
    TIMING_MARK,
    TTYPE,
    WILL,
    WONT,
    command,
    subnegotiation,
)

# A client that contradicts every answer would otherwise keep the exchange going for ever.
ANSWERS_PER_OPTION = 4
TERMINAL_TYPE_REQUESTS = 4
NAME_LENGTH = 40
WIDTHS = range(20, 1001)
HEIGHTS = range(2, 1001)

_IS, _SEND = b"\x00", b"\x01"
_REQUEST, _ACCEPTED, _REJECTED = b"\x01", b"\x02", b"\x03"
_TABLE_IS, _TABLE_REJECTED = b"\x04", b"\x05"
_TAKES_TABLES = re.compile(rb"\A\[TTABLE ?\].", re.DOTALL)  # With a byte for the version.
_MTTS_UTF8, _MTTS_SCREEN_READER = 4, 64
_MTTS_COLOURS = ((256, Colour.TRUE), (8, Colour.XTERM), (1, Colour.ANSI))
_NAMED_COLOURS = (
    ("TRUECOLOR", Colour.TRUE),
    ("-DIRECT", Colour.TRUE),
    ("256COLOR", Colour.XTERM),
    ("DUMB", Colour.NONE),
)
_UNKNOWN = Terminal()


class _State(enum.Enum):
    OFF = enum.auto()
    ASKED = enum.auto()
    ON = enum.auto()


# (state, whether the client said yes) -> (new state, whether to acknowledge). After RFC 1143.
_TRANSITIONS = {
    (_State.OFF, True): (_State.ON, True),
    (_State.OFF, False): (_State.OFF, False),
    (_State.ASKED, True): (_State.ON, False),
    (_State.ASKED, False): (_State.OFF, False),
    (_State.ON, True): (_State.ON, False),
    (_State.ON, False): (_State.OFF, True),
}

# The client's verb -> (whether it means yes, our yes, our no).
_VERBS = {
    WILL: (True, DO, DONT),
    WONT: (False, DO, DONT),
    DO: (True, WILL, WONT),
    DONT: (False, WILL, WONT),
}

# An option is named by our yes and its number. Those left out are refused.
_OFFERED = (
    (DO, TTYPE),
    (DO, NAWS),
    *((WILL, option) for option in (CHARSET, GMCP, EOR, MSDP, MSSP, MXP, MCCP2)),
)
_AT_START = {**dict.fromkeys(_OFFERED, _State.ASKED), (DO, CHARSET): _State.OFF}
OFFER = b"".join(command(*option) for option in _OFFERED)

_ASK_TERMINAL_TYPE = subnegotiation(TTYPE, _SEND)
_FIRST_QUESTIONS = {
    (DO, TTYPE): _ASK_TERMINAL_TYPE,
    (WILL, CHARSET): subnegotiation(CHARSET, _REQUEST + b";UTF-8;ISO-8859-1;US-ASCII"),
}


class Options:
    """The options of one connection, once `OFFER` has been sent."""

    __slots__ = (
        "_answered",
        "_charset",
        "_charset_asked",
        "_charset_rejected",
        "_echo_offered",
        "_mtts",
        "_names",
        "_size",
        "_sized",
        "_states",
        "_write",
    )

    def __init__(self, write: Callable[[bytes], None]) -> None:
        self._write = write
        self._states = dict(_AT_START)
        self._answered = b""
        self._echo_offered = False
        self._names: tuple[str, ...] = ()
        self._mtts: int | None = None
        self._size = (_UNKNOWN.width, _UNKNOWN.height)
        self._sized = False
        self._charset: str | None = None
        self._charset_asked = False  # Our request awaits its answer.
        self._charset_rejected = False

    def agreed(self, option: int) -> bool:
        """Whether the client accepts an option that we perform."""
        return self._states.get((WILL, option)) is _State.ON

    @property
    def answered(self) -> bool:
        """Whether the client speaks telnet at all."""
        return self._states != _AT_START

    def withdraw(self, option: int) -> None:
        """Refuse from now on an option that we offered."""
        del self._states[WILL, option]

    def write_to(self, write: Callable[[bytes], None]) -> None:
        self._write = write

    def terminal(self) -> Terminal:
        return Terminal(
            client=self._names[0] if self._names else "",
            width=self._size[0],
            sized=self._sized,
            height=self._size[1],
            colour=self._colour(),
            charset=self._charset or self._likely_charset(),
            screen_reader=bool((self._mtts or 0) & _MTTS_SCREEN_READER),
            gmcp=self.agreed(GMCP) or self.agreed(MSDP),
            protocols=("telnet",) * self.answered + ("gmcp",) * self.agreed(GMCP),
        )

    def hide_input(self, hidden: bool) -> None:
        self._echo_offered = True
        self._write(command(WILL if hidden else WONT, ECHO))

    def negotiate(self, verb: int, option: int) -> None:
        wanted, yes, no = _VERBS[verb]
        if (verb, option) == (DO, TIMING_MARK):
            # telnet discards all output after Ctrl-C until this comes, every time.
            self._write(command(WILL, TIMING_MARK))
        elif (yes, option) in self._states:
            before = self._states[yes, option]
            after, acknowledge = _TRANSITIONS[before, wanted]
            self._states[yes, option] = after
            answered = not acknowledge or self._answer(yes if wanted else no, option)
            if before is not after and (question := _FIRST_QUESTIONS.get((yes, option))):
                asking = answered and after is _State.ON
                if asking:
                    self._write(question)
                if option == CHARSET:
                    self._charset_asked = asking
        elif wanted and not (self._echo_offered and (verb, option) == (DO, ECHO)):
            # Answers about ECHO come late or never; refusing a late one could bare a password.
            self._answer(no, option)

    def subnegotiate(self, option: int, payload: bytes) -> None:
        if option in _READERS:
            _READERS[option](self, payload)

    def _answer(self, verb: int, option: int) -> bool:
        if self._answered.count(option) >= ANSWERS_PER_OPTION:
            return False
        self._answered += bytes((option,))
        self._write(command(verb, option))
        return True

    def _read_terminal_type(self, payload: bytes) -> None:
        if payload[:1] != _IS or len(self._names) >= TERMINAL_TYPE_REQUESTS:
            return
        name = re.sub(rb"[^ -~]", b"", payload[1 : 1 + NAME_LENGTH]).decode()
        if mtts := re.fullmatch(r"MTTS (\d+)", name, re.IGNORECASE):
            self._mtts = int(mtts[1])
        elif name not in self._names:
            self._names += (name,)
            if len(self._names) < TERMINAL_TYPE_REQUESTS:
                self._write(_ASK_TERMINAL_TYPE)

    def _read_size(self, payload: bytes) -> None:
        if len(payload) == 4:
            width, height = struct.unpack("!HH", payload)
            # Zero means that the client does not know.
            self._sized = width > 0
            self._size = (
                _clamp(width or _UNKNOWN.width, WIDTHS),
                _clamp(height or _UNKNOWN.height, HEIGHTS),
            )

    def _read_charset(self, payload: bytes) -> None:
        kind, body = payload[:1], payload[1:]
        if kind in (_ACCEPTED, _REJECTED, _TABLE_IS):
            self._charset_asked = False
        if kind == _REQUEST and self._charset_asked:
            # When two requests cross, RFC 2066 has the server refuse, and the client answer.
            self._write(subnegotiation(CHARSET, _REJECTED))
        elif kind == _REQUEST:
            self._choose_charset(_TAKES_TABLES.sub(b"", body))
        elif kind == _TABLE_IS:
            self._write(subnegotiation(CHARSET, _TABLE_REJECTED))
        elif kind == _ACCEPTED:
            self._charset = charsets.lookup(body.decode("latin-1")) or charsets.ASCII
        elif kind == _REJECTED:
            self._charset_rejected = True

    def _choose_charset(self, request: bytes) -> None:
        names = request[1:].split(request[:1], 64) if request else []
        spellings = {charsets.lookup(name.decode("latin-1")): name for name in names}
        for charset in charsets.BEST_FIRST:
            if charset in spellings:
                self._charset = charset
                self._write(subnegotiation(CHARSET, _ACCEPTED + spellings[charset]))
                return
        self._charset_rejected = True
        self._write(subnegotiation(CHARSET, _REJECTED))

    def _likely_charset(self) -> str:
        if self._mtts is not None:
            return charsets.UTF8 if self._mtts & _MTTS_UTF8 else charsets.ASCII
        if self._charset_rejected or self._states[WILL, CHARSET] is _State.OFF:
            return charsets.ASCII
        return _UNKNOWN.charset

    def _colour(self) -> Colour:
        if self._mtts is not None:
            return next((depth for bit, depth in _MTTS_COLOURS if self._mtts & bit), Colour.NONE)
        names = " ".join(self._names).upper()
        return next((depth for mark, depth in _NAMED_COLOURS if mark in names), _UNKNOWN.colour)


_READERS = {
    TTYPE: Options._read_terminal_type,
    NAWS: Options._read_size,
    CHARSET: Options._read_charset,
}


def _clamp(value: int, allowed: range) -> int:
    return max(allowed[0], min(value, allowed[-1]))
