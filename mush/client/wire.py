"""Turns the server's bytes into messages. It does no IO."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

LONGEST_MESSAGE = 1 << 18  # Bytes. The longest speech fits, even if JSON escapes all of it.

AGREE_TO_GMCP = b"\xff\xfd\xc9"
PING = b"\xff\xfa\xc9Core.Ping\xff\xf0"

_IAC, _GMCP = b"\xff", b"\xc9"
_ENDS_OF_LINE = (b"\n", b"\xff\xf9", b"\xff\xef")  # A prompt ends in GA or EOR.
_TOKEN = re.compile(
    rb"(?P<text>[^\xff\n]+)|\n|\xff[\xfb-\xfe].|\xff[^\xfa-\xfe]"
    rb"|\xff\xfa(?P<sub>(?:[^\xff]|\xff[^\xf0])*+)\xff\xf0",
    re.DOTALL,
)
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class Line:
    """A line or a prompt, without colour. Other players write some of these."""

    text: str


@dataclass(frozen=True)
class Vitals:
    """A `Char.Vitals`: each gauge, and its maximum as `max` plus its name."""

    gauges: Mapping[str, int]


@dataclass(frozen=True)
class Event:
    """A `Combat.Event`. What the character may not know is missing from `fields`."""

    type: str
    who: str | None
    fields: Mapping[str, Any]


class Pong:
    """The answer to `PING`."""


Message = Line | Vitals | Event


class Decoder:
    def __init__(self) -> None:
        self._unread = b""
        self._line = b""

    def feed(self, data: bytes) -> Iterator[Message | Pong]:
        """Raises `ValueError` at a message that is malformed or too long."""
        data, at = self._unread + data, 0
        while token := _TOKEN.match(data, at):
            at = token.end()
            if token["text"]:
                self._line += token["text"]
            elif token[0] in _ENDS_OF_LINE:
                line, self._line = self._line, b""
                yield Line(_UNSEEN.sub("", line.decode(errors="replace")))
            elif (token["sub"] or b"").startswith(_GMCP):
                yield from _gmcp(token["sub"][1:].replace(_IAC * 2, _IAC))
        self._unread = data[at:]
        if max(len(self._unread), len(self._line)) > LONGEST_MESSAGE:
            raise ValueError(f"a message is longer than {LONGEST_MESSAGE:,} bytes")


def _gmcp(payload: bytes) -> Iterator[Message | Pong]:
    package, _, body = payload.decode(errors="replace").partition(" ")
    if package == "Core.Ping":
        yield Pong()
    elif package in ("Char.Vitals", "Combat.Event"):
        try:
            fields = {**json.loads(body)}
            if package == "Char.Vitals":
                yield Vitals({name: n for name, n in fields.items() if name != "gauges"})
            else:
                yield Event(fields["type"], fields.get("who"), fields)
        except (ValueError, TypeError, KeyError, RecursionError):
            raise ValueError(f"a {package} is malformed") from None
