"""The one way to move a player or a thing, with all that is said and set off."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from commands.core import events, extensions
from commands.core.call import Refusal
from commands.core.finding import blind_to
from commands.core.verbs import did
from commands.place import rules
from commands.place.looking import show_room
from mush.world import locks, permissions
from mush.world.objects import NOTHING, Kind, Obj

if TYPE_CHECKING:
    from commands.core.mush import Mush

_EARS = {"LISTEN", "FORWARDLIST"}


def move(
    game: "Mush",
    obj: Obj,
    place: Obj,
    quietly: bool = False,
    by: Obj | None = None,
    hushed: Obj | None = None,
    on_arrival: Callable[[], None] = lambda: None,
) -> None:
    """The move is made before any softcode runs, so that none can prevent it.

    `by` is carrying it there, and in TinyMUX is not told that it has left or arrived.

    `hushed` is the place left or entered, if it is to tell only the mover and run nothing.
    `on_arrival` is called just before the MOVE messages.
    """
    if not rules.fits(game, obj, place):
        raise Refusal("Bad destination.")
    came_from, old = obj.location, game.world.get(obj.location)
    blind = [*blind_to(game, obj), by] if by and game.mux else blind_to(game, obj)
    with game.room_setup.arrival():
        game.relocate(obj, place)
        extensions.MOVED.fire(game, obj, came_from)
        whence = events.objid(game, came_from)
        events.queue(game, by or obj, "OBJECT`MOVE", obj, place, whence, int(quietly), "move")
        noticed = old is not place and game.is_present(obj)
        news = _announce(game, obj, old, place, quietly, blind, hushed) if noticed else iter(())
        next(news, None)
        if game.mux:
            show_room(game, obj, arriving=True)
        else:
            next(news, None)
        on_arrival()
        if not quietly:
            did(game, obj, obj, "MOVE", place=place.id, args=(place.ref, f"#{came_from}"))
        if game.mux:
            next(news, None)
        else:
            show_room(game, obj, arriving=True)
    if old and old is not place and obj.kind is Kind.PLAYER and "STICKY" in old.flags:
        _sweep(game, old)


def _announce(
    game: "Mush",
    obj: Obj,
    old: Obj | None,
    new: Obj,
    quietly: bool,
    blind: list[Obj],
    hushed: Obj | None,
) -> Iterator[None]:
    """Tell of the leaving, pause, and then tell of the arrival."""
    only_monitors = "PUPPET" not in obj.flags and not obj.attributes.keys() & _EARS
    hearer = obj.hears and (game.mux or obj.kind is Kind.PLAYER or not only_monitors)
    hearer = hearer or game.fighters.can_fight(obj)
    lively = hearer or game.mux  # TinyMUX notices a deaf thing too, unless it is in the dark.
    seen = not rules.is_hidden(game, obj) and not (game.mux and quietly)
    origin = old.ref if old else f"#{NOTHING}"

    def verb(holder: Obj, name: str, place: int, arg: str, usual: str | None = None) -> None:
        shown = seen and (hearer or holder.is_wizard or "DARK" not in obj.flags | holder.flags)
        own, others = (name, f"O{name}" if shown else None) if lively else (None, None)
        names: tuple[str | None, str | None, str | None] = (own, others, f"A{name}")
        if holder is hushed:
            names, usual = (own, None, None), None
        usual = usual if shown else None
        tell = partial(did, game, obj, holder, place=place, args=(arg,), blind=blind)
        tell(names, None, None if game.mux else usual)
        if game.mux:  # There, the far side's message follows, and the usual words are always said.
            far, message = (new, "OXENTER") if name == "LEAVE" else (old, "OXLEAVE")
            if far and name in ("LEAVE", "ENTER") and holder is not hushed:
                outside(far, message, place)
            tell((None, None, None), None, usual)

    def outside(holder: Obj, name: str, place: int) -> None:
        if lively and seen:
            did(
                game,
                obj,
                holder,
                (None, name, None),
                place=place,
                args=(new.ref, origin),
                blind=blind,
            )

    def usual(place: Obj, words: str) -> str | None:
        return words if lively and "BLIND" not in obj.flags and "BLIND" not in place.flags else None

    was, now = (_zone_around(game, place) for place in (old, new))
    if old is not None:
        if not quietly:
            outside(obj, "OXMOVE", old.id)
        verb(old, "LEAVE", old.id, new.ref, usual(old, "has left."))
        if was and was is not now:
            verb(was, "ZLEAVE", old.id, new.ref)
        if old.kind is not Kind.ROOM and not game.mux:
            outside(old, "OXLEAVE", new.id)
        if new.kind is not Kind.ROOM and not game.mux:
            outside(new, "OXENTER", old.id)
    yield
    if now and now is not was:
        verb(now, "ZENTER", new.id, origin)
    verb(new, "ENTER", new.id, origin, usual(new, "has arrived.") if hearer else None)


def _zone_around(game: "Mush", place: Obj | None) -> Obj | None:
    return game.world.get(rules.surroundings(game, place)[-1].zone) if place else None


def send_away(game: "Mush", obj: Obj, place: Obj, quietly: bool = False) -> None:
    """A jump, on which others' STICKY and KEY things do not come along."""
    old = game.world.get(obj.location)
    move(game, obj, place, quietly)
    shed(game, obj)
    if old is None or old.owner != place.owner:
        shed(game, obj, "STICKY")


def shed(game: "Mush", obj: Obj, flag: str = "KEY") -> None:
    """Send home what it carries that has the flag, and that it does not control."""
    for held in list(game.world.contents(obj.id)):
        game.runner.check()
        strange = flag in held.flags and not permissions.controls(game, obj, held)
        if strange and held.home != obj.id and held.location == obj.id:
            move(game, held, rules.home_of(game, held))


def drop_to(game: "Mush", room: Obj, thing: Obj) -> Obj | None:
    """Where the room sends this thing, if anywhere."""
    if room.kind is not Kind.ROOM or thing.kind is not Kind.THING or room.home == NOTHING:
        return None
    if not locks.passes(game, thing, room, "Dropto"):
        return None
    if room.home == rules.HOME_LINK or "STICKY" in thing.flags:
        return rules.home_of(game, thing)
    place = game.world.get(room.home)
    return place if place and rules.fits(game, thing, place) else None


def _sweep(game: "Mush", room: Obj) -> None:
    """A STICKY room's drop-to waits until the last player has gone."""
    if game.sessions.in_room(room.id):
        return
    for thing in list(game.world.contents(room.id)):
        game.runner.check()
        place = drop_to(game, room, thing)
        if place and thing.location == room.id and not game.fighters.can_fight(thing):
            move(game, thing, place)
            shed(game, thing)
