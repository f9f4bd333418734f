"""How a room's way of fighting is described."""

from mush.engine.inputs import MAP, MODE
from mush.text import span
from mush.world.game import Game
from mush.world.objects import Obj


def manner_of_fighting(game: Game, room: Obj) -> list[str]:
    """A line for each way in which it differs from an open room on the clock."""
    lines = ["Fights here are on a map: type map to see it."] * (MAP in room.data)
    if (mode := room.data.get(MODE)) is not None:
        deadline = span(game.referee.pacer.deadline(room.id))
        lines.append(f"Fights here are in {mode} mode: a round waits {deadline} for orders.")
    return lines
