"""What a fighter is shown before committing: an order's path and odds, and the map itself."""

from itertools import product
from typing import TYPE_CHECKING

import attrs

from mush.engine.inputs import Json, Order
from mush.engine.shown import Preview
from mush.ground.picture import picture as ground_picture
from mush.rules.hero.actions import action_for
from mush.rules.hero.bystanders import leaves_alone
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import aiming, elements, plans, pool, shapes, stances, travelling, verbs
from mush.rules.hero.odds import percent
from mush.rules.hero.span import span_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena

_ATTACK_KINDS = {Reach.HAND: "melee", Reach.RANGED: "ranged", Reach.MENTAL: "mental"}


def preview(arena: "Arena", fighter: Fighter, order: Order, base: Preview) -> Preview:
    """`base` is what the order would come to on the spot, and has no problem."""
    if order.verb == verbs.CLIMB:
        return _climb(arena, fighter, order, base)
    if order.verb == verbs.LAY:
        return _lay(arena, fighter, order, base)
    action = action_for(fighter.derived.book, order.verb)
    if order.verb not in (verbs.MOVE, verbs.SPRINT) and not (action and action.touches):
        return base
    if isinstance(plan := plans.plan(arena, fighter, order), str):
        return base
    move, other = plans.move_of(fighter, order), arena.fight.fighters.get(order.target or "")
    name_of = arena.layout.name_of
    if other is not None:
        radius = arena.numbers.area_radius if move and move.area else 0
        there = arena.cell_of(other)
        reach = {there, *arena.known(fighter).around(there, radius)}
        if move and span_of(move).shape is not None:
            here = arena.cell_of(fighter) if plan.end is None else plan.end
            reach = {*shapes.filled(arena.known(fighter), move, here, there)}
            base = attrs.evolve(base, notes=(*base.notes, ("Area", "a miss may still catch them")))
        told = (*base.notes, *(elements.chain_notes(arena, fighter, move, there) if move else ()))
        base = attrs.evolve(base, reach=tuple(map(name_of, sorted(reach))), notes=told)
    if not plan.steps:
        return base
    if plan.by is not None:
        path, how = tuple(name_of(s.cell) for s in plan.steps), fighter.derived.label_of(plan.by)
        end = travelling.end_for(fighter, plan)
        cost = ", ".join(filter(None, (f"{end} END to move" * bool(end), base.cost)))
        notes = [("By", how), *_shortfall(arena, plan), *base.notes]
        return attrs.evolve(base, path=path, cost=cost, notes=tuple(notes))
    size = plans.pool_size(arena, fighter)
    yards = sum(step.yards for step in plan.steps)
    steps = (
        f"{name_of(step.cell)} {step.yards:g}/{step.tn}{' difficult' * step.difficult}"
        for step in plan.steps
    )
    notes = [("Steps (yards/TN)", ", ".join(steps)), ("Pool", f"{size} dice")]
    notes += elements.path_notes(arena, fighter, (step.cell for step in plan.steps))
    notes += (short := _shortfall(arena, plan))
    chance = None
    if odds := pool.chances(arena.numbers, size, plan.allowance, plan.most, plan.steps):
        at_once, late = odds
        getting = f"Get as far as {name_of(plan.steps[-1].cell)}" if short else "Arrive"
        notes.append((getting, f"{percent(at_once)}%"))
        if late:
            notes.append(("Or by a delayed step", f"{percent(late)}%"))
        acts = 1.0 if base.chance is None else base.chance
        chance = at_once + late if other is None else at_once * acts
    if other is not None and base.chance is not None:
        notes.append(("Then hit", f"{percent(base.chance)}%"))
    return attrs.evolve(
        base,
        path=tuple(name_of(step.cell) for step in plan.steps),
        cost=", ".join(filter(None, (f"{yards:g} of {plan.allowance} yards", base.cost))),
        chance=0.0 if short else chance,
        notes=(*notes, *base.notes),
    )


def _shortfall(arena: "Arena", plan: plans.Plan) -> list[tuple[str, str]]:
    """A note, if not even the best roll gets there in this Phase."""
    if plan.end is None or plan.end == plan.goal:
        return []
    tiles, name_of = max(1, arena.ground.distance(plan.end, plan.goal)), arena.layout.name_of
    left = f"{tiles} tile{'s' * (tiles > 1)} from {name_of(plan.goal)}"
    return [("Short", f"it stops at {name_of(plan.end)} at best, {left}")]


