"""Where things are, and what is there."""

from collections.abc import Callable
from contextlib import suppress

from commands.core.finding import is_near, known_in
from commands.core.mush import executor_of, game_of
from commands.functions.support import NOT_FOUND, find, refusals
from commands.place import rules
from commands.place.looking import in_view, obvious_exits
from commands.place.teleporting import subject_named, teleport
from mush.world import permissions
from mush.world.objects import Kind, Obj
from softcode_compat.errors import PERMISSION_DENIED, SoftError
from softcode_compat.frame import Frame
from softcode_compat.library import Dialect, Takes, function
from softcode_compat.values import flag, integer, truth

NOWHERE = "#-1"
_UNSEEN = "#-1 NO SUCH OBJECT VISIBLE"


def _located(f: Frame, name: str, says_why: bool = False) -> Obj:
    obj = find(f, name, _UNSEEN if says_why else NOWHERE)
    if not rules.can_locate(game_of(f), executor_of(f), obj):
        raise SoftError(PERMISSION_DENIED if says_why and not f.mux else NOWHERE)
    return obj


@function("loc", takes=Takes.PLAIN)
def loc(f: Frame, object_: str) -> str:
    """Where an object is; for an exit, where it leads; for a room, its drop-to."""
    obj = _located(f, object_)
    return f"#{obj.location if obj.kind in rules.MOBILE else obj.home}"


@function("where", takes=Takes.PLAIN)
def where(f: Frame, object_: str) -> str:
    """What holds an object: for an exit, the room that it leaves. A room is nowhere."""
    return f"#{_located(f, object_).location}"


@function("room", takes=Takes.PLAIN)
def room(f: Frame, object_: str) -> str:
    """The room that an object is in, however many containers deep."""
    obj = _located(f, object_, says_why=True)
    if f.mux and obj.kind is Kind.ROOM:  # TinyMUX looks only above it, which is its drop-to.
        return f"#{obj.home}" if obj.home in game_of(f).world.objects else NOWHERE
    return rules.surroundings(game_of(f), obj)[-1].ref


@function("rloc", takes=Takes.PLAIN)
def rloc(f: Frame, object_: str, levels: str) -> str:
    """What holds an object, so many levels out, stopping at its room."""
    chain = rules.surroundings(game_of(f), _located(f, object_, says_why=True))
    return chain[min(max(integer(f, levels), 0), len(chain) - 1)].ref


@function("home", takes=Takes.PLAIN)
def home(f: Frame, object_: str) -> str:
    """The home of something that you may examine; an exit's source; a room's drop-to."""
    obj = find(f, object_, _UNSEEN)
    if not permissions.can_examine(game_of(f), executor_of(f), obj):
        return PERMISSION_DENIED
    return f"#{obj.location if obj.kind is Kind.EXIT else obj.home}"


@function("nearby", takes=Takes.PLAIN)
def nearby(f: Frame, one: str, other: str) -> str:
    """Whether two objects are in one place, or one holds the other. You must be near or own one."""
    game, me = game_of(f), executor_of(f)
    pair = find(f, one, mux=f"{NOT_FOUND} (ARG1)"), find(f, other, mux=f"{NOT_FOUND} (ARG2)")
    if not any(is_near(game, me, me, o) or permissions.can_examine(game, me, o) for o in pair):
        return "0" if f.mux else "#-1 NO OBJECTS CONTROLLED"
    return flag(is_near(game, me, *pair))


@function("findable", takes=Takes.PLAIN)
def findable(f: Frame, seeker: str, sought: str) -> str:
    """Whether one object can learn where another is."""
    game, me = game_of(f), executor_of(f)
    pair = [
        find(f, name, f"#-1 ARG{n} NOT FOUND", f"{NOT_FOUND} (ARG{n})")
        for n, name in ((1, seeker), (2, sought))
    ]
    if not any(permissions.can_examine(game, me, obj) for obj in pair):
        return PERMISSION_DENIED
    return flag(rules.can_locate(game, *pair))


@function("tel", takes=Takes.PLAIN)
def tel(f: Frame, object_: str, place: str, silent: str = "", inside: str = "") -> str:
    """Teleport an object, as @teleport does."""
    game, me = game_of(f), executor_of(f)
    with refusals(f, ""):
        subject = subject_named(game, me, object_)
        teleport(game, me, subject, place.strip(), truth(f, silent), truth(f, inside))
    return ""


