"""What is going on in the game that the database does not hold."""

from typing import cast

from commands.channels.model import Channels
from commands.code.kept import pack_entry, readmit
from commands.core.mush import Mush
from commands.gmcp.feed import Feed
from mush.engine.inputs import Json
from mush.server.connection import Connection
from mush.server.placeholder import WAIT_SECONDS, PlaceholderSession


def pack(game: Mush) -> Json:
    """What is under way, as JSON. Its times are by clocks that run on through an exec."""
    entries = game.runner.queue.entries.values()
    return {
        "pilots": [[npc.id, pilot.id] for npc, pilot in game.sessions.pilots.items()],
        "fights": [
            {"room": room, "held_until": room_fight.held_until, "spectators": room_fight.spectators}
            for room, room_fight in game.fighters.room_fights.items()
        ],
        "recall": game.part(Channels).recall(),
        "queue": [pack_entry(game, entry) for entry in entries],
    }


def unpack(game: Mush, packed: Json) -> None:
    """Take up what `pack` gave. The players must be back in their places first."""
    objects, sessions = game.world.objects, game.sessions
    sessions.pilots.update((objects[npc], objects[pilot]) for npc, pilot in packed["pilots"])
    for fight in packed["fights"]:
        if (
            room_fight := game.fighters.room_fights.get(fight["room"])
        ) is None:  # It was ended at the launch.
            continue
        room_fight.held_until, room_fight.spectators = fight["held_until"], fight["spectators"]
        members = room_fight.objects()
        for member in members:
            game.fighters.assign_bot(member)
        connected = cast("list[Connection]", [s for one in members for s in sessions.of(one)])
        if connected and all(isinstance(session.link, PlaceholderSession) for session in connected):
            room_fight.held_until = game.steady.now() + WAIT_SECONDS
    for player, own in sessions.online.items():
        for session in own:
            game.presenter.status.greet(session, player)
            game.part(Feed).greet(session)
    for stored in packed["queue"]:
        readmit(game, stored)
    game.part(Channels).restore_recall(packed.get("recall", {}))
    game.rebooted = True
