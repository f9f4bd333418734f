"""The hand-over: JSON that the old code writes and the new code reads, in a file with no name.

The reader may be a later release. Read a new key with a default. For any other change raise
`VERSION`, and keep the old number in `READABLE` for as long as it is understood.
"""

import json
import os
import tempfile

from mush.engine.inputs import Json

VERSION = 1
READABLE = (1,)

_DESCRIPTOR = "SEGMENT_HANDOVER"


def blank() -> int:
    """An empty file with no name, in memory if possible, so that a full disk is no obstacle."""
    if hasattr(os, "memfd_create"):
        return os.memfd_create("handover")
    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def write(descriptor: int, handover: Json) -> dict[str, str]:
    """Write the state, and return the environment in which the new code will find it."""
    with open(descriptor, "w", encoding="ascii", closefd=False) as file:
        json.dump({"version": VERSION, **handover}, file)
    os.lseek(descriptor, 0, os.SEEK_SET)
    os.set_inheritable(descriptor, True)
    return {**os.environ, _DESCRIPTOR: str(descriptor)}


def take() -> Json | None:
    """The state that the old code left, or None unless this process has just rebooted."""
    if (descriptor := os.environ.pop(_DESCRIPTOR, None)) is None:
        return None
    with open(int(descriptor), encoding="ascii") as file:
        handover: Json = json.load(file)
    return handover
