"""Doors, breakage and blasts, as every rule set has them."""

from collections.abc import Collection

from mush.ground.field import Cell, Field
from mush.ground.rays import crossings

BROKEN, EXPLODED = "broken", "exploded"

_SOLID = ("wall", "door")


def within_reach(field: Field, here: Cell, cell: Cell) -> bool:
    return cell == here or field.adjacent(here, cell)


def door_problem(known: Field, cell: Cell, opening: bool, taken: Collection[Cell]) -> str | None:
    """Why it cannot be opened or closed, as a refusal's outcome. Only trying finds a lock."""
    if (feature := known.feature(cell)) is None or feature.kind != "door":
        return "no_door"
    if opening:
        return "already_open" if known.is_open(cell) else None
    if not known.is_open(cell):
        return "already_closed"
    return "tile_taken" if cell in taken else None


def batter(field: Field, cell: Cell, points: int, explosive: bool = False) -> str:
    """Damage what stands on a tile. It gives the outcome of a `Worked`."""
    feature = field.feature(cell)
    if feature is None or points <= 0 or not field.yields(cell, explosive):
        return "unharmed"
    if not field.damage(cell, points, explosive):
        return "hit"
    return EXPLODED if feature.explosive else BROKEN


def is_solid(field: Field, cell: Cell) -> bool:
    """A wall or a shut door. Blasts and thrown things pass over or through all else."""
    feature = field.feature(cell)
    return feature is not None and feature.kind in _SOLID and feature.blocks_walk


def flight(field: Field, start: Cell, end: Cell, clears_feet: float = 0.0) -> list[Cell]:
    """The straight line on `start`'s level, to `end` or to the first solid tile above that height.

    The corner between two such tiles is shut.
    """
    layout = field.layout
    (x1, y1, _), (x2, y2, _) = layout.xyz(start), layout.xyz(end)
    right, down = (1 if x2 >= x1 else -1), (layout.width if y2 >= y1 else -layout.width)

    def stops(cell: Cell) -> bool:
        return is_solid(field, cell) and field.tiles[cell].screen_feet >= clears_feet

    cells = [start]
    for x, y, corner, _, _ in crossings(abs(x2 - x1), abs(y2 - y1)):
        cell = start + x * right + y * down
        if corner and stops(cell + right) and stops(cell + down):
            break
        if not corner and cell != start:
            cells.append(cell)
            if stops(cell):
                break
    return cells


def blast(field: Field, centre: Cell, radius: int) -> dict[Cell, int]:
    """The tiles that a blast strikes, nearest first, with their distances. Walls shield."""
    near = sorted((field.distance(centre, cell), cell) for cell in field.around(centre, radius))
    return {cell: tiles for tiles, cell in near if flight(field, centre, cell)[-1] == cell}
