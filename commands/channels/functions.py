"""Functions that ask about channels."""

from contextlib import suppress

from commands.channels import access, speaking
from commands.channels.channel import letters, status
from commands.channels.model import LOCKS, Channel, Member
from commands.core import authors
from commands.core.mush import executor_of, game_of
from commands.core.restrictions import require_usable
from commands.functions.support import find, refusals
from commands.talk.manners import require_unmuted
from mush.names import Ambiguous, NoMatch
from mush.text import plain
from mush.world import permissions
from mush.world.objects import Obj
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, function
from softcode_compat.values import truth


def _channel(f: Frame, name: str) -> Channel:
    try:
        return access.find(game_of(f), executor_of(f), name)
    except Ambiguous as error:
        raise SoftError("#-2 AMBIGUOUS CHANNEL NAME") from error
    except NoMatch as error:
        raise SoftError("#-1 CHANNEL NOT FOUND" if f.mux else "#-1 NO SUCH CHANNEL") from error


def _someone(f: Frame, name: str) -> Obj:
    return game_of(f).world.player_named(plain(name)) or find(f, name)


def _known(f: Frame, obj: Obj, channel: Channel) -> Member | None:
    """A hidden member is a stranger to all who cannot examine them."""
    member = channel.members.get(obj.id)
    if member and access.is_unseen(obj, member):
        return member if permissions.can_examine(game_of(f), executor_of(f), obj) else None
    return member


def _private(f: Frame, name: str, channel: Channel) -> Member:
    obj = _someone(f, name)
    if not permissions.can_examine(game_of(f), executor_of(f), obj):
        raise SoftError(PERMISSION_DENIED)
    if obj.id not in channel.members:
        raise SoftError("#-1 OBJECT NOT ON THAT CHANNEL" if f.mux else "#-1 NOT ON CHANNEL")
    return channel.members[obj.id]


@function("channels", only=Dialect.PENN)
def penn_channels(f: Frame, object_: str = "", separator: str = " ") -> str:
    """The channels that you can see, or those of them that an object is on."""
    found = access.listed_for(game_of(f), executor_of(f))
    if len(object_) == 1 and not object_.isalnum():
        separator = object_
    elif object_:
        obj = _someone(f, object_)
        found = [channel for channel in found if _known(f, obj, channel)]
    return separator.join(channel.name for channel in found)


@function("channels", only=Dialect.MUX)
def mux_channels(f: Frame, owner: str = "all", separator: str = " ") -> str:
    """The channels that you can see, or those of them that a player owns."""
    found = access.listed_for(game_of(f), executor_of(f))
    if owner.lower() not in ("all", ""):
        dbref = _someone(f, owner).id
        found = [channel for channel in found if channel.owner == dbref]
    return separator.join(channel.name for channel in found)


@function("cwho")
def cwho(f: Frame, channel: str, which: str = "on", skip_gagged: str = "0") -> str:
    """The dbrefs of a channel's members who are on (listening), off, or all."""
    game, me, found = game_of(f), executor_of(f), _channel(f, channel)
    if (which := which.lower() or "on") not in ("on", "off", "all"):
        raise SoftError("#-1 INVALID ARGUMENT")
    members = access.roster(game, me, found, everyone=which != "on")
    omitted = set(access.roster(game, me, found)) if which == "off" else set()
    if truth(f, skip_gagged):
        omitted |= {obj for obj in members if found.members[obj.id].gag}
    return " ".join(obj.ref for obj in members if obj not in omitted)


@function("cemit", "nscemit")
def cemit(f: Frame, channel: str, text: str, noisy: str = "0") -> str:
    """Send text to a channel, as @cemit does."""
    game, me = game_of(f), executor_of(f)
    with refusals(f):
        require_usable(game, me, "@cemit")
    with suppress(SoftError), refusals(f):  # A refusal is told, not returned.
        speaking.emit(game, me, access.find(game, me, channel), text, f.mux or truth(f, noisy))
    return ""


@function("cdesc")
def cdesc(f: Frame, channel: str) -> str:
    """A channel's description."""
    return _channel(f, channel).description


@function("cowner")
def cowner(f: Frame, channel: str) -> str:
    """The dbref of a channel's owner."""
    return f"#{_channel(f, channel).owner}"


@function("chanobj")
def chanobj(f: Frame, channel: str) -> str:
    """The dbref of the object given to a channel by @cset/object, or #-1."""
    keeper = game_of(f).world.get(_channel(f, channel).keeper)
    return keeper.ref if keeper else "#-1"


