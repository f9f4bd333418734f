"""Being knocked across a map, and falling."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mush.ground.layout import Cell
from mush.ground.things import is_solid
from mush.rules.hero import events, health
from mush.rules.hero.catalog import Against
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import walking
from mush.rules.hero.map.shapes import METRES_PER_FOOT, tile_metres
from mush.rules.hero.meeting import normal_harm
from mush.rules.hero.motion import Pushed, airborne, clinging

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_HARD_GROUND = 30  # The PD + BODY of a cliff, and the most dice of a fall.
_METRES_PER_DIE = 2


def _ray(arena: "Arena", origin: Cell, start: Cell, tiles: int) -> Iterator[Cell]:
    """The tiles past `start` on the line from `origin`, up to the map's edge."""
    (x0, y0, _), (x, y, level) = arena.layout.xyz(origin), arena.layout.xyz(start)
    across, down = (x - x0, y - y0) if (x, y) != (x0, y0) else (1, 0)
    longest = max(abs(across), abs(down))
    for n in range(1, tiles + 1):
        col, row = x + round(across * n / longest), y + round(down * n / longest)
        cell = arena.layout.at(col, row, level)
        if cell is None:
            return
        yield cell


def below(arena: "Arena", cell: Cell) -> Cell:
    """The first tile at or under this one that is not open air, or else the lowest."""
    plane = arena.layout.width * arena.layout.height
    while cell >= plane and arena.ground.is_air(cell):
        cell -= plane
    return cell


def _obstacle(arena: "Arena", here: Cell, cell: Cell) -> tuple[str, int] | None:
    ground, (x, y, level) = arena.ground, arena.layout.xyz(here)
    col, row, _ = arena.layout.xyz(cell)
    corners = [c for c in (arena.layout.at(col, y, level), arena.layout.at(x, row, level)) if c]
    if len(corners) == 2 and all(is_solid(ground, corner) for corner in corners):
        cell = corners[0]
    if (feature := ground.feature(cell)) is not None and feature.blocks_walk:
        return feature.name, feature.hit_points
    if ground.floor(cell) - ground.floor(here) > arena.numbers.reach_feet:
        return "cliff", _HARD_GROUND
    return None


def push(arena: "Arena", victim: Fighter, away_from: Fighter, metres: int) -> Pushed:
    """They fly over other people and gaps, and end on the last free tile that they can lie on."""
    ground, start, size = arena.ground, arena.cell_of(victim), tile_metres(arena.ground)
    cells, stop = [start], None
    for cell in _ray(arena, arena.cell_of(away_from), start, round(metres / size)):
        if stop := _obstacle(arena, cells[-1], cell):
            break
        cells.append(cell)
    pushed = Pushed(round((len(cells) - 1) * size), *stop) if stop else Pushed(metres)
    while len(cells) > 1 and not _has_room(arena, below(arena, cells[-1])):
        cells.pop()
    if len(cells) > 1:
        end = below(arena, cells[-1])
        health.untangle(arena.fight, victim)
        victim.reaching = victim.climbing = None
        if victim.up:
            walking.travel(arena, victim, list(dict.fromkeys((*cells, end))), "thrown")
        else:
            victim.place, victim.stance = arena.layout.name_of(end), None
        if not (airborne(victim) or clinging(victim)):
            drop(arena, victim, ground.floor(start) - ground.floor(end))
    return pushed


def _has_room(arena: "Arena", cell: Cell) -> bool:
    return arena.ground.walkable(cell) and arena.ground.occupant(cell) is None


def drop(arena: "Arena", victim: Fighter, feet: float) -> None:
    """The damage of a fall. One of no more than a hand's reach does none."""
    if feet <= arena.numbers.reach_feet or victim.dead:
        return
    dice = min(max(int(feet * METRES_PER_FOOT / _METRES_PER_DIE), 1), _HARD_GROUND)
    faces = arena.fight.dice.roll(victim.id, "damage", dice, aside="fall")
    harm = normal_harm(victim, faces, Against.PHYSICAL)
    arena.fight.emit(events.Harmed(victim.id, *harm))
    health.hurt(arena.fight, victim, *harm)
