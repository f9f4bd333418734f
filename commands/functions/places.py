from commands.core.mush import executor_of, game_of
from commands.functions.support import find
from commands.place import rules
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function


@function("loc", takes=Takes.PLAIN)
def loc(f: Frame, object_: str) -> str:
    """Where an object is; for an exit, where it leads; for a room, its drop-to."""
    obj = find(f, object_)
    if not rules.can_locate(game_of(f), executor_of(f), obj):
        return "#-1"
    return f"#{obj.location if obj.kind in rules.MOBILE else obj.home}"
