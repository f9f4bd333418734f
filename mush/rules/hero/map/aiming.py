"""Whom a fighter can aim at and reach, and what range and cover do to the shot."""

from typing import TYPE_CHECKING

from mush.engine.inputs import FighterId
from mush.ground.layout import Cell
from mush.ground.paths import step
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.moves import Move, plain_attacks
from mush.rules.hero.profile import Reach

if TYPE_CHECKING:
    from mush.rules.hero.map.board import Board

_FEET_PER_YARD = 3
LYING_FEET = 1.0


def by_hand(move: Move | None) -> bool:
    """No move is a touch, as a medic's is."""
    return move is None or move.reach is Reach.HAND


def may_aim(board: "Board", fighter: Fighter, who: FighterId | None) -> bool:
    if not board.side_sees(fighter.team, who):
        return False
    other, bodies = board.fight.fighters[who or ""], board.ground.bodies
    if other.team == fighter.team or other.id not in bodies:
        return True
    return fighter.id in bodies and board.ground.fog.may_aim(fighter.id, other.id)


def touches(board: "Board", fighter: Fighter, a: Cell, b: Cell) -> bool:
    """Whether a hand reaches: not through a wall's corner, nor far up or down."""
    known = board.known(fighter)
    if a == b:
        return True
    if not known.adjacent(a, b) or (way := step(known, a, b) or step(known, b, a)) is None:
        return False
    return not way.climb or abs(known.floor(a) - known.floor(b)) <= board.numbers.reach_feet


def yards_between(board: "Board", a: Cell, b: Cell) -> float:
    return board.ground.distance(a, b) * board.layout.tile_feet / _FEET_PER_YARD


def in_reach(
    board: "Board", fighter: Fighter, move: Move | None, other: Fighter, cell: Cell | None = None
) -> bool:
    here, there = board.cell_of(fighter) if cell is None else cell, board.cell_of(other)
    if by_hand(move):
        return touches(board, fighter, here, there)
    if yards_between(board, here, there) > board.numbers.range[-1].yards:
        return False
    return here == board.cell_of(fighter) or _shown(board, fighter, other, here) > 0


def _shown(board: "Board", fighter: Fighter, other: Fighter, cell: Cell) -> float:
    """How much of the other is in view. From a tile not yet reached, that is a guess."""
    bodies = board.ground.bodies
    if cell == board.cell_of(fighter) and fighter.id in bodies and other.id in bodies:
        return board.exposure(board.ground, fighter.id, other.id)
    feet = other.feet + bodies[other.id].raised if other.id in bodies else LYING_FEET
    return board.exposure_from(board.known(fighter), cell, fighter.feet, board.cell_of(other), feet)


def ocv_parts(
    board: "Board", fighter: Fighter, move: Move, other: Fighter, cell: Cell | None = None
) -> dict[str, int]:
    if move.reach is Reach.MENTAL:
        return {}
    here, numbers = board.cell_of(fighter) if cell is None else cell, board.numbers
    known, there = board.known(fighter), board.cell_of(other)
    own, theirs = (board.fight.book.reactions.acting(known.surfaces.get(c)) for c in (here, there))
    parts = {f"in {own}": numbers.surfaces[own].ocv} if own in numbers.surfaces else {}
    if theirs in numbers.surfaces and not move.modifiers.area:
        parts[f"target in {theirs}"] = -numbers.surfaces[theirs].dcv
    if move.reach is Reach.RANGED:
        parts |= _at_range(board, fighter, move, other, here)
    return {name: ocv for name, ocv in parts.items() if ocv}


def _at_range(
    board: "Board", fighter: Fighter, move: Move, other: Fighter, here: Cell
) -> dict[str, int]:
    numbers = board.numbers
    yards = yards_between(board, here, board.cell_of(other))
    band = next((band for band in numbers.range if yards <= band.yards), numbers.range[-1])
    parts = {"range": band.ocv}
    if not move.modifiers.area:
        clear = 1 - board.known(fighter).terrain(board.cell_of(other)).concealment
        hidden = round(100 * (1 - clear * _shown(board, fighter, other, here)))
        parts["cover"] = next((c.ocv for c in numbers.cover[::-1] if hidden >= c.percent), 0)
    return parts


def caught(board: "Board", target: Fighter, other: Fighter) -> bool:
    """Whether an area attack on one reaches the other. A wall between them shields."""
    ground, centre, there = board.ground, board.cell_of(target), board.cell_of(other)
    if ground.distance(centre, there) > board.numbers.area_radius:
        return False
    if centre == there or step(ground, centre, there) is not None:
        return True
    return board.exposure_from(ground, centre, target.feet, there, other.feet) > 0


def threat(board: "Board", fighter: Fighter, move: Move | None = None) -> set[Cell]:
    """The tiles that an attack reaches from here with no penalty for range; any attack, if none."""
    here, known = board.cell_of(fighter), board.known(fighter)
    moves = [move] if move else plain_attacks(fighter.profile, fighter.wielded)
    cells = {cell for cell in known.around(here, 1) if touches(board, fighter, here, cell)}
    if not all(map(by_hand, moves)):
        tiles = int(board.numbers.range[0].yards * _FEET_PER_YARD // board.layout.tile_feet)
        feet = fighter.feet
        cells |= {
            c for c in known.around(here, tiles) if board.exposure_from(known, here, feet, c, feet)
        }
    return cells - {here}
