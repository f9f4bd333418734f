"""Functions that build, and that read parents, zones, quotas and settings."""

from commands.building import destroying, linking, making, owning, rules
from commands.building.functions.objects import UNSEEN
from commands.core import finding
from commands.core.mush import executor_of, game_of
from commands.functions.support import find, refusals
from mush.names import NoMatch
from mush.world import attributes, permissions
from mush.world.objects import Kind, Obj
from softcode_compat.errors import SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import truth

DENIED = "#-1 PERMISSION DENIED"

_UNLIMITED = "99999"


def _examinable(f: Frame, obj: Obj) -> Obj:
    if not permissions.can_examine(game_of(f), executor_of(f), obj):
        raise SoftError(DENIED)
    return obj


def _kind(letter: str) -> Kind:
    return {"r": Kind.ROOM, "e": Kind.EXIT}.get(letter[:1].lower(), Kind.THING)


@function("create", takes=Takes.PLAIN)
def create(f: Frame, name: str, cost: str = "", type_: str = "") -> str:
    """Make a thing, and give its dbref. In TinyMUX a type of r or e makes a room or an exit."""
    makers = {Kind.THING: making.create, Kind.ROOM: making.dig, Kind.EXIT: making.open_exit}
    with refusals(f):
        return makers[_kind(type_ if f.mux else "")](game_of(f), executor_of(f), name).ref


@function("dig", takes=Takes.PLAIN)
def dig(f: Frame, name: str, exit_there: str = "", exit_back: str = "") -> str:
    """As @dig. Gives the room's dbref."""
    with refusals(f):
        return making.dig(game_of(f), executor_of(f), name, exit_there, exit_back).ref


@function("open", takes=Takes.PLAIN)
def open_(f: Frame, name: str, destination: str = "", source: str = "") -> str:
    """As @open. Gives the exit's dbref."""
    with refusals(f):
        return making.open_exit(game_of(f), executor_of(f), name, destination, source).ref


@function("link", takes=Takes.PLAIN)
def link(f: Frame, object_: str, place: str, preserve: str = "") -> str:
    """As @link. In PennMUSH it gives 1 if that worked, or else 0."""
    game, me = game_of(f), executor_of(f)
    with refusals(f, "" if f.mux else "0"):
        linking.link(game, me, finding.match(game, me, object_), place, truth(f, preserve))
    return "" if f.mux else "1"


@function("clone", takes=Takes.PLAIN)
def clone(f: Frame, object_: str, name: str = "", dbref: str = "", preserve: str = "") -> str:
    """As @clone, with `preserve` last for its switch. The copy always gets a new dbref."""
    model = find(f, object_)
    with refusals(f):
        keep = preserve.lower() == "preserve"
        return making.clone(game_of(f), executor_of(f), model, name, keep).ref


@function("destroy", takes=Takes.PLAIN)
def destroy(f: Frame, object_: str) -> str:
    """As @destroy."""
    obj = find(f, object_)
    with refusals(f):
        destroying.destroy(game_of(f), executor_of(f), obj)
    return ""


@function("parent", takes=Takes.PLAIN)
def parent(f: Frame, object_: str, new_parent: str | None = None) -> str:
    """An object's parent, after setting it if a new one is given."""
    obj = find(f, object_, UNSEEN)
    if new_parent is not None:
        with refusals(f, f"#{_examinable(f, obj).parent}"):
            linking.set_parent(game_of(f), executor_of(f), obj, new_parent)
    return f"#{_examinable(f, obj).parent}"


@function("lparent", takes=Takes.PLAIN)
def lparent(f: Frame, object_: str) -> str:
    """The object and its ancestors, as far as the first that you cannot examine."""
    game, line = game_of(f), []
    for obj in attributes.lineage(game.world, find(f, object_, UNSEEN)):
        line.append(obj.ref)
        if not permissions.can_examine(game, executor_of(f), obj):
            break
    return " ".join(line)


@function("zone", takes=Takes.PLAIN)
def zone(f: Frame, object_: str, new_zone: str | None = None) -> str:
    """An object's zone, after setting it if a new one is given."""
    obj = find(f, object_, UNSEEN)
    if f.mux and not permissions.can_examine(game_of(f), executor_of(f), obj):
        return "#-1"
    if new_zone is not None:
        with refusals(f, f"#{_examinable(f, obj).zone}"):
            linking.set_zone(game_of(f), executor_of(f), obj, new_zone)
    return f"#{_examinable(f, obj).zone}"


@function("lastcreate", takes=Takes.PLAIN)
def lastcreate(f: Frame, object_: str = "me", type_: str = "t") -> str:
    """The last thing (t), room (r) or exit (e) that an object made."""
    made = _examinable(f, find(f, object_ or "me")).data.get(making.LAST_CREATED, {})
    last = game_of(f).world.get(made.get(_kind(type_), -1))
    return last.ref if last else "#-1"


@function("quota", takes=Takes.PLAIN)
def quota(f: Frame, player: str) -> str:
    """How many objects a player may own in all: 99999 if there is no limit."""
    game, me = game_of(f), executor_of(f)
    try:
        whose = finding.find_player(game, me, player)
    except NoMatch:
        return "#-1"
    if not owning.may_see_quota(game, me, whose):
        return DENIED
    most = rules.quota_of(game, whose)
    return _UNLIMITED if most is None else str(most)


@function("nextdbref", only=Dialect.PENN)
def nextdbref(f: Frame) -> str:
    """The dbref that the next new object will have."""
    world = game_of(f).world
    return f"#{max(next(reversed(world.objects)) + 1, world.note('next_id', 0))}"
