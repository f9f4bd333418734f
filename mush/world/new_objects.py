"""The flags and locks that an object starts with."""

from mush.world import flags
from mush.world.base_game import BaseGame
from mush.world.objects import LOCKS, NO_COMMAND_BY_DEFAULT, Kind, Obj

_RANKS = ("WIZARD", "ROYALTY")  # Never a default, or anyone could make one.


def give_defaults(game: BaseGame, obj: Obj) -> None:
    """By the options. A NO_COMMAND given here lapses when the object gains a $-command."""
    for word in game.options.text(f"{obj.kind.value}_flags").split():
        flag = flags.known(game.world).find(word)
        if flag and obj.kind in flag.kinds and flag.name not in _RANKS:
            obj.flags.add(flag.name)
    if game.mux:
        if parent := game.options.obj(f"{obj.kind.value}_parent"):
            obj.parent = parent.id
        return
    if "NO_COMMAND" in obj.flags:
        obj.data[NO_COMMAND_BY_DEFAULT] = True
    if obj.kind is Kind.PLAYER:
        key = f"={obj.ref}"
        obj.data[LOCKS] = {kind: {"key": key, "flags": []} for kind in ("Basic", "Enter")}
