"""How a builder chooses a room's missions."""

from commands.core.call import Call, Refusal
from commands.core.registry import command
from commands.pacing.rooms import room_and_value, store
from mush.combat.missions.file import MISSIONS
from mush.datafile import DataError
from mush.names import pick
from mush.text import listed


@command("@mission", "[[<room>=]<name> ...]\n[<room>=]default")
def offer(call: Call) -> None:
    """Show or set the missions that are offered in a room that you control, checking each file.

    By default a room offers every mission of its @mode, unless that is one in which the world's
    own characters fight. See also: help missions, @deadline
    """
    missions = call.game.missions
    room, typed = room_and_value(call)
    known = missions.catalogue.names()
    if typed.lower() == "default":
        store(call, room, MISSIONS, None, "the default")
    elif typed:
        choices, words = {name: (name,) for name in known}, typed.replace(",", " ").split()
        if not (names := list(dict.fromkeys(pick(word, choices, "mission") for word in words))):
            raise call.misused()
        for name in names:
            try:
                missions.catalogue.load(name)
            except DataError as error:
                detail = f": {error}" if call.actor.is_wizard else ". A wizard can see what it is."
                raise Refusal(f"The file of {name} has a mistake{detail}") from None
        store(call, room, MISSIONS, names, listed(names))
    offered = listed(missions.offered(room)) or "no mission"
    call.tell(f"{room.name} offers {offered}. The game has {listed(known) or 'none'}.")
