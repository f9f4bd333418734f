"""Callouts, signals and smoke."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground.events import Signalled, Worked
from mush.ground.layout import Cell
from mush.names import matches
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans, verbs
from mush.rules.hero.physique import physique_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_THROWN = ("flare", "marker")


def _thrown(arena: "Arena", fighter: Fighter, kind: str, text: str, tiles: int) -> Cell | str:
    if isinstance(cell := plans.tile_named(arena, text), str):
        return cell
    if fighter.charges_left(kind, arena.numbers.charges.get(kind)) == 0:
        return "no_charges"
    return cell if arena.ground.distance(arena.cell_of(fighter), cell) <= tiles else "too_far"


def _use_up(arena: "Arena", fighter: Fighter, kind: str) -> None:
    if kind in arena.numbers.charges:
        used = fighter.used or {}
        fighter.used = {**used, kind: used.get(kind, 0) + 1}


def signal_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[str, Cell | None] | str:
    if order.verb == verbs.CALLOUT:
        return verbs.CALLOUT, None
    word, _, tile = order.argument.partition(" ")
    signals = arena.ground.optics.signals
    found = matches(word, {name: (name,) for name in signals}) if word else []
    if len(found) != 1:
        return "which_signal"
    if (kind := found[0]) not in _THROWN:
        return kind, None
    tile = tile or (order.terms or {}).get(verbs.AT, "")
    cell = _thrown(arena, fighter, kind, tile, signals[kind].tiles)
    return cell if isinstance(cell, str) else (kind, cell)


def send(arena: "Arena", fighter: Fighter, order: Order, sent: tuple[str, Cell | None]) -> None:
    (kind, cell), fog, name_of = sent, arena.ground.fog, arena.layout.name_of
    signal = arena.ground.optics.signals[kind]
    until = arena.fight.now + signal.segments
    if cell is None:
        foes = fog.call_out(fighter.id, signal.tiles, until)
        if physique_of(fighter.derived).radio > 1:
            allies = (f for f in arena.fight.roster if f.team == fighter.team and f.up)
            for ally in (f for f in allies if physique_of(f.derived).radio):
                fog.tell(ally.id, foes, until)
        tiles = ", ".join(sorted(name_of(there) for there in foes.values()))
        report = f"Enemy at {tiles}." if tiles else "No enemy in sight."
        event = Signalled(fighter.id, kind, report=report)
    else:
        _use_up(arena, fighter, kind)
        fog.mark(fighter.team, cell, signal.radius, until)
        event = Signalled(fighter.id, kind, name_of(cell))
    event.fog = fog.redact_report(fighter.id, signal.tiles, cell)
    arena.fight.emit(event)
    arena.look()


def smoke_at(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    text = order.argument or (order.terms or {}).get(verbs.AT, "")
    return _thrown(arena, fighter, verbs.SMOKE, text, arena.numbers.smoke_throw)


def throw_smoke(arena: "Arena", fighter: Fighter, order: Order, cell: Cell) -> None:
    numbers = arena.numbers
    _use_up(arena, fighter, verbs.SMOKE)
    # It is told first: afterwards nobody could see the tile.
    arena.fight.emit(Worked(fighter.id, verbs.SMOKE, verbs.SMOKE, arena.layout.name_of(cell)))
    arena.ground.add_smoke(cell, numbers.smoke_radius, arena.fight.now + numbers.smoke_segments)
    arena.look()
