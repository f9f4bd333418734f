"""The path that an order would take, on the ground as the fighter's side knows it."""

import heapq
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import Step, lane, steps_from, wary_route
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.catalog import Element
from mush.rules.hero.effects.barrier import Englobed
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming
from mush.rules.hero.map.pool import at_best
from mush.rules.hero.map.verbs import AT, CHARGE, MOVE, SPRINT

if TYPE_CHECKING:
    from mush.ground.field import Field
    from mush.rules.hero.map.arena import Arena

CLOSE_IN = "close"
OUT_OF_REACH, UNSEEN, NO_PATH = "out_of_reach", "unseen", "no_path"


@attrs.frozen
class Plan:
    gait: str  # move, sprint, close or charge
    steps: tuple[Step, ...]
    goal: Cell  # It may lie beyond the last step.
    allowance: int  # Yards.
    most: int  # Tiles.
    by: str | None = None  # The key of the movement power that it uses.

    @property
    def end(self) -> Cell | None:
        return self.steps[-1].cell if self.steps else None

    @property
    def difficult(self) -> bool:
        return any(step.difficult for step in self.steps)


def limits(arena: "Arena", fighter: Fighter, gait: str) -> tuple[int, int]:
    """The allowance in yards, and the most tiles."""
    numbers, mob = arena.numbers, 0 if Englobed.name in fighter.conditions else fighter.mob
    yards = {
        MOVE: mob,
        SPRINT: mob * numbers.sprint_times,
        CLOSE_IN: numbers.close_yards,
        CHARGE: numbers.charge_yards,
    }[gait]
    return yards, max(yards // numbers.yards_per_tile, 1) if mob and yards else 0


def pool_size(arena: "Arena", fighter: Fighter) -> int:
    return fighter.mob * arena.numbers.dice_per_mob


def steps_out(field: "Field", cell: Cell) -> Iterator[Step]:
    return (step for step in steps_from(field, cell) if not step.climb)


def _at_best(arena: "Arena", fighter: Fighter, gait: str, steps: Sequence[Step]) -> int:
    size = pool_size(arena, fighter)
    return at_best(arena.numbers, size, *limits(arena, fighter, gait), steps, delay=True)


def _blocked(arena: "Arena", fighter: Fighter) -> set[Cell]:
    return set(arena.ground.fog.blocked(fighter.team)) - {arena.cell_of(fighter)}


def _route(arena: "Arena", fighter: Fighter, goals: set[Cell]) -> list[Step] | None:
    """Round the known hazards, if there is such a way."""
    known, start, blocked = arena.known(fighter), arena.cell_of(fighter), _blocked(arena, fighter)
    return wary_route(known, start, goals, blocked, arena.hazards(fighter))


def survey(arena: "Arena", fighter: Fighter, gait: str) -> dict[Cell, tuple[Step, ...]]:
    """The cheapest way to each tile that the gait can reach at best: safest, then nearest."""
    key = (fighter.id, gait, limits(arena, fighter, gait))
    if key in arena.surveys:
        return arena.surveys[key]
    known, blocked, xyz = arena.known(fighter), _blocked(arena, fighter), arena.layout.xyz
    most, hazards = limits(arena, fighter, gait)[1], arena.hazards(fighter)
    found: dict[Cell, tuple[Step, ...]] = {}
    # Ties go to the easier way, then along x, then along y.
    queue: list[tuple[int, float, int, tuple[int, ...], Cell, int]] = [
        (0, 0, 0, (), arena.cell_of(fighter), 0)
    ]
    ways: list[tuple[Step, ...]] = [()]
    while queue:
        harms, yards, hard, axes, cell, index = heapq.heappop(queue)
        if cell in found:
            continue
        way = ways[index]
        if _at_best(arena, fighter, gait, way) < len(way):
            continue
        found[cell] = way
        for step in steps_out(known, cell) if len(way) < most else ():
            if step.cell not in found and step.cell not in blocked:
                axis = 2 if step.diagonal else int(xyz(step.cell)[0] == xyz(cell)[0])
                rank = (yards + step.yards, hard + step.difficult, (*axes, axis))
                heapq.heappush(queue, (harms + (step.cell in hazards), *rank, step.cell, len(ways)))
                ways.append((*way, step))
    arena.surveys[key] = found
    return found


def destinations(arena: "Arena", fighter: Fighter, gait: str) -> dict[Cell, float]:
    """The yards to each tile that the gait reaches, on foot or by a power that is on."""
    if not fighter.up:
        return {}
    flown = arena.reach_by_power(fighter, gait) if gait in (MOVE, SPRINT) else {}
    ways = {} if fighter.restrained else survey(arena, fighter, gait)
    walked = {cell: sum(step.yards for step in way) for cell, way in ways.items() if way}
    return {
        cell: round(aiming.yards_between(arena, arena.cell_of(fighter), cell), 1) for cell in flown
    } | walked


def tile_named(arena: "Arena", text: str) -> Cell | str:
    if not text.strip():
        return "which_tile"
    return "no_such_tile" if (cell := arena.layout.cell(text.strip())) is None else cell


def move_of(fighter: Fighter, order: Order) -> AttackStats | None:
    if not is_attack(fighter.derived.book, order.verb):
        return None
    move = move_for(fighter.derived, order.verb, order.options, fighter.wielded)
    return move if isinstance(move, AttackStats) else None


def plan(arena: "Arena", fighter: Fighter, order: Order) -> Plan | str:
    """For a move, an attack or a touch. Text is why there is none, as a refusal's outcome."""
    if order.verb in (MOVE, SPRINT):
        goal = tile_named(arena, order.argument or (order.terms or {}).get(AT, ""))
        if isinstance(goal, str):
            return goal
        return arena.best_way(fighter, order.verb, goal, toward(arena, fighter, order.verb, goal))
    move, other = move_of(fighter, order), arena.fight.fighters.get(order.target or "")
    if other is None or not arena.side_sees(fighter.team, other.id):
        return UNSEEN
    tile = (order.terms or {}).get(AT)
    if move is not None and move.charging:
        found = "charge_at" if tile else _charge(arena, fighter, other)
    elif tile is not None:
        found = _from_tile(arena, fighter, move, other, tile)
    else:
        found = _close_in(arena, fighter, move, other)
        if found == OUT_OF_REACH and aiming.by_hand(move):
            found = arena.swoop(fighter, move, other) or found
    if isinstance(found, Plan) and found.steps and fighter.restrained:
        return "restrained"
    # Whoever goes somewhere first takes aim when they get there.
    goes = tile is not None and isinstance(found, Plan) and found.steps
    return found if goes or arena.may_aim(fighter, other.id) else "not_in_view"


def _plan(arena: "Arena", fighter: Fighter, gait: str, steps: Sequence[Step], goal: Cell) -> Plan:
    return Plan(gait, tuple(steps), goal, *limits(arena, fighter, gait))


def standing_problem(arena: "Arena", fighter: Fighter, goal: Cell) -> str | None:
    if not arena.known(fighter).walkable(goal):
        return "no_footing"
    return "tile_taken" if goal in _blocked(arena, fighter) else None


def toward(arena: "Arena", fighter: Fighter, gait: str, goal: Cell) -> Plan | str:
    """To the tile, or as far along the way as the best roll would go."""
    start = arena.cell_of(fighter)
    if goal == start:
        return "already_there"
    if problem := standing_problem(arena, fighter, goal):
        return problem
    known = arena.known(fighter)
    if (steps := _route(arena, fighter, {goal})) is None:
        return NO_PATH
    taken = _at_best(arena, fighter, gait, steps)
    near = known.distance(start, goal) <= limits(arena, fighter, gait)[1]
    other_way = survey(arena, fighter, gait).get(goal) if taken < len(steps) and near else None
    if other_way and arena.hazards(fighter).isdisjoint(step.cell for step in other_way[:-1]):
        return _plan(arena, fighter, gait, other_way, goal)
    return _plan(arena, fighter, gait, steps[:taken], goal) if taken else "too_hard"


def _close_in(
    arena: "Arena", fighter: Fighter, move: AttackStats | None, other: Fighter
) -> Plan | str:
    here = arena.cell_of(fighter)
    if arena.in_reach(fighter, move, other):
        return _plan(arena, fighter, CLOSE_IN, (), here)
    gait = MOVE if move is not None and Element.FULL_MOVE in move.elements else CLOSE_IN
    near = limits(arena, fighter, gait)[1] + aiming.reach_tiles(arena, fighter)
    if aiming.by_hand(move) and arena.ground.distance(here, arena.cell_of(other)) <= near:
        for cell, way in survey(arena, fighter, gait).items():
            if arena.in_reach(fighter, move, other, cell):
                return _plan(arena, fighter, gait, way, cell)
    return OUT_OF_REACH


def _from_tile(
    arena: "Arena", fighter: Fighter, move: AttackStats | None, other: Fighter, tile: str
) -> Plan | str:
    goal, gait = tile_named(arena, tile), CLOSE_IN if aiming.by_hand(move) else MOVE
    if isinstance(goal, str):
        return goal
    if goal != arena.cell_of(fighter) and (problem := standing_problem(arena, fighter, goal)):
        return problem
    if (way := survey(arena, fighter, gait).get(goal)) is None:
        return "too_far"
    if not arena.in_reach(fighter, move, other, goal):
        return OUT_OF_REACH
    return _plan(arena, fighter, gait, way, goal)


def _charge(arena: "Arena", fighter: Fighter, other: Fighter) -> Plan | str:
    run = lane(arena.known(fighter), arena.cell_of(fighter), arena.cell_of(other))
    if run is None:
        return "no_lane"
    steps, blocked = run[:-1], _blocked(arena, fighter)
    if len(steps) < arena.numbers.charge_least:
        return "no_run_up"
    if any(step.cell in blocked or step.climb for step in steps):
        return "no_lane"
    end = steps[-1].cell
    if _at_best(arena, fighter, CHARGE, steps) < len(steps):
        return OUT_OF_REACH
    if not arena.in_reach(fighter, None, other, end):
        return OUT_OF_REACH
    return _plan(arena, fighter, CHARGE, steps, end)


def chase(arena: "Arena", fighter: Fighter, order: Order) -> Order | None:
    """The sprint that a standing hand attack makes while its target is far off or out of sight."""
    move = move_of(fighter, order) if order.repeat and not fighter.restrained else None
    if move is None or not aiming.by_hand(move) or AT in (order.terms or {}):
        return None
    if plan(arena, fighter, order) not in (OUT_OF_REACH, UNSEEN, "not_in_view"):
        return None
    if arena.side_sees(fighter.team, order.target):
        there = arena.cell_of(arena.fight.fighters[order.target or ""])
        way = beside(arena, fighter, SPRINT, there)
    elif (last := arena.ground.fog.last_known(fighter.team).get(order.target or "")) is not None:
        way = toward(arena, fighter, SPRINT, last)
    else:
        return None
    if isinstance(way, str) or way.end is None:
        return None
    tile = arena.layout.name_of(way.end)
    return Order(fighter.id, SPRINT, argument=tile, automatic=order.automatic, dice=order.dice)


def beside(arena: "Arena", fighter: Fighter, gait: str, there: Cell) -> Plan | str:
    """Toward the nearest tile from which a hand reaches this one."""
    known, blocked = arena.known(fighter), _blocked(arena, fighter)
    near = (cell for cell in known.around(there, 1) if cell != there and cell not in blocked)
    goals = {cell for cell in near if aiming.touches(arena, fighter, cell, there)}
    steps = _route(arena, fighter, goals) if goals else None
    if not steps or not (taken := _at_best(arena, fighter, gait, steps)):
        return NO_PATH
    return _plan(arena, fighter, gait, steps[:taken], steps[-1].cell)
