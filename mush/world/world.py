"""Every object, and the indexes that find them."""

import json
import re
from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from typing import Any

from mush.world.changes import Changes
from mush.world.objects import CREATED, LOCKS, MODIFIED, NO_COMMAND_BY_DEFAULT, NOTHING, Kind, Obj
from mush.world.saved import Contents, ObjectRow

_WORLD = "world"
_NEXT_ID = "next_id"
_REF = re.compile(r"#([0-9]{1,10})(:[0-9]+)?")


class World:
    def __init__(self, contents: Contents, now: Callable[[], float]) -> None:
        self._now = now
        self.changes = Changes()
        self.dirty: set[int] = set()  # Places that have changed, until the feed has looked.
        self.objects: dict[int, Obj] = {}
        self.players: dict[str, Obj] = {}  # By case-folded name.
        self._inside: dict[int, dict[Obj, None]] = {}  # In order of arrival.
        self._exits: dict[int, dict[Obj, None]] = {}
        self._owned: dict[int, dict[Obj, None]] = {}
        self._attentive: dict[int, dict[Obj, None]] = {}  # Filled a place at a time, when asked.
        self._listening: dict[int, dict[Obj, None]] = {}  # Likewise.
        self._aliases: dict[str, Obj] | None = None
        self.debugged: set[int] = set()  # Those set DEBUG.
        self._owners: dict[int, Obj] | None = None  # See `inherit_ranks`.
        # What all objects of a kind inherit from last, if the game's options name one.
        self.ancestor: Callable[[Kind], Obj | None] = lambda kind: None
        self.changed: Callable[[], None] = lambda: (
            None
        )  # Told of each change to an object or a note.
        loaded = [Obj(row) for row in contents.objects]
        for obj in loaded:
            self._index(obj)
        self._arrivals = 0
        for obj in sorted(loaded, key=attrgetter("arrived")):
            self._arrivals = max(obj.arrived, 0)
            if obj.location != NOTHING:
                self._holder(obj).setdefault(obj.location, {})[obj] = None
        self._notes = {k: json.loads(v) for k, v in contents.records.get(_WORLD, {}).items()}
        self._next_id = max(max(self.objects, default=-1) + 1, self.note(_NEXT_ID, 0))

    def inherit_ranks(self) -> None:
        """From now on INHERIT gives an object its owner's rank, as in TinyMUX."""
        self._owners = self.objects
        for obj in self.objects.values():
            obj.owners = self.objects

    def note(self, key: str, default: Any = None) -> Any:
        """A stored fact about the game as a whole."""
        return self._notes.get(key, default)

    def set_note(self, key: str, value: object) -> None:
        self._notes[key] = value
        self.changed()
        self.changes.record(_WORLD, key, lambda: value)

    @property
    def lobby(self) -> Obj:
        return self.objects[self.note("lobby", 0)]

    def get(self, dbref: int) -> Obj | None:
        return self.objects.get(dbref)

    def by_ref(self, ref: str) -> Obj | None:
        """By a dbref such as #12, or an objid such as #12:1700000000."""
        if (digits := ref[1:]).isdecimal() and ref.isascii() and ref[0] == "#" and len(ref) < 12:
            return self.objects.get(int(digits))
        if (match := _REF.fullmatch(ref)) is None or not (obj := self.objects.get(int(match[1]))):
            return None
        return obj if match[2] is None or obj.objid == ref else None

    def player_named(self, name: str) -> Obj | None:
        """By whole name or alias."""
        if (player := self.players.get(name.casefold())) is not None:
            return player
        if self._aliases is None:
            self._aliases = {
                alias.casefold(): player
                for player in self.players.values()
                if player.may_have("ALIAS")
                for alias in player.names[1:]
            }
        player = self._aliases.get(name.casefold())
        still = player and name.casefold() in map(str.casefold, player.names)
        return player if still and player and player.id in self.objects else None

    def owned_by(self, owner: int) -> Collection[Obj]:
        """A player is among their own."""
        return self._owned.get(owner, ())

    def attentive(self, place: int) -> Collection[Obj]:
        """Those in a place that may have $-commands, so that a crowd costs nothing."""
        if (found := self._attentive.get(place)) is None:
            found = self._attentive[place] = {o: None for o in self.contents(place) if o.attentive}
        return found

    def listening(self, place: int) -> Collection[Obj]:
        """Those in a place that listen, or that may have an Interact lock."""
        if (found := self._listening.get(place)) is None:
            inside = self.contents(place)
            found = self._listening[place] = {o: None for o in inside if o.hears or self._wary(o)}
        return found

    def _wary(self, obj: Obj) -> bool:
        """Whether it or an ancestor has an Interact lock."""
        holder: Obj | None = obj
        seen = []
        while holder is not None and holder not in seen:
            if "Interact" in holder.data.get(LOCKS, ()):
                return True
            seen.append(holder)
            holder = self.objects.get(holder.parent)
        return False

    def contents(self, place: int) -> Collection[Obj]:
        return self._inside.get(place, ())

    def listed(self, place: int) -> list[Obj]:
        """Its contents as a MUSH lists them: the latest to arrive comes first."""
        return list(reversed(self._inside.get(place, {})))

    def exits(self, place: int) -> list[Obj]:
        """The latest comes first."""
        return list(reversed(self._exits.get(place, {})))

    def save(self, obj: Obj) -> None:
        if self.objects.get(obj.id) is not obj:
            return
        self.changes.obj(obj.id, obj)
        self.changed()
        self.dirty.update((obj.id, obj.location))
        obj.patterns = None
        if "DEBUG" in obj.flags:
            self.debugged.add(obj.id)
        else:
            self.debugged.discard(obj.id)
        if "NO_COMMAND" in obj.flags and NO_COMMAND_BY_DEFAULT in obj.data and obj.attentive:
            obj.flags.remove("NO_COMMAND")
        if obj.kind is not Kind.EXIT and (found := self._attentive.get(obj.location)) is not None:
            if obj.attentive:
                found[obj] = None
            else:
                found.pop(obj, None)
        if self._listening and self._wary(obj):
            self._listening.clear()  # Its heirs may be anywhere.
        elif obj.kind is not Kind.EXIT and (found := self._listening.get(obj.location)) is not None:
            if obj.hears:
                found[obj] = None
            else:
                found.pop(obj, None)
        if obj.kind is Kind.PLAYER and self._aliases is not None:
            self._aliases |= {alias.casefold(): obj for alias in obj.names[1:]}

    def touch(self, obj: Obj, only_data: bool = False) -> None:
        """Save it, as changed just now. `only_data` says that no index can be affected."""
        obj.data[MODIFIED] = int(self._now())
        if only_data and self.objects.get(obj.id) is obj:
            self.changes.obj(obj.id, obj)
            self.changed()
        else:
            self.save(obj)

    def create(
        self, kind: Kind, name: str, owner: int | None, location: int = NOTHING, home: int = NOTHING
    ) -> Obj:
        """With no owner, it owns itself."""
        dbref = self._next_id
        self._next_id += 1
        owner = dbref if owner is None else owner
        obj = Obj(ObjectRow(dbref, kind, name, owner, location, home, NOTHING, NOTHING, "{}"))
        obj.data[CREATED] = int(self._now())
        obj.owners = self._owners
        self._index(obj)
        self._put_in(obj)
        self.save(obj)
        return obj

    def rename(self, obj: Obj, name: str) -> None:
        if obj.kind is Kind.PLAYER:
            del self.players[obj.name.casefold()]
            self.players[name.casefold()] = obj
        obj.name = name
        self.save(obj)

    def give_to(self, obj: Obj, owner: int) -> None:
        del self._owned[obj.owner][obj]
        obj.owner = owner
        self._owned.setdefault(owner, {})[obj] = None
        self.save(obj)

    def remove(self, obj: Obj) -> None:
        """Only the bare fact: see `Game.forget`. A dbref is never used again."""
        self._take_out(obj)
        del self.objects[obj.id], self._owned[obj.owner][obj]
        if obj.kind is Kind.PLAYER:
            del self.players[obj.name.casefold()]
        self.changes.obj(obj.id, None)
        self.set_note(_NEXT_ID, self._next_id)

    def _take_out(self, obj: Obj) -> None:
        self.dirty.add(obj.location)
        self._holder(obj).get(obj.location, {}).pop(obj, None)
        self._attentive.get(obj.location, {}).pop(obj, None)
        self._listening.get(obj.location, {}).pop(obj, None)

    def place(self, obj: Obj, location: int) -> None:
        """Only the bare fact. Players and fighters move through `Game.relocate`."""
        self._take_out(obj)
        obj.location = location
        self._put_in(obj)
        self.save(obj)

    def _put_in(self, obj: Obj) -> None:
        obj.arrived = self._arrivals = self._arrivals + 1
        if obj.location != NOTHING:
            self._holder(obj).setdefault(obj.location, {})[obj] = None

    def all_players(self) -> Iterable[Obj]:
        return self.players.values()

    def _holder(self, obj: Obj) -> dict[int, dict[Obj, None]]:
        return self._exits if obj.kind is Kind.EXIT else self._inside

    def _index(self, obj: Obj) -> None:
        self.objects[obj.id] = obj
        if obj.has_flag("DEBUG"):
            self.debugged.add(obj.id)
        self._owned.setdefault(obj.owner, {})[obj] = None
        if obj.kind is Kind.PLAYER:
            self.players[obj.name.casefold()] = obj
