"""Following others from place to place. FOLLOWERS and FOLLOWING hold the two ends of each tie."""

from commands.core import extensions, finding
from commands.core.call import Call, Refusal
from commands.core.hearing import notify
from commands.core.mush import Mush, executor_of, game_of
from commands.core.registry import command
from commands.core.verbs import did
from commands.functions.support import find, tell
from commands.place import rules
from mush.names import Ambiguous, NoMatch
from mush.text import plain
from mush.world import attributes, permissions
from mush.world.objects import GOD, Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function

FOLLOWERS, FOLLOWING = "FOLLOWERS", "FOLLOWING"

_INVALID = "#-1 INVALID OBJECT"
_NOT_HERE = "You don't see that here."


def _listed(game: Mush, obj: Obj, name: str) -> list[Obj]:
    return [found for ref in obj.text(name).split() if (found := game.world.by_ref(ref))]


def _tie(game: Mush, follower: Obj, leader: Obj, on: bool) -> None:
    for obj, name, other in ((leader, FOLLOWERS, follower), (follower, FOLLOWING, leader)):
        refs = [each.ref for each in _listed(game, obj, name) if each is not other]
        if refs := refs + [other.ref] * on:
            attributes.store(game.world, obj, name, " ".join(refs), GOD)
        elif obj.attributes.pop(name, None) is not None:
            game.world.touch(obj)


def _follows(game: Mush, follower: Obj, leader: Obj) -> bool:
    return leader in _listed(game, follower, FOLLOWING)


def _can_see(game: Mush, follower: Obj, leader: Obj) -> bool:
    here = game.world.get(follower.location)
    dark = here is None or ("DARK" in here.flags and "LIGHT" not in leader.flags)
    hidden = dark or rules.is_hidden(game, leader) or game.hides(leader, follower)
    return not hidden or permissions.sees_all(follower)


def at_heel(game: Mush, leader: Obj) -> list[Obj]:
    """The followers who would see the leader go."""
    if FOLLOWERS not in leader.attributes:
        return []
    return [
        each
        for each in _listed(game, leader, FOLLOWERS)
        if each.location == leader.location
        and (each.kind is Kind.THING or each in game.sessions.online)
        and _follows(game, each, leader)
        and _can_see(game, each, leader)
    ]


def lead(game: Mush, leader: Obj, followers: list[Obj], line: str) -> None:
    """Have each follower try the leader's way, with their own rights and at their own cost."""
    for follower in followers:
        notify(game, follower, f"You follow {leader.title}.", follower)
        game.runner.enqueue(follower, line, leader)


def _change(game: Mush, follower: Obj, leader: Obj, on: bool) -> None:
    _tie(game, follower, leader, on)
    verb, names = ("begin", "FOLLOW") if on else ("stop", "UNFOLLOW")
    notify(game, leader, f"{follower.title} {verb}s following you.", leader)
    did(game, follower, leader, names, f"You {verb} following {leader.title}.")


def _dismiss_all(game: Mush, leader: Obj) -> None:
    for follower in _listed(game, leader, FOLLOWERS):
        _tie(game, follower, leader, False)
        notify(game, follower, f"You stop following {leader.title}.", follower)


def _leave_all(game: Mush, follower: Obj) -> None:
    for leader in _listed(game, follower, FOLLOWING):
        _tie(game, follower, leader, False)
        notify(game, leader, f"{follower.title} stops following you.", leader)


@extensions.DESTROYING
def _untie(game: Mush, obj: Obj) -> None:
    for follower in _listed(game, obj, FOLLOWERS):
        _tie(game, follower, obj, False)
    for leader in _listed(game, obj, FOLLOWING):
        _tie(game, obj, leader, False)


def _named(call: Call, unknown: str, several: str | None = None) -> Obj:
    name = plain(call.text).strip()
    try:
        return call.find(name)
    except NoMatch as failure:
        if isinstance(failure, Ambiguous):
            raise Refusal(several or unknown) from None
        if (player := call.game.world.player_named(name)) is None:
            raise Refusal(unknown) from None
        return player


@command("follow", "[<leader>]")
def follow(call: Call) -> None:
    """Go wherever someone walks while you can see them, if you pass their Follow lock.

    Alone, it lists whom you follow and who follows you. See also: unfollow, dismiss, desert
    """
    game, me = call.game, call.actor
    if not call.text.strip():
        for words, name in (("following", FOLLOWING), ("followed by", FOLLOWERS)):
            call.tell(f"You are {words}: {', '.join(o.title for o in _listed(game, me, name))}")
        return
    leader = _named(call, _NOT_HERE, "I can't tell which one to follow.")
    there = game.is_present(leader) and finding.is_near(game, me, me, leader)
    if me.kind not in rules.MOBILE or not (there and _can_see(game, me, leader)):
        raise Refusal(_NOT_HERE)
    if leader.kind not in rules.MOBILE:
        raise Refusal("You can only follow players and things.")
    if leader is me:
        raise Refusal("You chase your tail for a while and feel silly.")
    if _follows(game, me, leader):
        raise Refusal(f"You're already following {leader.title}.")
    if rules.admitted(game, me, leader, "Follow", "You're not allowed to follow."):
        _change(game, me, leader, True)


@command("unfollow", "[<leader>]")
def unfollow(call: Call) -> None:
    """Stop following someone, or everyone."""
    game, me = call.game, call.actor
    if not call.text.strip():
        _leave_all(game, me)
        call.tell("You stop following anyone.")
        return
    leader = _named(call, "I don't see that here.", "I can't tell which one to stop following.")
    if not _follows(game, me, leader):
        raise Refusal(f"You're not following {leader.title}.")
    _change(game, me, leader, False)


@command("dismiss", "[<follower>]")
def dismiss(call: Call) -> None:
    """Stop someone, or everyone, from following you."""
    game, me = call.game, call.actor
    if not call.text.strip():
        _dismiss_all(game, me)
        call.tell("You dismiss all your followers.")
        return
    follower = _named(call, "I don't recognize who you want to dismiss.")
    if not _follows(game, follower, me):
        raise Refusal(f"{follower.title} isn't following you.")
    _change(game, follower, me, False)


@command("desert", "[<name>]")
def desert(call: Call) -> None:
    """Both unfollow and dismiss someone, or everyone."""
    game, me = call.game, call.actor
    if not call.text.strip():
        _dismiss_all(game, me)
        _leave_all(game, me)
        call.tell("You desert everyone you're leading or following.")
        return
    other = _named(call, "I don't recognize who you want to desert.")
    if not (_follows(game, other, me) or _follows(game, me, other)):
        raise Refusal(f"{other.title} isn't following you, nor vice versa.")
    _change(game, other, me, False)
    _change(game, me, other, False)


def _ties(f: Frame, text: str, name: str) -> str:
    obj = find(f, text, _INVALID)
    if not permissions.controls(game_of(f), executor_of(f), obj):
        tell(f, "Permission denied.")
        raise SoftError(_INVALID)
    return " ".join(each.ref for each in _listed(game_of(f), obj, name))


@function("followers", takes=Takes.PLAIN, only=Dialect.PENN)
def followers(f: Frame, object_: str) -> str:
    """Those who follow an object that you control."""
    return _ties(f, object_, FOLLOWERS)


@function("following", takes=Takes.PLAIN, only=Dialect.PENN)
def following(f: Frame, object_: str) -> str:
    """Those whom an object that you control follows."""
    return _ties(f, object_, FOLLOWING)
