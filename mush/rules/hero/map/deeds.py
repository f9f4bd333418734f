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
    from mush.rules.hero.map.board import Board

T = TypeVar("T")

ON_TOP, DOWN = "stand", "down"
_THROWN = ("flare", "marker")


def lift(board: "Board", fighter: Fighter) -> float:
    """How far their stance raises them."""
    if fighter.stance == verbs.TIPTOE:
        return board.ground.optics.tiptoe_feet
    feature = board.ground.feature(board.cell_of(fighter)) if fighter.stance else None
    return 0.0 if feature is None else feature.feet


def _action(
    work_out: Callable[["Board", Fighter, Order], T | str],
    do: Callable[["Board", Fighter, Order, T], None],
    needs_limbs: bool = True,
) -> Action:
    """`work_out` gives either what `do` needs, or the outcome of a refusal."""

    def obstacle(fight: "HeroFight", fighter: Fighter, order: Order) -> str | None:
        assert fight.board is not None
        if needs_limbs and fighter.restrained:
            return RESTRAINED
        found = work_out(fight.board, fighter, order)
        return found if isinstance(found, str) else None

    def perform(fight: "HeroFight", fighter: Fighter, order: Order) -> None:
        assert fight.board is not None
        fighter.maneuver = None
        if not isinstance(found := work_out(fight.board, fighter, order), str):
            do(fight.board, fighter, order, found)

    return Action(obstacle, perform)


def _go(board: "Board", fighter: Fighter, order: Order, plan: plans.Plan) -> None:
    if plan.end != plan.goal and not order.repeat:
        board.fight.emit(Strode(fighter.id, "far", board.layout.name_of(plan.goal)))
    walking.walk(board, fighter, plan, order.dice)
    if board.cell_of(fighter) == plan.goal:
        lingering.job_done(board.fight, fighter, order)


def _tile(board: "Board", order: Order) -> Cell | str:
    return plans.tile_named(board, order.argument or (order.terms or {}).get(verbs.AT, ""))


def _beside(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := _tile(board, order), str):
        return cell
    return (
        cell if within_reach(board.known(fighter), board.cell_of(fighter), cell) else "not_beside"
    )


def _taken(board: "Board", fighter: Fighter, cell: Cell) -> bool:
    return cell != board.cell_of(fighter) and cell in board.ground.fog.blocked(fighter.team)


def climb_of(board: "Board", fighter: Fighter, order: Order) -> tuple[Cell, int] | str:
    """Where to, and how many successes are still needed."""
    if isinstance(cell := _tile(board, order), str):
        return cell
    known, here = board.known(fighter), board.cell_of(fighter)
    if (way := step(known, here, cell)) is None or not way.climb:
        return "nothing_to_climb"
    if _taken(board, fighter, cell):
        return "tile_taken"
    needs = ceil(abs(known.floor(cell) - known.floor(here)) / board.numbers.feet_per_success)
    tile, so_far = fighter.climbing or ("", 0)
    return cell, needs - (so_far if tile == board.layout.name_of(cell) else 0)


def _climb(board: "Board", fighter: Fighter, order: Order, climb: tuple[Cell, int]) -> None:
    (cell, needs), here = climb, board.cell_of(fighter)
    tile, faces = board.layout.name_of(cell), walking.roll_pool(board, fighter, order.dice)
    gained = successes(faces, board.numbers.climb_tn)
    health.let_go(board.fight, fighter)
    board.fight.emit(Strode(fighter.id, "pool", tile, walking.written(faces)))
    if gained < needs:
        was, so_far = fighter.climbing or ("", 0)
        fighter.climbing = [tile, gained + (so_far if was == tile else 0)]
        board.fight.emit(Strode(fighter.id, "climbing", tile, "", gained, needs - gained))
    elif board.ground.occupant(cell) or step(board.ground, here, cell) is None:
        walking.travel(board, fighter, [here], walking.BLOCKED)
    else:
        fighter.climbing = None
        walking.travel(board, fighter, [here, cell], verbs.CLIMB)
        lingering.job_done(board.fight, fighter, order)


