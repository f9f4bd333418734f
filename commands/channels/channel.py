"""PennMUSH's @channel, and the listings that it shows."""

from collections.abc import Iterator
from functools import partial

from commands.channels import access, joining, managing, speaking
from commands.channels.model import PRIVILEGES, Channel, Member
from commands.core.call import Call
from commands.core.registry import Handler, command
from mush.text import listed, plain, table
from mush.world import permissions
from mush.world.objects import Kind


def status(member: Member | None) -> str:
    if member is None or member.off:
        return "Off"
    return "Gag" if member.gag else "On"


def letters(channel: Channel) -> str:
    return "".join(PRIVILEGES[name] for name in channel.privileges)


def _starting(call: Call) -> list[Channel]:
    visible, start = access.listed_for(call.game, call.actor), call.left.casefold()
    return [channel for channel in visible if channel.bare_name.casefold().startswith(start)]


def show_list(call: Call) -> None:
    rows = []
    for channel in _starting(call):
        member = channel.members.get(call.actor.id)
        if ("off" if status(member) != "Off" else "on") not in call.switches:
            extras = [name for name in ("hide", "mute") if getattr(member, name, False)]
            mine = " ".join([status(member), *map(str.capitalize, extras)])
            counts = (len(channel.members), channel.messages)
            rows.append((channel.name, *counts, letters(channel), mine, channel.description))
    headers = ("Name", "Users", "Msgs", "Privs", "Status", "Description")
    lines = table(headers, rows, right=(1, 2), max_width=call.width)
    call.show(lines if rows else ["CHAT: There are no such channels."])


def _what(call: Call) -> None:
    lines = []
    for channel in _starting(call):
        owner = call.game.world.get(channel.owner)
        lines += [
            channel.name,
            f"Description: {channel.description}",
            f"Owner: {owner.name if owner else 'nobody'}",
            f"Flags: {' '.join(map(str.capitalize, channel.privileges))}",
            f"Recall buffer: {len(channel.history)} of {channel.buffer} lines",
        ]
        if access.may_modify(call.game, call.actor, channel):
            lines += [f"{kind.capitalize()} lock: {k}" for kind, (k, _) in channel.locks.items()]
    call.show(lines or ["CHAT: I don't recognize that channel."])


def _remaking(call: Call, channel: Channel) -> Iterator[str]:
    game, name = call.game, channel.bare_name
    yield f"@channel/add {name} = {' '.join(map(str.title, channel.privileges))}"
    yield f"@channel/chown {name} = {game.engine.host.name(channel.owner)}"
    if mogrifier := game.world.get(channel.mogrifier):
        yield f"@channel/mogrifier {name} = {mogrifier.ref}"
    for kind, (key, _) in channel.locks.items():
        yield f"@clock/{kind} {name} = {key}"
    if channel.description:
        yield f"@channel/desc {name} = {channel.description}"
    yield f"@channel/buffer {name} = {channel.buffer}"
    if "brief" not in call.switches:
        for obj in access.roster(game, call.actor, channel, everyone=True):
            yield f"@channel/on {name} = {f'*{obj.name}' if obj.kind is Kind.PLAYER else obj.ref}"


def _decompile(call: Call) -> None:
    lines: list[str] = []
    for channel in _starting(call):
        if permissions.sees_all(call.actor) or access.may_modify(call.game, call.actor, channel):
            lines += _remaking(call, channel)
        else:
            lines.append(f"CHAT: You don't have permission to decompile <{channel.name}>.")
    call.show(lines or ["CHAT: No channel matches that string."])


def who_lines(names: list[str], channel: Channel) -> list[str]:
    if not names:
        return ["There are no connected players on that channel."]
    return [f"Members of channel <{channel.name}> are:", listed(names)]


def _who(call: Call) -> None:
    channel = access.find(call.game, call.actor, call.left)
    call.show(who_lines([o.name for o in access.roster(call.game, call.actor, channel)], channel))


def _recall(call: Call) -> None:
    channel = access.find(call.game, call.actor, call.left)
    count, start, *_ = (*map(plain, call.arguments), "", "")
    stamped = "quiet" not in call.switches
    lines = speaking.recalled(call.game, call.actor, channel, count, start, stamped)
    whole = [f"CHAT: Recall from channel <{channel.name}>", *lines, "CHAT: End recall"]
    call.show(whole if lines else ["CHAT: Nothing to recall."])


def _title(call: Call) -> None:
    joining.set_title(call, access.find(call.game, call.actor, call.left))


# The first that is given acts, so /list/on lists.
_ACTIONS: dict[str, Handler] = {
    "list": show_list,
    "what": _what,
    "who": _who,
    "recall": _recall,
    "title": _title,
    "on": joining.turn_on,
    "join": joining.turn_on,
    "off": joining.turn_off,
    "leave": joining.turn_off,
    "add": managing.add,
    "delete": managing.delete,
    "rename": managing.rename,
    "name": managing.rename,
    "mogrifier": managing.set_mogrifier,
    "decompile": _decompile,
    "describe": managing.describe,
    "privs": lambda call: managing.change_privileges(call, call.sides()[1]),
    "buffer": managing.resize,
    "chown": managing.chown,
    "wipe": managing.wipe,
    **{
        prefix + choice: partial(joining.choose, choice=choice, wanted=not prefix)
        for choice in ("gag", "hide", "mute", "combine")
        for prefix in ("", "un")
    },
}


@command(
    "@channel",
    "/list [<start of name>]\n/on <channel>[=<who>]\n/<switch> <channel>[=<value>]",
    aliases=("@chan",),
    switches=(*_ACTIONS, "quiet", "brief"),
)
def channel_command(call: Call) -> None:
    """List, join and run chat channels. To speak on one: +<channel> <text>

    For anyone: /list, /what, /who, /on, /off, /title, and /recall <channel>[=<lines>]. /gag
    silences a channel until you disconnect, /mute drops its connect notices, and /hide keeps you
    off its who list; /ungag, /unmute and /unhide undo them. /combine gives you one connect
    notice for all the channels so marked, until you /uncombine.

    For owners: /add <name>[=<privileges>], /delete, /rename, /describe, /privs, /buffer, /wipe,
    and for wizards /chown. See also @clock. /decompile shows the commands that would make it
    again, with /brief leaving out its members. /mogrifier <channel>=<object> lets that object's
    MOGRIFY`BLOCK, OVERRIDE, NOBUFFER, CHANNAME, TITLE, PLAYERNAME, SPEECHTEXT, MESSAGE and FORMAT
    stop or reword each line.

    The privileges are player, object, admin, wizard, quiet, open, hide_ok, notitles, nonames,
    nocemit, private, spoof and disabled. A ! before one takes it away.
    """
    action = next((run for switch, run in _ACTIONS.items() if switch in call.switches), None)
    if action is None and call.raw:
        raise call.misused()
    (action or show_list)(call)
