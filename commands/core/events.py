"""PennMUSH's event system: occasions that queue an attribute of the `event_handler` object."""

from typing import TYPE_CHECKING

from mush.world.objects import NOTHING, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush


def queue(game: "Mush", enactor: Obj | None, event: str, *args: object) -> None:
    """Queue the handler's own attribute of that name. An object is passed as its objid."""
    handler = None if game.mux else game.options.obj("event_handler")
    if handler is None or not (code := handler.attributes.get(event)) or not code.value:
        return
    words = [arg.objid if isinstance(arg, Obj) else str(arg) for arg in args]
    entry = game.runner.enqueue(handler, code.value, enactor or handler, args=words)
    if entry and enactor is None:
        entry.enactor = entry.caller = NOTHING


def objid(game: "Mush", dbref: int) -> str:
    """The objid of an object that may not exist."""
    return obj.objid if (obj := game.world.get(dbref)) else "#-1"
