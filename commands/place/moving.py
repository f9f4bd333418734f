"""Going from place to place."""

from typing import TYPE_CHECKING

from commands.core import extensions, hooking, restrictions, slots
from commands.core.call import DENIED, Call, Refusal
from commands.core.finding import among
from commands.core.hearing import notify
from commands.core.registry import command
from commands.core.verbs import did
from commands.place import following, rules
from commands.place.looking import spot
from commands.place.motion import move, send_away, shed
from mush.combat.consent import RoomPolicy, policy_around
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.objects import Kind, Obj
from softcode_compat.frame import Frame

if TYPE_CHECKING:
    from commands.core.mush import Mush

__all__ = ["HOME", "destination", "exit_named", "move", "set_out", "take_exit"]

# A way is one of these, or the dbref of an exit to take or of something to enter.
HOME, OUT = "home", "out"
_NO_WAY = "You can't go that way."


@extensions.SENT
def _sent(game: "Mush", obj: Obj, way: str | Obj) -> None:
    try:
        if isinstance(way, Obj):
            move(game, obj, way if rules.fits(game, obj, way) else game.world.lobby)
        elif _is_open(game, obj, way):
            _follow(game, obj, way)
    except Refusal as refusal:
        notify(game, obj, str(refusal), obj)


@slots.TAKE_EXIT
def take_exit(game: "Mush", actor: Obj, way: Obj) -> None:
    set_out(game, actor, way.ref)


@slots.FIND_EXIT
def exit_named(game: "Mush", place: int, text: str) -> Obj | None:
    wanted = text.lower()
    for way in game.world.exits(place):
        if wanted in way.name.lower() and wanted in (name.lower() for name in way.names):
            return way
    return None


def _far_sources(game: "Mush", actor: Obj) -> list[int]:
    """The rooms whose exits also work here: its parents, its zone and the master room."""
    if (here := game.world.get(actor.location)) is None:
        return []
    rooms = [*attributes.lineage(game.world, here)[1:], game.world.get(here.zone), game.master_room]
    return [room.id for room in rooms if room and room.kind is Kind.ROOM]


def _far_exit(game: "Mush", actor: Obj, text: str) -> Obj | None:
    found = (exit_named(game, source, text) for source in _far_sources(game, actor))
    return next(filter(None, found), None)


def _aliased(game: "Mush", obj: Obj, attribute: str, line: str) -> bool:
    if obj.kind is not Kind.THING or not obj.may_have(attribute):
        return False
    return line.lower() in (name.strip() for name in obj.text(attribute).lower().split(";"))


@extensions.UNMATCHED
def _other_ways(game: "Mush", frame: Frame, line: str) -> bool:
    """Far exits, EALIAS and LALIAS. Where there can be fighting, none may hide an order."""
    actor = game.world.objects[frame.executor]
    if game.paused or (here := game.world.get(actor.location)) is None:
        return False
    if policy_around(game, actor) is not RoomPolicy.SAFE and (
        line.startswith("+") or slots.IS_GUARDED_ORDER.ask(game, actor, line)
    ):
        return False
    vehicles = (o for o in game.world.contents(here.id) if _aliased(game, o, "EALIAS", line))
    if found := _far_exit(game, actor, line) or next(vehicles, None):
        way, name = found.ref, "go" if found.kind is Kind.EXIT else "enter"
    elif _aliased(game, here, "LALIAS", line):
        way, name = OUT, "leave"
    else:
        return False
    return restrictions.exists_for(game, actor, name) and hooking.perform(
        game, frame, "goto" if name == "go" else name, line, lambda: set_out(game, actor, way)
    )


def set_out(game: "Mush", actor: Obj, way: str, hushed: Obj | None = None) -> None:
    """Leave by a way. From a real fight, that takes a Phase.

    `hushed` is the exit or thing, if it is to tell only the actor and run nothing.
    """
    if actor.kind not in rules.MOBILE:
        raise Refusal(_NO_WAY)
    real = policy_around(game, actor) is not RoomPolicy.MOCK
    if real:
        rules.require_awake(game, actor)
    if not _is_open(game, actor, way):
        return
    if real and game.fighters.fight_of(actor):
        game.orders.ask_to_leave(actor, way)
    else:
        _follow(game, actor, way, hushed)


def _is_open(game: "Mush", actor: Obj, way: str) -> bool:
    """Try the locks on the way, and run the verb of any that holds."""
    if way == HOME:
        restrictions.require_usable(game, actor, "home")
        if permissions.is_bound_by(game, actor, "FIXED"):
            raise Refusal("You can't do that IC!")
        return True
    here, through = game.world.get(actor.location), game.world.by_ref(way)
    if here is None:
        raise Refusal(_NO_WAY)
    if way == OUT:
        if here.kind is Kind.ROOM or "NO_LEAVE" in here.flags:
            rules.fail(game, actor, here, "Leave", "You can't leave.")
            return False
        return rules.admitted(game, actor, here, "Leave", "You can't leave.")
    if through is not None and through.kind is not Kind.EXIT:
        return _may_enter(game, actor, through)
    if through is None or through.location not in (here.id, *_far_sources(game, actor)):
        raise Refusal(_NO_WAY)
    if through.home not in (rules.HOME_LINK, rules.VARIABLE_LINK) and not game.world.get(
        through.home
    ):
        rules.fail(game, actor, through, "Basic", _NO_WAY)
        return False
    return rules.admitted(game, actor, here, "Leave", _NO_WAY) and rules.admitted(
        game, actor, through, "Basic", _NO_WAY
    )


