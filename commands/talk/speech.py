"""Talking to the room."""

from commands.core.call import Call
from commands.core.registry import command


@command("say", "<text>", harmless=True)
def say(call: Call) -> None:
    """Say something to the room. "<text> does the same."""
    me = call.actor
    call.tell(f'You say, "{call.text}"')
    call.game.post.tell_room(me.location, f'{me.name} says, "{call.text}"', but=(me,))


@command("pose", "<text>", aliases=("emote",), harmless=True)
def pose(call: Call) -> None:
    """Show the room your name, then the text. :<text> does the same."""
    call.game.post.tell_room(call.actor.location, f"{call.actor.name} {call.text.strip()}")


@command("semipose", "<text>", harmless=True)
def semipose(call: Call) -> None:
    """A pose with no space after your name, as in ;'s hat falls off."""
    call.game.post.tell_room(call.actor.location, f"{call.actor.name}{call.text}")
