"""What the bulletin boards do as a player connects, exports their data or is deleted."""

from typing import Any

import attrs

from commands.bboards.store import Boards, key_of
from commands.bboards.view import View, counted
from commands.core import extensions
from commands.core.mush import Mush
from mush.world.objects import Kind, Obj


@extensions.CONNECTED
def _count_unread(game: Mush, player: Obj) -> None:
    view = View(game, player)
    if count := sum(len(view.unread(group)) for group in view.joined):
        unread = counted(count, "unread post")
        game.sessions.announce(player, f"The bulletin boards have {unread}. +bbnext reads on.")


@extensions.EXPORTING
def _export(game: Mush, player: Obj, data: dict[str, Any]) -> None:
    boards = game.part(Boards)
    groups, reader = boards.groups(), boards.reader(player)
    written = boards.written(player, groups)
    data["bboards"] = {
        "posts": [
            {"post": key_of(group, number), **attrs.asdict(post)}
            for group in groups
            for number, post in boards.each(group, written[group.number])
        ],
        "draft": reader.draft and attrs.asdict(reader.draft),
        "read": {group: list(numbers) for group, numbers in reader.read.items()},
        "left": sorted(reader.left),
        "notices_off": sorted(reader.quiet),
    }


@extensions.FORGETTING
def _forget(game: Mush, player: Obj) -> None:
    boards = game.part(Boards)
    written = boards.written(player, groups := boards.groups())
    for group in groups:
        if numbers := written[group.number]:
            boards.remove(group, numbers)


@extensions.DESTROYING
def _destroying(game: Mush, obj: Obj) -> None:
    """Their posts stay, unless they asked to be forgotten."""
    if obj.kind is Kind.PLAYER:
        game.part(Boards).drop_player(obj)