def _may_enter(game: "Mush", actor: Obj, holder: Obj) -> bool:
    if holder.location != actor.location or not rules.fits(game, actor, holder):
        raise Refusal("You can't enter that.")
    if rules.is_held_fast(game, holder) and not actor.is_wizard:
        raise Refusal(f"{holder.name} cannot be entered now.")
    own = permissions.controls(game, actor, holder)
    usual = own or holder.kind is not Kind.PLAYER
    if (own or "ENTER_OK" in holder.flags) and locks.passes(game, actor, holder, "Enter", usual):
        return True
    rules.fail(game, actor, holder, "Enter", DENIED)
    return False


def _follow(game: "Mush", actor: Obj, way: str, hushed: Obj | None = None) -> None:
    """Go by a way that is open, and lead on any followers."""
    followers, came_from = following.at_heel(game, actor), actor.location
    _go(game, actor, way, hushed)
    if followers and way != HOME and actor.location != came_from:
        through = game.world.by_ref(way)
        verb = "goto" if through and through.kind is Kind.EXIT else "enter"
        following.lead(game, actor, followers, "leave" if way == OUT else f"{verb} {way}")


def _go(game: "Mush", actor: Obj, way: str, hushed: Obj | None) -> None:
    if way == HOME:
        notify(game, actor, "There's no place like home...", actor)
        send_away(game, actor, rules.home_of(game, actor))
        return
    here = game.world.get(actor.location)
    through = (here and game.world.get(here.location)) if way == OUT else game.world.by_ref(way)
    if through is None:
        raise Refusal(_NO_WAY)
    if through.kind is not Kind.EXIT:
        move(game, actor, through, hushed=hushed)
        if way != OUT:
            shed(game, actor)
        return
    place = destination(game, actor, through)

    def tell(verb: str, where: int | None = None) -> None:
        did(game, actor, through, (verb, None, None) if through is hushed else verb, place=where)

    tell("SUCCESS")
    afar = through.location != actor.location
    if game.mux:
        move(game, actor, place, on_arrival=lambda: tell("DROP", place.id))
    else:
        tell("DROP", place.id)
        move(game, actor, place)
    if afar or place.kind is not Kind.ROOM:
        shed(game, actor)


def destination(game: "Mush", actor: Obj, way: Obj) -> Obj:
    """A variable exit leads only where it could have been linked."""
    place = rules.home_of(game, actor) if way.home == rules.HOME_LINK else game.world.get(way.home)
    if way.home == rules.VARIABLE_LINK:
        texts = (game.evaluate_attribute(way, name, actor) for name in ("DESTINATION", "EXITTO"))
        text = plain(next(filter(None, texts), "")).strip()
        place = game.world.by_ref(text)
        if text.lower() == HOME:
            place = rules.home_of(game, actor)
        elif place is None or not _may_lead_to(game, way, place):
            raise Refusal(f"Variable exit destination {text[:20] or '#-1'} is not valid.")
    if place is None or not rules.fits(game, actor, place):
        raise Refusal(_NO_WAY)
    if place.kind is not Kind.ROOM and rules.is_held_fast(game, place):
        raise Refusal(_NO_WAY)
    return place


def _may_lead_to(game: "Mush", way: Obj, place: Obj) -> bool:
    if permissions.controls(game, way, place) or permissions.has_power(way, "LINK_ANYWHERE"):
        return True
    return "LINK_OK" in place.flags and locks.passes(game, way, place, "Link")


def _hushed(call: Call, obj: Obj | None) -> Obj | None:
    wanted = "quiet" in call.switches
    return obj if obj and wanted and permissions.controls(call.game, call.actor, obj) else None


@command("go", "<exit>", aliases=("goto", "move"), switches=("quiet",))
def go(call: Call) -> None:
    """Leave by an exit. Typing the exit's name alone does the same.

    Leaving a fight takes a Phase, except in a mock room. With /quiet, as with enter and leave,
    what you control tells nobody else and runs no actions.
    """
    game, me = call.game, call.actor
    if not (name := plain(call.text).strip()):
        raise call.misused()
    way = among(name, game.world.exits(me.location)) or _far_exit(game, me, name)
    way = way or game.world.by_ref(name)
    if way is not None and way.kind is Kind.EXIT:
        set_out(game, me, way.ref, _hushed(call, way))
    elif name.lower() == HOME:
        set_out(game, me, HOME)
    else:
        raise Refusal(_NO_WAY)


@command("home")
def home(call: Call) -> None:
    """Go home. From a fight it takes a Phase, as an exit does."""
    set_out(call.game, call.actor, HOME)


@command("enter", "<thing>", switches=("quiet",))
def enter(call: Call) -> None:
    """Get into something that is yours or ENTER_OK, if you pass its Enter lock.

    From a fight it takes a Phase, as an exit does.
    """
    if not (name := plain(call.text).strip()):
        raise call.misused()
    if (holder := spot(call.game, call.actor, name)) is None:
        raise Refusal("I don't see that here.")
    set_out(call.game, call.actor, holder.ref, _hushed(call, holder))


@command("leave", switches=("quiet",))
def leave(call: Call) -> None:
    """Get out of the thing that you are in, if you pass its Leave lock."""
    set_out(call.game, call.actor, OUT, _hushed(call, call.game.world.get(call.actor.location)))
