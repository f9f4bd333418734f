"""What is going on in the game that the database does not hold."""

from typing import cast

import attrs

from commands.core.mush import Mush
from commands.feed.feed import Feed
from mush.engine.inputs import Json
from mush.server.connection import Connection
from mush.server.reboot.papers import may_hold_password
from mush.server.reboot.stand_in import WAIT_SECONDS, StandIn
from softcode_compat.queue import Entry


def pack(game: Mush) -> Json:
    """An entry's time is monotonic, and that clock runs on through an exec."""
    entries = game.runner.queue.entries.values()
    return {
        "pilots": [[npc.id, pilot.id] for npc, pilot in game.post.pilots.items()],
        "fights": [
            {"room": room, "held_until": bout.held_until, "spectators": bout.spectators}
            for room, bout in game.referee.bouts.items()
        ],
        "queue": [_pack_entry(entry) for entry in entries if not may_hold_password(entry.actions)],
    }


def _pack_entry(entry: Entry) -> Json:
    return {
        **attrs.asdict(entry, recurse=False),
        "args": list(entry.args),
        "named_args": None if entry.named_args is None else dict(entry.named_args),
        "captures": [dict(each) for each in entry.captures],
    }


def unpack(game: Mush, packed: Json) -> None:
    """Once the players are back in their places."""
    objects, post, referee = game.world.objects, game.post, game.referee
    post.pilots.update((objects[npc], objects[pilot]) for npc, pilot in packed["pilots"])
    for fight in packed["fights"]:
        bout = referee.bouts[fight["room"]]
        bout.held_until, bout.spectators = fight["held_until"], fight["spectators"]
        members = referee.members(bout)
        for member in members:
            referee.assign_bot(member)
        sessions = cast("list[Connection]", [s for one in members for s in post.sessions(one)])
        if sessions and all(isinstance(session.link, StandIn) for session in sessions):
            bout.held_until = game.services.now() + WAIT_SECONDS
    for player, own in post.online.items():
        for session in own:
            game.herald.greet(session, player)
            game.part(Feed).greet(session)
    for stored in packed["queue"]:
        game.runner.queue.readmit(_unpack_entry(stored))
    game.rebooted = True


def _unpack_entry(stored: Json) -> Entry:
    entry = Entry(**{name: stored[name] for name in attrs.fields_dict(Entry) if name in stored})
    entry.loops = tuple((item, number) for item, number in entry.loops)
    entry.switches, entry.captures = tuple(entry.switches), tuple(entry.captures)
    if entry.semaphore is not None:
        entry.semaphore = (entry.semaphore[0], entry.semaphore[1])
    return entry
