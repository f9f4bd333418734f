"""When a room's map goes back to how it was built."""

from commands.core.call import Call
from commands.pacing.rooms import seconds_of, store
from mush.combat.places import NEVER, RESET
from mush.text import span
from mush.world.objects import Obj


def set_reset(call: Call, room: Obj, typed: str) -> None:
    """Show or set how long the room must be empty first, or reset it now."""
    game, word = call.game, typed.lower()
    if word == "now":
        game.room_setup.reset(room.id)
        game.world.dirty.add(room.id)
        call.confirm("The map is as it was built.")
        return
    if word in (NEVER, "default"):
        store(call, room, RESET, NEVER if word == NEVER else None, word)
    elif typed:
        store(call, room, RESET, chosen := seconds_of(typed, "The wait for a reset"), span(chosen))
    seconds = game.places.reset_seconds(room.id)
    when = "never reset" if seconds is None else f"reset when it has been empty for {span(seconds)}"
    call.tell(f"{room.name} is {when}.")
