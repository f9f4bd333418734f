"""What is said on a channel, and how it reaches those who listen."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from commands.channels import access
from commands.channels.model import Channel, Channels, Member
from commands.channels.mogrifying import Mogrifier
from commands.core import authors, extensions, hearing, shell, words
from commands.core.call import Call, Refusal
from commands.core.mush import Mush
from commands.core.registry import command
from commands.talk.emitter import Emitter
from commands.talk.manners import require_freedom, require_unmuted
from mush import tasks
from mush.text import plain
from mush.world import attributes, money, permissions
from mush.world.objects import Obj
from mush.world.sessions import defang

USUALLY_RECALLED = 10

_NOTICE, _EMIT = "@", "|"  # With " : and ;, the kinds of message that CHATFORMAT is told of.


class _Message(NamedTuple):
    kind: str
    text: str
    name: str = ""
    title: str = ""
    noisy: bool = True  # Whether the channel's name comes first.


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
    kind, text = (text[0], text[1:]) if text[0] in ':;"' else ('"', text)
    _collect(game, who, channel)
    _broadcast(game, channel, who, _Message(kind, text, name, title))


def _collect(game: Mush, who: Obj, channel: Channel) -> None:
    """Move the channel's charge from the speaker's purse to its owner's."""
    if not channel.charge or who.is_wizard or permissions.is_guest(game, who):
        return
    if game.paused:
        raise Refusal(shell.PAUSED)
    if not money.spend(game, who, channel.charge):
        raise Refusal(f"You don't have enough {money.word(game)}.")
    money.add(game, game.world.objects[channel.owner], channel.charge)
    channel.collected += channel.charge
    game.part(Channels).save(channel)


def emit(
    game: Mush, who: Obj, channel: Channel, text: str, noisy: bool, credited: Obj | None = None
) -> None:
    """Listeners take `credited` for the source."""
    require_unmuted(game, who)
    if not access.owns(who, channel) and not permissions.has_power(who, "PEMIT_ALL"):
        if "nocemit" in channel.privileges or game.mux:
            raise Refusal(f"Sorry, you're not allowed to @cemit on channel <{channel.name}>.")
        _require_voice(game, who, channel)
    if not text:
        raise Refusal("What do you want to emit?")
    _broadcast(game, channel, credited or who, _Message(_EMIT, text, noisy=noisy))


def _is_noticed(game: Mush, who: Obj, channel: Channel, presence: bool) -> bool:
    member = channel.members[who.id]
    # TinyMUX's quiet channels still tell of joining and leaving.
    quiet = "quiet" in channel.privileges and (presence or not game.mux)
    nameless = not {"nonames", "spoof", "disabled"}.isdisjoint(channel.privileges)
    return not (quiet or nameless or member.off or access.is_unseen(who, member))


def announce(game: Mush, who: Obj, channel: Channel, deed: str, presence: bool = False) -> None:
    """Tell of a member's coming or going, unless it is to pass unnoticed."""
    if _is_noticed(game, who, channel, presence):
        _broadcast(game, channel, who, _Message(_NOTICE, deed, who.name), presence)


def _announce_presence(game: Mush, player: Obj, deed: str) -> None:
    """On each channel, but in one line for those that a listener has combined."""
    combined: dict[Obj, list[str]] = {}
    for channel in sorted(game.part(Channels).joined(player), key=lambda c: c.bare_name.casefold()):
        announce(game, player, channel, deed, presence=True)
        if player.id in channel.members and _is_noticed(game, player, channel, True):
            for obj, member in _listeners(game, channel):
                if member.combine and not member.mute:
                    combined.setdefault(obj, []).append(channel.name)
    text = f"{player.name} {deed}"
    for obj, names in combined.items():
        line = f"<{' | '.join(names)}> {text}"
        parts = (_NOTICE, "|".join(names), text, player.name, "", line, "", "noisy")
        hearing.notify(game, obj, _formatted(game, obj, player, parts), player)


def _listeners(game: Mush, channel: Channel) -> Iterator[tuple[Obj, Member]]:
    for dbref, member in list(channel.members.items()):
        if member.gag or member.off:
            continue
        if (obj := game.world.get(dbref)) is None or not access.is_awake(game, obj):
            continue
        if not channel.withheld or access.has_right(game, obj, channel, "receive"):
            yield obj, member


def _worded(game: Mush, channel: Channel, said: _Message, mogrifier: Mogrifier) -> tuple[str, ...]:
    """CHATFORMAT's %0 to %7. Each of the mogrifier's attributes sees what the earlier ones made."""
    kind, manner = said.kind, "noisy" if said.noisy else "silent"
    text, title, name, verb = said.text, said.title, said.name, "says"

    def reworded(attribute: str, usual: str) -> str:
        args = (usual, channel.name, kind, text, title, name, verb, manner)
        return mogrifier.ask(attribute, *args) or usual

    header = reworded("CHANNAME", _header(game, channel))
    title = reworded("TITLE", title)
    name = reworded("PLAYERNAME", name)
    verb = reworded("SPEECHTEXT", verb) if kind == '"' else verb
    text = reworded("MESSAGE", text)
    called = f"{title} {name}".strip() or "Someone"
    if kind == _NOTICE:
        text = f"{name} {text}"
    bodies = {":": f"{called} {text}", ";": called + text, '"': f'{called} {verb}, "{text}"'}
    line = f"{header} " * said.noisy + bodies.get(kind, text)
    line = mogrifier.ask("FORMAT", kind, header, text, name, title, line, verb, manner) or line
    return kind, channel.name, text, name, title, line, verb, manner


