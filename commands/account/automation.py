"""Commands for programs that play or watch the game."""

import time

from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.game.game import Game
from mush.release import server_version
from mush.world.online import seen_online


def info_lines(game: Game) -> list[str]:
    """What listing sites ask a game for."""
    services = game.services
    started = services.now() - (services.monotonic() - services.timings.started)
    return [
        "### Begin INFO 1.1",
        f"Name: {game.settings.game.name}",
        f"Uptime: {time.ctime(started)}",
        f"Connected: {len(seen_online(game, None))}",
        f"Size: {len(game.world.objects)}",
        f"Version: {server_version(game.settings.softcode.dialect == 'mux')}",
        "### End INFO",
    ]


@command("INFO", harmless=True, mux_only=True)
def info(call: Call) -> None:
    """Show the game's name, size and version. It also works at the login screen."""
    call.show(info_lines(call.game))


@command("OUTPUTPREFIX", "[<text>]", harmless=True, mux_only=True)
@command("OUTPUTSUFFIX", "[<text>]", harmless=True, mux_only=True)
def bracket_output(call: Call) -> None:
    """Have a line sent before, or after, the answer to each command on this connection."""
    if call.session is None:
        raise Refusal(f"{call.command.name} must be typed, not run from code.")
    if call.command.name == "OUTPUTPREFIX":
        call.session.output_prefix = call.raw
    else:
        call.session.output_suffix = call.raw
