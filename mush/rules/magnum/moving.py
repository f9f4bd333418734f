"""Walking: planned over the ground that a side knows, then taken a step at a time."""

import math
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from mush.engine.events import Event
from mush.engine.inputs import Json, Order
from mush.engine.shown import Preview
from mush.engine.verbs import ArgumentKind, Verb
from mush.ground import paths
from mush.ground.events import Moved
from mush.ground.fog import Spotting
from mush.ground.layout import Cell
from mush.ground.paths import Cost, Step
from mush.ground.scene import scene_of
from mush.rules.magnum import elements, shooting, stealth
from mush.rules.magnum.actions import Action, free, tile_of
from mush.rules.magnum.book import Book
from mush.rules.magnum.events import Readied
from mush.rules.magnum.unit import Unit

if TYPE_CHECKING:
    from mush.rules.magnum.fight import MagnumFight

MOVE, SNEAK, CROUCH, STAND = "move", "sneak", "crouch", "stand"
ROLLS: dict[str, tuple[int | None, int]] = {}


def step_cost(book: Book, unit: Unit, sneak: bool = False) -> Cost:
    """The AP of a step."""
    numbers = book.tactics
    ap = book.costs.sneak if sneak else book.costs.move
    return _step_cost(ap, numbers.step_yards, numbers.difficult_ap)


@cache
def _step_cost(ap: int, flat_yards: int, difficult_ap: int) -> Cost:
    return lambda step: (
        max(1, math.ceil(ap * step.yards / flat_yards)) + (difficult_ap * step.difficult)
    )


def reach(fight: "MagnumFight", unit: Unit, sneak: bool = False) -> dict[Cell, float]:
    blocked = fight.field.fog.blocked(unit.side)
    cost = step_cost(fight.book, unit, sneak)
    return paths.reachable(fight.known(unit), unit.cell, unit.ap, blocked, cost)


def _plan(fight: "MagnumFight", unit: Unit, goal: Cell, cost: Cost) -> list[Step] | None:
    """To the tile, or next to it if it is taken; failing that, as far as a shut door on the way."""
    ground, blocked = fight.known(unit), fight.field.fog.blocked(unit.side)
    goals = [goal] if ground.walkable(goal) and goal not in blocked else ground.around(goal)
    step = paths.step(ground, unit.cell, goal)
    if step and not step.climb and goals == [goal]:
        return [step]
    hazards = elements.hazards(fight.book, ground)
    if (steps := paths.wary_route(ground, unit.cell, goals, blocked, hazards, cost)) is not None:
        return steps
    if (steps := paths.route(ground, unit.cell, goals, blocked, cost, doors=True)) is None:
        return None
    doors = (n for n, step in enumerate(steps) if not ground.walkable(step.cell))
    return steps[: next(doors, None)]


def _planned(fight: "MagnumFight", unit: Unit, order: Order) -> tuple[list[Step] | None, Cost]:
    goal, cost = tile_of(fight, order), step_cost(fight.book, unit, order.verb == SNEAK)
    assert goal is not None
    return _plan(fight, unit, goal, cost), cost


def _obstacle(fight: "MagnumFight", unit: Unit, order: Order) -> str | None:
    if (goal := tile_of(fight, order)) is None:
        return "no_such_tile"
    if goal == unit.cell:
        return "already_there"
    steps, cost = _planned(fight, unit, order)
    if not steps:
        return "no_route" if steps is None else "no_nearer"
    return "too_costly" if cost(steps[0]) > unit.ap else None


