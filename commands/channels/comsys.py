"""TinyMUX's commands for running channels."""

from commands.attributes.flag_views import labelled
from commands.channels import access, joining, managing, mux_views, speaking
from commands.channels.channel import show_list, status
from commands.channels.model import Channels
from commands.core import hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.registry import command
from mush.text import plain
from mush.world import permissions
from mush.world.objects import NOTHING

# For each switch of @cset: the privilege that it changes, and what the channel is then said to do.
_SETTINGS = {
    "public": ("!private", "placed on the public listings"),
    "private": ("private", "taken off the public listings"),
    "loud": ("!quiet", "now sends connect/disconnect msgs"),
    **dict.fromkeys(("quiet", "mute"), ("quiet", "connect/disconnect msgs muted")),
    **dict.fromkeys(("spoof", "anon"), ("spoof", "set spoofable")),
    "nospoof": ("!spoof", "set unspoofable"),
}
_HIGHEST_CHARGE = 32767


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
    call.game.audit(call.actor, call.left, f"@cchown: Gave {call.left} to {call.right}.")


@command(
    "@cset",
    "/<setting> <channel>[=<value>]",
    switches=(*_SETTINGS, "object", "header", "log", "list", "timestamp_logs"),
)
def cset(call: Call) -> None:
    """Change a channel.

    /public or /private: whether it is listed. /loud or /quiet: connect notices. /spoof or /nospoof:
    whether a title replaces the name. /header: what starts each line. /log: lines kept for recall.
    /object: the object whose locks grant what @cpflags and @coflags withhold.
    /timestamp_logs: 1 to show times in what is recalled. /list is @clist/full.
    """
    if wanted := [setting for switch, setting in _SETTINGS.items() if switch in call.switches]:
        for privilege, done in wanted:
            managing.change_privileges(call, privilege, done)
    elif "list" in call.switches:
        call.show(mux_views.channel_list(call, full=True, everything=True))
    elif "timestamp_logs" in call.switches:
        channel = access.modifiable(call.game, call.actor, call.left)
        if (answer := call.sides()[1]) not in ("0", "1"):
            raise Refusal("Say 1 or 0 after the =.")
        channel.stamped = answer == "1"
        managing.saved(call, channel, f"@cset: Channel {channel.name} timestamp logging set.")
    elif "log" in call.switches:
        managing.resize(call)
    elif call.switches & {"header", "object"}:
        channel = access.modifiable(call.game, call.actor, call.left)
        done = "Set."
        if "header" in call.switches:
            channel.header = managing.short_text(call.right_words())
        elif call.right:
            keeper = call.controlled(call.right)
            channel.keeper, shown = keeper.id, labelled(call.game, call.actor, keeper)
            done = f"Channel {channel.name} is now using {shown} as channel object."
        else:
            channel.keeper = NOTHING
            done = f"Channel {channel.name} is now disassociated from any channel object."
        managing.saved(call, channel, done)
    else:
        raise call.misused()


@command("@ccharge", "<channel>=<pennies>")
def ccharge(call: Call) -> None:
    """Set what a speaker pays the channel's owner for each line. Wizards and guests speak free."""
    channel, amount = access.modifiable(call.game, call.actor, call.left), call.sides()[1]
    if not amount.isdecimal() or len(amount) > 9 or int(amount) > _HIGHEST_CHARGE:
        raise Refusal("That is not a reasonable cost.")
    channel.charge = int(amount)
    managing.saved(call, channel, "Set.")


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
    """List the channels. In TinyMUX, a pattern picks them, and /full gives their figures."""
    if call.game.mux:
        call.show(mux_views.channel_list(call, "full" in call.switches))
    else:
        show_list(call)


@command("@cwho", "<channel>[/all]", switches=("all",), harmless=True)
def cwho(call: Call) -> None:
    """List who is listening to a channel, or with /all, everyone who belongs to it."""
    name = call.left.removesuffix("/all")
    channel = access.find(call.game, call.actor, name)
    everyone = name != call.left or "all" in call.switches
    rows = [
        (
            plain(labelled(call.game, call.actor, obj)),
            status(channel.members[obj.id]).lower(),
            "yes" if obj.owner == obj.id else "no",
        )
        for obj in access.roster(call.game, call.actor, channel, everyone)
    ]
    rule = f"-- {channel.name} --"
    lines = (f"{a:29.29} {b:6} {c:6}" for a, b, c in [("Name", "Status", "Player"), *rows])
    call.show([rule, *lines, rule])


@command("@cboot", "<channel>=<who>", switches=("quiet",))
def cboot(call: Call) -> None:
    """Put someone off a channel that you run. Only a lock keeps them off: see @clock.

    /quiet does not tell the channel.
    """
    game, me, (name, victim) = call.game, call.actor, call.sides()
    channel, who = access.find(game, me, name), joining.someone(call, victim)
    if not (permissions.controls(game, me, who) or access.may_modify(game, me, channel)):
        raise Refusal("@cboot: You can't do that!" if game.mux else DENIED)
    if who.id not in channel.members:
        raise Refusal(f"@cboot: {who.name} is not on the channel.")
    call.tell(f"You boot {who.name} off channel {channel.name}.")
    hearing.notify(game, who, f"{me.name} boots you off channel {channel.name}.", me)
    if "quiet" not in call.switches:
        speaking.announce(game, who, channel, "has left this channel.")
    game.part(Channels).remove(channel, who.id)