def _held(f: Frame, place: Obj, exits: bool, visible: bool = False) -> list[Obj]:
    """Those who may not examine a place must be in it, and learn only what a look would show."""
    game, me = game_of(f), executor_of(f)
    examines = permissions.can_examine(game, me, place)
    may = examines or place.id in (me.location, f.enactor)
    if not may or place.kind is Kind.EXIT:
        raise SoftError(PERMISSION_DENIED if f.mux and not may else NOWHERE)
    game.runner.check()
    everything = list(game.world.exits(place.id)) if exits else known_in(game, place.id, me)
    if examines and not visible:
        return everything
    shown = {me, *(obvious_exits(game, place, me) if exits else in_view(game, me, place))}
    if not visible:
        shown |= {o for o in everything if not game.is_present(o) and "DARK" not in o.flags}
        shown |= {o for o in everything if o.owner == me.owner}
    return [obj for obj in everything if obj in shown]


def _refs(objects: list[Obj]) -> str:
    return " ".join(obj.ref for obj in objects)


@function("con", takes=Takes.PLAIN)
def con(f: Frame, place: str) -> str:
    """The first object in a place."""
    return _refs(_held(f, find(f, place), exits=False)[:1]) or NOWHERE


@function("exit", takes=Takes.PLAIN)
def exit_(f: Frame, place: str) -> str:
    """The first exit from a room."""
    return _refs(_held(f, find(f, place), exits=True)[:1]) or NOWHERE


@function("next", takes=Takes.PLAIN)
def next_(f: Frame, object_: str) -> str:
    """The object or exit that comes after this one in its place."""
    obj = find(f, object_)
    if place := game_of(f).world.get(obj.location):
        fellows = _held(f, place, obj.kind is Kind.EXIT)
        with suppress(ValueError, IndexError):
            return fellows[fellows.index(obj) + 1].ref
    return NOWHERE


@function("lcon", takes=Takes.PLAIN)
def lcon(f: Frame, place: str, kind: str = "") -> str:
    """What a place holds. The kind may be player, connect, thing, puppet or listen."""
    tests: dict[str, Callable[[Obj], bool]] = {
        "player": lambda obj: obj.kind is Kind.PLAYER,
        "connect": lambda obj: obj in game_of(f).sessions.online,
        "thing": lambda obj: obj.kind is Kind.THING,
        "object": lambda obj: obj.kind is Kind.THING,
        "puppet": lambda obj: "PUPPET" in obj.flags,
        "listen": lambda obj: obj.hears,
    }
    held = _held(f, find(f, place), exits=False)
    if not kind:
        return _refs(held)
    test = next((test for word, test in tests.items() if word.startswith(kind.lower())), None)
    return _refs(list(filter(test, held))) if test else NOWHERE


def _declare_listings(noun: str, kinds: tuple[Kind, ...], visible: bool) -> None:
    """The l, n and x forms of one list."""
    name = f"v{noun}" if visible else noun
    what = f"the {'visible ' if visible else ''}{'contents' if noun == 'con' else noun} of a place"

    def chosen(f: Frame, place: str) -> list[Obj]:
        holder = find(f, place)
        if Kind.EXIT in kinds and holder.kind is not Kind.ROOM and not f.mux:
            raise SoftError(NOWHERE)
        held = _held(f, holder, Kind.EXIT in kinds, visible)
        return [obj for obj in held if obj.kind in kinds]

    def whole(f: Frame, place: str) -> str:
        return _refs(chosen(f, place))

    def number(f: Frame, place: str) -> str:
        try:
            return str(len(chosen(f, place)))
        except SoftError:
            return "0"

    def part(f: Frame, place: str, start: str, count: str) -> str:
        first, many = integer(f, start), integer(f, count)
        if first < 1 or many < 1:
            return "#-1 ARGUMENT OUT OF RANGE"
        return _refs(chosen(f, place)[first - 1 : first - 1 + many])

    whole.__doc__ = f"The dbrefs of {what}."
    number.__doc__ = f"Counts {what}."
    part.__doc__ = f"The dbrefs of some of {what}, counting from 1."
    forms: dict[str, Callable[..., str]] = {"l": whole, "n": number, "x": part}
    for letter, run in forms.items():
        if (full := letter + name) != "lcon":
            function(full, takes=Takes.PLAIN, only=None if full == "lexits" else Dialect.PENN)(run)


for _noun, _kinds in (
    ("con", rules.MOBILE),
    ("exits", (Kind.EXIT,)),
    ("players", (Kind.PLAYER,)),
    ("things", (Kind.THING,)),
):
    _declare_listings(_noun, _kinds, visible=False)
    _declare_listings(_noun, _kinds, visible=True)
