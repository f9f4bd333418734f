"""What surfaces do to Hero fighters, and the attacks that lay them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground import spills
from mush.ground.events import Afflicted
from mush.ground.layout import Cell
from mush.ground.sight import sees_cell
from mush.ground.things import within_reach
from mush.rules.hero import blows, endurance, events, health, using
from mush.rules.hero.attack import energy_harm
from mush.rules.hero.attack_stats import AttackStats, is_attack, move_for
from mush.rules.hero.derived_stats import Reach
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.hooks import Hooks
from mush.rules.hero.map import aiming, plans, shapes
from mush.rules.hero.map.verbs import AT
from mush.rules.hero.motion import airborne
from mush.rules.hero.span import span_of

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


def hazards(arena: "Arena", fighter: Fighter) -> set[Cell]:
    """The tiles that the fighter's side knows to be harmful."""
    return spills.hazards(arena.known(fighter), arena.fight.book.reactions, arena.numbers.harmful)


def harm_at(arena: "Arena", cell: Cell) -> str | None:
    return spills.harm_at(arena.ground, arena.fight.book.reactions, arena.numbers.harmful, cell)


def covered_by(
    arena: "Arena", move: AttackStats, fighter: Fighter, cell: Cell, true: bool = False
) -> list[Cell]:
    """The tiles that the attack covers, on the true ground or as its user knows it."""
    ground = arena.ground if true else arena.known(fighter)
    if span_of(move).shape is not None:
        filled = shapes.filled(ground, move, arena.cell_of(fighter), cell)
        return [tile for tile in filled if spills.holds(ground, tile)]
    return spills.patch(ground, cell, arena.numbers.area_radius * move.area)


def lay(arena: "Arena", by: Fighter, name: str, cells: Iterable[Cell]) -> None:
    after = spills.spill(arena.ground, arena.fight.book.reactions, cells, name)
    if after.events and by.id not in arena.spillers:
        arena.spillers.append(by.id)
    _follow(arena, after, by)


def lay_with(arena: "Arena", fighter: Fighter, move: AttackStats, cell: Cell) -> None:
    if move.surface:
        lay(arena, fighter, move.surface, covered_by(arena, move, fighter, cell, true=True))


def end_turn(arena: "Arena") -> None:
    _follow(arena, spills.pass_turn(arena.ground, arena.fight.book.reactions), None)


def begin_segment(arena: "Arena") -> None:
    """A surface acts as each Phase comes round, whether or not the Phase is used."""
    now = arena.fight.now
    for fighter in list(arena.fight.roster) if arena.ground.surfaces else ():
        if fighter.up and fighter.phase_after(now - 1) == now:
            tread(arena, fighter)
        else:
            _expose(arena, fighter)


def _expose(arena: "Arena", fighter: Fighter) -> None:
    """Tell the powers that react to a surface, even a harmless one."""
    if parts := fighter.derived.hooks[Hooks.on_surface]:
        name = arena.ground.surfaces.get(arena.cell_of(fighter))
        if name and not (airborne(fighter) or _is_spared(arena, fighter)):
            for part in parts:
                part.on_surface(arena.fight, fighter, name)


def tread(arena: "Arena", fighter: Fighter) -> None:
    if not airborne(fighter) and (name := harm_at(arena, arena.cell_of(fighter))):
        _afflict(arena, fighter, name, None)
    _expose(arena, fighter)


def _follow(arena: "Arena", after: spills.SurfaceResult, by: Fighter | None) -> None:
    harming = after.announce(arena.fight.emit, arena.look, arena.numbers.harmful)
    for victim in list(arena.fight.roster) if harming else ():
        if (name := harming.get(arena.cell_of(victim))) and not victim.dead:
            _afflict(arena, victim, name, by)


def _is_spared(arena: "Arena", victim: Fighter) -> bool:
    """Surfaces mix, so the room's shield from anyone who has laid one holds against them all."""
    fighters = arena.fight.fighters
    traceable = arena.spillers and all(who in fighters for who in arena.spillers)
    suspects = arena.spillers if traceable else fighters
    return any(victim.id in (fighters[who].spares or ()) for who in suspects)


def _afflict(arena: "Arena", victim: Fighter, name: str, by: Fighter | None) -> None:
    fight, effect = arena.fight, arena.numbers.surfaces[name]
    if _is_spared(arena, victim):
        return
    if by is not None and by.team != victim.team:
        fight.begin(by, victim)
        arena.struck_at = fight.now
    fight.emit(Afflicted(victim.id, "caught", name))
    if effect.dice:
        faces = fight.dice.roll(victim.id, "damage", effect.dice, aside="surface")
        harm = energy_harm(victim, faces)
        fight.emit(events.Harmed(victim.id, *harm))
        health.hurt(fight, victim, *harm)
    liable = effect.stuns and victim.up and not victim.stunned
    if liable and sum(fight.dice.roll(victim.id, "resist", 3, aside="surface")) <= effect.stuns:
        health.daze(fight, victim)


def laying_move(fighter: Fighter, verb: str) -> AttackStats | None:
    if not is_attack(fighter.derived.book, verb):
        return None
    move = move_for(fighter.derived, verb, (), fighter.wielded)
    fills = isinstance(move, AttackStats) and (move.surface or span_of(move).shape)
    return move if isinstance(move, AttackStats) and fills else None


def aim_of(arena: "Arena", fighter: Fighter, order: Order) -> tuple[Cell, AttackStats] | str:
    """For a LAY: the tile and the attack, or else the outcome of a refusal."""
    if (move := laying_move(fighter, order.argument.lower())) is None:
        return "lays_nothing"
    if isinstance(cell := plans.tile_named(arena, (order.terms or {}).get(AT, "")), str):
        return cell
    known, here = arena.known(fighter), arena.cell_of(fighter)
    if not within_reach(known, here, cell):
        if span_of(move).shape is not None:
            if not aiming.reaches(arena, fighter, move, here, cell):
                return "too_far"
        elif move.reach is Reach.HAND:
            return "not_beside"
        elif known.distance(here, cell) > arena.numbers.lay_tiles:
            return "too_far"
        if not sees_cell(arena.ground, fighter.id, cell):
            return "tile_unseen"
    if not spills.holds(known, cell):
        return "no_ground"
    if reason := fighter.obstacle_to(move.source, move.hooks):
        return reason
    return "too_tired" if move.end > endurance.available(fighter, move.source) else (cell, move)


def lay_at(arena: "Arena", fighter: Fighter, order: Order, aim: tuple[Cell, AttackStats]) -> None:
    cell, move = aim
    endurance.pay(fighter, move.source, move.end)
    if using.works(arena.fight, fighter, move.source, move.hooks, move.label, order):
        arena.fight.emit(Afflicted(fighter.id, "used", move.label))
        if span_of(move).shape is None:
            lay_with(arena, fighter, move, cell)
        else:
            blows.land_on_tile(arena.fight, fighter, move, order, cell)


def chain_notes(
    arena: "Arena", fighter: Fighter, move: AttackStats, cell: Cell
) -> list[spills.Note]:
    if not move.surface:
        return []
    cells, table = covered_by(arena, move, fighter, cell), arena.fight.book.reactions
    return spills.foresee(arena.known(fighter), table, cells, move.surface)


def path_notes(arena: "Arena", fighter: Fighter, cells: Iterable[Cell]) -> list[spills.Note]:
    table = arena.fight.book.reactions
    return spills.warnings(arena.known(fighter), table, cells, arena.numbers.surfaces)
