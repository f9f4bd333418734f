"""Talk that is no part of the story."""

from commands.core.call import Call
from commands.core.hearing import notify_room
from commands.core.registry import command
from commands.talk import manners
from mush.text import paint
from mush.world.permissions import place_of


@command("ooc", "<text>", harmless=True)
def ooc(call: Call) -> None:
    """Say something to the room out of character. Start it with : or ; to pose it.

    A scene does not log it, and it is nobody's turn to pose.
    """
    game, me = call.game, call.actor
    place = game.world.get(place_of(me))
    if place is None or not manners.may_speak(game, me, place):
        return
    if not (text := call.words()):
        raise call.misused()
    line = manners.posed(me.title, text) or f'{me.title} says, "{text}"'
    notify_room(game, place.id, f"{paint('<OOC>', 'bold')} {line}", me, (), tagged=True)
