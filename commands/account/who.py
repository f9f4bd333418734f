"""Who is connected."""

from commands.core.call import Call
from commands.core.registry import command
from mush.text import duration, table
from mush.world.game import Game

_MINUTE, _HOUR = 60, 3600


def who_lines(game: Game, prefix: str, width: int, wizard: bool) -> list[str]:
    now = game.services.now()
    rows = []
    for player, sessions in reversed(game.post.online.items()):
        if player.name.casefold().startswith(prefix.casefold()):
            hours, seconds = divmod(max(int(now - sessions[0].connected_at), 0), _HOUR)
            idle = duration(max(now - max(session.typed_at for session in sessions), 0))
            row = [player.name, f"{hours:02}:{seconds // _MINUTE:02}", idle]
            if wizard:
                row += [f"#{player.location}", sessions[-1].address]
            rows.append([*row, "fighting" if game.referee.bout_of(player) else ""])
    headers = ["Player Name", "On For", "Idle", *["Room", "Address"] * wizard, "Doing"]
    count = len(game.post.online)
    total = "There is one player" if count == 1 else f"There are {count or 'no'} players"
    return [*table(headers, rows, right=(1, 2), max_width=width), f"{total} connected."]


@command("WHO", "[<start of a name>]", harmless=True)
def who(call: Call) -> None:
    """List the connected players."""
    call.show(who_lines(call.game, call.text, call.width, call.actor.is_wizard))
