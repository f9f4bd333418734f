"""What is said on a channel, and how it reaches those who listen."""

import time

from commands.channels import access
from commands.channels.model import Channel, Channels, Said
from commands.core import extensions, hearing, words
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from commands.talk.manners import require_freedom
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import NOTHING, Obj
from mush.world.sessions import defang

USUALLY_RECALLED = 10

_NOTICE, _EMIT = "@", "|"  # With " : and ;, the kinds of message that CHATFORMAT is told of.


def _header(game: Mush, channel: Channel) -> str:
    return channel.header or (f"[{channel.name}]" if game.mux else f"<{channel.name}>")


def _require_voice(game: Mush, who: Obj, channel: Channel) -> None:
    require_freedom(game, who)
    gagged = "GAGGED" in permissions.owner_of(game, who).flags
    if gagged or not access.may_speak(game, who, channel):
        raise Refusal(f"Sorry, you're not allowed to speak on channel <{channel.name}>.")
    member = channel.members.get(who.id)
    if "open" not in channel.privileges and (member is None or member.off or member.gag):
        state = "stop gagging" if member and member.gag else "be on"
        raise Refusal(f"You must {state} that channel to speak on it.")


def speak(game: Mush, who: Obj, channel: Channel, text: str) -> None:
    _require_voice(game, who, channel)
    if not plain(text).strip():
        raise Refusal("What do you want to say to that channel?")
    member, privileges = channel.members.get(who.id), channel.privileges
    title = member.title if member and "notitles" not in privileges else ""
    name = "" if "nonames" in privileges or (title and "spoof" in privileges) else who.name
    called = f"{title} {name}".strip() or "Someone"
    kind, text = (text[0], text[1:]) if text[0] in ':;"' else ('"', text)
    body = {":": f"{called} {text}", ";": called + text, '"': f'{called} says, "{text}"'}[kind]
    line = f"{_header(game, channel)} {body}"
    _broadcast(game, channel, who, (kind, channel.name, text, name, title, line, "says", "noisy"))


def emit(game: Mush, who: Obj, channel: Channel, text: str, noisy: bool) -> None:
    if not access.owns(who, channel) and not permissions.has_power(who, "PEMIT_ALL"):
        if "nocemit" in channel.privileges or game.mux:
            raise Refusal(f"Sorry, you're not allowed to @cemit on channel <{channel.name}>.")
        _require_voice(game, who, channel)
    if not text:
        raise Refusal("What do you want to emit?")
    line, manner = (f"{_header(game, channel)} {text}", "noisy") if noisy else (text, "silent")
    _broadcast(game, channel, who, (_EMIT, channel.name, text, "", "", line, "says", manner))


def announce(game: Mush, who: Obj, channel: Channel, deed: str, presence: bool = False) -> None:
    """Tell of a member's coming or going, unless it is to pass unnoticed."""
    member = channel.members[who.id]
    # TinyMUX's quiet channels still tell of joining and leaving.
    quiet = "quiet" in channel.privileges and (presence or not game.mux)
    nameless = not {"nonames", "spoof", "disabled"}.isdisjoint(channel.privileges)
    if not (quiet or nameless or member.off or access.is_unseen(who, member)):
        text = f"{who.name} {deed}"
        line = f"{_header(game, channel)} {text}"
        parts = (_NOTICE, channel.name, text, who.name, "", line, "says", "noisy")
        _broadcast(game, channel, who, parts, presence)


