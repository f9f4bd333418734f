"""GMCP messages: a package name, then optional JSON."""

import json
import re

import attrs

from mush.compact_json import compact

DEEPEST = 32
LARGEST = 2**63

_SURROGATE = re.compile("[\ud800-\udfff]")
_MESSAGE = re.compile(rb"\s*([A-Za-z_][\w.-]{0,99})(?:\s(.*))?", re.DOTALL)


@attrs.frozen
class Message:
    package: str
    data: object


def encode(package: str, data: object) -> bytes:
    return (package if data is None else f"{package} {compact(data)}").encode()


def decode(payload: bytes) -> Message | None:
    """None for a malformed message: no player typed it, so there is nobody to tell."""
    found = _MESSAGE.fullmatch(payload)
    if not found:
        return None
    body = (found[2] or b"").strip() or b"null"
    try:
        data = json.loads(body.decode())
    except (ValueError, RecursionError):
        return None
    return Message(found[1].decode(), data) if is_tame(data) else None


def is_tame(data: object, depth: int = DEEPEST) -> bool:
    """Whether any code can print, encode and do sums with this JSON."""
    if isinstance(data, dict):
        data = [*data, *data.values()]
    if isinstance(data, list):
        return depth > 0 and all(is_tame(item, depth - 1) for item in data)
    if isinstance(data, str):
        return not _SURROGATE.search(data)
    return not isinstance(data, int | float) or abs(data) <= LARGEST
