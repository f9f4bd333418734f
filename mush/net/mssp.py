"""MSSP: facts about the game, for the crawlers of MUD listings."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeAlias

Status: TypeAlias = Mapping[str, Sequence[object]]

_VAR, _VAL = "\x01", "\x02"
_CONTROL = re.compile(r"[\x00-\x1f]")


def encode(status: Status) -> bytes:
    """A variable with no values is left out."""
    return "".join(
        _VAR + name + "".join(_VAL + _CONTROL.sub("", str(value)) for value in values)
        for name, values in status.items()
        if values
    ).encode(errors="replace")
