"""GMCP messages: a package name, then optional JSON."""

import json
import re
from typing import NoReturn

import attrs

_MESSAGE = re.compile(rb"\s*([A-Za-z_][\w.-]{0,99})(?:\s(.*))?", re.DOTALL)
_to_json = json.JSONEncoder(separators=(",", ":")).encode


@attrs.frozen
class Message:
    package: str
    data: object


def encode(package: str, data: object) -> bytes:
    return (package if data is None else f"{package} {_to_json(data)}").encode()


def decode(payload: bytes) -> Message | None:
    """None for a malformed message: no player typed it, so there is nobody to tell."""
    found = _MESSAGE.fullmatch(payload)
    if not found:
        return None
    body = (found[2] or b"").strip() or b"null"
    try:
        return Message(found[1].decode(), json.loads(body.decode(), parse_constant=_not_json))
    except (ValueError, RecursionError):
        return None


def _not_json(constant: str) -> NoReturn:
    raise ValueError(f"{constant} is not JSON")
