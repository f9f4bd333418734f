"""Which sides perceive an event, and how much of it. Every event on a map passes through here."""

from typing import TYPE_CHECKING

from mush.engine.events import Began, Clearance, Event, Fog
from mush.engine.inputs import FighterId, Json
from mush.ground.events import Moved, Signalled, Worked
from mush.ground.layout import Cell
from mush.ground.redaction import fog_by_side
from mush.rules.hero.events import Attacked, WoundUp

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_INTO_THE_DARK: Json = {
    "target": None,
    "outcome": "unseen",
    "hit": False,
    "blocked": False,
    "location": None,
}


def sees_tile(arena: "Arena", side: str, cell: Cell) -> bool:
    return bool(arena.ground.fog.in_view(side) >> cell & 1)


def fog_of(arena: "Arena", event: Event, splash: bool = False) -> Fog | None:
    """Who perceives the event. `splash` is harm to a bystander, shown only to who sees them."""
    if event.clearance is Clearance.HOST or (event.who is None and event.fog is None):
        return event.fog
    sides: dict[str, list[FighterId]] = {}
    for fighter in arena.fight.roster:
        sides.setdefault(fighter.team, []).append(fighter.id)
    return fog_by_side(event, sides, lambda side: _redaction(arena, side, event, splash))


def _redaction(arena: "Arena", side: str, event: Event, splash: bool) -> Json | None:
    actor = arena.fight.fighters.get(event.who or "")
    if actor is None:
        return {}
    sees_actor = arena.side_sees(side, actor.id)
    if isinstance(event, Moved | Signalled) or event.clearance is Clearance.ACTOR:
        return {} if sees_actor else None
    redaction: Json = {} if sees_actor else {"who": None}
    if isinstance(event, Began):
        return redaction
    if isinstance(event, Worked):
        cell = arena.layout.cell(event.tile)
        shown = actor.team == side or (cell is not None and sees_tile(arena, side, cell))
        return redaction if shown else None
    if (target := event.involves()) is None:
        return {} if sees_actor else None
    if arena.side_sees(side, target):
        return redaction
    if splash or not sees_actor:
        return None
    if isinstance(event, Attacked):
        return _INTO_THE_DARK
    return {"target": None} if isinstance(event, WoundUp) else None
