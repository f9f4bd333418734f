"""How a room's way of fighting is described."""

from commands.core import slots
from mush.engine.inputs import MODE
from mush.game.game import Game
from mush.text import span
from mush.world.objects import Obj


@slots.ROOM_FIGHTING
def manner_of_fighting(game: Game, room: Obj) -> list[str]:
    """Lines on a room's own mode. A room whose fights are on the clock has none."""
    lines = []
    if game.room_rules.is_venue(room.id):
        lines.append(f"Missions in {room.data[MODE]} mode are played here: see +mission.")
    elif (mode := room.data.get(MODE)) is not None:
        deadline = span(game.turn_timer.deadline(room.id))
        lines.append(f"Fights here are in {mode} mode: a round waits {deadline} for orders.")
    return lines
