"""TinyMUX's kill and slay, which here only start a fight."""

from commands.core import slots
from commands.core.call import Call
from commands.core.registry import command


@command("kill", "<target>", mux_only=True)
@command("slay", "<target>", wizard=True, mux_only=True)
def kill(call: Call) -> None:
    """The same as STRIKE: the room's rules and the target's consent apply, and no pennies do."""
    if not call.left:
        raise call.misused()
    slots.GIVE_ORDER.ask(call.game, call.actor, f"strike {call.left}")
