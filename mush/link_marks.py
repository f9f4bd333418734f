"""The in-band mark of a clickable link, in the form that `mush.net.mxp.LINK` finds."""

import hashlib
import os
import re

_LINK_KEY = os.urandom(16)
_COMMAND_WORD = re.compile(r"[+@]?[\w-]+", re.ASCII)


def mark(label: str, exit_id: int | None) -> str:
    """What goes before the label. A colour reset must follow the label."""
    way = "" if exit_id is None else str(exit_id)
    return f"\x1b[9{_seal(label, way)}{way}m"


def link_command(seal: str, way: str, label: str) -> str | None:
    """What a marked label sends, or None if it is not a link of ours."""
    if seal != _seal(label, way):
        return None
    if way:
        return f"goto #{way}"
    return label if _COMMAND_WORD.fullmatch(label) else None


def _seal(label: str, way: str) -> str:
    signed = f"{way} {label}".encode(errors="replace")
    return f"{int.from_bytes(hashlib.blake2s(signed, key=_LINK_KEY, digest_size=8).digest()):020}"
