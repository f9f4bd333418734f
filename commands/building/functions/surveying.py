"""Questions about the rooms around one, and about quotas."""

from commands.building import owning, rules
from commands.core import finding
from commands.core.mush import executor_of, game_of
from commands.functions.support import NOT_FOUND, find
from commands.place.looking import obvious_exits
from mush.names import NoMatch
from mush.world import attributes, permissions
from mush.world.objects import Kind
from softcode_compat.errors import NO_MATCH, PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Takes, function
from softcode_compat.values import flag, integer, truth

_FARTHEST = 50


@function("lrooms", takes=Takes.PLAIN)
def lrooms(f: Frame, room: str, steps: str = "1", nearer_too: str = "1") -> str:
    """The rooms that you may examine within so many exits of a room, or at just that distance."""
    game, me = game_of(f), executor_of(f)
    start, most, every = find(f, room), integer(f, steps), truth(f, nearer_too)
    if start.kind is not Kind.ROOM:
        raise SoftError("#-1 FIRST ARGUMENT MUST BE A ROOM")
    if most < 0:
        raise SoftError("#-1 SECOND ARGUMENT MUST BE A POSITIVE NUMBER")
    if most > _FARTHEST:
        raise SoftError("#-1 SECOND ARGUMENT IS TOO LARGE")
    distances, edge = {start: 0}, {start}
    for distance in range(1, most + 1):
        ways = (
            way
            for place in f.budget.paced(edge)
            for source in attributes.lineage(game.world, place)
            for way in (
                game.world.exits(source.id)
                if permissions.can_examine(game, me, source)
                else obvious_exits(game, source, me)
            )
        )
        edge = {to for way in ways if (to := game.world.get(way.home)) and to not in distances}
        distances |= dict.fromkeys(edge, distance)
    found = [
        place.id
        for place, distance in distances.items()
        if distance and (every or distance == most)
        if place.id in (me.location, f.enactor) or permissions.can_examine(game, me, place)
    ]
    return " ".join(f"#{dbref}" for dbref in sorted(found))


@function("hasquota", takes=Takes.PLAIN)
def hasquota(f: Frame, player: str, objects: str) -> str:
    """Whether a player's quota has room for so many more objects."""
    game, me = game_of(f), executor_of(f)
    try:
        who = finding.find_player(game, me, player)
    except NoMatch:
        raise SoftError(NOT_FOUND) from None
    if not owning.may_see_quota(game, me, who):
        raise SoftError(PERMISSION_DENIED)
    most = rules.quota_of(game, who)
    return flag(most is None or most - rules.owned_count(game, who) >= integer(f, objects))


@function("pfind", takes=Takes.PLAIN)
def pfind(f: Frame, name: str) -> str:
    """As pmatch(), but the dbref of any object is given back too."""
    game, me = game_of(f), executor_of(f)
    numbered = name.startswith("#")
    try:
        return (finding.match if numbered else finding.find_player)(game, me, name).ref
    except NoMatch:
        if numbered:
            return "#-1"
        raise SoftError(NO_MATCH) from None
