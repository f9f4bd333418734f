"""The flags and locks that an object starts with."""

from mush.world.objects import LOCKS, NO_COMMAND_BY_DEFAULT, Kind, Obj

_PENN_FLAGS = {
    Kind.PLAYER: ("ENTER_OK", "ANSI", "NO_COMMAND"),
    Kind.ROOM: ("NO_COMMAND",),
    Kind.THING: ("NO_COMMAND",),
    Kind.EXIT: (),
}


def give_defaults(obj: Obj, mux: bool) -> None:
    """TinyMUX gives none. A NO_COMMAND given here lapses when the object gains a $-command."""
    if mux:
        return
    obj.flags.update(_PENN_FLAGS[obj.kind])
    if "NO_COMMAND" in obj.flags:
        obj.data[NO_COMMAND_BY_DEFAULT] = True
    if obj.kind is Kind.PLAYER:
        key = f"={obj.ref}"
        obj.data[LOCKS] = {kind: {"key": key, "flags": []} for kind in ("Basic", "Enter")}
