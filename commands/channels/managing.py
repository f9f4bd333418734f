"""Making, changing and removing channels."""

from commands.channels import access
from commands.channels.model import LOCKS, MOST_RECALLED, PRIVILEGES, Channel, Channels
from commands.core import hearing
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import find_player
from commands.core.registry import command
from mush.text import listed, plain
from mush.world import locks, permissions
from mush.world.objects import NOTHING, Obj

_LONGEST_NAME, _LONGEST_DESCRIPTION, _LONGEST_KEY = 30, 256, 1000
_MOST_CHANNELS = 2000  # Whatever max_channels says.


def _checked_name(call: Call, name: str, renamed: Channel | None = None) -> str:
    bare = plain(name)
    fits = 0 < len(bare) <= _LONGEST_NAME and len(name) <= 30 * _LONGEST_NAME
    if not fits or not bare.isprintable() or bare != bare.strip() or set(bare) & set("|=<>"):
        raise Refusal(f"A channel's name has 1 to {_LONGEST_NAME} characters, and no | = < or >.")
    if call.game.part(Channels).named(bare) not in (None, renamed):
        raise Refusal(f"CHAT: There is already a channel called <{bare}>.")
    return name


def _privileges(actor: Obj, text: str, held: list[str]) -> list[str]:
    chosen = set(held)
    for word in plain(text).lower().split():
        name = word.removeprefix("!").replace("thing", "object")
        found = [known for known in PRIVILEGES if known.startswith(name)]
        if len(found) != 1:
            raise Refusal(f"No privilege is called {word[:20]}. Choose from {listed(PRIVILEGES)}.")
        chosen = chosen - set(found) if word[0] == "!" else chosen | set(found)
    changed = chosen ^ set(held)
    if ("wizard" in changed and not actor.is_wizard) or (
        "admin" in changed and not permissions.is_privileged(actor)
    ):
        raise Refusal("You can't make channels that type.")
    return [name for name in PRIVILEGES if name in chosen]


def create(call: Call, name: str, privileges: str) -> None:
    me, channels = call.actor, call.game.part(Channels)
    if "GUEST" in permissions.owner_of(call.game, me).data.get("powers", ()):
        raise Refusal("Guests may not modify channels.")
    existing = channels.all()
    options = call.game.options
    if len(existing) >= (most := min(options.number("max_channels"), _MOST_CHANNELS)):
        raise Refusal(f"A game has at most {most} channels.")
    owned = sum(channel.owner == me.owner for channel in existing)
    if owned >= (most := options.number("max_player_chans")) and not permissions.is_privileged(me):
        raise Refusal(f"You can own at most {most} channels.")
    channels.add(Channel(_checked_name(call, name), me.owner, _privileges(me, privileges, [])))
    call.confirm(f"CHAT: Channel <{name}> created.", f"Channel {name} created.")


def add(call: Call) -> None:
    name = call.evaluate(call.raw_left).strip()
    privileges = call.evaluate(call.raw_right or "")
    usual = "" if {"object", "thing"} & set(privileges.lower().split()) else "player"
    create(call, name, f"{usual} {privileges}")


def delete(call: Call) -> None:
    channel = access.find(call.game, call.actor, call.left)
    if not access.owns(call.actor, channel):
        raise Refusal(DENIED)
    if channel.bare_name.casefold() != call.left.casefold():
        raise Refusal(f"To delete a channel, give its whole name: {channel.bare_name}")
    _tell_removed(call, channel)
    call.game.part(Channels).delete(channel)
    call.confirm("Channel removed.", f"Channel {channel.name} destroyed.")


def _tell_removed(call: Call, channel: Channel) -> None:
    notice = f"CHAT: {call.actor.name} has removed all users from <{channel.name}>."
    for obj in filter(None, map(call.game.world.get, list(channel.members))):
        hearing.notify(call.game, obj, notice, call.actor)