def _broadcast(
    game: Mush, channel: Channel, speaker: Obj, said: _Message, presence: bool = False
) -> None:
    if game.part(Channels).running_code:
        tasks.wait_for_turn()  # It may be another command's, which has been set aside.
    if game.part(Channels).running_code:
        raise Refusal("A channel's lock or a CHATFORMAT cannot speak on a channel.")
    if said.kind != _NOTICE and authors.is_for_the_muted(game, speaker):
        return
    mogrifier = Mogrifier(game, channel, speaker)
    facts = (said.kind, channel.name, said.text, said.name, said.title)
    if objection := mogrifier.ask("BLOCK", *facts):
        hearing.notify(game, speaker, objection, speaker)
        return
    unformatted, forgotten = (mogrifier.agrees(name, *facts) for name in ("OVERRIDE", "NOBUFFER"))
    parts = _worded(game, channel, said, mogrifier)
    name, line = parts[3], parts[5]
    if not presence:
        channel.messages += 1
        if not forgotten:
            channel.remember(game.services.now(), line, authors.behind(game, speaker))
    signal = {"channel": channel.bare_name, "talker": name, "text": plain(defang(line))}
    # Listeners' code must not learn from %# who is behind a nameless line.
    anonymous = not said.name and said.kind != _EMIT
    deaf, told = authors.deaf_to(game, speaker), []
    for obj, member in _listeners(game, channel):
        if obj in deaf or (presence and (member.mute or member.combine)):
            continue
        enactor = obj if anonymous else speaker
        heard = parts
        if said.title and said.name and not member.hears_titles:
            heard = _worded(game, channel, said._replace(title=""), mogrifier)
        if text := heard[5] if unformatted else _formatted(game, obj, enactor, heard):
            hearing.notify(game, obj, text, enactor, noted=True)
            for session in game.sessions.of(obj):
                told.append(session)
                game.sessions.signal(session, "Comm.Channel.Text", signal)
    if not presence:
        authors.witness(game, told, line, speaker)
    if not (presence or (game.mux and said.kind == _EMIT) or speaker.id in channel.members):
        hearing.notify(game, speaker, f"To channel {channel.name}: {line}", speaker)


def _formatted(game: Mush, obj: Obj, speaker: Obj, parts: tuple[str, ...]) -> str:
    line = parts[5]
    if not attributes.inherits(game.world, obj) and not obj.may_have("CHATFORMAT"):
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
    reader = permissions.owner_of(game, who)
    ignored = {author.objid for author, by in game.sessions.ignored_by.items() if reader in by}
    said = [line for line in channel.history if ignored.isdisjoint(line.authors)]
    many = int(count or USUALLY_RECALLED) or len(said)
    said = said[max(int(start) - 1, 0) :][:many] if start else said[-many:]
    return [f"[{time.ctime(when)}] {text}" if stamped else text for when, text, _ in said]


@command("@chat", "<channel>=<text>", harmless=True)
def chat(call: Call) -> None:
    """Speak on a channel. Start the text with : or ; to pose it.

    For a channel that you are on, +<channel> <text> does the same: +pub Hello!
    """
    if call.raw_right is None:
        raise call.misused()
    channel = access.find(call.game, call.actor, call.left)
    speak(call.game, call.actor, channel, call.right_words())


@command(
    "@cemit",
    "<channel>=<text>",
    aliases=("@nscemit",),
    switches=("noisy", "silent", "noheader", "spoof"),
    harmless=True,
)
def cemit(call: Call) -> None:
    """Send text to a channel without your name. /noisy puts the channel's name before it.

    /spoof credits it to the enactor, if you control them or have the Can_spoof power.
    In the TinyMUX dialect only the channel's owner may, and /noheader leaves the name off.
    """
    game, switches = call.game, call.switches
    usually = game.mux or game.options.on("noisy_cemit")
    noisy = "noisy" in switches or (usually and switches.isdisjoint(("silent", "noheader")))
    channel, credited = access.find(game, call.actor, call.left), call.actor
    if "spoof" in switches:
        (emitter := Emitter(game, call.actor)).speak_for(call.enactor)
        credited = emitter.credited
    emit(game, call.actor, channel, call.right_words(), noisy, credited)


@extensions.CONNECTED
def _connected(game: Mush, player: Obj) -> None:
    channels = game.part(Channels)
    channels.slow_formats.discard(player.id)
    deed = "has reconnected." if len(game.sessions.of(player)) > 1 else "has connected."
    _announce_presence(game, player, deed)


@extensions.DISCONNECTED
def _disconnected(game: Mush, player: Obj) -> None:
    channels = game.part(Channels)
    _announce_presence(game, player, "has disconnected.")
    for channel, member in list(channels.joined(player).items()):
        if member.gag:
            member.gag = False
            channels.save_member(channel, player.id, member)
