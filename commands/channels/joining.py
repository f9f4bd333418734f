"""Getting on and off channels, and a member's own choices."""

from commands.channels import access, speaking
from commands.channels.model import Channel, Channels, Member
from commands.core import extensions, hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.mush import Mush
from mush.names import NoMatch
from mush.text import plain
from mush.world import permissions
from mush.world.objects import GOD, Obj

_LONGEST_TITLE = 80
_MOST_OBJECTS = 20  # Of one mortal's, on one channel.


def join(game: Mush, actor: Obj, who: Obj, channel: Channel) -> Member:
    if not game.mux and permissions.is_guest(game, actor):
        raise Refusal("Guests are not allowed to join channels.")
    forced = actor.is_wizard and actor is not who
    if not (forced or access.may_join(game, who, channel)):
        raise Refusal(f"Permission to join channel <{channel.name}> denied.")
    if who.owner != who.id and not actor.is_wizard:
        fellows = sum(obj.id in channel.members for obj in game.world.owned_by(who.owner))
        if fellows >= _MOST_OBJECTS:
            raise Refusal(f"At most {_MOST_OBJECTS} of your objects can be on one channel.")
    member = Member()
    game.part(Channels).save_member(channel, who.id, member)
    return member


def leave(game: Mush, who: Obj, channel: Channel) -> None:
    speaking.announce(game, who, channel, "has left this channel.")
    game.part(Channels).remove(channel, who.id)


def someone(call: Call, name: str) -> Obj:
    if player := call.game.world.player_named(name):
        return player
    try:
        return call.find(name)
    except NoMatch:
        return find_player(call.game, call.actor, name)


def _subject(call: Call) -> Obj:
    return someone(call, plain(call.right).strip()) if call.raw_right else call.actor


def turn_on(call: Call) -> None:
    game, actor = call.game, call.actor
    channel, who = access.find(game, actor, call.left), _subject(call)
    if not permissions.controls(game, actor, who):
        raise Refusal(DENIED)
    if (member := channel.members.get(who.id)) and not member.off:
        subject = "You are" if who is actor else f"{who.name} is"
        raise Refusal(f"CHAT: {subject} already on channel <{channel.name}>.")
    member = member or join(game, actor, who, channel)
    member.off = False
    game.part(Channels).save_member(channel, who.id, member)
    if who is actor:
        call.tell(f"CHAT: You join channel <{channel.name}>.")
    else:
        hearing.notify(game, who, f"CHAT: {actor.name} joins you to <{channel.name}>.", actor)
        call.tell(f"CHAT: You join {who.name} to channel <{channel.name}>.")
    speaking.announce(game, who, channel, "has joined this channel.")


def turn_off(call: Call) -> None:
    game, actor = call.game, call.actor
    channel, who = access.find(game, actor, call.left), _subject(call)
    if not (permissions.controls(game, actor, who) or access.may_modify(game, actor, channel)):
        raise Refusal(DENIED)
    if who.id not in channel.members:
        subject = "You are" if who is actor else f"{who.name} is"
        raise Refusal(f"CHAT: {subject} not on channel <{channel.name}>.")
    leave(game, who, channel)
    if who is actor:
        call.tell(f"CHAT: You leave channel <{channel.name}>.")
    else:
        hearing.notify(game, who, f"CHAT: {actor.name} removes you from <{channel.name}>.", actor)
        call.tell(f"CHAT: You remove {who.name} from channel <{channel.name}>.")


_CHOICES = {
    "gag": "You will {}hear messages on channel <{}>.",
    "hide": "You will {}appear on channel <{}>'s who list.",
    "mute": "You will {}hear connection messages on channel <{}>.",
    "combine": "Connect messages on channel <{1}> will {0}be combined with others.",
}


def choose(call: Call, choice: str, wanted: bool) -> None:
    """Gag, hide, mute or combine one channel, or with none named, all of them."""
    game, me, channels = call.game, call.actor, call.game.part(Channels)
    answer = plain(call.right).strip().lower() or "yes"
    if answer not in ("yes", "y", "on", "1", "no", "n", "off", "0"):
        raise Refusal("Say yes or no after the =.")
    wanted = wanted and answer in ("yes", "y", "on", "1")
    chosen = [access.find(game, me, call.left)] if call.left else list(channels.joined(me))
    if not chosen:
        raise Refusal("You are not on any channels.")
    for channel in chosen:
        member = access.membership(me, channel)
        if choice == "hide" and wanted and not access.may_hide(game, me, channel):
            call.tell(f"You are not permitted to hide on channel <{channel.name}>.")
            continue
        setattr(member, choice, wanted)
        channels.save_member(channel, me.id, member)
        stopped = wanted != (choice == "combine")
        call.tell(_CHOICES[choice].format("no longer " if stopped else "now ", channel.name))


def set_title(call: Call, channel: Channel) -> None:
    member = access.membership(call.actor, channel)
    if call.raw_right is None:
        held = f"Your title on <{channel.name}> is '{member.title}'."
        call.tell(held if member.title else f"You have no title set on <{channel.name}>.")
        return
    bare = plain(title := call.right_words())
    if len(bare) > _LONGEST_TITLE or len(title) > 20 * _LONGEST_TITLE or not bare.isprintable():
        raise Refusal(f"A title is one line of at most {_LONGEST_TITLE} characters.")
    member.title = title
    call.game.part(Channels).save_member(channel, call.actor.id, member)
    call.confirm(
        f"Title {'set' if title else 'cleared'} for channel <{channel.name}>.",
        f"Title set to '{title}' on channel {channel.name}.",
    )


@extensions.DESTROYING
def _forget(game: Mush, obj: Obj) -> None:
    channels = game.part(Channels)
    for channel in list(channels.joined(obj)):
        channels.remove(channel, obj.id)
    if obj.owner == obj.id:
        for channel in channels.all():
            if channel.owner == obj.id:
                channel.owner = GOD
                channels.save(channel)
