"""What the two dialects' `examine` have in common."""

import re
from collections.abc import Iterable, Iterator

from commands.attributes.flag_views import flag_names, labelled
from commands.core import slots
from commands.core.call import Call
from commands.core.finding import known_in
from mush.engine.inputs import MAP
from mush.world.objects import NOTHING, Kind, Obj

_UNUSUAL = {-2: "*VARIABLE*", -3: "*HOME*"}


class Inspection:
    """One object, as one viewer examines it."""

    def __init__(self, call: Call, obj: Obj) -> None:
        self.game, self.viewer, self.obj = call.game, call.actor, obj
        self.switches = call.switches
        self.pennies = obj.data.get("pennies", 0)

    def label(self, dbref: int, absent: str = "*NOTHING*") -> str:
        obj = self.game.world.get(dbref)
        return labelled(self.game, self.viewer, obj) if obj else absent

    def key(self, text: str) -> str:
        """A lock's key, with names for its dbrefs."""
        return re.sub(r"(?<![:/^])#(\d+)", lambda ref: self.label(int(ref[1]), ref[0]), text)

    def flags(self) -> str:
        names = flag_names(self.game, self.viewer, self.obj)
        return " ".join([f"Type: {self.obj.kind.name} Flags:", *names])

    def map(self) -> Iterator[str]:
        if MAP in self.obj.data:
            yield f"Map: {slots.MAP_SUMMARY.ask(self.obj.data[MAP])}"

    def contents(self) -> list[Obj]:
        return known_in(self.game, self.obj.id, self.viewer)

    def listing(self, title: str, held: list[Obj]) -> Iterator[str]:
        if held:
            yield title
        for other in held:
            self.game.runner.check()
            yield self.label(other.id)

    def places(self) -> Iterator[str]:
        """Its exits, and where it is and belongs."""
        obj, exits = self.obj, self.game.world.exits(self.obj.id)
        if obj.kind is Kind.EXIT:
            yield f"Source: {self.label(obj.location)}"
            yield f"Destination: {self.label(obj.home, _UNUSUAL.get(obj.home, '*UNLINKED*'))}"
            return
        yield from self.listing("Exits:", exits)
        if not exits and (self.game.mux or obj.kind is Kind.ROOM):
            yield "No exits."
        if obj.kind is not Kind.ROOM:
            yield f"Home: {self.label(obj.home)}"
            yield f"Location: {self.label(obj.location)}"
        elif obj.home != NOTHING:
            yield f"Dropped objects go to: {self.label(obj.home, '*HOME*')}"

    def next(self) -> int:
        """The dbref that follows it in its place."""
        obj, world = self.obj, self.game.world
        if obj.kind is Kind.EXIT:
            fellows = world.exits(obj.location)
        else:
            fellows = known_in(self.game, obj.location, self.viewer)
        return first(fellows[fellows.index(obj) + 1 :]) if obj in fellows else NOTHING


def first(objects: Iterable[Obj]) -> int:
    return next((obj.id for obj in objects), NOTHING)
