"""TinyMUX's commands for running channels."""

from commands.channels import access, joining, managing
from commands.channels.channel import show_list, status
from commands.core.call import Call, Refusal
from commands.core.registry import command
from mush.text import table
from mush.world.objects import NOTHING

_SETTINGS = {
    "public": "!private", "private": "private", "loud": "!quiet", "quiet": "quiet",
    "mute": "quiet", "spoof": "spoof", "nospoof": "!spoof",
}  # fmt: skip


@command("@ccreate", "<channel>")
def ccreate(call: Call) -> None:
    """Make a channel that players and objects may join. It starts private and quiet: see @cset."""
    managing.create(call, call.text.strip(), "player object private quiet")


@command("@cdestroy", "<channel>")
def cdestroy(call: Call) -> None:
    """Delete a channel that you own."""
    managing.delete(call)


@command("@cchown", "<channel>=<player>", wizard=True)
def cchown(call: Call) -> None:
    """Give a channel to another player."""
    managing.chown(call)


@command(
    "@cset", "/<setting> <channel>[=<value>]", switches=(*_SETTINGS, "object", "header", "log")
)
def cset(call: Call) -> None:
    """Change a channel.

    /public or /private: whether it is listed. /loud or /quiet: connect notices. /spoof or /nospoof:
    whether a title replaces the name. /header: what starts each line. /log: lines kept for recall.
    /object: the object whose locks grant what @cpflags and @coflags withhold.
    """
    if wanted := [words for switch, words in _SETTINGS.items() if switch in call.switches]:
        managing.change_privileges(call, " ".join(wanted))
    elif "log" in call.switches:
        managing.resize(call)
    elif call.switches & {"header", "object"}:
        channel = access.modifiable(call.game, call.actor, call.left)
        if "header" in call.switches:
            channel.header = managing.short_text(call.right_words())
        else:
            channel.keeper = call.controlled(call.right).id if call.right else NOTHING
        managing.saved(call, channel, "Set.")
    else:
        raise call.misused()


def _grant(call: Call, sort: str) -> None:
    channel, typed = access.modifiable(call.game, call.actor, call.left), call.sides()[1].lower()
    if (right := typed.removeprefix("!")) not in ("join", "transmit", "receive"):
        raise Refusal("Choose join, transmit or receive, with a ! to withhold it.")
    named, withhold = f"{sort} {right}", typed != right
    channel.withheld = [held for held in channel.withheld if held != named] + [named] * withhold
    managing.saved(call, channel, f"{call.command.name}: {'Cleared' if withhold else 'Set'}.")


@command("@cpflags", "<channel>=[!]join|transmit|receive")
def cpflags(call: Call) -> None:
    """Grant or withhold a right of all players on a channel.

    Those who pass the lock, use lock or enter lock of the channel's object keep it.
    """
    _grant(call, "player")


@command("@coflags", "<channel>=[!]join|transmit|receive")
def coflags(call: Call) -> None:
    """As @cpflags, for objects."""
    _grant(call, "object")


@command("@clist", "[<start of name>]", switches=("full", "headers"), harmless=True)
def clist(call: Call) -> None:
    """List the channels."""
    show_list(call)


@command("@cwho", "<channel>[/all]", switches=("all",), harmless=True)
def cwho(call: Call) -> None:
    """List who is listening to a channel, or with /all, everyone who belongs to it."""
    name = call.left.removesuffix("/all")
    channel = access.find(call.game, call.actor, name)
    everyone = name != call.left or "all" in call.switches
    rows = [
        (obj.name, status(channel.members[obj.id]).lower(), "yes" if obj.owner == obj.id else "no")
        for obj in access.roster(call.game, call.actor, channel, everyone)
    ]
    rule = f"-- {channel.name} --"
    call.show([rule, *table(("Name", "Status", "Player"), rows), rule])


@command("@cboot", "<channel>=<who>")
def cboot(call: Call) -> None:
    """Put someone off a channel that you run. Only a lock keeps them off: see @clock."""
    call.sides()
    joining.turn_off(call)
