"""Whose turn it is, and the passage from one encounter to the next."""

from typing import TYPE_CHECKING

from mush.engine.count import SEGMENTS_PER_TURN, moment_of
from mush.engine.events import Began, Ended
from mush.rules.board import blows, chains
from mush.rules.board.events import Acted, Afflicted, Encountered, TurnBegan
from mush.rules.board.fighter import OUT, Fighter
from mush.rules.board.shape import LEFT, RIGHT, STRIDE, cells_of, name_of, read_slot

if TYPE_CHECKING:
    from mush.rules.board.fight import BoardFight


def seat(fight: "BoardFight", fighter: Fighter) -> None:
    """On the slot that they ask for, or else the nearest, or else one that suits their rank."""
    shape = fight.shape
    free = [cell for cell in cells_of(shape.halves[fighter.half]) if not fight.at(cell)]
    wanted = read_slot(fighter.post or "")
    depth = 0 if fighter.kind.rank == "front" else 2

    def distance(cell: int) -> tuple[float, float]:
        row, column = divmod(cell, STRIDE)
        if wanted is None:
            return abs(shape.depth(cell) - depth), abs(row - (shape.height - 1) / 2)
        return abs(column - wanted % STRIDE) + abs(row - wanted // STRIDE), 0

    fighter.cell = min(free, key=distance)


def enter(fight: "BoardFight", fighter: Fighter) -> None:
    """Onto the board, and into the order of turns."""
    seat(fight, fighter)
    if fighter.id in fight.order or fight.resting:
        return
    dexterity = blows.attribute_terms(fight.book, fighter, "dexterity", fight.under(fighter))
    fighter.initiative = fight.roll(fighter, "initiative", blows.D10) + blows.total(dexterity)
    fight.ties[fighter.id] = fight.dice.tiebreak(fighter.id, fight.now).hex()
    acting = fight.order[fight.turn] if fight.opened and fight.order else fighter.id
    fight.order.append(fighter.id)
    fight.order.sort(key=lambda who: (-fight.fighters[who].initiative, fight.ties[who]))
    fight.turn = fight.order.index(acting) if fight.opened else 0


def begin(fight: "BoardFight") -> None:
    fight.opened = True
    if not fight.begun:
        fight.begun = True
        fight.emit(Began(None))
        _announce(fight)


def _tell(fight: "BoardFight", outcome: str) -> None:
    here, count = fight.encounter, len(fight.setup.encounters)
    fight.emit(Encountered(None, outcome, here.name, fight.stage, count, here.text))


def _announce(fight: "BoardFight") -> None:
    if len(fight.setup.encounters) > 1:
        _tell(fight, "began")
    if fight.encounter.text:
        _tell(fight, "described")


def advance(fight: "BoardFight") -> None:
    """On to the next fighter who can act."""
    while not decided(fight):
        fight.turn += 1
        if fight.turn >= len(fight.order):
            if fight.round - fight.first_round + 1 >= fight.book.rules.most_rounds:
                _tell(fight, "exhausted")
                _finish(fight, None)
                return
            fight.turn, fight.round = 0, fight.round + 1
        fighter = fight.fighters[fight.order[fight.turn]]
        if fighter.up:
            fight.now = moment_of(fight.round, min(fight.turn + 1, SEGMENTS_PER_TURN))
            if _starts_turn(fight, fighter):
                if not decided(fight):
                    fight.waits += 1
                    fight.emit(TurnBegan(fighter.id))
                return


def _starts_turn(fight: "BoardFight", fighter: Fighter) -> bool:
    chains.unleash(fight, fight.book.reactions.settle(fight.surfaces, fight.shape.neighbours))
    fighter.shielding = False
    chains.expose(fight, fighter, fight.under(fighter))
    if fighter.stunned:
        fighter.stunned = False
        fight.emit(Afflicted(fighter.id, "lost_turn"))
        return False
    return fighter.up


def decided(fight: "BoardFight") -> bool:
    """Whether the encounter is over. It ends here if one half has nobody standing."""
    if fight.over:
        return True
    party, foes = fight.standing(LEFT), fight.standing(RIGHT)
    contested = len(set(fight.halves.values())) > 1
    if not party and (contested or not foes):
        _finish(fight, foes[0].side if foes else None)
    elif not foes and fight.stage < len(fight.setup.encounters):
        if not fight.resting:
            _rest(fight)
    elif not foes and (contested or fight.stage > 1):
        _finish(fight, party[0].side)
    return fight.over or fight.resting


def _finish(fight: "BoardFight", winner: str | None) -> None:
    fight.over, fight.winner = True, winner
    fight.emit(Ended(None, "drawn" if winner is None else "won", winner))


def _rest(fight: "BoardFight") -> None:
    fight.resting, fight.order, fight.turn, fight.ties, fight.surfaces = True, [], 0, {}, {}
    fight.waits += 1
    _tell(fight, "won")
    for fighter in fight.fighters.values():
        fighter.shielding = fighter.stunned = False
        if fighter.half == LEFT and fighter.state == OUT and fighter.encounter <= fight.stage:
            fighter.health = min(fight.book.rules.revived_health, fighter.max_health)
            seat(fight, fighter)
            fight.emit(Afflicted(fighter.id, "revived", fighter.health))


def camp(fight: "BoardFight", by: Fighter) -> None:
    rules = fight.book.rules
    fight.supplies -= rules.camp_supplies
    fight.emit(Acted(by.id, "camped", supplies=fight.supplies))
    for fighter in fight.standing(LEFT):
        fighter.heat = fighter.max_heat
        rested = -(-fighter.max_health * rules.camp_healing // 100)
        fighter.health = min(fighter.health + rested, fighter.max_health)


def onward(fight: "BoardFight") -> None:
    """The party keeps its ranks, as nearly as the new ground allows."""
    old = fight.shape
    fight.stage += 1
    fight.round = fight.first_round = fight.round + 1
    fight.now = moment_of(fight.round, 1)
    fight.resting, fight.opened, fight.ready = False, False, []
    fight.surfaces = fight.encounter.ground(fight.book)
    for fighter in fight.standing(LEFT):
        assert fighter.cell is not None
        row, depth = fighter.cell // STRIDE, old.depth(fighter.cell)
        fighter.post = name_of(row * STRIDE + max(fight.shape.front - 1 - depth, 0))
        fighter.cell = None
    _announce(fight)
    for fighter in fight.fighters.values():
        if fighter.up and fight.is_due(fighter):
            enter(fight, fighter)
    if not decided(fight):
        fight.waits += 1
        fight.emit(TurnBegan(fight.order[0]))
