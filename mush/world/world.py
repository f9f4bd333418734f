"""Every object, and the indexes that find them."""

import json
from collections.abc import Collection, Iterable
from typing import Any

from mush.world.changes import Changes
from mush.world.objects import NOTHING, Attribute, Kind, Obj
from mush.world.saved import Contents, ObjectRow

_WORLD = "world"


class World:
    def __init__(self, contents: Contents) -> None:
        self.changes = Changes()
        self.objects: dict[int, Obj] = {}
        self.players: dict[str, Obj] = {}  # By case-folded name.
        self._inside: dict[int, dict[Obj, None]] = {}  # In order of arrival.
        self._exits: dict[int, dict[Obj, None]] = {}
        for row in contents.objects:
            self._index(Obj(row))
        self._next_id = max(self.objects, default=-1) + 1
        self._notes = {k: json.loads(v) for k, v in contents.records.get(_WORLD, {}).items()}

    def note(self, key: str, default: Any = None) -> Any:
        """A stored fact about the game as a whole."""
        return self._notes.get(key, default)

    def set_note(self, key: str, value: object) -> None:
        self._notes[key] = value
        self.changes.record(_WORLD, key, lambda: value)

    @property
    def lobby(self) -> Obj:
        return self.objects[self.note("lobby", 0)]

    def get(self, dbref: int) -> Obj | None:
        return self.objects.get(dbref)

    def by_ref(self, ref: str) -> Obj | None:
        digits = ref[1:]
        plausible = ref.startswith("#") and digits.isascii() and digits.isdigit() and len(ref) < 12
        return self.objects.get(int(digits)) if plausible else None

    def contents(self, place: int) -> Collection[Obj]:
        return self._inside.get(place, ())

    def exits(self, place: int) -> Collection[Obj]:
        return self._exits.get(place, ())

    def save(self, obj: Obj) -> None:
        self.changes.obj(obj.id, obj)

    def create(
        self, kind: Kind, name: str, owner: int | None, location: int = NOTHING, home: int = NOTHING
    ) -> Obj:
        """With no owner, it owns itself."""
        dbref = self._next_id
        self._next_id += 1
        owner = dbref if owner is None else owner
        obj = Obj(ObjectRow(dbref, kind, name, owner, location, home, NOTHING, NOTHING, "{}"))
        self._index(obj)
        self.save(obj)
        return obj

    def set_text(self, obj: Obj, attribute: str, value: str) -> None:
        obj.attributes[attribute] = Attribute(value, obj.owner)
        self.save(obj)

    def place(self, obj: Obj, location: int) -> None:
        """Only the bare fact. Players and fighters move through `Game.relocate`."""
        self._holder(obj).get(obj.location, {}).pop(obj, None)
        obj.location = location
        self._holder(obj).setdefault(location, {})[obj] = None
        self.save(obj)

    def all_players(self) -> Iterable[Obj]:
        return self.players.values()

    def _holder(self, obj: Obj) -> dict[int, dict[Obj, None]]:
        return self._exits if obj.kind is Kind.EXIT else self._inside

    def _index(self, obj: Obj) -> None:
        self.objects[obj.id] = obj
        if obj.location != NOTHING:
            self._holder(obj).setdefault(obj.location, {})[obj] = None
        if obj.kind is Kind.PLAYER:
            self.players[obj.name.casefold()] = obj