class _Walk:
    """One walk, and how much of it each side has seen."""

    def __init__(self, fight: "MagnumFight", unit: Unit, sneak: bool) -> None:
        self.fight, self.unit, self.sneak = fight, unit, sneak
        self.cost = step_cost(fight.book, unit, sneak)
        self.stretches: dict[str, list[Cell]] = {side: [] for side in fight.sides}
        self.spottings: list[Spotting] = []
        self.heard: dict[str, Cell] = {}
        self.interceptors: list[Unit] = []

    def go(self, goal: Cell, wary: bool = True) -> None:
        start = self.unit.cell
        self._tell(self._walk(goal, wary))
        if self.unit.cell != start:
            elements.tread(self.fight, self.unit)
        shooting.fire_intercepts(self.fight, self.unit, self.interceptors)

    def _walk(self, goal: Cell, wary: bool) -> str:
        fight, unit, field = self.fight, self.unit, self.fight.field
        met = {foe.id for foe in fight.seen_foes(unit.side)}
        steps = _plan(fight, unit, goal, self.cost)
        while steps:
            if self.cost(steps[0]) > unit.ap:
                return "short"
            step = paths.step(field, unit.cell, steps.pop(0).cell)
            if step is None or step.climb:
                return "blocked"
            if (other := field.occupant(step.cell)) is not None:
                if fight.units[other].side != unit.side:
                    field.fog.expose(other, unit.side)
                self.spottings += field.fog.update()
                return "blocked"
            self._take(step)
            spotted = wary and any(foe.id not in met for foe in fight.seen_foes(unit.side))
            if steps and (
                self.interceptors or spotted or elements.harm_at(fight.book, field, unit.cell)
            ):
                return "halted"
            if self.interceptors:
                break
            if not self._is_clear(steps) and not (steps := _plan(fight, unit, goal, self.cost)):
                return "blocked"
        return SNEAK if self.sneak else MOVE

    def _is_clear(self, steps: list[Step]) -> bool:
        """Whether the rest of the plan holds, now that more of the ground is known."""
        ground = self.fight.known(self.unit)
        if steps and paths.step(ground, self.unit.cell, steps[0].cell) != steps[0]:
            return False
        if any(elements.harm_at(self.fight.book, ground, step.cell) for step in steps[:-1]):
            return False
        return all(ground.walkable(step.cell) for step in steps)

    def _take(self, step: Step) -> None:
        fight, unit = self.fight, self.unit
        unit.ap, unit.crouched = max(0, unit.ap - int(self.cost(step))), self.sneak
        fight.put(unit, step.cell)
        spottings, heard = stealth.step(fight, unit)
        self.spottings += spottings
        self.heard |= dict.fromkeys(heard, unit.cell)
        for side, stretch in self.stretches.items():
            if fight.side_sees(side, unit):
                stretch.append(unit.cell)
        self.interceptors = shooting.interceptors(fight, unit)

    def _tell(self, outcome: str) -> None:
        """Those who see the walker come into view hear of that first. Flickers are left out."""
        fight, unit = self.fight, self.unit
        first: dict[tuple[str, str], Spotting] = {}
        last: dict[tuple[str, str], Spotting] = {}
        for spotting in self.spottings:
            first.setdefault(spotting[:2], spotting)
            last[spotting[:2]] = spotting
        gains = [spotting for spotting in first.values() if spotting.gained]
        for gain in gains:
            if gain.who == unit.id:
                fight.tell_side(gain.side, *fight.field.fog.news([gain]))
        fight.emit(self._moved(outcome))
        if saw := [side for side, stretch in self.stretches.items() if stretch]:
            for stir in fight.field.fog.crossings(unit.id, self.stretches[unit.side], saw):
                fight.emit(stir)
        losses = [spotting for spotting in last.values() if not spotting.gained]
        stealth.announce(fight, [gain for gain in gains if gain.who != unit.id] + losses)
        for gain in gains:
            if gain.who == unit.id:
                stealth.warn(fight, unit, gain.side)
        for side, cell in self.heard.items():
            if not fight.side_sees(side, unit):
                stealth.hear(fight, side, cell, "steps")

    def _moved(self, outcome: str) -> Event:
        fight, unit, name_of = self.fight, self.unit, self.fight.field.layout.name_of
        path = [name_of(cell) for cell in self.stretches[unit.side]]
        event, redactions = Moved(unit.id, outcome, path, name_of(unit.cell)), {unit.side: Json()}
        for side, stretch in self.stretches.items():
            if stretch and side != unit.side:
                seen = [name_of(cell) for cell in stretch]
                gait = SNEAK if self.sneak else MOVE
                ending = gait if stretch[-1] == unit.cell else "passed"
                redactions[side] = {"path": seen, "tile": seen[-1], "outcome": ending}
        event.fog = [(fight.members_of(side), redaction) for side, redaction in redactions.items()]
        return event


