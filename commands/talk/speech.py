"""Talking to the room."""

from collections.abc import Collection

from commands.core import extensions, finding
from commands.core.call import Call, Refusal
from commands.core.hearing import notify, notify_room, shuts_out
from commands.core.registry import command
from commands.talk import manners
from commands.talk.chat_feed import relay
from mush.names import NoMatch
from mush.text import Verbatim, listed
from mush.world import permissions
from mush.world.objects import Kind, Obj


def _spoken(call: Call, sign: str) -> str | None:
    """The words, after the speaker's SPEECHMOD. None if they may not speak here."""
    game, me = call.game, call.actor
    place = game.world.get(permissions.place_of(me))
    if place is None or not manners.may_speak(game, me, place):
        return None
    return manners.modified(game, me, call.words(), sign)


def _show(call: Call, line: str, but: tuple[Obj, ...] = ()) -> Collection[Obj]:
    """Show the room the line, and return those who were left out."""
    me = call.actor
    # One line that starts with a player's name needs no NOSPOOF tag, so a crowd costs no more.
    signed = me.kind is Kind.PLAYER and "\n" not in line and line.startswith(f"{me.name} ")
    return notify_room(call.game, permissions.place_of(me), line, me, but, tagged=not signed)


def _perform(call: Call, line: str, but: tuple[Obj, ...] = ()) -> Collection[Obj]:
    """`_show`, for a say or a pose."""
    left_out, me = _show(call, line, but), call.actor
    extensions.SPOKE.fire(call.game, me, permissions.place_of(me), line, left_out)
    return left_out


@command("say", "<text>", harmless=True)
def say(call: Call) -> None:
    """Say something to the room. "<text> does the same. See also: help talk"""
    if (text := _spoken(call, '"')) is not None:
        call.tell(f'You say, "{text}"')
        game, me, line = call.game, call.actor, f'{call.actor.title} says, "{text}"'
        left_out = _perform(call, line, but=(me,))
        here = game.sessions.in_room(permissions.place_of(me))
        if len(left_out) > 1:
            here = [each for each in here if each.player is me or each.player not in left_out]
        relay(game, here, "say", me, line)


@command("pose", "<text>", aliases=("emote",), switches=("default", "nospace"), harmless=True)
def pose(call: Call) -> None:
    """Show the room your name, then the text. :<text> does the same."""
    if "nospace" in call.switches:
        semipose(call)
        return
    call.raw = call.raw.lstrip(" ")
    if (text := _spoken(call, ":")) is not None:
        _perform(call, f"{call.actor.title} {text}")


@command("semipose", "<text>", harmless=True)
def semipose(call: Call) -> None:
    """A pose with no space after your name, as in ;'s hat falls off."""
    if (text := _spoken(call, ";")) is not None:
        _perform(call, call.actor.title + text)


@command("think", "<text>", aliases=("th",), harmless=True)
def think(call: Call) -> None:
    """Show text to yourself alone: the way to try out softcode."""
    if call.text or not call.game.mux:
        call.tell(Verbatim(call.text))


@command(
    "whisper",
    "<name>=<text>\n/list <names>=<text>",
    aliases=("w",),
    switches=("list", "silent", "noisy"),
    harmless=True,
)
def whisper(call: Call) -> None:
    """Say something privately to someone close by. With /noisy, the room sees that you do.

    Start the text with : or ; to pose it.
    """
    game, me = call.game, call.actor
    manners.require_voice(game, me)
    if not (call.left and (text := call.right_words())):
        raise call.misused()
    names = manners.names_in(call.left) if "list" in call.switches else [call.left]
    hearers = list(dict.fromkeys(_hearer(call, name) for name in names))
    to, several = listed(obj.title for obj in hearers), len(hearers) > 1
    if (posed := manners.posed(me.title, text)) and game.mux:
        call.tell(f'{to} sense{"s" * (not several)} "{posed}"')
        heard = f"You sense {posed}"
    elif posed:
        call.tell(f"{to} sense{'s' * (not several)}: {posed}")
        heard = f"You sense: {posed}"
    elif game.mux:
        call.tell(f'You whisper "{text}" to {to}.')
        heard = f'{me.title} whispers "{text}"'
    else:
        call.tell(f'You whisper, "{text}" to {to}.')
        heard = f"{me.title} whispers{f' to {to}' * several}: {text}"
    for hearer in hearers:
        notify(game, hearer, heard, me, tagged=True)
    usual = not game.options.on("quiet_whisper") if game.mux else game.options.on("noisy_whisper")
    if "noisy" in call.switches or (usual and "silent" not in call.switches):
        _show(call, f"{me.title} whispers to {to}.", but=(me, *hearers))


def _hearer(call: Call, name: str) -> Obj:
    game, me = call.game, call.actor
    game.runner.check()
    found = call.find(name)
    close = permissions.nearby(me, found) and not finding.fogged(game, me, found)
    if not (close or permissions.reaches_far(me)):
        raise NoMatch(finding.UNSEEN)
    if found.kind is Kind.PLAYER and found not in game.sessions.online:
        raise Refusal(f"{found.name} is not connected.")
    if not manners.accepts(game, me, found) or shuts_out(game, found, me):
        raise Refusal(f"I'm sorry, but {found.title} wishes to be left alone now.")
    return found
