"""Attributes that run when the game starts, and when a player comes or goes."""

from collections.abc import Iterable

from commands.code.kept import STARTUP, KeptQueue
from commands.code.waiting import SEMAPHORE
from commands.core import extensions
from commands.core.mush import Mush
from mush.world.objects import Kind, Obj

_STARTING_AT_ONCE = 10


def _starters(objects: Iterable[Obj]) -> list[Obj]:
    return [obj for obj in objects if obj.may_have(STARTUP) and obj.text(STARTUP)]


def start(game: Mush, objects: Iterable[Obj]) -> None:
    for obj in _starters(objects):
        if entry := game.runner.trigger(obj, STARTUP, obj):
            entry.startup, entry.kept, entry.trail, entry.repeats = obj.id, False, (), 0


@extensions.STARTED
def _start_all(game: Mush) -> None:
    if game.rebooted:  # Or each loop that a STARTUP began would run twice over.
        return
    objects, runner = list(game.world.objects.values()), game.runner
    stopped_cleanly = game.part(KeptQueue).restore()
    for obj in (obj for obj in objects if obj.may_have(SEMAPHORE)):
        if stopped_cleanly:
            runner.carried_over.add((obj.id, SEMAPHORE))
        elif obj.attributes.pop(SEMAPHORE, None) is not None:  # What it counted is lost.
            game.world.save(obj)
    for obj in _starters(objects) if game.options.on("startups") else ():
        start(game, [obj])
        # Or an owner of many would be taken for a runaway.
        for _ in range(runner.queue.count(obj.owner) - _STARTING_AT_ONCE):
            if not runner.run_next(others_wait=False):
                break


def _tell_watchers(game: Mush, player: Obj, attribute: str) -> None:
    world, watchers = game.world, [player]
    if (place := world.get(player.location)) is not None:
        if game.options.on("room_connects"):
            watchers.append(place)
        if (zone := world.get(place.zone)) is not None:
            watchers += world.contents(zone.id) if zone.kind is Kind.ROOM else [zone]
    if (master := game.master_room) is not None:
        watchers += [master, *world.contents(master.id)]
    connections = str(len(game.sessions.of(player)))
    for obj in dict.fromkeys(watchers):
        game.runner.trigger(obj, attribute, player, ("", connections))


@extensions.CONNECTED
def _connected(game: Mush, player: Obj) -> None:
    _tell_watchers(game, player, "ACONNECT")


@extensions.DISCONNECTED
def _disconnected(game: Mush, player: Obj) -> None:
    _tell_watchers(game, player, "ADISCONNECT")