def _walk(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    goal = tile_of(fight, order)
    assert goal is not None
    _Walk(fight, unit, order.verb == SNEAK).go(goal)


def flee(fight: "MagnumFight", unit: Unit) -> None:
    """Run from the enemies in sight, or cower if there are none or there is nowhere to go."""
    foes, ground, goal = fight.seen_foes(unit.side), fight.known(unit), unit.cell
    if foes:
        cells = [cell for cell in reach(fight, unit) if ground.has_seen(cell)] or [goal]
        goal = max(cells, key=lambda cell: min(ground.distance(cell, foe.cell) for foe in foes))
    if goal != unit.cell:
        _Walk(fight, unit, sneak=False).go(goal, wary=False)
    elif not unit.crouched:
        _change_stance(fight, unit, Order(unit.id, CROUCH))


def _preview(fight: "MagnumFight", unit: Unit, order: Order) -> Preview:
    steps, cost = _planned(fight, unit, order)
    assert steps
    spent, cells, name_of = 0, [], fight.field.layout.name_of
    for step in steps:
        if spent + cost(step) > unit.ap:
            break
        spent += int(cost(step))
        cells.append(step.cell)
        if elements.harm_at(fight.book, fight.known(unit), step.cell):
            break
    notes = [("AP left", str(unit.ap - spent)), *elements.path_notes(fight, unit, cells)]
    if len(cells) < len(steps):
        whole = int(sum(map(cost, steps)))
        notes.append(("Stops short", f"at {name_of(cells[-1])}; the whole way is {whole} AP"))
    chance = _unnoticed(fight, unit, cells, order.verb == SNEAK)
    notes.append(("Unnoticed", f"{chance:.0%}, by the enemies in sight"))
    path = tuple(map(name_of, cells))
    return Preview(path=path, cost=f"{spent} AP", chance=chance, notes=tuple(notes))


def _unnoticed(fight: "MagnumFight", unit: Unit, cells: list[Cell], sneak: bool) -> float:
    """The chance that no enemy whom the side sees would see or hear any of these steps."""
    ground, foes = fight.known(unit), fight.seen_foes(unit.side)
    scene, earshot = scene_of(ground), stealth.earshot(fight, sneak)
    feet = fight.book.tactics.feet(sneak)
    chance, noticed = 1.0, stealth.noticed_by(fight, unit)
    for cell in cells:
        sights = [scene.spots(scene.eye(foe.cell, foe.feet), cell, feet, 0.0) for foe in foes]
        if any(seen and foe.side in noticed for foe, seen in zip(foes, sights, strict=True)):
            return 0.0
        for foe, seen in zip(foes, sights, strict=True):
            if seen or ground.distance(cell, foe.cell) <= earshot:
                chance *= stealth.rate(fight, ground, unit, cell, foe, sneak, seen) / 100
        noticed = set()
    return chance


def _gait(verb: Verb) -> Action:
    def steps(fight: "MagnumFight", unit: Unit) -> Iterable[Order]:
        blocked, name_of = fight.field.fog.blocked(unit.side), fight.field.layout.name_of
        cost = step_cost(fight.book, unit, verb.name == SNEAK)
        return [
            Order(unit.id, verb.name, argument=name_of(step.cell))
            for step in paths.steps_from(fight.known(unit), unit.cell)
            if not step.climb and step.cell not in blocked and cost(step) <= unit.ap
        ]

    # A walk pays as it goes.
    return Action(verb, "move", _obstacle, free, _walk, _preview, steps, aimed=True, vetted=True)


def _change_stance(fight: "MagnumFight", unit: Unit, order: Order) -> None:
    """Those who see either end of it are told."""
    unit.crouched = order.verb == CROUCH
    if unit.crouched:
        fight.tell(Readied(unit.id, "crouched"))
    fight.put(unit, unit.cell)
    stealth.look(fight)
    if not unit.crouched:
        fight.tell(Readied(unit.id, "stood"))


def _stance(name: str, summary: str) -> Action:
    low = name == CROUCH
    return Action(
        Verb(name, ArgumentKind.NOTHING, summary),
        "defence" if low else "move",
        lambda _, unit, order: "same_stance" if unit.crouched == low else None,
        lambda fight, unit, _: fight.book.costs.crouch if low else fight.book.costs.stand,
        _change_stance,
        offers=lambda _, unit: [Order(unit.id, name)],
    )


ACTIONS = (
    _gait(
        Verb(
            MOVE,
            ArgumentKind.WORD,
            "Walk upright toward a tile, as far as AP allow. It halts if a new enemy appears.",
            form="<tile>",
        )
    ),
    _gait(
        Verb(
            SNEAK,
            ArgumentKind.WORD,
            "Creep toward a tile, crouched. It costs more AP, and is harder to see or hear.",
            form="<tile>",
        )
    ),
    _stance(CROUCH, "Get low: harder to see and to hit, and hidden altogether by a low wall."),
    _stance(STAND, "Stand up, to see and shoot over cover."),
)
