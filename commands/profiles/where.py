"""Where the connected players are."""

from commands.core.call import Call
from commands.core.mush import Mush
from commands.core.registry import command
from commands.place.rules import can_locate
from mush.text import table
from mush.world.objects import Obj
from mush.world.online import seen_online
from mush.world.permissions import sees_all


def place_known(game: Mush, viewer: Obj, player: Obj) -> Obj | None:
    """The player's room, if the viewer may know it."""
    room = game.world.get(player.location)
    if room is None or not can_locate(game, viewer, player):
        return None
    return room if "DARK" not in room.flags or sees_all(viewer) or viewer is player else None


@command("+where", harmless=True)
def where(call: Call) -> None:
    """List the connected players by room, the busiest first.

    To keep your room off the list: @set me=UNFINDABLE
    """
    game, me = call.game, call.actor
    by_room: dict[Obj | None, list[str]] = {}
    for player in seen_online(game, me):
        by_room.setdefault(place_known(game, me, player), []).append(player.name)
    unplaced = by_room.pop(None, [])
    rooms = sorted(by_room.items(), key=lambda pair: -len(pair[1]))
    rows = [(room.title, ", ".join(sorted(names))) for room, names in rooms if room]
    if unplaced:
        rows.append(("(private)", ", ".join(sorted(unplaced))))
    call.show(table(["Room", "Players"], rows, max_width=call.width))
