"""Finding the $-commands that a line would run, and running those of one object."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from commands.attributes.flag_views import labelled
from commands.core import hearing, patterns
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import is_near, known_in
from commands.core.mush import Mush, executor_of, game_of
from commands.core.registry import command
from commands.functions.support import find
from mush.text import plain
from mush.world import permissions
from mush.world.objects import Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import function

_PARTS = {
    "room": ("neighbours", "here"),
    "self": ("inventory", "me"),
    "me": ("me",),
    "inventory": ("inventory",),
    "zone": ("zone",),
    "globals": ("globals",),
    "all": ("neighbours", "here", "inventory", "me", "zone", "globals"),
    "break": (),
}


class _Group(NamedTuple):
    part: str
    heading: str  # One that starts with "Matched" goes on the line of its only object.
    objects: list[Obj]


def _groups(game: Mush, who: Obj) -> Iterator[_Group]:
    world = game.world
    place = world.get(permissions.place_of(who)) or who
    near = [obj for obj in world.listed(place.id) if not game.conceals(obj, who)]
    yield _Group("neighbours", "Matches on contents of this room:", near)
    yield _Group("here", "Matched here: ", [place])
    yield _Group("inventory", "Matches on carried objects:", world.listed(who.id))
    yield _Group("me", "Matched self: ", [who])
    zones = {
        who.zone: ("personal zone master room", "personal zone"),
        place.zone: ("zone master room of location", "zone of location"),
    }
    for zone in filter(None, map(world.get, reversed(zones))):
        if zone.kind is not Kind.ROOM:
            yield _Group("zone", f"Matched {zones[zone.id][1]}: ", [zone])
        elif place.id != who.zone:
            yield _Group("zone", f"Matches on {zones[zone.id][0]}:", world.listed(zone.id))
    if (master := game.master_room) and master.id not in (place.id, *zones):
        yield _Group("globals", "Matches on objects in the Master Room:", world.listed(master.id))


def _matching(game: Mush, asker: Obj, who: Obj, obj: Obj, line: str) -> list[patterns.Hit]:
    if not permissions.can_examine(game, asker, obj):
        return []
    return patterns.commands_on(game, who, obj, line)


def _parts(names: Collection[str]) -> set[str]:
    return {part for name in names for part in _PARTS[name]} or {*_PARTS["all"]}


@command(
    "@scan",
    "[/room][/self][/zone][/globals] <line>",
    switches=("room", "self", "zone", "globals"),
    harmless=True,
)
def scan_command(call: Call) -> None:
    """List the $-commands that a line would match, on objects that you can examine."""
    game, me, parts = call.game, call.actor, _parts(call.switches - {"noeval"})
    if not (line := plain(call.text)):
        raise Refusal("What command do you want to scan for?")
    for group in (group for group in _groups(game, me) if group.part in parts):
        before = group.heading if group.heading.startswith("Matched") else ""
        if not before:
            call.tell(group.heading)
        for obj in group.objects:
            if hits := _matching(game, me, me, obj, line):
                names = " ".join(f"#{hit.pattern.holder}/{hit.pattern.name}" for hit in hits)
                call.tell(f"{before}{labelled(game, me, obj)}  [{len(hits)}: {names}]")


@function("scan")
def scan(f: Frame, looker_or_line: str, line: str | None = None, where: str = "") -> str:
    """The object/attribute of each $-command that a line would match, for you or for the looker.
    Where may be room, me, inventory, self, zone, globals or all; break stops at the first to match.
    """
    game, me = game_of(f), executor_of(f)
    who = find(f, plain(looker_or_line)) if line is not None and looker_or_line else me
    names, text = where.lower().split(), plain(looker_or_line if line is None else line)
    allowed = permissions.sees_all(me) or permissions.controls(game, me, who)
    if not allowed or any(name not in _PARTS for name in names):
        hearing.notify(game, me, "Invalid type." if allowed else DENIED, me)
        raise SoftError("#-1")
    if not text:
        raise SoftError("#-1 NO COMMAND")
    found, parts, order = dict[str, None](), _parts(names), ("here", "neighbours", "me")
    groups = sorted(_groups(game, who), key=lambda g: order.index(g.part) if g.part in order else 3)
    for group in (group for group in groups if group.part in parts):
        if found and "break" in names and group.part in ("zone", "globals"):
            break
        for obj in group.objects:
            for hit in _matching(game, me, who, obj, text):
                found[f"{obj.ref}/{hit.pattern.name}"] = None
    return " ".join(found)


@command("with", "<object>=<line>\n/room <room>=<line>", switches=("room",))
def with_(call: Call) -> None:
    """Try a line on one object's $-commands alone, or with /room, on those of a room's contents."""
    game, me, obj, whole = call.game, call.actor, call.find(call.left), "room" in call.switches
    if not (
        is_near(game, me, me, obj)
        or permissions.reaches_far(me)
        or permissions.controls(game, me, obj)
        or (whole and obj is game.master_room)
        or (obj.id == me.zone and (whole or obj.kind is not Kind.ROOM))
    ):
        raise Refusal("I don't see that here.")
    if whole and obj.kind is not Kind.ROOM and obj.id != me.location:
        raise Refusal("Make room! Make room!")
    line, objects = plain(call.right), known_in(game, obj.id, me) if whole else [obj]
    if not (hits := [hit for one in objects for hit in patterns.commands_on(game, me, one, line)]):
        raise Refusal("No matching command.")
    for hit in hits:
        patterns.run(game, hit, me)
