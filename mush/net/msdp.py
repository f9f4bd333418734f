"""MSDP: variables that a client can ask for or follow, taken from the GMCP packages."""

import re
from collections.abc import Iterable

from mush.net import charsets
from mush.net.controls import CONTROL, ESCAPE_SEQUENCE

VAR, VAL, TABLE_OPEN, TABLE_CLOSE, ARRAY_OPEN, ARRAY_CLOSE = "\x01\x02\x03\x04\x05\x06"

# Package -> variable -> the package's field.
_SOURCES = {
    "Char.Name": {"CHARACTER_NAME": "name"},
    "Char.Vitals": {
        "HEALTH": "hp",
        "HEALTH_MAX": "maxhp",
        "MANA": "mp",
        "MANA_MAX": "maxmp",
        "MOVEMENT": "mv",
        "MOVEMENT_MAX": "maxmv",
        "STUN": "stun",
        "STUN_MAX": "maxstun",
        "BODY": "body",
        "BODY_MAX": "maxbody",
        "END": "end",
        "END_MAX": "maxend",
        "GAUGES": "gauges",
    },
    "Room.Info": {"ROOM_NAME": "name", "ROOM_VNUM": "num", "ROOM_EXITS": "exits"},
}
_VARIABLES = tuple(name for fields in _SOURCES.values() for name in fields)
_FIXED_LISTS = {
    "COMMANDS": ("LIST", "REPORT", "RESET", "SEND", "UNREPORT"),
    "CONFIGURABLE_VARIABLES": (),
    "REPORTABLE_VARIABLES": _VARIABLES,
    "SENDABLE_VARIABLES": _VARIABLES,
}
_REPORTED = "REPORTED_VARIABLES"
_LISTS = ("LISTS", *_FIXED_LISTS, _REPORTED)
_NAME = re.compile(r"\w+")
_UNPRINTABLE = re.compile(f"{ESCAPE_SEQUENCE}|{CONTROL}")


class Variables:
    """One client's. Each method returns the payload to send, which may be empty."""

    __slots__ = ("_reported", "_values")

    def __init__(self) -> None:
        self._values: dict[str, object] = {}
        self._reported: set[str] = set()

    def update(self, package: str, data: object, charset: str) -> bytes:
        if package not in _SOURCES or not isinstance(data, dict):
            return b""
        changed = {
            name: data.get(field)  # One that is gone, such as END on the board, is sent empty.
            for name, field in _SOURCES[package].items()
            if self._values.get(name) != data.get(field)
        }
        self._values |= changed
        return _encode(self._known(name for name in changed if name in self._reported), charset)

    def answer(self, request: bytes, charset: str) -> bytes:
        """Each name is answered once, however often it is asked for."""
        answers: dict[str, object] = {}
        for part in request.decode("latin-1").upper().split(VAR)[1:]:
            verb, _, arguments = part.partition(VAL)
            answers |= self._obey(verb, _NAME.findall(arguments))
        return _encode(answers, charset)

    def _obey(self, verb: str, names: list[str]) -> dict[str, object]:
        match verb:
            case "LIST":
                lists = {"LISTS": _LISTS, **_FIXED_LISTS, _REPORTED: sorted(self._reported)}
                return {name: lists[name] for name in names if name in lists}
            case "REPORT":
                self._reported.update(name for name in names if name in _VARIABLES)
                return self._known(names)
            case "SEND":
                return self._known(names)
            case "UNREPORT":
                self._reported.difference_update(names)
            case "RESET" if _REPORTED in names or "REPORTABLE_VARIABLES" in names:
                self._reported.clear()
        return {}

    def _known(self, names: Iterable[str]) -> dict[str, object]:
        return {name: self._values[name] for name in names if name in self._values}


def _encode(variables: dict[str, object], charset: str) -> bytes:
    return charsets.encode(_pairs(variables), charset)


def _pairs(variables: dict[str, object]) -> str:
    return "".join(VAR + _value(name) + VAL + _value(value) for name, value in variables.items())


def _value(value: object) -> str:
    if isinstance(value, dict):
        return TABLE_OPEN + _pairs(value) + TABLE_CLOSE
    if isinstance(value, list | tuple):
        return ARRAY_OPEN + "".join(VAL + _value(item) for item in value) + ARRAY_CLOSE
    return "" if value is None else _UNPRINTABLE.sub("", str(value))
