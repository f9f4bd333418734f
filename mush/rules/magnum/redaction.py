"""Which sides perceive an event, and how much of it."""

from typing import TYPE_CHECKING

from mush.engine.events import Event, Fog
from mush.engine.inputs import Json
from mush.ground.events import Worked
from mush.ground.layout import Cell
from mush.ground.redaction import ELSEWHERE, fog_by_side
from mush.rules.magnum.events import Attacked

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

_FROM_THE_DARK: Json = {"who": None, "label": "attack"}


def fog_of(fight: "MagnumFight", event: Event, cell: Cell | None) -> Fog | None:
    sides = {side: fight.members_of(side) for side in fight.sides}
    return fog_by_side(event, sides, lambda side: _redaction(fight, side, event, cell))


def _redaction(fight: "MagnumFight", side: str, event: Event, cell: Cell | None) -> Json | None:
    actor, target = (fight.units.get(who or "") for who in (event.who, event.involves()))
    sees_actor = actor is not None and fight.side_sees(side, actor)
    redaction: Json = {} if sees_actor or actor is None else {"who": None}
    if target is not None:
        if fight.side_sees(side, target):
            return _FROM_THE_DARK if redaction and isinstance(event, Attacked) else redaction
        # A blast must not show its thrower whom it caught in the dark.
        if not sees_actor or (actor and not fight.side_sees(actor.side, target)):
            return None
        if isinstance(event, Attacked):
            unknown = {"outcome": "unseen", "hit": False, "hits": 0, "damage": 0}
            return {"target": None, **unknown} if event.action == "shoot" else None
        return {"target": None}
    if cell is None:
        return {} if sees_actor or actor is None else None
    if fight.field.fog.in_view(side) >> cell & 1:
        return redaction
    own = actor is not None and actor.side == side
    if isinstance(event, Worked):
        return {} if own and actor and fight.field.distance(actor.cell, cell) <= 1 else None
    return {} if own else ELSEWHERE if sees_actor else None
