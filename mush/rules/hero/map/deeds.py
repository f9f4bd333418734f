"""The map's own orders: why each might be impossible, and what it does."""

from collections.abc import Callable
from math import ceil
from typing import TYPE_CHECKING, TypeVar

from mush.engine.inputs import Order
from mush.ground import spills
from mush.ground.events import Signalled, Worked
from mush.ground.layout import Cell
from mush.ground.paths import step
from mush.ground.sight import sees_cell
from mush.ground.things import BROKEN, EXPLODED, batter, door_problem, within_reach
from mush.names import matches
from mush.rules.hero import events, health, lingering
from mush.rules.hero.actions import RESTRAINED, Action
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DamageDice, normal_harm, read_dice
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import approach, elements, plans, verbs, walking
from mush.rules.hero.map.events import Strode
from mush.rules.hero.map.pool import successes
from mush.rules.hero.moves import Move
from mush.rules.hero.profile import Reach

if TYPE_CHECKING:
    from mush.rules.hero.fight import HeroFight
    from mush.rules.hero.map.arena import Arena

T = TypeVar("T")

ON_TOP, DOWN = "stand", "down"
_THROWN = ("flare", "marker")


def lift(arena: "Arena", fighter: Fighter) -> float:
    """How far their stance raises them."""
    if fighter.stance == verbs.TIPTOE:
        return arena.ground.optics.tiptoe_feet
    feature = arena.ground.feature(arena.cell_of(fighter)) if fighter.stance else None
    return 0.0 if feature is None else feature.feet


def _action(
    work_out: Callable[["Arena", Fighter, Order], T | str],
    do: Callable[["Arena", Fighter, Order, T], None],
    needs_limbs: bool = True,
) -> Action:
    """`work_out` gives either what `do` needs, or the outcome of a refusal."""

    def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
        assert fight.arena is not None
        if needs_limbs and fighter.restrained:
            return RESTRAINED
        found = work_out(fight.arena, fighter, order)
        return found if isinstance(found, str) else None

    def perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
        assert fight.arena is not None
        fighter.maneuver = None
        if not isinstance(found := work_out(fight.arena, fighter, order), str):
            do(fight.arena, fighter, order, found)

    return Action(obstacle, perform)


def _go(arena: "Arena", fighter: Fighter, order: Order, plan: plans.Plan) -> None:
    if plan.end != plan.goal and not order.repeat:
        arena.fight.emit(Strode(fighter.id, "far", arena.layout.name_of(plan.goal)))
    walking.walk(arena, fighter, plan, order.dice)
    if arena.cell_of(fighter) == plan.goal:
        lingering.job_done(arena.fight, fighter, order)


def _tile(arena: "Arena", order: Order) -> Cell | str:
    return plans.tile_named(arena, order.argument or (order.terms or {}).get(verbs.AT, ""))


def _beside(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := _tile(arena, order), str):
        return cell
    return (
        cell if within_reach(arena.known(fighter), arena.cell_of(fighter), cell) else "not_beside"
    )


def _taken(arena: "Arena", fighter: Fighter, cell: Cell) -> bool:
    return cell != arena.cell_of(fighter) and cell in arena.ground.fog.blocked(fighter.team)


def climb_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, int] | str:
    """Where to, and how many successes are still needed."""
    if isinstance(cell := _tile(arena, order), str):
        return cell
    known, here = arena.known(fighter), arena.cell_of(fighter)
    if (way := step(known, here, cell)) is None or not way.climb:
        return "nothing_to_climb"
    if _taken(arena, fighter, cell):
        return "tile_taken"
    needs = ceil(abs(known.floor(cell) - known.floor(here)) / arena.numbers.feet_per_success)
    tile, so_far = fighter.climbing or ("", 0)
    return cell, needs - (so_far if tile == arena.layout.name_of(cell) else 0)


def _climb(arena: "Arena", fighter: Fighter, order: Order, climb: tuple[Cell, int]) -> None:
    (cell, needs), here = climb, arena.cell_of(fighter)
    tile, faces = arena.layout.name_of(cell), walking.roll_pool(arena, fighter, order.dice)
    gained = successes(faces, arena.numbers.climb_tn)
    health.let_go(arena.fight, fighter)
    arena.fight.emit(Strode(fighter.id, "pool", tile, walking.written(faces)))
    if gained < needs:
        was, so_far = fighter.climbing or ("", 0)
        fighter.climbing = [tile, gained + (so_far if was == tile else 0)]
        arena.fight.emit(Strode(fighter.id, "climbing", tile, "", gained, needs - gained))
    elif arena.ground.occupant(cell) or step(arena.ground, here, cell) is None:
        walking.travel(arena, fighter, [here], walking.BLOCKED)
    else:
        fighter.climbing = None
        walking.travel(arena, fighter, [here, cell], verbs.CLIMB)
        lingering.job_done(arena.fight, fighter, order)


