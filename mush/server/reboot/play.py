"""What is going on in the game that the database does not hold."""

from typing import cast

from commands.channels.model import Channels
from commands.code.kept import is_secret, pack_entry, unpack_entry
from commands.core.mush import Mush
from commands.feed.feed import Feed
from mush.engine.inputs import Json
from mush.server.connection import Connection
from mush.server.reboot.stand_in import WAIT_SECONDS, StandIn


def pack(game: Mush) -> Json:
    """An entry's time is monotonic and a hold's is steady. Both clocks run on through an exec."""
    entries = game.runner.queue.entries.values()
    return {
        "pilots": [[npc.id, pilot.id] for npc, pilot in game.post.pilots.items()],
        "fights": [
            {"room": room, "held_until": bout.held_until, "spectators": bout.spectators}
            for room, bout in game.referee.bouts.items()
        ],
        "recall": game.part(Channels).recall(),
        "queue": [pack_entry(entry) for entry in entries if not is_secret(game, entry)],
    }


def unpack(game: Mush, packed: Json) -> None:
    """Once the players are back in their places."""
    objects, post, referee = game.world.objects, game.post, game.referee
    post.pilots.update((objects[npc], objects[pilot]) for npc, pilot in packed["pilots"])
    for fight in packed["fights"]:
        if (bout := referee.bouts.get(fight["room"])) is None:  # It was ended at the launch.
            continue
        bout.held_until, bout.spectators = fight["held_until"], fight["spectators"]
        members = referee.members(bout)
        for member in members:
            referee.assign_bot(member)
        sessions = cast("list[Connection]", [s for one in members for s in post.sessions(one)])
        if sessions and all(isinstance(session.link, StandIn) for session in sessions):
            bout.held_until = game.steady.now() + WAIT_SECONDS
    for player, own in post.online.items():
        for session in own:
            game.herald.greet(session, player)
            game.part(Feed).greet(session)
    for stored in packed["queue"]:
        game.runner.readmit(unpack_entry(stored))
    game.part(Channels).restore_recall(packed.get("recall", {}))
    game.rebooted = True
