"""The server's version. Installers read its first words, so those are the dialect's server's."""

from functools import cache

_PENN = "PennMUSH version 1.8.8 patchlevel 0 [04/20/2020]"
_MUX = "MUX 2.12.0.10 #1 [2020-AUG-08]"


@cache
def server_version(mux: bool) -> str:
    from importlib.metadata import version  # Slow to load, and seldom needed.

    return f"{_MUX if mux else _PENN} (Segment {version('segment-mush')})"
