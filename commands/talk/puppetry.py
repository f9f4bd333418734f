"""Speaking through something that you control."""

from commands.core.call import Call, Refusal
from commands.core.hearing import notify, notify_room
from commands.core.registry import command
from commands.talk import manners
from mush.world import permissions
from mush.world.objects import Obj


def _voice(call: Call) -> Obj:
    manners.require_voice(call.game, call.actor)
    if call.raw_right is None:
        raise call.misused()
    speaker = call.controlled(call.left)
    if call.game.world.get(permissions.place_of(speaker)) is None:
        raise Refusal("That is nowhere to be heard.")
    return speaker


def _show(call: Call, speaker: Obj, line: str, own: str) -> None:
    game = call.game
    place = game.world.objects[permissions.place_of(speaker)]
    if manners.may_speak(game, speaker, place):
        notify(game, speaker, own, speaker)
        notify_room(game, place.id, line, call.actor, but=(speaker,), tagged=True)


@command("@fsay", "<object>=<text>", harmless=True)
def fsay(call: Call) -> None:
    """Make something that you control say the text."""
    speaker, text = _voice(call), call.right_words()
    _show(call, speaker, f'{speaker.title} says, "{text}"', f'You say, "{text}"')


@command("@fpose", "<object>=<text>", switches=("default", "nospace"), harmless=True)
def fpose(call: Call) -> None:
    """Make something that you control pose. /nospace leaves out the space after its name."""
    speaker = _voice(call)
    line = speaker.title + " " * ("nospace" not in call.switches) + call.right_words()
    _show(call, speaker, line, line)