def wipe(call: Call) -> None:
    channel = access.modifiable(call.game, call.actor, call.left)
    _tell_removed(call, channel)
    for dbref in list(channel.members):
        call.game.part(Channels).remove(channel, dbref)
    call.confirm(f"CHAT: Channel <{channel.name}> wiped.")


def saved(call: Call, channel: Channel, words: str) -> None:
    call.game.part(Channels).save(channel)
    call.confirm(words)


def rename(call: Call) -> None:
    channel = access.modifiable(call.game, call.actor, call.left)
    channel.name = _checked_name(call, call.right.strip(), channel)
    saved(call, channel, "Channel renamed.")


def short_text(text: str) -> str:
    if len(text) > _LONGEST_DESCRIPTION:
        raise Refusal(f"CHAT: That can have at most {_LONGEST_DESCRIPTION} characters.")
    return text


def describe(call: Call) -> None:
    channel = access.modifiable(call.game, call.actor, call.left)
    channel.description = short_text(call.right_words())
    done = "set" if channel.description else "cleared"
    saved(call, channel, f"CHAT: Channel <{channel.name}> description {done}.")


def change_privileges(call: Call, text: str, done: str = "") -> None:
    channel = access.modifiable(call.game, call.actor, call.left)
    channel.privileges = _privileges(call.actor, text, channel.privileges)
    usual = f"Permissions on channel <{channel.name}> changed."
    saved(call, channel, f"@cset: Channel {channel.name} {done}." if done else usual)


def resize(call: Call) -> None:
    channel, size = access.modifiable(call.game, call.actor, call.left), call.sides()[1]
    if not size.isdecimal() or len(size) > 9:
        raise Refusal("You need to specify the number of lines to keep.")
    channel.buffer = min(int(size), MOST_RECALLED)
    while len(channel.history) > channel.buffer:
        channel.history.popleft()
    mux = f"@cset: Channel {channel.name} maximum history set."
    penn = f"CHAT: Channel <{channel.name}> keeps {channel.buffer} lines."
    saved(call, channel, mux if call.game.mux else penn)


def chown(call: Call) -> None:
    if not call.actor.is_wizard:
        raise Refusal(DENIED)
    channel = access.find(call.game, call.actor, call.left)
    owner = find_player(call.game, call.actor, call.sides()[1])
    channel.owner = owner.id
    saved(call, channel, f"CHAT: Channel <{channel.name}> now owned by {owner.name}.")


def set_mogrifier(call: Call) -> None:
    channel = access.modifiable(call.game, call.actor, call.left)
    if name := plain(call.right).strip():
        if not permissions.controls(call.game, call.actor, obj := call.find(name)):
            raise Refusal("CHAT: You must control the mogrifier.")
        channel.mogrifier, state = obj.id, f"now mogrified by {obj.name}"
    elif old := call.game.world.get(channel.mogrifier):
        channel.mogrifier, state = NOTHING, f"no longer mogrified by {old.name}"
    else:
        state = "isn't being mogrified"
    saved(call, channel, f"CHAT: Channel <{channel.name}> {state}.")


@command("@clock", "/<lock> <channel>[=<key>]", switches=LOCKS)
def clock(call: Call) -> None:
    """Lock who may /join, /speak on, /see, /hide on or /mod (change) a channel.

    With no key, the lock is removed. A key is tried as if it were on whoever set it.
    """
    if len(kinds := call.switches.intersection(LOCKS)) != 1:
        raise Refusal(f"Say which lock: /{', /'.join(LOCKS)}.")
    (kind,), channel = kinds, access.modifiable(call.game, call.actor, call.left)
    if len(text := plain(call.right).strip()) > _LONGEST_KEY:
        raise Refusal(f"A channel's key has at most {_LONGEST_KEY} characters.")
    if text:
        key = locks.parse(text, lambda name: call.find(name).ref)
        channel.locks[kind] = (str(key), call.actor.id)
    else:
        channel.locks.pop(kind, None)
    done = "set" if text else "reset"
    saved(call, channel, f"CHAT: {kind.capitalize()}lock on <{channel.name}> {done}.")
