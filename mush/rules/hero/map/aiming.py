"""Whom a fighter can aim at and reach, and what range and cover do to the shot."""

from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import FighterId
from mush.ground.layout import Cell
from mush.ground.paths import step
from mush.rules.hero import areas
from mush.rules.hero.attack_stats import AttackStats, plain_attacks
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.physique import physique_of
from mush.rules.hero.span import Picking, span_of, usual_range

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_FEET_PER_YARD = 3
_METRES_PER_YARD = 0.9144
_OCV_PER_DOUBLING = -2
LYING_FEET = 1.0


def by_hand(move: AttackStats | None) -> bool:
    """No move is a touch, as a medic's is."""
    return move is None or move.reach is Reach.HAND or span_of(move).most == 0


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
    if not reaches(arena, fighter, move, here, there):
        return False
    if by_hand(move) or here == arena.cell_of(fighter):
        return True
    return _shown(arena, fighter, other, here) > 0


def reaches(
    arena: "Arena", fighter: Fighter, move: AttackStats | None, here: Cell, there: Cell
) -> bool:
    """Whether the attack goes as far as this tile."""
    if move is not None and move.area and areas.from_user(move, span_of(move)):
        return there in arena.filled(arena.known(fighter), move, here, there)
    if move is None or by_hand(move):
        return touches(arena, fighter, here, there) or _stretches(arena, fighter, here, there)
    near = arena.ground.distance(here, there) <= 1
    return near or yards_between(arena, here, there) <= _most_yards(arena, fighter, move)


def reach_tiles(arena: "Arena", fighter: Fighter) -> int:
    """How far their hands reach."""
    return 1 + round(physique_of(fighter.derived).reach / arena.tile_metres(arena.ground))


def _stretches(arena: "Arena", fighter: Fighter, here: Cell, there: Cell) -> bool:
    tiles, known = reach_tiles(arena, fighter), arena.known(fighter)
    if tiles == 1 or known.distance(here, there) > tiles:
        return False
    return arena.flight(known, here, there)[-1] == there


def _most_yards(arena: "Arena", fighter: Fighter, move: AttackStats) -> float:
    most, power = span_of(move).most, fighter.derived.powers.get(move.source or "")
    if most is None and power and power.bought and move.reach is not Reach.MENTAL:
        most = usual_range(power.bought)
    return arena.numbers.range[-1].yards if most is None else most / _METRES_PER_YARD


def _range_steps(arena: "Arena", here: Cell, there: Cell) -> tuple[int, int]:
    """How many steps of the range table lie between two tiles, and the OCV at the last."""
    bands, yards = arena.numbers.range, yards_between(arena, here, there)
    for steps, band in enumerate(bands):
        if yards <= band.yards:
            return steps, band.ocv
    beyond = int(yards // bands[-1].yards).bit_length()
    return len(bands) - 1 + beyond, bands[-1].ocv + beyond * _OCV_PER_DOUBLING


def _range_parts(arena: "Arena", move: AttackStats, here: Cell, there: Cell) -> dict[str, int]:
    span = span_of(move)
    ocv = int(_range_steps(arena, here, there)[1] * span.penalty_percent / 100)
    parts = {"range": ocv, "range levels": max(min(move.range_levels, -ocv), 0)}
    at_spot = span.shape is not None and span.picking in (Picking.ALL, Picking.ACCURATE)
    if at_spot and arena.ground.distance(here, there) <= 1:
        parts["adjacent"] = arena.fight.book.tables.area_dcv
    return parts


def weakened(
    arena: "Arena", move: AttackStats, fighter: Fighter, there: Cell, cell: Cell | None = None
) -> AttackStats:
    """The attack with the dice that Reduced By Range leaves it."""
    if not span_of(move).weakens:
        return move
    steps, _ = _range_steps(arena, arena.cell_of(fighter) if cell is None else cell, there)
    tables = arena.fight.book.tables
    lost = 2 * steps * tables.points_per_damage_class // tables.points_per_die[move.dice.kind]
    return attrs.evolve(move, dice=attrs.evolve(move.dice, whole=max(move.dice.whole - lost, 0)))


def placed_at(arena: "Arena", move: AttackStats, fighter: Fighter, there: Cell) -> AttackStats:
    """An attack on a bare tile, with what range does to it."""
    parts = {k: n for k, n in _range_parts(arena, move, arena.cell_of(fighter), there).items() if n}
    return attrs.evolve(weakened(arena, move, fighter, there), ocv_parts=move.ocv_parts | parts)


def _shown(arena: "Arena", fighter: Fighter, other: Fighter, cell: Cell) -> float:
    """How much of the other is in view. From a tile not yet reached, that is a guess."""
    bodies = arena.ground.bodies
    if cell == arena.cell_of(fighter) and fighter.id in bodies and other.id in bodies:
        shown = arena.exposure(arena.ground, fighter.id, other.id)
        return shown or float(arena.sees_through_smoke(fighter, other))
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
    elif span_of(move).shape is not None:
        parts |= _range_parts(arena, move, here, here)
    return {name: ocv for name, ocv in parts.items() if ocv}


def _at_range(
    arena: "Arena", fighter: Fighter, move: AttackStats, other: Fighter, here: Cell
) -> dict[str, int]:
    numbers = arena.numbers
    parts = _range_parts(arena, move, here, arena.cell_of(other))
    if not (move.area or span_of(move).indirect):
        clear = 1 - arena.known(fighter).terrain(arena.cell_of(other)).concealment
        if "lit" in other.conditions or any(
            sense.in_shadow for sense in physique_of(fighter.derived).senses
        ):
            clear = 1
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
