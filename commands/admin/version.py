"""The server's version. Installers read its first words, so those are the dialect's server's."""

import time
from functools import cache

from commands.account.who_list import WhoList
from commands.core.call import Call
from commands.core.registry import command
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function

_PENN = "PennMUSH version 1.8.8 patchlevel 0 [04/20/2020]"
_MUX = "MUX 2.12.0.10 #1 [2020-AUG-08]"


@cache
def _release() -> str:
    from importlib.metadata import version  # Slow to load, and seldom needed.

    return version("segment-mush")


@function("version")
def version(f: Frame) -> str:
    """The version of the server whose softcode the game runs, and then Segment's own."""
    return f"{_MUX if f.mux else _PENN} (Segment {_release()})"


@function("numversion", only=Dialect.PENN)
def numversion(f: Frame) -> str:
    """The version of PennMUSH whose softcode the game runs, as one number."""
    return "1008008000"


@command("@version", aliases=("version",), harmless=True)
def show_version(call: Call) -> None:
    """Show the softcode dialect's version, and Segment's."""
    game, lines = call.game, []
    if not game.mux:
        lines.append(f"You are connected to {game.settings.game.name}")
        if game.settings.game.url:
            lines.append(f"Address: {game.settings.game.url}")
        lines.append(f"Last restarted: {time.ctime(game.part(WhoList).started_at)}")
    call.show([*lines, version(call.frame)])
