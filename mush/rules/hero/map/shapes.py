"""The tiles that an attack with a shape fills, and where it lands when it misses."""

from math import atan2, cos, hypot, pi, sin
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.ground.field import Field
from mush.ground.layout import Cell
from mush.ground.things import flight, is_solid
from mush.rules.hero import areas
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.span import HEX, Picking, Shape, Span, span_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

METRES_PER_FOOT = 0.3048
_HALF_CONE = pi / 6 + 0.01
_DIRECTIONS = 6


def tile_metres(field: Field) -> float:
    return field.layout.tile_feet * METRES_PER_FOOT


def _offset(field: Field, start: Cell, end: Cell) -> tuple[int, int]:
    (x1, y1, _), (x2, y2, _) = field.layout.xyz(start), field.layout.xyz(end)
    return x2 - x1, y2 - y1


def filled(field: Field, move: AttackStats, here: Cell, aim: Cell) -> dict[Cell, float]:
    """Each tile's metres from the centre. A cone or a line points away from `here`."""
    span, tile = span_of(move), tile_metres(field)
    centre = here if areas.from_user(move, span) else aim
    if span.shape is Shape.HEX or span.picking is Picking.ACCURATE:
        return {aim: 0.0}
    dx, dy = _offset(field, here, aim)
    heading, found = atan2(dy, dx), {}
    for cell in field.around(centre, int(span.size / tile + 0.5)):
        x, y = _offset(field, centre, cell)
        along = (x * cos(heading) + y * sin(heading)) * tile
        across = abs(y * cos(heading) - x * sin(heading)) * tile
        if _inside(span, along, across, tile) and flight(field, centre, cell)[-1] == cell:
            found[cell] = hypot(along, across)
    if span.hole or (centre == here and span.shape is not Shape.RADIUS):
        found.pop(centre, None)
    if span.shape is Shape.ANY:
        return dict(sorted(found.items(), key=lambda pair: pair[1])[: max(span.size // HEX, 1)])
    return found


def _inside(span: Span, along: float, across: float, tile: float) -> bool:
    if span.shape is Shape.LINE:
        return -0.01 <= along <= span.size + tile / 2 and across <= max(span.width, tile) / 2
    if span.shape is Shape.CONE and (along or across) and abs(atan2(across, along)) > _HALF_CONE:
        return False
    size = span.size / 2 if span.shape is Shape.SURFACE else span.size
    return hypot(along, across) <= size + tile * 0.01


def _scattered(arena: "Arena", user: Fighter, aim: Cell, missed: int, order: Order) -> Cell:
    """A hex away for each point missed by, and at most half the range. A wall stops it."""
    ground, layout = arena.ground, arena.layout
    (face,) = arena.fight.dice.roll(user.id, "scatter", 1, _DIRECTIONS, order.dice)
    dx, dy = _offset(ground, arena.cell_of(user), aim)
    tiles = max(min(missed * HEX / tile_metres(ground), hypot(dx, dy) / 2), 1)
    heading, (x, y, level) = atan2(dy, dx) + (face - 1) * 2 * pi / _DIRECTIONS, layout.xyz(aim)
    col = min(max(x + round(tiles * cos(heading)), 0), layout.width - 1)
    row = min(max(y + round(tiles * sin(heading)), 0), layout.height - 1)
    end = layout.at(col, row, level)
    path = flight(ground, aim, aim if end is None else end)
    return next((cell for cell in reversed(path) if not is_solid(ground, cell)), aim)


def burst(
    arena: "Arena", user: Fighter, move: AttackStats, order: Order, aim: Cell, strike: areas.Strike
) -> None:
    """`move` has what range does to it."""
    fight, span, here = arena.fight, span_of(move), arena.cell_of(user)
    target, hit = fight.fighters.get(order.target or ""), None
    if span.picking in (Picking.ALL, Picking.ACCURATE):
        hit, missed = areas.roll_at_spot(fight, user, move, order)
        if missed:
            strays = not (areas.from_user(move, span) or span.picking is Picking.ACCURATE)
            aim = _scattered(arena, user, aim, missed, order) if strays else aim
            inside = filled(arena.ground, move, here, aim) if strays else {}
            if target is not None and arena.cell_of(target) not in inside:
                areas.strike_all(fight, user, move, span, order, [(target, 0.0)], hit, strike)
            if not strays:
                return
            move = attrs.evolve(move, ocv_parts={**move.ocv_parts, "scatter": missed})
    tiles = filled(arena.ground, move, here, aim)
    within = (f for f in fight.roster if arena.cell_of(f) in tiles)
    victims = [f for f in within if f is target or areas.catches(user, span, f)]
    victims.sort(key=lambda f: (f is user, f is not target))
    caught = [(victim, tiles[arena.cell_of(victim)]) for victim in victims]
    areas.strike_all(fight, user, move, span, order, caught, hit, strike)
    arena.lay_with(user, move, aim)
    for part in move.hooks[Hooks.on_ground]:
        part.on_ground(fight, user, [arena.layout.name_of(cell) for cell in tiles])