def _lay(arena: "Arena", fighter: Fighter, order: Order, base: Preview) -> Preview:
    if isinstance(aim := elements.aim_of(arena, fighter, order), str):
        return base
    cell, move = aim
    return Preview(
        reach=tuple(map(arena.layout.name_of, elements.covered_by(arena, move, fighter, cell))),
        cost=f"{move.end} END" if move.end else "",
        notes=tuple(elements.chain_notes(arena, fighter, move, cell)),
    )


def _climb(arena: "Arena", fighter: Fighter, order: Order, base: Preview) -> Preview:
    if isinstance(climb := stances.climb_of(arena, fighter, order), str):
        return base
    (cell, needs), size, tn = climb, plans.pool_size(arena, fighter), arena.numbers.climb_tn
    return Preview(
        path=(arena.layout.name_of(cell),),
        cost=f"{needs} successes at TN {tn}",
        chance=pool.chance_of_successes(size, needs, tn),
        notes=(("Pool", f"{size} dice; successes add up from try to try"),),
    )


def picture(arena: "Arena", me: Fighter | None, whole: bool) -> Json:
    fight, name_of = arena.fight, arena.layout.name_of
    drawn = ground_picture(arena.ground, me.team if me else None, whole)
    shown = [f for f in fight.roster if whole or arena.sees(me.id if me else None, f.id)]
    entries = {entry["id"]: entry for entry in drawn["fighters"]}
    standing = _Standing(arena, shown)
    for fighter in shown:
        friend = me is not None and fighter.team == me.team
        if fighter.id not in arena.ground.bodies:
            entries[fighter.id] = {
                "id": fighter.id,
                "tile": fighter.place,
                "side": fighter.team,
                "friend": friend,
                "feet": fighter.feet,
                "eye_feet": aiming.LYING_FEET * arena.ground.optics.eye_share,
                "stale": False,
            }
        if fighter.id in entries:
            entries[fighter.id] |= _doings(arena, fighter, standing, friend or whole)
    drawn["fighters"] = [{"state": "unknown"} | entry for entry in entries.values()]
    if me is not None:
        reach = {
            name_of(cell): f"{yards:g} yards, {gait}"
            for gait in (verbs.SPRINT, verbs.MOVE)
            for cell, yards in plans.destinations(arena, me, gait).items()
        }
        threat = sorted(arena.threat(me)) if me.up else []
        drawn |= {"you": me.id, "reach": reach, "threat": [name_of(cell) for cell in threat]}
    return drawn


class _Standing:
    """Who is on their feet, by column and row, so that a crowd is not searched for each of them."""

    def __init__(self, arena: "Arena", fighters: list[Fighter]) -> None:
        self._xyz = arena.layout.xyz
        self._at: dict[tuple[int, int], list[tuple[int, Fighter]]] = {}
        for pair in enumerate(fighters):
            if pair[1].up:
                self._at.setdefault(self._xyz(arena.cell_of(pair[1]))[:2], []).append(pair)

    def near(self, cell: int) -> list[Fighter]:
        col, row, _ = self._xyz(cell)
        spots = product((col - 1, col, col + 1), (row - 1, row, row + 1))
        return [f for _, f in sorted(pair for spot in spots for pair in self._at.get(spot, ()))]


def _doings(arena: "Arena", fighter: Fighter, standing: _Standing, trusted: bool) -> Json:
    """A bout is enemies on their feet on neighbouring tiles. Only allies see a declaration."""
    here = arena.cell_of(fighter)
    foes = (f for f in standing.near(here) if fighter.up and f.team != fighter.team)
    foes = (f for f in foes if not leaves_alone(arena.fight, fighter, f))
    doings: Json = {
        "state": fighter.state,
        "bout": [foe.id for foe in foes if arena.ground.adjacent(here, arena.cell_of(foe))],
    }
    if arena.fight.begun and arena.fight.stands_by(fighter.id):
        doings |= {"bystander": True, "bout": []}
    if trusted:
        order = fighter.next_order
        doings["declared"] = order is not None
        doings["resolved"] = fighter.up and fighter.spent >= arena.fight.now
        if order is not None and (move := plans.move_of(fighter, order)) is not None:
            doings["attack"] = _ATTACK_KINDS[move.reach]
    return doings