@function("cmogrifier")
def cmogrifier(f: Frame, channel: str) -> str:
    """The dbref of the object given to a channel by @channel/mogrifier, or #-1."""
    mogrifier = game_of(f).world.get(_channel(f, channel).mogrifier)
    return mogrifier.ref if mogrifier else "#-1"


@function("cbufferadd")
def cbufferadd(f: Frame, channel: str, text: str, spoof: str = "0") -> str:
    """Add a line to the recall of a channel that you may change, without sending it."""
    game, me, found = game_of(f), executor_of(f), _channel(f, channel)
    if not text:
        raise SoftError("#-1 NO TEXT GIVEN")
    if not access.may_modify(game, me, found):
        raise SoftError(PERMISSION_DENIED)
    if not found.buffer:
        raise SoftError("#-1 CHANNEL DOES NOT HAVE A BUFFER")
    with refusals(f, PERMISSION_DENIED):
        require_usable(game, me, "@cemit")
        require_unmuted(game, me)
    found.remember(game.services.now(), text, authors.behind(game, me))
    return ""


@function("cbuffer")
def cbuffer(f: Frame, channel: str) -> str:
    """How many lines a channel keeps for recall."""
    return str(_channel(f, channel).buffer)


@function("cmsgs")
def cmsgs(f: Frame, channel: str) -> str:
    """How many messages a channel has carried since the server started."""
    return str(_channel(f, channel).messages)


@function("cusers")
def cusers(f: Frame, channel: str) -> str:
    """How many members a channel has."""
    return str(len(_channel(f, channel).members))


@function("cstatus")
def cstatus(f: Frame, channel: str, object_: str) -> str:
    """On, Off or Gag."""
    found = _channel(f, channel)
    return status(_known(f, _someone(f, object_), found))


@function("ctitle")
def ctitle(f: Frame, channel: str, object_: str) -> str:
    """An object's title on a channel."""
    found = _channel(f, channel)
    member = _known(f, _someone(f, object_), found)
    # Where titles stand in for names, they would tell who is speaking.
    if member is None or not {"nonames", "spoof"}.isdisjoint(found.privileges):
        member = _private(f, object_, found)
    return member.title


@function("comtitle")
def comtitle(f: Frame, object_: str, channel: str) -> str:
    """An object's title on a channel."""
    return ctitle(f, channel, object_)


@function("comalias")
def comalias(f: Frame, object_: str, channel: str) -> str:
    """An object's first alias for a channel."""
    return next(iter(_private(f, object_, _channel(f, channel)).aliases), "")


def _choices(member: Member) -> list[str]:
    held = {"Quiet": member.mute, "Hide": member.hide, "Gag": member.gag, "Combine": member.combine}
    return [name for name, chosen in held.items() if chosen]


@function("cflags")
def cflags(f: Frame, channel: str, object_: str = "") -> str:
    """The letters of a channel's privileges, or of a member's choices on it."""
    found = _channel(f, channel)
    if object_:
        return "".join(name[0] for name in _choices(_private(f, object_, found)))
    return letters(found)


@function("clflags")
def clflags(f: Frame, channel: str, object_: str = "") -> str:
    """As cflags(), in whole words."""
    found = _channel(f, channel)
    names = _choices(_private(f, object_, found)) if object_ else found.privileges
    return " ".join(map(str.title, names))


@function("clock")
def clock(f: Frame, channel_and_lock: str) -> str:
    """The key of a channel's lock, as in clock(Public/speak). The join lock if none is named."""
    name, _, kind = channel_and_lock.partition("/")
    game, me, found = game_of(f), executor_of(f), _channel(f, name)
    if (kind := kind.lower() or "join") not in LOCKS:
        raise SoftError("#-1 NO SUCH LOCK TYPE")
    if not (permissions.sees_all(me) or access.may_modify(game, me, found)):
        raise SoftError(PERMISSION_DENIED)
    return found.locks[kind][0] if kind in found.locks else "*UNLOCKED*"


@function("crecall")
def crecall(
    f: Frame, channel: str, lines: str = "", start: str = "", separator: str = " ", times: str = "0"
) -> str:
    """A channel's latest lines, as @channel/recall gives them."""
    game, found = game_of(f), _channel(f, channel)
    with refusals(f):
        said = speaking.recalled(game, executor_of(f), found, lines, start, truth(f, times))
    return separator.join(said)
