"""Talking to the room."""

from commands.core.call import Call
from commands.core.hearing import notify_room
from commands.core.registry import command


@command("say", "<text>", harmless=True)
def say(call: Call) -> None:
    """Say something to the room. "<text> does the same."""
    me = call.actor
    call.tell(f'You say, "{call.text}"')
    notify_room(call.game, me.location, f'{me.name} says, "{call.text}"', me, but=(me,))


@command("pose", "<text>", aliases=("emote",), harmless=True)
def pose(call: Call) -> None:
    """Show the room your name, then the text. :<text> does the same."""
    notify_room(
        call.game, call.actor.location, f"{call.actor.name} {call.text.strip()}", call.actor
    )


@command("semipose", "<text>", harmless=True)
def semipose(call: Call) -> None:
    """A pose with no space after your name, as in ;'s hat falls off."""
    notify_room(call.game, call.actor.location, f"{call.actor.name}{call.text}", call.actor)


@command("think", "<text>", aliases=("th",), harmless=True)
def think(call: Call) -> None:
    """Show text to yourself alone: the way to try out softcode."""
    call.tell(call.text)


@command("@emit", "<text>", harmless=True)
def emit(call: Call) -> None:
    """Show the room some text, without your name."""
    notify_room(call.game, call.actor.location, call.text, call.actor)
