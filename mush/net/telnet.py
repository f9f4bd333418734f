"""The telnet wire format (RFC 854): bytes in, events out, no IO."""

import enum
import re
from collections.abc import Callable
from typing import TypeAlias

import attrs

NUL, LF, CR = 0, 10, 13
END_OF_RECORD, SE, INTERRUPT, ERASE_CHARACTER, ERASE_LINE, GO_AHEAD = 239, 240, 244, 247, 248, 249
NOP = 241
SB, WILL, WONT, DO, DONT, IAC = range(250, 256)

ECHO, TIMING_MARK, TTYPE, EOR, NAWS, CHARSET, GMCP = 1, 6, 24, 25, 31, 42, 201
MSDP, MSSP, MCCP2, MXP = 69, 70, 86, 91

SUBNEGOTIATION_BYTES = 8192


@attrs.frozen
class Text:
    data: bytes


@attrs.frozen
class LineEnd:
    pass


@attrs.frozen
class Command:
    code: int


@attrs.frozen
class Negotiation:
    verb: int
    option: int


@attrs.frozen
class Subnegotiation:
    option: int
    payload: bytes


Event: TypeAlias = Text | LineEnd | Command | Negotiation | Subnegotiation


def command(*codes: int) -> bytes:
    return bytes((IAC, *codes))


def escape(data: bytes) -> bytes:
    return data.replace(b"\xff", b"\xff\xff")


def subnegotiation(option: int, payload: bytes) -> bytes:
    return command(SB, option) + escape(payload) + command(SE)


class _State(enum.IntEnum):
    TEXT = enum.auto()
    AFTER_CR = enum.auto()
    COMMAND = enum.auto()
    OPTION = enum.auto()
    SUB = enum.auto()
    SUB_COMMAND = enum.auto()


class Parser:
    """Feed it bytes, then call `step` while `pending`. The caller can stop between any two steps.

    Every byte sequence is accepted. A subnegotiation that is empty or too long is dropped.
    """

    __slots__ = ("_data", "_next", "_state", "_sub", "_verb")

    def __init__(self) -> None:
        self._data = b""
        self._next = 0
        self._state = _State.TEXT
        self._sub = b""
        self._verb = 0

    @property
    def pending(self) -> bool:
        return bool(self._data)

    def feed(self, data: bytes) -> None:
        self._data = self._data[self._next :] + data
        self._next = 0

    def plain_line(self) -> bytes | None:
        """A short cut for the usual case: take text up to CR LF, if nothing else is in it."""
        if self._state is not _TEXT or not (found := _PLAIN_LINE.match(self._data, self._next)):
            return None
        self._next = found.end()
        if self._next == len(self._data):
            self._data, self._next = b"", 0
        return found[1]

    def step(self) -> Event | None:
        """Take one byte, or one run of ordinary bytes."""
        byte = self._data[self._next]
        self._next += 1
        special, otherwise = _TRANSITIONS[self._state]
        action, self._state = special.get(byte, otherwise)
        event = action(self, byte) if action else None
        if self._next == len(self._data):
            self._data, self._next = b"", 0
        return event

    def _run_until(self, stop: re.Pattern[bytes]) -> bytes:
        start = self._next - 1
        found = stop.search(self._data, self._next)
        self._next = found.start() if found else len(self._data)
        return self._data[start : self._next]

    def _text(self, byte: int) -> Event:
        return Text(self._run_until(_END_OF_TEXT))

    def _literal(self, byte: int) -> Event:
        return Text(bytes((byte,)))

    def _line_end(self, byte: int) -> Event:
        return _LINE_END

    def _command(self, byte: int) -> Event:
        return Command(byte)

    def _note_verb(self, byte: int) -> None:
        self._verb = byte

    def _negotiation(self, byte: int) -> Event:
        return Negotiation(self._verb, byte)

    def _begin_sub(self, byte: int) -> None:
        self._sub = b""

    def _collect(self, data: bytes) -> None:
        # One byte past the limit is kept, as the mark of an overflow.
        self._sub += data[: SUBNEGOTIATION_BYTES + 1 - len(self._sub)]

    def _sub_run(self, byte: int) -> None:
        self._collect(self._run_until(_END_OF_SUB))

    def _sub_literal(self, byte: int) -> None:
        self._collect(bytes((byte,)))

    def _sub_undoubled(self, byte: int) -> None:
        """Some clients forget to double a 255, as in a window of that width."""
        self._collect(command(byte))

    def _end_sub(self, byte: int) -> Event | None:
        sub, self._sub = self._sub, b""
        return Subnegotiation(sub[0], sub[1:]) if 0 < len(sub) <= SUBNEGOTIATION_BYTES else None


_Move: TypeAlias = tuple[Callable[[Parser, int], Event | None] | None, _State]

_LINE_END = LineEnd()
_TEXT = _State.TEXT
_PLAIN_LINE = re.compile(rb"([^\r\n\xff]*+)\r\n")
_END_OF_TEXT = re.compile(rb"[\r\n\xff]")
_END_OF_SUB = re.compile(rb"\xff")

_IN_TEXT: dict[int, _Move] = {
    CR: (Parser._line_end, _State.AFTER_CR),
    LF: (Parser._line_end, _State.TEXT),
    IAC: (None, _State.COMMAND),
}
_OPENERS: dict[int, _Move] = {
    **dict.fromkeys((WILL, WONT, DO, DONT), (Parser._note_verb, _State.OPTION)),
    SB: (Parser._begin_sub, _State.SUB),
}

# For each state: the moves for particular bytes, then the move for any other byte.
_TRANSITIONS: dict[_State, tuple[dict[int, _Move], _Move]] = {
    _State.TEXT: (_IN_TEXT, (Parser._text, _State.TEXT)),
    _State.AFTER_CR: (
        {**_IN_TEXT, LF: (None, _State.TEXT), NUL: (None, _State.TEXT)},
        (Parser._text, _State.TEXT),
    ),
    _State.COMMAND: (
        {**_OPENERS, IAC: (Parser._literal, _State.TEXT)},
        (Parser._command, _State.TEXT),
    ),
    _State.OPTION: ({}, (Parser._negotiation, _State.TEXT)),
    _State.SUB: ({IAC: (None, _State.SUB_COMMAND)}, (Parser._sub_run, _State.SUB)),
    _State.SUB_COMMAND: (
        {**_OPENERS, SE: (Parser._end_sub, _State.TEXT), IAC: (Parser._sub_literal, _State.SUB)},
        (Parser._sub_undoubled, _State.SUB),
    ),
}
