"""What each room with a map keeps while no fight holds it, and when it is reset."""

import hashlib
import json
from collections.abc import Container

import attrs

from mush.engine.inputs import PLACE, Json
from mush.world.base_game import BaseGame
from mush.world.objects import Kind, Obj
from mush.world.saved import Contents

RESET = "reset"  # In a room's `data`: the seconds for which it must be empty, or `NEVER`.
NEVER = "never"

_RECORD = "place"
_SPOT = (PLACE, "stance")  # The keys of a fighter's state that say where they stand.


@attrs.define
class Place:
    """One room's map, as the last fight on it left it."""

    layout: str = ""  # A digest of the map to which `ground` belongs.
    ground: Json = attrs.field(factory=dict)  # `Fight.remains`
    spots: dict[str, Json] = attrs.field(factory=dict)  # By dbref, for those still in the room.
    displaced: list[str] = attrs.field(factory=list)  # Absent players who lost a tile to a reset.
    used: bool = True  # Whether there is anything to reset.


class Places:
    """Stores each map's doors, breakage and explored ground, and everyone's tile."""

    def __init__(self, game: BaseGame, contents: Contents) -> None:
        self._game = game
        stored = contents.records.get(_RECORD, {}).items()
        self._places = {int(room): Place(**json.loads(body)) for room, body in stored}
        self._empty_since: dict[int, float] = {}  # Not stored, so time down does not count.

    def ground(self, room: int, layout: object) -> Json:
        """What is left on this map. If the room's map is another by now, nothing is."""
        place, digest = self._changing(room), _digest(layout)
        if place.layout != digest:
            place.layout, place.ground = digest, {}
        return place.ground

    def keep_ground(self, room: int, remains: Json) -> None:
        self._changing(room).ground = remains

    def spot(self, obj: Obj) -> Json | None:
        """Where they last stood in the room that they are in."""
        place = self._places.get(obj.location)
        return place.spots.get(obj.ref) if place else None

    def keep_spot(self, obj: Obj, state: Json) -> None:
        self._changing(obj.location).spots[obj.ref] = {key: state.get(key) for key in _SPOT}

    def drop_spot(self, obj: Obj) -> bool:
        """Forget their tile. Returns whether a reset had already taken it."""
        if (place := self._places.get(obj.location)) is None:
            return False
        if displaced := obj.ref in place.displaced:
            place.displaced.remove(obj.ref)
        if place.spots.pop(obj.ref, None) or displaced:
            self._save(obj.location)
        return displaced

    def forget(self, obj: Obj) -> None:
        """Drop all that is kept under its dbref, which may be another's next."""
        self.drop_spot(obj)
        if self._places.pop(obj.id, None):
            self._save(obj.id)
        for room, place in self._places.items():
            if place.ground.get("known", {}).get(obj.ref):
                known = {side: v for side, v in place.ground["known"].items() if side != obj.ref}
                place.ground = {**place.ground, "known": known}  # An input log shares the old one.
                self._save(room)

    def reset_seconds(self, room: int) -> float | None:
        """How long it must be empty to be reset. None if it never is."""
        usual, obj = self._game.settings.game.room_reset_seconds, self._game.world.get(room)
        chosen = obj.data.get(RESET, usual) if obj else usual
        return None if chosen == NEVER else float(chosen)

    def reset_empty(self, in_use: Container[int]) -> None:
        """Reset the rooms that have had neither a fight nor a connected player for long enough."""
        now, before, self._empty_since = self._game.steady.now(), self._empty_since, {}
        for room in [room for room, place in self._places.items() if place.used]:
            if room not in in_use and not self._game.sessions.in_room(room):
                since = self._empty_since[room] = before.get(room, now)
                if (seconds := self.reset_seconds(room)) is not None and now - since >= seconds:
                    self.reset(room)

    def reset(self, room: int) -> None:
        """Make it as it was built. Things with no post to go back to stay where they are."""
        old, new = self._places.get(room, Place()), Place(used=False)
        for obj in self._game.world.contents(room):
            if obj.kind is Kind.PLAYER:
                new.displaced += [obj.ref] * (obj.ref in old.spots or obj.ref in old.displaced)
            elif obj.ref in old.spots and post_of(obj) is None:
                new.spots[obj.ref] = old.spots[obj.ref]
        self._places[room] = new
        self._save(room)

    def _changing(self, room: int) -> Place:
        place = self._places.setdefault(room, Place())
        place.used = True
        self._empty_since.pop(room, None)
        self._save(room)
        return place

    def _save(self, room: int) -> None:
        def stored() -> Json | None:
            place = self._places.get(room)
            return attrs.asdict(place, recurse=False) if place else None

        self._game.world.changes.record(_RECORD, str(room), stored)


def post_of(obj: Obj) -> str | None:
    """The tile that a builder has given it, if it is at home."""
    return obj.data.get(PLACE) if obj.home == obj.location else None


def _digest(layout: object) -> str:
    return hashlib.sha256(json.dumps(layout, sort_keys=True).encode()).hexdigest()[:16]