def _broadcast(
    game: Mush, channel: Channel, speaker: Obj, parts: tuple[str, ...], presence: bool = False
) -> None:
    """`parts` are CHATFORMAT's %0 to %7."""
    if game.part(Channels).running_code:
        raise Refusal("A channel's lock or a CHATFORMAT cannot speak on a channel.")
    name, line = parts[3], parts[5]
    if not presence:
        channel.messages += 1
        channel.history.append(Said(game.services.now(), line))
        while len(channel.history) > channel.buffer:
            channel.history.popleft()
    signal = {"channel": channel.bare_name, "talker": name, "text": plain(defang(line))}
    # Listeners' code must not learn from %# who is behind a nameless line.
    anonymous = not name and parts[0] != _EMIT
    for dbref, member in list(channel.members.items()):
        if member.gag or member.off or (presence and member.mute):
            continue
        if (obj := game.world.get(dbref)) is None or not access.is_awake(game, obj):
            continue
        if channel.withheld and not access.has_right(game, obj, channel, "receive"):
            continue
        enactor = obj if anonymous else speaker
        if text := _formatted(game, obj, enactor, parts):
            hearing.notify(game, obj, text, enactor)
            for session in game.sessions.of(obj):
                game.sessions.signal(session, "Comm.Channel.Text", signal)
    if not (presence or game.mux or speaker.id in channel.members):
        hearing.notify(game, speaker, f"To channel {channel.name}: {line}", speaker)


def _formatted(game: Mush, obj: Obj, speaker: Obj, parts: tuple[str, ...]) -> str:
    line = parts[5]
    if obj.parent == NOTHING and not obj.may_have("CHATFORMAT"):
        return line
    channels = game.part(Channels)
    if obj.id in channels.slow_formats:
        return line
    if not attributes.value(game.world, obj, "CHATFORMAT") or "HALT" in obj.flags:
        return line
    channels.running_code = True
    try:
        text = game.runner.on_account(
            obj, lambda: game.evaluate_attribute(obj, "CHATFORMAT", speaker, parts)
        )
    finally:
        channels.running_code = False
    if text is None:  # It ran out of time, and would again with every line.
        channels.slow_formats.add(obj.id)
    return line if text is None or (text and words.is_cut(game, text, line)) else text


def recalled(
    game: Mush, who: Obj, channel: Channel, count: str = "", start: str = "", stamped: bool = False
) -> list[str]:
    """The last so many lines, or so many from a starting line. A count of 0 means all."""
    allowed = who.id in channel.members or access.may_join(game, who, channel)
    if not (allowed and access.has_right(game, who, channel, "receive")):
        raise Refusal("CHAT: You must be able to join a channel to recall from it.")
    if not all(text.isdecimal() and len(text) < 9 for text in (count, start) if text):
        raise Refusal("How many lines did you want to recall?")
    said = list(channel.history)
    many = int(count or USUALLY_RECALLED) or len(said)
    said = said[max(int(start) - 1, 0) :][:many] if start else said[-many:]
    return [f"[{time.ctime(when)}] {text}" if stamped else text for when, text in said]


@command("@chat", "<channel>=<text>", harmless=True)
def chat(call: Call) -> None:
    """Speak on a channel. Start the text with : or ; to pose it.

    For a channel that you are on, +<channel> <text> does the same: +pub Hello!
    """
    if call.raw_right is None:
        raise call.misused()
    channel = access.find(call.game, call.actor, call.left)
    speak(call.game, call.actor, channel, call.right_words())


@command("@cemit", "<channel>=<text>", switches=("noisy", "silent", "noheader"), harmless=True)
def cemit(call: Call) -> None:
    """Send text to a channel without your name. /noisy puts the channel's name before it.

    In the TinyMUX dialect only the channel's owner may, and /noheader leaves the name off.
    """
    game, switches = call.game, call.switches
    noisy = "noisy" in switches or (game.mux and switches.isdisjoint(("silent", "noheader")))
    emit(game, call.actor, access.find(game, call.actor, call.left), call.right_words(), noisy)


@extensions.CONNECTED
def _connected(game: Mush, player: Obj) -> None:
    channels = game.part(Channels)
    channels.slow_formats.discard(player.id)
    deed = "has reconnected." if len(game.sessions.of(player)) > 1 else "has connected."
    for channel in list(channels.joined(player)):
        announce(game, player, channel, deed, presence=True)


@extensions.DISCONNECTED
def _disconnected(game: Mush, player: Obj) -> None:
    channels = game.part(Channels)
    for channel, member in list(channels.joined(player).items()):
        announce(game, player, channel, "has disconnected.", presence=True)
        if member.gag:
            member.gag = False
            channels.save_member(channel, player.id, member)
