"""What surfaces do to Hero fighters, and the attacks that lay them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from mush.engine.inputs import Order
from mush.ground import spills
from mush.ground.events import Afflicted
from mush.ground.layout import Cell
from mush.ground.sight import sees_cell
from mush.ground.things import within_reach
from mush.rules.hero import events, health, lingering
from mush.rules.hero.catalog import Against, Damage
from mush.rules.hero.damage import DamageDice, normal_harm, read_dice
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans
from mush.rules.hero.map.verbs import AT
from mush.rules.hero.moves import Move, is_attack, move_for
from mush.rules.hero.profile import Reach

if TYPE_CHECKING:
    from mush.rules.hero.map.board import Board


def hazards(board: "Board", fighter: Fighter) -> set[Cell]:
    """The tiles that the fighter's side knows to be harmful."""
    return spills.hazards(board.known(fighter), board.fight.book.reactions, board.numbers.harmful)


def harm_at(board: "Board", cell: Cell) -> str | None:
    name = board.fight.book.reactions.acting(board.ground.surfaces.get(cell))
    return name if name in board.numbers.harmful else None


def covered_by(board: "Board", move: Move, ground_of: Fighter | None, cell: Cell) -> list[Cell]:
    """On the true ground, or else as one fighter knows it."""
    ground = board.ground if ground_of is None else board.known(ground_of)
    return spills.patch(ground, cell, board.numbers.area_radius * move.modifiers.area)


def lay(board: "Board", by: Fighter, name: str, cells: Iterable[Cell]) -> None:
    after = spills.spill(board.ground, board.fight.book.reactions, cells, name)
    if after.events and by.id not in board.spillers:
        board.spillers.append(by.id)
    _follow(board, after, by)


def lay_with(board: "Board", fighter: Fighter, move: Move, cell: Cell) -> None:
    if move.modifiers.surface:
        lay(board, fighter, move.modifiers.surface, covered_by(board, move, None, cell))


def end_turn(board: "Board") -> None:
    _follow(board, spills.pass_turn(board.ground, board.fight.book.reactions), None)


def begin_segment(board: "Board") -> None:
    """A surface acts as each Phase comes round, whether or not the Phase is used."""
    now = board.fight.now
    for fighter in list(board.fight.roster) if board.ground.surfaces else ():
        if fighter.up and fighter.phase_after(now - 1) == now:
            tread(board, fighter)


def tread(board: "Board", fighter: Fighter) -> None:
    if name := harm_at(board, board.cell_of(fighter)):
        _afflict(board, fighter, name, None)


def _follow(board: "Board", after: spills.Aftermath, by: Fighter | None) -> None:
    if not after.events:
        return
    for event in after.events:
        board.fight.emit(event)
    board.look()
    for victim in list(board.fight.roster):
        name = after.acts.get(board.cell_of(victim))
        if name and name in board.numbers.harmful and not victim.dead:
            _afflict(board, victim, name, by)


def _is_spared(board: "Board", victim: Fighter) -> bool:
    """Surfaces mix, so the room's shield from anyone who has laid one holds against them all."""
    fighters = board.fight.fighters
    traceable = board.spillers and all(who in fighters for who in board.spillers)
    suspects = board.spillers if traceable else fighters
    return any(victim.id in (fighters[who].spares or ()) for who in suspects)


def _afflict(board: "Board", victim: Fighter, name: str, by: Fighter | None) -> None:
    fight, effect = board.fight, board.numbers.surfaces[name]
    if _is_spared(board, victim):
        return
    if by is not None and by.team != victim.team:
        fight.begin(by)
        board.struck_at = fight.now
    fight.emit(Afflicted(victim.id, "caught", name))
    if effect.dice:
        faces = fight.dice.roll(victim.id, "damage", effect.dice, aside="surface")
        rolled = read_dice(DamageDice(Damage.NORMAL, effect.dice), faces)
        harm = normal_harm(*rolled, victim.defence(Against.ENERGY), None)
        fight.emit(events.Harmed(victim.id, *harm))
        health.hurt(fight, victim, *harm)
    liable = effect.stuns and victim.up and not victim.stunned
    if liable and sum(fight.dice.roll(victim.id, "resist", 3, aside="surface")) <= effect.stuns:
        health.daze(fight, victim)


def laying_move(fighter: Fighter, verb: str) -> Move | None:
    if not is_attack(fighter.profile.book, verb):
        return None
    move = move_for(fighter.profile, verb, (), fighter.wielded)
    return move if isinstance(move, Move) and move.modifiers.surface else None


def aim_of(board: "Board", fighter: Fighter, order: Order) -> tuple[Cell, Move] | str:
    """For a LAY: the tile and the attack, or else the outcome of a refusal."""
    if (move := laying_move(fighter, order.argument.lower())) is None:
        return "lays_nothing"
    if isinstance(cell := plans.tile_named(board, (order.terms or {}).get(AT, "")), str):
        return cell
    known, here = board.known(fighter), board.cell_of(fighter)
    if not within_reach(known, here, cell):
        if move.reach is Reach.HAND:
            return "not_beside"
        if known.distance(here, cell) > board.numbers.lay_tiles:
            return "too_far"
        if not sees_cell(board.ground, fighter.id, cell):
            return "tile_unseen"
    if not spills.holds(known, cell):
        return "no_ground"
    if not fighter.has_charge(move):
        return "no_charges"
    return "too_tired" if move.end > fighter.end else (cell, move)


def lay_at(board: "Board", fighter: Fighter, order: Order, aim: tuple[Cell, Move]) -> None:
    cell, move = aim
    fighter.end -= move.end
    if lingering.works(board.fight, fighter, move.source, move.modifiers, move.label, order):
        board.fight.emit(Afflicted(fighter.id, "used", move.label))
        lay_with(board, fighter, move, cell)


def chain_notes(board: "Board", fighter: Fighter, move: Move, cell: Cell) -> list[spills.Note]:
    if not move.modifiers.surface:
        return []
    cells, table = covered_by(board, move, fighter, cell), board.fight.book.reactions
    return spills.foresee(board.known(fighter), table, cells, move.modifiers.surface)


def path_notes(board: "Board", fighter: Fighter, cells: Iterable[Cell]) -> list[spills.Note]:
    effects = {name: str(effect) for name, effect in board.numbers.surfaces.items()}
    return spills.warnings(board.known(fighter), board.fight.book.reactions, cells, effects)
