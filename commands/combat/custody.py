"""Takes the carried along with their carriers, and lets captives go when the world says so."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from commands.core import extensions
from commands.hero import hero_view
from commands.place import rules
from commands.place.motion import move
from mush.combat.consent import RoomPolicy, handling_obstacle, policy_of
from mush.combat.listener import FightListener
from mush.combat.room_fight import RoomFight, WorldFight
from mush.engine.events import Event
from mush.engine.inputs import Order
from mush.rules.hero.effects.captive import Bound, Carrying, Lifted, Surrendered, Tied, load_of
from mush.rules.hero.endings import ESCAPE
from mush.world.objects import Obj
from mush.world.saved import Contents

if TYPE_CHECKING:
    from commands.core.mush import Mush


def _free(game: "Mush", obj: Obj, *names: str) -> None:
    game.fights.edit(obj, "free", list(names))


def _burden(game: "Mush", carrier: Obj, room: int) -> Obj | None:
    """Whom they carry, if that one is still down in this room."""
    load = load_of(hero_view(game, carrier).me)
    burden = game.world.by_ref(load.whom) if load else None
    if burden is None or burden.location != room or not game.fighters.can_fight(burden):
        return None
    held = game.is_present(burden) and game.fighters.status(burden).subdued
    return burden if held else None


@extensions.part
class Custody(FightListener):
    """Watches carriers and tied-up NPCs. The rules hold all of the state."""

    def __init__(self, game: "Mush", _: Contents) -> None:
        self.game = game
        self._watched = dict.fromkeys(filter(game.fighters.is_active, game.fighters.characters))
        self.in_transit: set[Obj] = set()
        game.listeners.add(self)

    def reported(self, events: Sequence[Event], room_fight: RoomFight | None) -> None:
        for event in events:
            if type(event) in (Lifted, Tied) and isinstance(room_fight, WorldFight | None):
                who = event.who if type(event) is Lifted else event.involves()
                self._watched[self.game.fighters.obj(who or "")] = None

    def edited(self, obj: Obj, change: str) -> None:
        if change == "undo":
            self._watched[obj] = None

    def removed(self, obj: Obj) -> None:
        """Whoever gets its dbref next is not being carried."""
        self._watched.pop(obj, None)
        for other in list(self._watched):
            if (load := load_of(hero_view(self.game, other).me)) and load.whom == obj.ref:
                _free(self.game, other, Carrying.name)

    def ticked(self) -> None:
        game = self.game
        for obj in list(self._watched):
            me, room_fight = hero_view(game, obj).me, game.fighters.room_fight_of(obj)
            if room_fight is not None and room_fight.pause is not None:
                continue
            if load_of(me):
                if not (game.is_present(obj) and _burden(game, obj, obj.location)):
                    _free(game, obj, Carrying.name)
            elif (bonds := me.condition(Bound)) is None:
                del self._watched[obj]
            elif me.state == "ok" and not bonds.trying and _has_a_will(game, obj):
                game.orders.give(obj, Order(obj.ref, ESCAPE, repeat=True))


def _has_a_will(game: "Mush", obj: Obj) -> bool:
    """Whether a bot gives its orders."""
    return game.fighters.characters[obj].bot not in (None, "dummy") and (
        obj not in game.sessions.pilots
    )


@extensions.MOVED
def _moved(game: "Mush", obj: Obj, came_from: int) -> None:
    if came_from == obj.location or not game.fighters.is_active(obj):
        return
    if not (me := hero_view(game, obj).me).conditions:
        return
    mock = policy_of(game.world.get(came_from)) is RoomPolicy.MOCK
    if mock and (me.captive or load_of(me)):
        _free(game, obj, Surrendered.name, Bound.name, Carrying.name)
    elif load_of(me):
        game.runner.defer(obj, partial(_bring_along, game, obj, came_from))
    elif me.condition(Surrendered) and obj not in game.part(Custody).in_transit:
        _free(game, obj, Surrendered.name)


def _bring_along(game: "Mush", carrier: Obj, came_from: int) -> None:
    """The one who is carried passes no lock. Without consent, they go no further than its room."""
    if not game.fighters.is_active(carrier) or (place := game.world.get(carrier.location)) is None:
        return
    if (burden := _burden(game, carrier, came_from)) is None or not rules.fits(game, burden, place):
        _free(game, carrier, Carrying.name)
        return
    in_transit = game.part(Custody).in_transit
    in_transit.add(burden)
    try:
        game.sessions.announce(burden, f"{carrier.name} takes you along.")
        move(game, burden, place, by=carrier)
    finally:
        in_transit.discard(burden)
    if game.fighters.is_active(carrier) and game.fighters.room_fight_of(carrier):
        game.fights.edit(carrier, "arrived")
    if policy_of(place) is RoomPolicy.CONSENT and handling_obstacle(game.fighters, carrier, burden):
        _free(game, carrier, Carrying.name)
