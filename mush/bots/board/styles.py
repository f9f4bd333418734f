"""The board's bots: one that picks among weighted actions, and minimax at three difficulties."""

from collections.abc import Mapping
from functools import partial

from mush.bots.board.model import WAIT, AttackStats, Model
from mush.bots.board.search import Search
from mush.bots.policy import Asked, Policy
from mush.engine.inputs import PASS, Order
from mush.rules.board.shape import STRIDE
from mush.rules.board.tables import CAMP, MOVE, SHIELD
from mush.rules.board.view import View

DIFFICULTIES = ("easy", "normal", "hard")


def rest(asked: Asked) -> Order:
    """Camp if someone is at half health or half heat, or with supplies to spare. Then be ready."""
    view: View = asked.view
    camp = next((order for order in asked.legal_orders() if order.verb == CAMP), None)
    number, last = view.encounter
    party = view.fighters
    spare = view.supplies > view.book.rules.camp_supplies * (last - number)
    hurt = any(2 * fighter.health <= fighter.max_health for fighter in party)
    drained = 2 * sum(f.heat for f in party) < sum(f.max_heat for f in party)
    return camp if camp and (hurt or drained or spare) else Order(asked.who, PASS)


def _waiting(asked: Asked) -> bool:
    return not asked.view.fighters or asked.view.fighters[0].id != asked.who


def at_random(asked: Asked) -> Order | None:
    """An action by its weight, aimed at any fighter in reach. It never pays with health."""
    view: View = asked.view
    if view.resting:
        return rest(asked)
    if _waiting(asked):
        return None
    book, model = view.book, Model(view)
    aims: dict[str, list[AttackStats]] = {}
    for verb, cell in model.moves(model.start):
        action = book.actions.get(verb)
        if action is None or (cell in model.start.cells and action.heat <= view.fighters[0].heat):
            aims.setdefault(verb, []).append((verb, cell))
    weights = {key: action.weight for key, action in book.actions.items()}
    weights |= {SHIELD: book.rules.shield_weight, MOVE: book.rules.move_weight, PASS: 0}
    lots = [verb for verb in aims for _ in range(weights[verb])] or [PASS]
    return model.order(asked.dice.choose(asked.who, aims[asked.dice.choose(asked.who, lots)]))


def candidates(model: Model, impatient: bool) -> list[AttackStats]:
    """The moves to choose among. A few turns ahead, keeping out of reach can look best for ever.

    So one who can strike nobody does not idle, and in the end nobody does anything but attack.
    """
    start, actions = model.start, model.book.actions
    moves = model.moves(start)
    deeds = [move for move in moves if move[0] in actions]
    blows = [m for m in deeds if actions[m[0]].effect == "blow" and m[1] in start.cells]
    if blows:
        return blows if impatient else moves
    rows = [cell // STRIDE for cell in start.cells if not model.halves[0] >> cell & 1]

    def distance(cell: int) -> tuple[int, int]:
        return min(abs(cell // STRIDE - row) for row in rows), model.shape.depth(cell)

    here = distance(start.cells[0])
    nearer = [move for move in moves if move[0] == MOVE and distance(move[1]) < here]
    if not nearer:
        return moves
    return nearer if impatient else nearer + deeds


def minimax(difficulty: str, asked: Asked) -> Order | None:
    view: View = asked.view
    if view.resting:
        return rest(asked)
    if _waiting(asked):
        return None
    model, opponent = Model(view), view.book.opponents[difficulty]
    if model.over(model.start):
        return model.order(WAIT)
    moves = candidates(model, view.round > opponent.patience)
    while len(moves) > opponent.moves:  # A weaker opponent overlooks some.
        moves.pop(asked.dice.below(asked.who, len(moves)))
    return model.order(Search(model, opponent).best(moves).move)


STYLES: Mapping[str, Policy] = {
    "random": at_random,
    **{difficulty: partial(minimax, difficulty) for difficulty in DIFFICULTIES},
}
HINT = DIFFICULTIES[-1]