def _on_the_ground(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
    return "on_top" if fighter.stance == ON_TOP else board.cell_of(fighter)


def _tiptoe(board: "Board", fighter: Fighter, order: Order, here: Cell) -> None:
    stance = None if fighter.stance else verbs.TIPTOE
    walking.travel(board, fighter, [here], stance or DOWN, stance)


def _here(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
    return board.cell_of(fighter)


def _jump(board: "Board", fighter: Fighter, order: Order, here: Cell) -> None:
    fog = board.ground.fog
    walking.travel(board, fighter, [here], verbs.JUMP, ON_TOP if fighter.stance == ON_TOP else None)
    for event in fog.news(fog.glimpse(fighter.id, board.ground.optics.jump_feet)):
        board.fight.emit(event)
    board.look()


def _perch(board: "Board", fighter: Fighter, order: Order) -> tuple[Cell, bool] | str:
    """Where to, and whether that is up."""
    known, here = board.known(fighter), board.cell_of(fighter)

    def standable(cell: Cell) -> bool:
        feature = known.feature(cell)
        level = abs(known.floor(cell) - known.floor(here)) <= board.numbers.reach_feet
        return feature is not None and feature.standable and level

    if order.argument:
        if isinstance(cell := _beside(board, fighter, order), str):
            return cell
        if cell == here and fighter.stance == ON_TOP:
            return "already_there"
        if _taken(board, fighter, cell):
            return "tile_taken"
        return (cell, True) if standable(cell) else "nothing_to_stand_on"
    if fighter.stance == ON_TOP:
        feature = known.feature(here)
        below = [here] if feature is None or not feature.blocks_walk else []
        below += [way.cell for way in plans.steps_out(known, here)]
        return next(((c, False) for c in below if not _taken(board, fighter, c)), plans.NO_PATH)
    near = [here, *(cell for cell in known.around(here, 1) if known.adjacent(here, cell))]
    free = (cell for cell in near if standable(cell) and not _taken(board, fighter, cell))
    return next(((cell, True) for cell in free), "nothing_to_stand_on")


def _stand(board: "Board", fighter: Fighter, order: Order, perch: tuple[Cell, bool]) -> None:
    (cell, up), here = perch, board.cell_of(fighter)
    if board.ground.occupant(cell) not in (None, fighter.id):
        walking.travel(board, fighter, [here], walking.BLOCKED, fighter.stance)
        return
    if cell != here:
        health.let_go(board.fight, fighter)
    cells = [here] if cell == here else [here, cell]
    walking.travel(board, fighter, cells, ON_TOP if up else DOWN, ON_TOP if up else None)


def _door(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := _beside(board, fighter, order), str):
        return cell
    taken = board.ground.fog.blocked(fighter.team)
    return door_problem(board.known(fighter), cell, order.verb == verbs.OPEN, taken) or cell


def _work_door(board: "Board", fighter: Fighter, order: Order, cell: Cell) -> None:
    """Only trying a door shows that it is locked, or that something is in its way."""
    ground, opening = board.ground, order.verb == verbs.OPEN
    feature, tile = ground.feature(cell), board.layout.name_of(cell)
    lying = any(fighter.place == tile for fighter in board.fight.roster)
    if feature is None or (ground.is_locked(cell) if opening else lying):
        board.fight.emit(Strode(fighter.id, "locked" if opening else "stuck", tile))
        return
    worked = Worked(fighter.id, "opened" if opening else "closed", feature.name, tile)
    ground.set_open(cell, opening)
    _announce(board, worked)


def _announce(board: "Board", event: Worked) -> None:
    """A change to the ground, and then whom it has shown or hidden."""
    fog = board.ground.fog
    board.surveys.clear()
    news = fog.news(fog.update())
    for told in (event, *news):
        board.fight.emit(told)


def _breakable(board: "Board", fighter: Fighter, order: Order) -> tuple[Cell, Move] | str:
    if isinstance(cell := _tile(board, order), str):
        return cell
    known, here = board.known(fighter), board.cell_of(fighter)
    if known.feature(cell) is None:
        return "nothing_to_smash"
    if not known.yields(cell, explosive=True):
        return "unbreakable"
    beside = within_reach(known, here, cell)
    move = approach.best_attack(fighter, by_hand=False)
    if move is None or not (beside or _can_shoot(board, fighter, move, cell)):
        return "not_beside"
    return "too_tired" if move.end > fighter.end else (cell, move)


def _can_shoot(board: "Board", fighter: Fighter, move: Move, cell: Cell) -> bool:
    return move.reach is Reach.RANGED and sees_cell(board.ground, fighter.id, cell)


def _smash(board: "Board", fighter: Fighter, order: Order, blow: tuple[Cell, Move]) -> None:
    (cell, move), fight, ground = blow, board.fight, board.ground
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
            if other.stance == ON_TOP and other.up and board.cell_of(other) == cell:
                board.put(other, cell)
    _announce(board, Worked(fighter.id, outcome, feature.name, board.layout.name_of(cell)))
    if outcome == EXPLODED:
        _explode(board, fighter, cell)
    if broke:
        lingering.job_done(fight, fighter, order)


def _explode(board: "Board", culprit: Fighter, cell: Cell) -> None:
    fight, numbers = board.fight, board.numbers
    for victim in list(fight.roster):
        if victim.dead or board.ground.distance(cell, board.cell_of(victim)) > numbers.area_radius:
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
    near = spills.patch(board.ground, cell, numbers.area_radius)
    elements.lay(board, culprit, spills.FIRE, spills.flammable(board.ground, near))


def _thrown(board: "Board", fighter: Fighter, kind: str, text: str, tiles: int) -> Cell | str:
    if isinstance(cell := plans.tile_named(board, text), str):
        return cell
    if fighter.charges_left(kind, board.numbers.charges.get(kind)) == 0:
        return "no_charges"
    return cell if board.ground.distance(board.cell_of(fighter), cell) <= tiles else "too_far"


def _use_up(board: "Board", fighter: Fighter, kind: str) -> None:
    if kind in board.numbers.charges:
        used = fighter.used or {}
        fighter.used = {**used, kind: used.get(kind, 0) + 1}


def _signal_of(board: "Board", fighter: Fighter, order: Order) -> tuple[str, Cell | None] | str:
    if order.verb == verbs.CALLOUT:
        return verbs.CALLOUT, None
    word, _, tile = order.argument.partition(" ")
    signals = board.ground.optics.signals
    found = matches(word, {name: (name,) for name in signals}) if word else []
    if len(found) != 1:
        return "which_signal"
    if (kind := found[0]) not in _THROWN:
        return kind, None
    tile = tile or (order.terms or {}).get(verbs.AT, "")
    cell = _thrown(board, fighter, kind, tile, signals[kind].tiles)
    return cell if isinstance(cell, str) else (kind, cell)


def _signal(board: "Board", fighter: Fighter, order: Order, sent: tuple[str, Cell | None]) -> None:
    (kind, cell), fog, name_of = sent, board.ground.fog, board.layout.name_of
    signal = board.ground.optics.signals[kind]
    until = board.fight.now + signal.segments
    if cell is None:
        foes = fog.call_out(fighter.id, signal.tiles, until)
        tiles = ", ".join(sorted(name_of(there) for there in foes.values()))
        report = f"Enemy at {tiles}." if tiles else "No enemy in sight."
        event = Signalled(fighter.id, kind, report=report)
    else:
        _use_up(board, fighter, kind)
        fog.mark(fighter.team, cell, signal.radius, until)
        event = Signalled(fighter.id, kind, name_of(cell))
    event.fog = fog.veil_report(fighter.id, signal.tiles, cell)
    board.fight.emit(event)
    board.look()


def _smoke_at(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
    text = order.argument or (order.terms or {}).get(verbs.AT, "")
    return _thrown(board, fighter, verbs.SMOKE, text, board.numbers.smoke_throw)


def _smoke(board: "Board", fighter: Fighter, order: Order, cell: Cell) -> None:
    numbers = board.numbers
    _use_up(board, fighter, verbs.SMOKE)
    # It is told first: afterwards nobody could see the tile.
    board.fight.emit(Worked(fighter.id, verbs.SMOKE, verbs.SMOKE, board.layout.name_of(cell)))
    board.ground.add_smoke(cell, numbers.smoke_radius, board.fight.now + numbers.smoke_segments)
    board.look()


def _cannot_charge(board: "Board", fighter: Fighter, order: Order) -> Cell | str:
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
