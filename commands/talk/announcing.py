"""Speaking to the whole game, and about it."""

from collections.abc import Callable

from commands.core import authors
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from commands.talk import manners
from mush.world import permissions
from mush.world.duties import duties_of
from mush.world.objects import Obj

_SWITCHES = ("emit", "pose", "no_prefix")


def _broadcast(call: Call, option: str, verb: str, hears: Callable[[Obj], bool]) -> None:
    manners.require_unmuted(call.game, call.actor)
    if not (text := call.words()):
        raise call.misused()
    prefix = call.game.options.text(option)
    name, text = call.actor.title, ":" * ("pose" in call.switches) + text
    if "emit" in call.switches:
        line = f"{prefix.removesuffix(':')} [{name}]: {text}"
    else:
        line = f"{prefix} " + (manners.posed(name, text) or f'{name} {verb}, "{text}"')
    if call.session is not None:
        call.game.audit(call.actor, "", f"{call.command.name}: {text[:200]}")
    official = permissions.is_privileged(call.actor) or duties_of(call.actor)
    deaf = () if official else authors.deaf_to(call.game, call.actor)
    for player in filter(hears, call.game.sessions.online):
        if player not in deaf:
            call.game.sessions.tell(player, text if "no_prefix" in call.switches else line)


@command("@wall", "<text>", switches=(*_SWITCHES, "wizard", "admin"), harmless=True)
def wall(call: Call) -> None:
    """Tell everyone who is connected. It takes the Announce power. Start with : to pose.

    /wizard tells only wizards, and /admin royalty too.
    """
    if not (permissions.is_privileged(call.actor) or permissions.has_power(call.actor, "ANNOUNCE")):
        raise Refusal(DENIED)
    if "admin" in call.switches:
        rwall(call)
    elif "wizard" in call.switches:
        wizwall(call)
    else:
        _broadcast(call, "wall_prefix", "shouts", lambda player: True)


@command("@rwall", "<text>", switches=_SWITCHES, harmless=True)
def rwall(call: Call) -> None:
    """Tell the connected wizards and royalty, if you are one of them."""
    if not permissions.is_privileged(call.actor):
        raise Refusal(DENIED)
    _broadcast(call, "rwall_prefix", "says", permissions.is_privileged)


@command("@wizwall", "<text>", switches=_SWITCHES, wizard=True, harmless=True)
def wizwall(call: Call) -> None:
    """Tell the connected wizards."""
    _broadcast(call, "wizwall_prefix", "says", lambda player: player.is_wizard)
