"""Shortcuts for speaking: +channel, and TinyMUX's aliases."""

from commands.channels import access, joining, mux_views, speaking
from commands.channels.channel import status, who_lines
from commands.channels.model import Channel, Channels
from commands.core import extensions, hearing, shell, slots, words
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import PREFIXES, command
from mush.engine.order_syntax import is_reserved
from mush.text import plain, table
from mush.world.objects import Obj
from softcode_compat.frame import Frame

_LONGEST_ALIAS, _MOST_ALIASES = 15, 100
_SHORTEST_ABBREVIATION = 3


def _by_plus(game: Mush, who: Obj, word: str) -> Channel | None:
    found = access.among(word[1:], game.part(Channels).joined(who))
    if len(found) != 1 or word in game.commands:
        return None
    whole = found[0].bare_name.lower() == word[1:]
    abbreviation = len(word) >= _SHORTEST_ABBREVIATION and not whole
    return None if abbreviation and any(c.startswith(word) for c in game.commands) else found[0]


@slots.IS_CHANNEL_ALIAS
def _is_alias(game: Mush, who: Obj, word: str) -> bool:
    return game.part(Channels).aliased(who, word.lower()) is not None


@extensions.UNMATCHED
def _shortcut(game: Mush, frame: Frame, line: str) -> bool:
    channels, who = game.part(Channels), game.world.objects[frame.executor]
    word, _, text = line.partition(" ")
    if not (channels.joined(who) and (text := text.strip(" "))):
        return False
    word = word.lower()
    aliased = channels.aliased(who, word) if game.mux or word not in game.commands else None
    channel = aliased or (_by_plus(game, who, word) if word[:1] == "+" else None)
    if channel is None or is_reserved(game.mode, line):
        return False
    if not (aliased and _controlled(game, who, channel, text.lower())):
        speaking.speak(game, who, channel, words.read_tail(game, frame, text))
    return True


def _controlled(game: Mush, who: Obj, channel: Channel, text: str) -> bool:
    """Act on `on`, `off`, `who` or `last`, if that is what the text is."""
    word, _, count = text.partition(" ")
    if text in ("on", "off"):
        lines = _switch(game, who, channel, off=text == "off")
    elif text == "who":
        present = access.roster(game, who, channel)
        lines = who_lines([obj.name for obj in present], channel)
        lines = mux_views.listeners(channel, present) if game.mux else lines
    elif word == "last" and (not count or count.isdecimal()):
        said = speaking.recalled(game, who, channel, count, stamped=channel.stamped)
        mark = f"{channel.header or f'[{channel.name}]'} --"
        lines = [f"{mark} Begin Comsys Recall --", *said, f"{mark} End Comsys Recall --"]
    else:
        return False
    hearing.notify(game, who, "\n".join(lines), who)
    return True


def _switch(game: Mush, who: Obj, channel: Channel, off: bool) -> list[str]:
    if game.paused:
        raise Refusal(shell.PAUSED)
    member = channel.members[who.id]
    if member.off == off:
        return [f"You are already {'off' if off else 'on'} channel {channel.name}."]
    if off:
        speaking.announce(game, who, channel, "has left this channel.")
    member.off = off
    game.part(Channels).save_member(channel, who.id, member)
    if not off:
        speaking.announce(game, who, channel, "has joined this channel.")
    return [f"You have {'left' if off else 'joined'} channel {channel.name}."]


def _aliased(call: Call) -> Channel:
    if (channel := call.game.part(Channels).aliased(call.actor, call.left)) is None:
        raise Refusal("Unable to find that alias.")
    return channel


@command("addcom", "<alias>=<channel>")
def addcom(call: Call) -> None:
    """Join a channel under an alias of your own.

    Then <alias> <text> speaks on it, and <alias> on, off, who and last [<lines>] work it.
    """
    game, me, channels = call.game, call.actor, call.game.part(Channels)
    alias, name = call.sides()
    alias = alias.lower()
    if len(alias) > _LONGEST_ALIAS or " " in alias or not alias.isprintable():
        raise Refusal(f"An alias is one word of at most {_LONGEST_ALIAS} characters.")
    if alias in game.commands or alias[0] in PREFIXES or is_reserved(game.mode, alias):
        raise Refusal(f"{alias} is a command already. Choose another alias.")
    if used := channels.aliased(me, alias):
        raise Refusal(f"That alias is already in use for channel {used.name}.")
    if sum(len(member.aliases) for member in channels.joined(me).values()) >= _MOST_ALIASES:
        raise Refusal(f"You can have at most {_MOST_ALIASES} aliases.")
    channel = access.find(game, me, name)
    if (member := channel.members.get(me.id)) is None:
        member = joining.join(game, me, me, channel)
        speaking.announce(game, me, channel, "has joined this channel.")
    member.aliases.append(alias)
    channels.save_member(channel, me.id, member)
    call.tell(f"Channel {channel.name} added with alias {alias}.")


@command("delcom", "<alias>")
def delcom(call: Call) -> None:
    """Drop a channel alias. With its last alias, you leave the channel."""
    _drop_alias(call, _aliased(call), call.left)


@command("clearcom")
def clearcom(call: Call) -> None:
    """Drop all your channel aliases, and so leave their channels."""
    for channel, member in list(call.game.part(Channels).joined(call.actor).items()):
        for alias in list(member.aliases):
            _drop_alias(call, channel, alias)


def _drop_alias(call: Call, channel: Channel, alias: str) -> None:
    me = call.actor
    member = channel.members[me.id]
    member.aliases.remove(alias.lower())
    if member.aliases:
        call.game.part(Channels).save_member(channel, me.id, member)
    else:
        member.gag = call.game.mux  # There, the notice is for the others.
        joining.leave(call.game, me, channel)
        if call.game.mux:
            call.tell(f"You have left channel {channel.name}.")
    call.tell(f"Alias {alias}{f' for channel {channel.name}' * call.game.mux} deleted.")


@command("comlist", harmless=True)
def comlist(call: Call) -> None:
    """List your channels, with their aliases and your titles."""
    if call.game.mux:
        call.show(mux_views.alias_list(call))
        return
    rows = [
        (alias, channel.name, status(member).lower(), member.title)
        for channel, member in call.game.part(Channels).joined(call.actor).items()
        for alias in member.aliases or [""]
    ]
    headers = ("Alias", "Channel", "Status", "Title")
    call.show([*table(headers, sorted(rows), max_width=call.width), "-- End of comlist --"])


@command("comtitle", "<alias>=<title>\n/on|off <alias>", switches=("on", "off"))
def comtitle(call: Call) -> None:
    """Set the title that goes before your name on a channel. /off hides titles from you."""
    channel, off = _aliased(call), "off" in call.switches
    if not (off or "on" in call.switches):
        joining.set_title(call, channel)
        return
    if off and "spoof" in channel.privileges:
        raise Refusal("You can not turn off comtitles on that channel.")
    member = channel.members[call.actor.id]
    member.hears_titles = not off
    call.game.part(Channels).save_member(channel, call.actor.id, member)
    call.tell(f"Comtitles are now {'off' if off else 'on'} for channel {channel.name}")


@command("allcom", "on|off|who")
def allcom(call: Call) -> None:
    """Turn all your channels on or off, or see who is on each."""
    if (text := plain(call.text).strip().lower()) not in ("on", "off", "who"):
        raise call.misused()
    if not (joined := list(call.game.part(Channels).joined(call.actor))):
        raise Refusal("You are not on any channels.")
    for channel in joined:
        _controlled(call.game, call.actor, channel, text)
