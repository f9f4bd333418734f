"""AUDIBLE exits and containers, and FORWARDLIST, which pass on what is heard."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from commands.core import extensions, finding, hearing
from commands.core.mush import Mush
from mush.text import plain
from mush.world import attributes, locks, permissions
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

_OUT, _FORWARDED = "out", "forwarded"


@extensions.part
class Relay:
    """How the text that is being delivered was passed on, so that none goes round in a circle."""

    def __init__(self, game: Mush, contents: Contents) -> None:
        self.how: str | None = None

    @contextmanager
    def passing(self, how: str) -> Iterator[None]:
        before, self.how = self.how, how
        try:
            yield
        finally:
            self.how = before


def _reworded(game: Mush, obj: Obj, speaker: Obj, text: str) -> str | None:
    """The text after the object's PREFIX. None if its filters stop it."""
    game.runner.check()
    if not hearing.passes_filter(game, obj, speaker, plain(text), "Filter"):
        return None
    way, prefix = obj.kind is Kind.EXIT, None
    if attributes.find(game.world, obj, "PREFIX"):
        prefix = game.runner.on_account(
            obj, lambda: game.evaluate_attribute(obj, "PREFIX", speaker, (text,))
        )
    if not prefix and game.mux:
        prefix = "From a distance," if way else ""
    elif not prefix:
        prefix = f"From {(game.world.objects[obj.location] if way else obj).title},"
    return f"{prefix} {text}" if prefix else text


def _ways_out(game: Mush, place: Obj) -> Iterator[tuple[Obj, int]]:
    """What carries sound out of a place, and where to."""
    audible = "AUDIBLE" in place.flags
    sources = [place.id] if game.mux or (audible and place.kind is Kind.ROOM) else []
    if audible and place.kind is not Kind.ROOM:
        yield place, place.location
    for source in sources:
        for way in game.world.exits(source):
            if "AUDIBLE" in way.flags and way.home != place.id:
                yield way, way.home


@hearing.CARRY_SOUND
def _carry(game: Mush, place: Obj, text: str, speaker: Obj, but: Collection[Obj]) -> None:
    if not (ways := list(_ways_out(game, place))):
        return
    relay = game.part(Relay)
    if relay.how or any(obj in but for obj in finding.blind_to(game, speaker)):
        return  # What fog keeps from some in the room does not leave it.
    with relay.passing(_OUT):
        for way, dbref in ways:
            there = game.world.get(dbref)
            if there is None or way in but or not (sent := _reworded(game, way, speaker, text)):
                continue
            untold = (*but, place) if game.mux else (*but, place, there)
            hearing.notify_room(game, there.id, sent, speaker, untold, tagged=True)
            if game.mux and way is place:
                _through_exits_beside(game, there, place, sent, speaker)


def _through_exits_beside(game: Mush, room: Obj, holder: Obj, text: str, speaker: Obj) -> None:
    for way, dbref in list(_ways_out(game, room)):
        leads_on = way is not room and dbref != holder.id and game.world.get(dbref)
        if leads_on and (sent := _reworded(game, way, speaker, text)):
            hearing.notify_room(game, dbref, sent, speaker, tagged=True)


def may_forward(game: Mush, obj: Obj, target: Obj) -> bool:
    """Whether the object's FORWARDLIST may name the target."""
    if permissions.controls(game, obj, target) or permissions.has_power(obj, "PEMIT_ALL"):
        return True
    if game.mux:
        return "LINK_OK" in target.flags and locks.passes(game, obj, target, "Link")
    return locks.passes(game, obj, target, "Forward", default=False)


@hearing.FORWARD
def _forward(game: Mush, obj: Obj, text: str, speaker: Obj) -> None:
    relay = game.part(Relay)
    refs = attributes.value(game.world, obj, "FORWARDLIST").split()
    if not refs or relay.how == _FORWARDED or (relay.how and game.mux):
        return
    if (sent := _reworded(game, obj, speaker, text)) is None:
        return
    with relay.passing(_FORWARDED):
        for target in dict.fromkeys(map(game.world.by_ref, refs)):
            game.runner.check()
            if target is None or target is obj or not may_forward(game, obj, target):
                continue
            if game.mux or target.kind is Kind.ROOM:
                deaf = () if game.mux else _machines(game, target)
                hearing.notify_room(game, target.id, sent, speaker, deaf, tagged=True)
            elif target.kind is Kind.PLAYER and not hearing.shuts_out(game, target, speaker):
                hearing.notify(game, target, sent, speaker, tagged=True)


def _machines(game: Mush, room: Obj) -> list[Obj]:
    """In PennMUSH, forwarded text sets off no listening code."""
    return [room, *(obj for obj in game.world.listening(room.id) if obj.kind is not Kind.PLAYER)]
