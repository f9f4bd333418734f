"""Whom a fighter can aim at and reach, and what range and cover do to the shot."""

from typing import TYPE_CHECKING

from mush.engine.inputs import FighterId
from mush.ground.layout import Cell
from mush.ground.paths import step
from mush.rules.hero.attack_stats import AttackStats, plain_attacks
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_FEET_PER_YARD = 3
LYING_FEET = 1.0


def by_hand(move: AttackStats | None) -> bool:
    """No move is a touch, as a medic's is."""
    return move is None or move.reach is Reach.HAND


def may_aim(arena: "Arena", fighter: Fighter, who: FighterId | None) -> bool:
    if not arena.side_sees(fighter.team, who):
        return False
    other, bodies = arena.fight.fighters[who or ""], arena.ground.bodies
    if other.team == fighter.team or other.id not in bodies:
        return True
    return fighter.id in bodies and arena.ground.fog.may_aim(fighter.id, other.id)


def touches(arena: "Arena", fighter: Fighter, a: Cell, b: Cell) -> bool:
    """Whether a hand reaches: not through a wall's corner, nor far up or down."""
    known = arena.known(fighter)
    if a == b:
        return True
    if not known.adjacent(a, b) or (way := step(known, a, b) or step(known, b, a)) is None:
        return False
    return not way.climb or abs(known.floor(a) - known.floor(b)) <= arena.numbers.reach_feet


def yards_between(arena: "Arena", a: Cell, b: Cell) -> float:
    return arena.ground.distance(a, b) * arena.layout.tile_feet / _FEET_PER_YARD


def in_reach(
    arena: "Arena",
    fighter: Fighter,
    move: AttackStats | None,
    other: Fighter,
    cell: Cell | None = None,
) -> bool:
    here, there = arena.cell_of(fighter) if cell is None else cell, arena.cell_of(other)
    if by_hand(move):
        return touches(arena, fighter, here, there)
    if yards_between(arena, here, there) > arena.numbers.range[-1].yards:
        return False
    return here == arena.cell_of(fighter) or _shown(arena, fighter, other, here) > 0


def _shown(arena: "Arena", fighter: Fighter, other: Fighter, cell: Cell) -> float:
    """How much of the other is in view. From a tile not yet reached, that is a guess."""
    bodies = arena.ground.bodies
    if cell == arena.cell_of(fighter) and fighter.id in bodies and other.id in bodies:
        return arena.exposure(arena.ground, fighter.id, other.id)
    feet = other.feet + bodies[other.id].raised if other.id in bodies else LYING_FEET
    return arena.exposure_from(arena.known(fighter), cell, fighter.feet, arena.cell_of(other), feet)


def ocv_parts(
    arena: "Arena", fighter: Fighter, move: AttackStats, other: Fighter, cell: Cell | None = None
) -> dict[str, int]:
    if move.reach is Reach.MENTAL:
        return {}
    here, numbers = arena.cell_of(fighter) if cell is None else cell, arena.numbers
    known, there = arena.known(fighter), arena.cell_of(other)
    own, theirs = (arena.fight.book.reactions.acting(known.surfaces.get(c)) for c in (here, there))
    parts = {f"in {own}": numbers.surfaces[own].ocv} if own in numbers.surfaces else {}
    if theirs in numbers.surfaces and not move.area:
        parts[f"target in {theirs}"] = -numbers.surfaces[theirs].dcv
    if move.reach is Reach.RANGED:
        parts |= _at_range(arena, fighter, move, other, here)
    return {name: ocv for name, ocv in parts.items() if ocv}


def _at_range(
    arena: "Arena", fighter: Fighter, move: AttackStats, other: Fighter, here: Cell
) -> dict[str, int]:
    numbers = arena.numbers
    yards = yards_between(arena, here, arena.cell_of(other))
    band = next((band for band in numbers.range if yards <= band.yards), numbers.range[-1])
    parts = {"range": band.ocv}
    if not move.area:
        clear = 1 - arena.known(fighter).terrain(arena.cell_of(other)).concealment
        hidden = round(100 * (1 - clear * _shown(arena, fighter, other, here)))
        parts["cover"] = next((c.ocv for c in numbers.cover[::-1] if hidden >= c.percent), 0)
    return parts


def caught(arena: "Arena", target: Fighter, other: Fighter) -> bool:
    """Whether an area attack on one reaches the other. A wall between them shields."""
    ground, centre, there = arena.ground, arena.cell_of(target), arena.cell_of(other)
    if ground.distance(centre, there) > arena.numbers.area_radius:
        return False
    if centre == there or step(ground, centre, there) is not None:
        return True
    return arena.exposure_from(ground, centre, target.feet, there, other.feet) > 0


def threat(arena: "Arena", fighter: Fighter, move: AttackStats | None = None) -> set[Cell]:
    """The tiles that an attack reaches from here with no penalty for range; any attack, if none."""
    here, known = arena.cell_of(fighter), arena.known(fighter)
    moves = [move] if move else plain_attacks(fighter.derived, fighter.wielded)
    cells = {cell for cell in known.around(here, 1) if touches(arena, fighter, here, cell)}
    if not all(map(by_hand, moves)):
        tiles = int(arena.numbers.range[0].yards * _FEET_PER_YARD // arena.layout.tile_feet)
        feet = fighter.feet
        cells |= {
            c for c in known.around(here, tiles) if arena.exposure_from(known, here, feet, c, feet)
        }
    return cells - {here}
