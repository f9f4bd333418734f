"""Repairs, so that the game can trust every reference in an imported world."""

from collections.abc import Callable, Iterator

from mush.importing.dump import Dump, OldObject
from mush.world.objects import GOD, NOTHING, Kind

_VARIABLE, _HOME = -2, -3  # Where an exit may lead, besides a place.


def mend(dump: Dump, lobby: int) -> None:
    for obj in dump.objects.values():
        _mend_references(dump, obj, lobby)
    for obj in _loops(dump, lambda each: each.location):
        obj.location = lobby
        dump.report.add("Inside itself, so moved to the lobby", obj.id)
    for obj in _loops(dump, lambda each: each.parent):
        obj.parent = NOTHING
        dump.report.add("Its own ancestor, so left with no parent", obj.id)
    _mend_names(dump)


def _mend_references(dump: Dump, obj: OldObject, lobby: int) -> None:
    objects, report = dump.objects, dump.report

    def is_player(dbref: int) -> bool:
        return dbref in objects and objects[dbref].kind is Kind.PLAYER

    def is_place(dbref: int) -> bool:
        return dbref in objects and objects[dbref].kind is not Kind.EXIT

    if not is_player(obj.owner):
        obj.owner = obj.id if obj.kind is Kind.PLAYER else GOD
        # Code that ran as a lost player must not start to run as the first wizard.
        if obj.kind is not Kind.PLAYER:
            obj.flags.add("HALT")
        report.add("Owner missing, so given to #1 and halted (a player owns themselves)", obj.id)
    for name, attribute in obj.attributes.items():
        if not is_player(attribute.owner):
            locked = "locked" in attribute.flags  # The object's owner must not gain the key.
            obj.attributes[name] = attribute._replace(owner=GOD if locked else obj.owner)
    for kind, lock in obj.locks.items():
        if lock.owner is not None and not is_player(lock.owner):
            creator = objects.get(lock.owner)  # PennMUSH names the object that set it.
            owner = creator.owner if creator and is_player(creator.owner) else GOD
            obj.locks[kind] = lock._replace(owner=owner)
    if obj.parent != NOTHING and obj.parent not in objects:
        obj.parent = NOTHING
        report.add("Parent missing, so cleared", obj.id)
    if obj.zone != NOTHING and obj.zone not in objects:
        obj.zone = NOTHING
        report.add("Zone missing, so cleared", obj.id)
    if obj.kind in (Kind.ROOM, Kind.EXIT):
        if not is_place(obj.home) and obj.home not in (NOTHING, _VARIABLE, _HOME):
            obj.home = NOTHING
            report.add("Destination or drop-to missing, so unlinked", obj.id)
    elif not is_place(obj.home) or obj.home == obj.id:
        obj.home = lobby
        report.add("Home missing, so set to the lobby", obj.id)
    if obj.kind is not Kind.ROOM and not is_place(obj.location):
        obj.location = obj.owner if obj.kind is Kind.EXIT else obj.home
        report.add("Location missing, so sent home (an exit goes to its owner)", obj.id)


def _loops(dump: Dump, step: Callable[[OldObject], int]) -> Iterator[OldObject]:
    """One member of each loop."""
    reached_from: dict[int, int] = {}
    for start in dump.objects:
        at = start
        while at in dump.objects and at not in reached_from:
            reached_from[at] = start
            at = step(dump.objects[at])
            if reached_from.get(at) == start:
                yield dump.objects[at]


def _mend_names(dump: Dump) -> None:
    taken: set[str] = set()
    for _, obj in sorted(dump.objects.items()):
        name = obj.name or f"Nameless_{obj.id}"
        if obj.kind is Kind.PLAYER:
            while name.casefold() in taken:
                name += f"_{obj.id}"
            taken.add(name.casefold())
        if name != obj.name:
            obj.name = name
            dump.report.add("Name empty or taken, so changed", obj.id, name)
