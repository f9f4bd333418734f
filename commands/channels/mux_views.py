"""Channels as TinyMUX lists them."""

from commands.channels import access
from commands.channels.model import Channel, Channels
from commands.core.call import Call
from commands.core.mush import Mush
from mush.text import plain
from mush.world import attributes
from mush.world.objects import Kind, Obj
from softcode_compat import wildcards

_RIGHTS = {"join": "j", "transmit": "x", "receive": "r"}
_FULL_HEADING = "*** Channel      --Flags--    Obj     Own   Charge  Balance  Users   Messages"


def _marks(channel: Channel) -> str:
    held = channel.privileges
    marks = ("private" not in held, "quiet" not in held, "spoof" in held)
    return "".join(sign if mark else "-" for sign, mark in zip("PLS", marks, strict=True))


def _rights(channel: Channel, sort: str) -> str:
    return "".join(
        "-" if f"{sort} {right}" in channel.withheld else sign for right, sign in _RIGHTS.items()
    )


def _figures(c: Channel) -> str:
    return (
        f"{_rights(c, 'player').upper()}/{_rights(c, 'object')} {c.keeper:7} {c.owner:7} "
        f"{c.charge:8} {c.collected:8} {len(c.members):6} {c.messages:10}"
    )


def _about(game: Mush, channel: Channel, header: bool) -> str:
    keeper = game.world.get(channel.keeper)
    described = keeper and attributes.value(game.world, keeper, "DESCRIBE")
    text = described or channel.description or "No description."
    if header:
        text = channel.header or f"[{channel.name}]"
    return f"{game.engine.host.name(channel.owner):15.15} {plain(text):45.45}"


def _fits(call: Call, channel: Channel) -> bool:
    return wildcards.matches(call.left or "*", channel.bare_name)


def channel_list(call: Call, full: bool, everything: bool = False) -> list[str]:
    header = "headers" in call.switches
    heading = f"*** Channel       Owner           {'Header' if header else 'Description'}"
    rows = [
        f"{_marks(c)} {c.bare_name:13.13} {_figures(c) if full else _about(call.game, c, header)}"
        for c in access.listed_for(call.game, call.actor)
        if everything or _fits(call, c)
    ]
    return [_FULL_HEADING if full else heading, *rows, "-- End of list of Channels --"]


def alias_list(call: Call) -> list[str]:
    rows = [
        f"{alias:15.15} {channel.bare_name:18.18} {'off' if member.off else 'on '} "
        f"{'con ' if member.hears_titles else 'coff'} {member.title}"
        for channel, member in call.game.part(Channels).joined(call.actor).items()
        if _fits(call, channel)
        for alias in member.aliases or [""]
    ]
    heading = "Alias           Channel            Status   Title"
    return [heading, *sorted(rows), "-- End of comlist --"]


def listeners(channel: Channel, present: list[Obj]) -> list[str]:
    def called(obj: Obj) -> str:
        title = channel.members[obj.id].title
        return title if title and "spoof" in channel.privileges else f"{title} {obj.name}".strip()

    players = [called(obj) for obj in present if obj.kind is Kind.PLAYER]
    things = [called(obj) for obj in present if obj.kind is not Kind.PLAYER]
    return ["-- Players --", *players, "-- Objects --", *things, f"-- {channel.name} --"]
