"""Getting higher on a map: climbing, tiptoe, jumping and standing on things."""

from math import ceil
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import step
from mush.rules.hero import health, using
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans, tiles, verbs, walking
from mush.rules.hero.map.events import Strode
from mush.rules.hero.map.pool import successes
from mush.rules.hero.motion import airborne, clinging

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

ON_TOP, DOWN = "stand", "down"


def lift(arena: "Arena", fighter: Fighter) -> float:
    """How far their stance raises them."""
    if airborne(fighter):
        return float(arena.numbers.reach_feet)
    if fighter.stance == verbs.TIPTOE:
        return arena.ground.optics.tiptoe_feet
    feature = arena.ground.feature(arena.cell_of(fighter)) if fighter.stance else None
    return 0.0 if feature is None else feature.feet


def climb_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, int] | str:
    """Where to, and how many successes are still needed."""
    if isinstance(cell := tiles.named(arena, order), str):
        return cell
    known, here = arena.known(fighter), arena.cell_of(fighter)
    if (way := step(known, here, cell)) is None or not way.climb:
        return "nothing_to_climb"
    if tiles.taken(arena, fighter, cell):
        return "tile_taken"
    needs = ceil(abs(known.floor(cell) - known.floor(here)) / arena.numbers.feet_per_success)
    tile, so_far = fighter.climbing or ("", 0)
    return cell, needs - (so_far if tile == arena.layout.name_of(cell) else 0)


def climb(arena: "Arena", fighter: Fighter, order: Order, way: tuple[Cell, int]) -> None:
    (cell, needs), here = way, arena.cell_of(fighter)
    tile, faces = arena.layout.name_of(cell), walking.roll_pool(arena, fighter, order.dice)
    gained = successes(faces, arena.numbers.climb_tn)
    health.let_go(arena.fight, fighter)
    arena.fight.emit(Strode(fighter.id, "pool", tile, walking.written(faces)))
    if gained < needs and not clinging(fighter):
        was, so_far = fighter.climbing or ("", 0)
        fighter.climbing = [tile, gained + (so_far if was == tile else 0)]
        arena.fight.emit(Strode(fighter.id, "climbing", tile, "", gained, needs - gained))
    elif arena.ground.occupant(cell) or step(arena.ground, here, cell) is None:
        walking.travel(arena, fighter, [here], walking.BLOCKED)
    else:
        fighter.climbing = None
        walking.travel(arena, fighter, [here, cell], verbs.CLIMB)
        using.job_done(arena.fight, fighter, order)


def on_the_ground(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    return "on_top" if fighter.stance == ON_TOP else arena.cell_of(fighter)


def tiptoe(arena: "Arena", fighter: Fighter, order: Order, here: Cell) -> None:
    stance = None if fighter.stance else verbs.TIPTOE
    walking.travel(arena, fighter, [here], stance or DOWN, stance)


def on_the_spot(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    return arena.cell_of(fighter)


def jump(arena: "Arena", fighter: Fighter, order: Order, here: Cell) -> None:
    fog = arena.ground.fog
    walking.travel(arena, fighter, [here], verbs.JUMP, ON_TOP if fighter.stance == ON_TOP else None)
    for event in fog.news(fog.glimpse(fighter.id, arena.ground.optics.jump_feet)):
        arena.fight.emit(event)
    arena.look()


def perch_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, bool] | str:
    """Where to, and whether that is up."""
    known, here = arena.known(fighter), arena.cell_of(fighter)

    def standable(cell: Cell) -> bool:
        feature = known.feature(cell)
        level = abs(known.floor(cell) - known.floor(here)) <= arena.numbers.reach_feet
        return feature is not None and feature.standable and level

    if order.argument:
        if isinstance(cell := tiles.beside(arena, fighter, order), str):
            return cell
        if cell == here and fighter.stance == ON_TOP:
            return "already_there"
        if tiles.taken(arena, fighter, cell):
            return "tile_taken"
        return (cell, True) if standable(cell) else "nothing_to_stand_on"
    if fighter.stance == ON_TOP:
        feature = known.feature(here)
        below = [here] if feature is None or not feature.blocks_walk else []
        below += [way.cell for way in plans.steps_out(known, here)]
        return next(
            ((c, False) for c in below if not tiles.taken(arena, fighter, c)), plans.NO_PATH
        )
    near = [here, *(cell for cell in known.around(here, 1) if known.adjacent(here, cell))]
    free = (cell for cell in near if standable(cell) and not tiles.taken(arena, fighter, cell))
    return next(((cell, True) for cell in free), "nothing_to_stand_on")


def stand(arena: "Arena", fighter: Fighter, order: Order, perch: tuple[Cell, bool]) -> None:
    (cell, up), here = perch, arena.cell_of(fighter)
    if arena.ground.occupant(cell) not in (None, fighter.id):
        walking.travel(arena, fighter, [here], walking.BLOCKED, fighter.stance)
        return
    if cell != here:
        health.let_go(arena.fight, fighter)
    cells = [here] if cell == here else [here, cell]
    walking.travel(arena, fighter, cells, ON_TOP if up else DOWN, ON_TOP if up else None)
