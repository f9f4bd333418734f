"""Going from room to room."""

from typing import TYPE_CHECKING

from commands.core import extensions
from commands.core.call import Call, Refusal
from commands.core.finding import among
from commands.core.registry import command
from commands.place.looking import show_room
from mush.world.combat.fair_play import RoomPolicy, policy_around
from mush.world.objects import Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

HOME = "home"
_CANNOT_MOVE = {
    "out": "You are unconscious. +status says when you will wake.",
    "dead": "You are dead. +status says what happens next.",
}


@extensions.SENT
def _sent(game: "Mush", obj: Obj, way: str | Obj) -> None:
    if isinstance(way, str):
        follow_way(game, obj, way)
    else:
        move(game, obj, way)


def take_exit(game: "Mush", actor: Obj, way: Obj) -> None:
    set_out(game, actor, way.ref)


def exit_named(game: "Mush", place: int, text: str) -> Obj | None:
    wanted = text.lower()
    for way in game.world.exits(place):
        if wanted in way.name.lower() and wanted in (name.lower() for name in way.names):
            return way
    return None


def set_out(game: "Mush", actor: Obj, way: str) -> None:
    """Leave by an exit's dbref, or for home. From a real fight, that takes a Phase."""
    referee = game.referee
    if referee.fights(actor) and policy_around(game, actor) is not RoomPolicy.MOCK:
        if reason := _CANNOT_MOVE.get(referee.status(actor)["state"]):
            raise Refusal(reason)
        if referee.bout_of(actor):
            referee.ask_to_leave(actor, way)
            return
    follow_way(game, actor, way)


def follow_way(game: "Mush", actor: Obj, way: str) -> None:
    if way == HOME:
        game.post.tell(actor, "There's no place like home...")
        move(game, actor, game.world.get(actor.home) or game.world.lobby)
        return
    through = game.world.by_ref(way)
    if through and through.location == actor.location and (place := game.world.get(through.home)):
        move(game, actor, place)
    else:
        game.post.tell(actor, "You can't go that way.")


def move(game: "Mush", obj: Obj, place: Obj) -> None:
    came_from = obj.location
    game.relocate(obj, place)
    extensions.MOVED.fire(game, obj, came_from)
    if game.is_present(obj) and came_from != place.id:
        game.post.tell_room(came_from, f"{obj.name} has left.")
        game.post.tell_room(place.id, f"{obj.name} has arrived.", but=(obj,))
    show_room(game, obj)


@command("go", "<exit>", aliases=("goto",))
def go(call: Call) -> None:
    """Leave by an exit. Typing the exit's name alone does the same.

    Leaving a fight takes a Phase, except in a mock room.
    """
    if not call.text:
        raise call.misused()
    if (way := among(call.text, call.game.world.exits(call.actor.location))) is None:
        raise Refusal("You can't go that way.")
    set_out(call.game, call.actor, way.ref)


@command("home")
def home(call: Call) -> None:
    """Go home. From a fight it takes a Phase, as an exit does."""
    set_out(call.game, call.actor, HOME)
