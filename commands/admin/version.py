"""Asking for the server's version."""

import time

from commands.account.who_list import WhoList
from commands.core.call import Call
from commands.core.registry import command
from mush.release import server_version
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function


@function("version")
def version(f: Frame) -> str:
    """The version of the server whose softcode the game runs, and then Segment's own."""
    return server_version(f.mux)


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