def _on_the_ground(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    return "on_top" if fighter.stance == ON_TOP else arena.cell_of(fighter)


def _tiptoe(arena: "Arena", fighter: Fighter, order: Order, here: Cell) -> None:
    stance = None if fighter.stance else verbs.TIPTOE
    walking.travel(arena, fighter, [here], stance or DOWN, stance)


def _here(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    return arena.cell_of(fighter)


def _jump(arena: "Arena", fighter: Fighter, order: Order, here: Cell) -> None:
    fog = arena.ground.fog
    walking.travel(arena, fighter, [here], verbs.JUMP, ON_TOP if fighter.stance == ON_TOP else None)
    for event in fog.news(fog.glimpse(fighter.id, arena.ground.optics.jump_feet)):
        arena.fight.emit(event)
    arena.look()


def _perch(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, bool] | str:
    """Where to, and whether that is up."""
    known, here = arena.known(fighter), arena.cell_of(fighter)

    def standable(cell: Cell) -> bool:
        feature = known.feature(cell)
        level = abs(known.floor(cell) - known.floor(here)) <= arena.numbers.reach_feet
        return feature is not None and feature.standable and level

    if order.argument:
        if isinstance(cell := _beside(arena, fighter, order), str):
            return cell
        if cell == here and fighter.stance == ON_TOP:
            return "already_there"
        if _taken(arena, fighter, cell):
            return "tile_taken"
        return (cell, True) if standable(cell) else "nothing_to_stand_on"
    if fighter.stance == ON_TOP:
        feature = known.feature(here)
        below = [here] if feature is None or not feature.blocks_walk else []
        below += [way.cell for way in plans.steps_out(known, here)]
        return next(((c, False) for c in below if not _taken(arena, fighter, c)), plans.NO_PATH)
    near = [here, *(cell for cell in known.around(here, 1) if known.adjacent(here, cell))]
    free = (cell for cell in near if standable(cell) and not _taken(arena, fighter, cell))
    return next(((cell, True) for cell in free), "nothing_to_stand_on")


def _stand(arena: "Arena", fighter: Fighter, order: Order, perch: tuple[Cell, bool]) -> None:
    (cell, up), here = perch, arena.cell_of(fighter)
    if arena.ground.occupant(cell) not in (None, fighter.id):
        walking.travel(arena, fighter, [here], walking.BLOCKED, fighter.stance)
        return
    if cell != here:
        health.let_go(arena.fight, fighter)
    cells = [here] if cell == here else [here, cell]
    walking.travel(arena, fighter, cells, ON_TOP if up else DOWN, ON_TOP if up else None)


def _door(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := _beside(arena, fighter, order), str):
        return cell
    taken = arena.ground.fog.blocked(fighter.team)
    return door_problem(arena.known(fighter), cell, order.verb == verbs.OPEN, taken) or cell


def _work_door(arena: "Arena", fighter: Fighter, order: Order, cell: Cell) -> None:
    """Only trying a door shows that it is locked, or that something is in its way."""
    ground, opening = arena.ground, order.verb == verbs.OPEN
    feature, tile = ground.feature(cell), arena.layout.name_of(cell)
    lying = any(fighter.place == tile for fighter in arena.fight.roster)
    if feature is None or (ground.is_locked(cell) if opening else lying):
        arena.fight.emit(Strode(fighter.id, "locked" if opening else "stuck", tile))
        return
    worked = Worked(fighter.id, "opened" if opening else "closed", feature.name, tile)
    ground.set_open(cell, opening)
    _announce(arena, worked)


def _announce(arena: "Arena", event: Worked) -> None:
    """A change to the ground, and then whom it has shown or hidden."""
    fog = arena.ground.fog
    arena.surveys.clear()
    news = fog.news(fog.update())
    for told in (event, *news):
        arena.fight.emit(told)


def _breakable(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, Move] | str:
    if isinstance(cell := _tile(arena, order), str):
        return cell
    known, here = arena.known(fighter), arena.cell_of(fighter)
    if known.feature(cell) is None:
        return "nothing_to_smash"
    if not known.yields(cell, explosive=True):
        return "unbreakable"
    beside = within_reach(known, here, cell)
    move = approach.best_attack(fighter, by_hand=False)
    if move is None or not (beside or _can_shoot(arena, fighter, move, cell)):
        return "not_beside"
    return "too_tired" if move.end > fighter.end else (cell, move)


def _can_shoot(arena: "Arena", fighter: Fighter, move: Move, cell: Cell) -> bool:
    return move.reach is Reach.RANGED and sees_cell(arena.ground, fighter.id, cell)


def _smash(arena: "Arena", fighter: Fighter, order: Order, blow: tuple[Cell, Move]) -> None:
    (cell, move), fight, ground = blow, arena.fight, arena.ground
    fighter.end -= move.end
    feature = ground.feature(cell)
    if feature is None or not lingering.works(
        fight, fighter, move.source, move.modifiers, move.label, order
    ):
        return
    faces = fight.dice.roll(fighter.id, "damage", move.dice.count, 6, order.dice)
    outcome = batter(ground, cell, read_dice(move.dice, faces)[1], move.modifiers.area)
    broke = outcome in (BROKEN, EXPLODED)
    if broke:
        for other in fight.roster:
            if other.stance == ON_TOP and other.up and arena.cell_of(other) == cell:
                arena.put(other, cell)
    _announce(arena, Worked(fighter.id, outcome, feature.name, arena.layout.name_of(cell)))
    if outcome == EXPLODED:
        _explode(arena, fighter, cell)
    if broke:
        lingering.job_done(fight, fighter, order)


def _explode(arena: "Arena", culprit: Fighter, cell: Cell) -> None:
    fight, numbers = arena.fight, arena.numbers
    for victim in list(fight.roster):
        if victim.dead or arena.ground.distance(cell, arena.cell_of(victim)) > numbers.area_radius:
            continue
        if victim.id in (culprit.spares or ()):
            continue
        if victim.team != culprit.team:
            fight.begin(culprit)
        dice = DamageDice(Damage.NORMAL, numbers.explosion_dice)
        rolled = read_dice(dice, fight.dice.roll(f"blast>{victim.id}", "damage", dice.count))
        harm = normal_harm(*rolled, victim.defence(Against.ENERGY), None)
        fight.emit(events.Harmed(victim.id, *harm))
        health.hurt(fight, victim, *harm)
    near = spills.patch(arena.ground, cell, numbers.area_radius)
    elements.lay(arena, culprit, spills.FIRE, spills.flammable(arena.ground, near))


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


def _signal_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[str, Cell | None] | str:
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


def _signal(arena: "Arena", fighter: Fighter, order: Order, sent: tuple[str, Cell | None]) -> None:
    (kind, cell), fog, name_of = sent, arena.ground.fog, arena.layout.name_of
    signal = arena.ground.optics.signals[kind]
    until = arena.fight.now + signal.segments
    if cell is None:
        foes = fog.call_out(fighter.id, signal.tiles, until)
        tiles = ", ".join(sorted(name_of(there) for there in foes.values()))
        report = f"Enemy at {tiles}." if tiles else "No enemy in sight."
        event = Signalled(fighter.id, kind, report=report)
    else:
        _use_up(arena, fighter, kind)
        fog.mark(fighter.team, cell, signal.radius, until)
        event = Signalled(fighter.id, kind, name_of(cell))
    event.fog = fog.veil_report(fighter.id, signal.tiles, cell)
    arena.fight.emit(event)
    arena.look()


def _smoke_at(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    text = order.argument or (order.terms or {}).get(verbs.AT, "")
    return _thrown(arena, fighter, verbs.SMOKE, text, arena.numbers.smoke_throw)


def _smoke(arena: "Arena", fighter: Fighter, order: Order, cell: Cell) -> None:
    numbers = arena.numbers
    _use_up(arena, fighter, verbs.SMOKE)
    # It is told first: afterwards nobody could see the tile.
    arena.fight.emit(Worked(fighter.id, verbs.SMOKE, verbs.SMOKE, arena.layout.name_of(cell)))
    arena.ground.add_smoke(cell, numbers.smoke_radius, arena.fight.now + numbers.smoke_segments)
    arena.look()


def _cannot_charge(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    """A CHARGE that could be made has become an attack by now."""
    return "not_known"


_GO = _action(plans.plan, _go)
_DOOR = _action(_door, _work_door)
ACTIONS = {
    verbs.MOVE: _GO,
    verbs.SPRINT: _GO,
    verbs.CHARGE: _action(_cannot_charge, _jump),
    verbs.CLIMB: _action(climb_of, _climb),
    verbs.TIPTOE: _action(_on_the_ground, _tiptoe),
    verbs.JUMP: _action(_here, _jump),
    verbs.STAND: _action(_perch, _stand),
    verbs.OPEN: _DOOR,
    verbs.CLOSE: _DOOR,
    verbs.SMASH: _action(_breakable, _smash),
    verbs.CALLOUT: _action(_signal_of, _signal, needs_limbs=False),
    verbs.SIGNAL: _action(_signal_of, _signal),
    verbs.LAY: _action(elements.aim_of, elements.lay_at),
    verbs.SMOKE: _action(_smoke_at, _smoke),
}
