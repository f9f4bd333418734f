"""Working doors, and smashing what stands on a map."""

from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground import spills
from mush.ground.events import Worked
from mush.ground.layout import Cell
from mush.ground.sight import sees_cell
from mush.ground.things import BROKEN, EXPLODED, batter, door_problem, within_reach
from mush.rules.hero import endurance, events, health, using, walls
from mush.rules.hero.attack import energy_harm
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.damage import read_dice
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import approach, elements, ramparts, stances, tiles, verbs
from mush.rules.hero.map.events import Strode

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def door_of(arena: "Arena", fighter: Fighter, order: Order) -> Cell | str:
    if isinstance(cell := tiles.beside(arena, fighter, order), str):
        return cell
    taken = arena.ground.fog.blocked(fighter.team)
    return door_problem(arena.known(fighter), cell, order.verb == verbs.OPEN, taken) or cell


def work_door(arena: "Arena", fighter: Fighter, order: Order, cell: Cell) -> None:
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


def breakable(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, AttackStats] | str:
    if isinstance(cell := tiles.named(arena, order), str):
        return cell
    known, here = arena.known(fighter), arena.cell_of(fighter)
    if known.feature(cell) is None:
        return "nothing_to_smash"
    if not (cell in known.raised or known.yields(cell, explosive=True)):
        return "unbreakable"
    beside = within_reach(known, here, cell)
    move = approach.best_attack(fighter, by_hand=False)
    if move is None or not (beside or _can_shoot(arena, fighter, move, cell)):
        return "not_beside"
    return "too_tired" if move.end > endurance.available(fighter, move.source) else (cell, move)


def _can_shoot(arena: "Arena", fighter: Fighter, move: AttackStats, cell: Cell) -> bool:
    return move.reach is Reach.RANGED and sees_cell(arena.ground, fighter.id, cell)


def smash(arena: "Arena", fighter: Fighter, order: Order, blow: tuple[Cell, AttackStats]) -> None:
    (cell, move), fight, ground = blow, arena.fight, arena.ground
    endurance.pay(fighter, move.source, move.end)
    feature = ground.feature(cell)
    if feature is None or not using.works(
        fight, fighter, move.source, move.hooks, move.label, order
    ):
        return
    faces = fight.dice.roll(fighter.id, "damage", move.dice.count, 6, order.dice)
    if standing := ramparts.at(arena, cell):
        if walls.batter(fight, fighter, move, standing, walls.body_of(move, faces), faces) >= 0:
            using.job_done(fight, fighter, order)
        return
    outcome = batter(ground, cell, read_dice(move.dice, faces)[1], move.area)
    broke = outcome in (BROKEN, EXPLODED)
    if broke:
        for other in fight.roster:
            if other.stance == stances.ON_TOP and other.up and arena.cell_of(other) == cell:
                arena.put(other, cell)
    _announce(arena, Worked(fighter.id, outcome, feature.name, arena.layout.name_of(cell)))
    if outcome == EXPLODED:
        _explode(arena, fighter, cell)
    if broke:
        using.job_done(fight, fighter, order)


def _explode(arena: "Arena", culprit: Fighter, cell: Cell) -> None:
    fight, numbers = arena.fight, arena.numbers
    for victim in list(fight.roster):
        if victim.dead or arena.ground.distance(cell, arena.cell_of(victim)) > numbers.area_radius:
            continue
        if victim.id in (culprit.spares or ()):
            continue
        if victim.team != culprit.team:
            fight.begin(culprit, victim)
        faces = fight.dice.roll(f"blast>{victim.id}", "damage", numbers.explosion_dice)
        harm = energy_harm(victim, faces)
        fight.emit(events.Harmed(victim.id, *harm))
        health.hurt(fight, victim, *harm)
    near = spills.patch(arena.ground, cell, numbers.area_radius)
    elements.lay(arena, culprit, spills.FIRE, spills.flammable(arena.ground, near))
