"""Following every fight in the game."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from itertools import product

from mush import plugins
from mush.combat.room_fight import RoomFight
from mush.engine.events import Event
from mush.engine.inputs import Json
from mush.world.objects import Obj

log = logging.getLogger(__name__)


class FightListener:
    """Override what you want to hear of. Most are called in the middle of a fight's step.

    Only `preparing`, `settled`, `edited`, `engaged`, `waiting` and `ticked` may apply inputs.
    """

    def preparing(self, room: int | None) -> None:
        """An order or a step is about to be taken in this room, or with None a segment in all."""

    def edited(self, obj: Obj, change: str) -> None:
        """A fighter has been changed from outside the rules: by this edit, or by an "undo"."""

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """These have happened. With no room fight, they did so out of combat."""

    def settled(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        """They have all been told of, and a fight that they ended has been put away."""

    def engaged(self, actor: Obj, room_fight: RoomFight) -> None:
        """An attack is due, and its target has just been brought into the attacker's fight."""

    def waiting(self, room_fight: RoomFight) -> None:
        """An untimed fight has moved, and waits again."""

    def ticked(self) -> None:
        """Every fight has had its segment."""

    def joining(self, obj: Obj, state: Json, room_fight: RoomFight) -> None:
        """An object is about to come into a fight, in this state."""

    def joined(self, obj: Obj, room_fight: RoomFight) -> None:
        """An object has come into a fight."""

    def withdrawing(self, obj: Obj, room_fight: RoomFight) -> None:
        """The host is about to take an object out of its fight."""

    def departed(self, obj: Obj, room_fight: RoomFight) -> None:
        """An object is out of its fight."""

    def disbanding(self, room_fight: RoomFight) -> None:
        """A fight is being put away. Its fighters are still in it."""

    def removed(self, obj: Obj) -> None:
        """An object is no fighter any more. If it is destroyed, its dbref may be another's next."""

    def changed(self, obj: Obj, afresh: bool = False) -> None:
        """A fighter's gauges or status may differ. If `afresh`, show them even if they do not."""

    def heard(self, obj: Obj) -> None:
        """Someone has given an order, or otherwise shown that they are there."""

    def sealed(self, room_fight: RoomFight) -> None:
        """A fight has a new seed, none of whose rolls has been told yet."""

    def revealed(self, room_fight: RoomFight) -> None:
        """The save that ends a fight is being taken, so its seeds may be shown."""

    def noticed(self, player: Obj, text: str) -> None:
        """There is a system line for a player, who may not be connected."""

    def awaited(self, obj: Obj, room_fight: RoomFight) -> None:
        """An untimed fight has begun to wait for a thing that neither bot nor player runs."""

    def prompting(self, player: Obj, room_fight: RoomFight) -> None:
        """A player in a mission is about to be told that they can act."""

    def unseated(self, player: Obj) -> None:
        """A player has left their seat in a mission, or it is ending."""

    def missed(self, player: Obj, room_fight: RoomFight, reminder: str) -> None:
        """A fight is waiting for a player who is not connected. It is told once a wait."""


class Listeners(FightListener):
    """Passes each call on to the listeners that override it, in the order of their adding.

    A fault in a plugin's listener is logged, and goes no further.
    """

    def __init__(self) -> None:
        names = [name for name in vars(FightListener) if not name.startswith("_")]
        self._methods: dict[str, list[Callable[..., None]]] = {name: [] for name in names}
        for name, methods in self._methods.items():
            if name != "ticked":
                setattr(self, name, partial(_call_each, methods))

    def add(self, *listeners: FightListener) -> None:
        for listener, (name, methods) in product(listeners, self._methods.items()):
            if getattr(type(listener), name) is not getattr(FightListener, name):
                methods.append(plugins.guarded(getattr(listener, name)))

    def ticked(self) -> None:
        for ticked in self._methods["ticked"]:
            try:
                ticked()
            except Exception:
                log.exception("A fault in %s", ticked.__qualname__)


def _call_each(methods: list[Callable[..., None]], *args: object, **named: object) -> None:
    for method in methods:
        method(*args, **named)
