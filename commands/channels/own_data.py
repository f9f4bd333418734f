"""A player's channels and lines, when their data is exported or deleted."""

from collections import deque
from typing import Any

import attrs

from commands.channels.model import Channels
from commands.core import extensions
from commands.core.mush import Mush
from mush.text import plain
from mush.world.objects import Obj


@extensions.EXPORTING
def _export(game: Mush, player: Obj, held: dict[str, Any]) -> None:
    held["channels"], objid = {}, player.objid
    for channel in game.part(Channels).all():
        member = channel.members.get(player.id)
        said = [line for line in channel.history if objid in line.authors]
        if member or said:
            held["channels"][channel.bare_name] = {
                "membership": member and attrs.asdict(member),
                "said": [{"time": line.time, "text": plain(line.text)} for line in said],
            }


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    objid = player.objid
    for channel in game.part(Channels).all():
        channel.history = deque(line for line in channel.history if objid not in line.authors)
