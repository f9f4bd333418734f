"""Who may do what on a channel, and finding one by name."""

from collections.abc import Iterable

from commands.channels.model import Channel, Channels, Member
from commands.core import extensions, slots
from commands.core.call import DENIED, Refusal
from commands.core.mush import Mush
from mush.names import NoMatch, matches, which
from mush.text import plain
from mush.world import locks, permissions
from mush.world.objects import Kind, Obj
from mush.world.online import is_hidden

_KEEPERS_LOCKS = {"join": "Basic", "transmit": "Use", "receive": "Enter"}


def _run_key(game: Mush, who: Obj, holder: Obj, key: str) -> bool:
    """A key can run code, at its holder's expense. A channel lock reached from there is shut."""
    channels, parsed = game.part(Channels), locks.parse(key)
    if channels.running_code:
        return False
    channels.running_code = True
    try:
        return bool(game.runner.on_account(holder, lambda: locks.opens(game, who, holder, parsed)))
    finally:
        channels.running_code = False


def _passes(game: Mush, who: Obj, channel: Channel, kind: str, default: bool = True) -> bool:
    if kind not in channel.locks:
        return default
    key, setter = channel.locks[kind]
    return _run_key(game, who, game.world.get(setter) or who, key)


def has_right(game: Mush, who: Obj, channel: Channel, right: str) -> bool:
    if who.is_wizard or f"{_sort_of(who)} {right}" not in channel.withheld:
        return True
    if (keeper := game.world.get(channel.keeper)) is None:
        return False
    key = locks.key_of(game, keeper, _KEEPERS_LOCKS[right])
    return key is None or _run_key(game, who, keeper, key)


def _sort_of(who: Obj) -> str:
    return "player" if who.kind is Kind.PLAYER else "object"


def _has_rank(who: Obj, channel: Channel) -> bool:
    if "wizard" in channel.privileges:
        return who.is_wizard
    staff = permissions.is_privileged(who) or permissions.has_power(who, "CHAT_PRIVS")
    return staff or "admin" not in channel.privileges


def _may_use(who: Obj, channel: Channel) -> bool:
    privileges = channel.privileges
    return "disabled" not in privileges and _sort_of(who) in privileges and _has_rank(who, channel)


def may_join(game: Mush, who: Obj, channel: Channel) -> bool:
    allowed = _may_use(who, channel) and has_right(game, who, channel, "join")
    return allowed and (who.is_wizard or _passes(game, who, channel, "join"))


def may_speak(game: Mush, who: Obj, channel: Channel) -> bool:
    allowed = _may_use(who, channel) and has_right(game, who, channel, "transmit")
    return allowed and (who.is_wizard or _passes(game, who, channel, "speak"))


def may_hide(game: Mush, who: Obj, channel: Channel) -> bool:
    if permissions.is_privileged(who) or permissions.has_power(who, "HIDE"):
        return True
    return "hide_ok" in channel.privileges and _passes(game, who, channel, "hide")


def owns(who: Obj, channel: Channel) -> bool:
    return who.id == channel.owner or permissions.has_power(who, "COMM_ALL")


def may_modify(game: Mush, who: Obj, channel: Channel) -> bool:
    return owns(who, channel) or _passes(game, who, channel, "mod", default=False)


def _is_insider(who: Obj, channel: Channel) -> bool:
    return who.id in channel.members or who.owner == channel.owner or permissions.sees_all(who)


def may_see(game: Mush, who: Obj, channel: Channel) -> bool:
    if _is_insider(who, channel):
        return True
    return _has_rank(who, channel) and _passes(game, who, channel, "see")


def listed_for(game: Mush, who: Obj) -> list[Channel]:
    found = []
    for channel in game.part(Channels).all():
        game.runner.check()
        unlisted = "private" in channel.privileges and not _is_insider(who, channel)
        if not unlisted and may_see(game, who, channel):
            found.append(channel)
    return found


@slots.CHANNELS_SEEN
def _channels_seen(game: Mush, viewer: Obj, member: Obj) -> list[str]:
    joined = game.part(Channels).joined(member)
    return [channel.name for channel in joined if may_see(game, viewer, channel)]


def among(name: str, channels: Iterable[Channel]) -> list[Channel]:
    wanted = plain(name).strip().casefold()
    starting = [c for c in channels if c.bare_name.casefold().startswith(wanted)]
    return matches(wanted, {channel: [channel.bare_name] for channel in starting})


def find(game: Mush, who: Obj, name: str) -> Channel:
    """By whole name or its start. One that they may not see is as good as absent."""
    name = plain(name).strip().removeprefix("<").removesuffix(">")
    channels = game.part(Channels)
    if (exact := channels.named(name)) and may_see(game, who, exact):
        return exact
    found = among(name, channels.joined(who)) or among(name, listed_for(game, who))
    if len(found) > 1:
        raise which([channel.bare_name for channel in found])
    if not found:
        unknown = f"Unknown channel {name[:40]}."
        raise NoMatch(unknown if game.mux else "CHAT: I don't recognize that channel.")
    return found[0]


def modifiable(game: Mush, who: Obj, name: str) -> Channel:
    channel = find(game, who, name)
    if not may_modify(game, who, channel):
        raise Refusal(DENIED)
    return channel


def membership(who: Obj, channel: Channel) -> Member:
    if (member := channel.members.get(who.id)) is None:
        raise Refusal(f"You are not on channel <{channel.name}>.")
    return member


def is_unseen(obj: Obj, member: Member) -> bool:
    return member.hide or (obj.kind is Kind.PLAYER and is_hidden(obj))


def roster(game: Mush, viewer: Obj, channel: Channel, everyone: bool = False) -> list[Obj]:
    """The members whom the viewer may know of: those who are listening now, or all of them."""
    sees_hidden = permissions.sees_all(viewer)
    return [
        obj
        for dbref, member in channel.members.items()
        if (obj := game.world.get(dbref))
        and (sees_hidden or obj is viewer or not is_unseen(obj, member))
        and (everyone or (not member.off and is_awake(game, obj)))
    ]


def is_awake(game: Mush, obj: Obj) -> bool:
    return obj.kind is not Kind.PLAYER or obj in game.sessions.online


def _is_on_channel(game: Mush, who: Obj, obj: Obj, name: str) -> bool:
    if (channel := game.part(Channels).named(name)) is None:
        raise locks.Unanswerable
    if who.id not in channel.members:
        return False
    # It does not try the see lock, which may be the very lock that is asking.
    open_to_view = "see" not in channel.locks and _has_rank(obj, channel)
    return open_to_view or _is_insider(obj, channel)


extensions.LOCK_TESTS["CHANNEL"] = _is_on_channel
