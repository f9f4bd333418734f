"""Barriers on a map: where one goes, which a line crosses, and keeping the ground in step."""

from math import ceil
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground.events import Worked
from mush.ground.field import Raised
from mush.ground.layout import Cell
from mush.ground.sight import sees_cell
from mush.ground.things import flight
from mush.rules.hero import walls
from mush.rules.hero.attack_stats import AttackStats, move_for
from mush.rules.hero.effects.barrier import Barrier, Walling
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming, plans
from mush.rules.hero.map.shapes import tile_metres
from mush.rules.hero.map.verbs import AT
from mush.rules.hero.physique import SIGHT

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_FEET_PER_METRE = 3.28
_NO_ROOM = "no_room_for_wall"


def _standing(arena: "Arena") -> list[tuple[Fighter, Walling]]:
    return [(f, wall) for f in arena.fight.roster if (wall := f.condition(Walling))]


def _toward_foe(arena: "Arena", fighter: Fighter, here: Cell) -> Cell | None:
    """The next tile toward the nearest enemy in sight."""
    foes = (f for f in arena.fight.roster if f.up and f.team != fighter.team)
    cells = [arena.cell_of(f) for f in foes if arena.side_sees(fighter.team, f.id)]
    if not cells:
        return None
    (x, y, level), distance = arena.layout.xyz(here), arena.ground.distance
    col, row, _ = arena.layout.xyz(min(cells, key=lambda cell: distance(here, cell)))
    if abs(col - x) >= abs(row - y):
        return arena.layout.at(x + (1 if col > x else -1), y, level)
    return arena.layout.at(x, y + (1 if row > y else -1), level)


def site(arena: "Arena", fighter: Fighter, key: str, order: Order) -> list[Cell] | str:
    """The tiles of the wall, middle first, as far as the side knows; or why there are none."""
    power, move = fighter.derived.powers[key], move_for(fighter.derived, key)
    assert isinstance(power, Barrier)
    here, known, layout = arena.cell_of(fighter), arena.known(fighter), arena.layout
    behind = arena.cell_of(arena.fight.fighters[order.target or fighter.id])
    tile = (order.terms or {}).get(AT)
    middle = _toward_foe(arena, fighter, behind) if tile is None else plans.tile_named(arena, tile)
    if middle is None or isinstance(middle, str):
        return middle or _NO_ROOM
    taken = arena.ground.fog.blocked(fighter.team) | {here}

    def clear(cell: Cell) -> bool:
        return known.walkable(cell) and known.feature(cell) is None and cell not in taken

    if not (clear(middle) and sees_cell(arena.ground, fighter.id, middle)):
        return _NO_ROOM
    if isinstance(move, AttackStats) and not aiming.reaches(arena, fighter, move, here, middle):
        return _NO_ROOM
    (x, y, _), (col, row, level) = layout.xyz(behind), layout.xyz(middle)
    across, down = (0, 1) if abs(col - x) >= abs(row - y) else (1, 0)
    count = min(ceil(power.length / tile_metres(known)), layout.width + layout.height)
    offsets = ((n + 1) // 2 * (1 if n % 2 else -1) for n in range(count))
    cells = (layout.at(col + across * n, row + down * n, level) for n in offsets)
    return [cell for cell in cells if cell is not None and clear(cell)]


def raise_wall(arena: "Arena", fighter: Fighter, key: str, order: Order) -> None:
    """It takes the place of their last one, and leaves a gap where something is in its way."""
    fight, ground, power = arena.fight, arena.ground, fighter.derived.powers[key]
    assert isinstance(power, Barrier)
    if isinstance(cells := site(arena, fighter, key, order), str):
        return
    if old := fighter.condition(Walling):
        walls.take_down(fight, fighter, old)
    lying = {other.place for other in fight.roster}
    clear = (c for c in cells if ground.walkable(c) and ground.feature(c) is None)
    tiles = [tile for tile in map(arena.layout.name_of, clear) if tile not in lying]
    if tiles:
        wall = Walling(tiles=" ".join(tiles), metres=power.height)
        power.stand(fight, fighter, key, fighter, wall)
        tell(arena, fighter, wall, "raised")


def draw(arena: "Arena") -> None:
    """Make the ground hold just the walls that stand."""
    wanted = {
        cell: Raised(
            wall.metres * _FEET_PER_METRE, SIGHT in wall.opaque.split(), max(wall.physical, 1)
        )
        for _, wall in _standing(arena)
        for cell in map(arena.layout.cell, wall.tiles.split())
        if cell is not None
    }
    if wanted != arena.ground.raised:
        for cell in sorted(wanted.keys() | arena.ground.raised.keys()):
            arena.ground.set_raised(cell, wanted.get(cell))
        arena.look()


def tell(arena: "Arena", who: Fighter, wall: Walling, outcome: str) -> None:
    arena.fight.emit(Worked(who.id, outcome, "barrier", wall.tiles.split()[0]))
    draw(arena)


def at(arena: "Arena", cell: Cell) -> tuple[Fighter, Walling] | None:
    tile = arena.layout.name_of(cell)
    return next((pair for pair in _standing(arena) if tile in pair[1].tiles.split()), None)


def seen_between(arena: "Arena", one: Fighter, other: Fighter) -> bool:
    known = arena.known(one)
    return not known.raised.keys().isdisjoint(flight(known, *map(arena.cell_of, (one, other))))


def between(arena: "Arena", one: Fighter, other: Fighter) -> list[tuple[Fighter, Walling]]:
    """The walls on the line from one to the other. An attack from another level clears them."""
    start, end = arena.cell_of(one), arena.cell_of(other)
    if not arena.ground.raised or arena.layout.xyz(start)[2] != arena.layout.xyz(end)[2]:
        return []
    crossed = (at(arena, cell) for cell in flight(arena.ground, start, end))
    return list({pair[0].id: pair for pair in crossed if pair}.values())
