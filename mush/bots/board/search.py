"""Minimax over the real turn order, in which one side may well move several times running."""

from collections import defaultdict
from collections.abc import Sequence
from math import isqrt
from typing import NamedTuple

from mush.bots.board.model import WAIT, AttackStats, Model, Position
from mush.rules.board.tables import Opponent

VICTORY = 10**8
_BEYOND = 10**12
_HEALTH_SCALE = 6400  # Makes a point of health worth 100 to a fighter who has 16.


class Verdict(NamedTuple):
    move: AttackStats
    value: int  # To the side that moves.
    depth: int  # The deepest search that was completed.
    positions: int


class _Spent(Exception):
    """The budget of positions has run out."""


class Search:
    """Alpha-beta, deepened a turn at a time. Values are to the side that moves first."""

    def __init__(self, model: Model, opponent: Opponent) -> None:
        self.model, self.opponent = model, opponent
        self.signs = [1 if half == model.halves[0] else -1 for half in model.halves]
        self.positions = 0
        self._budget = _BEYOND
        self._harms = [{name: harm for name, (harm, _) in by.items()} for by in model.struck]
        self._ours, self._theirs = model.halves[0], model.shape.mask ^ model.halves[0]
        # The transposition table: the depth searched, bounds on the value, and the best move.
        self._table: dict[Position, tuple[int, int, int, AttackStats]] = {}
        # For each fighter, how well each move has done elsewhere. Lower is better.
        self._history: list[dict[AttackStats, int]] = [defaultdict(int) for _ in model.fighters]

    def worth(self, position: Position, turns_to_spare: int = 0) -> int:
        """Who stands, their heat, and their health less one strike of what is underfoot.

        Health counts by its square root, so that it matters most to those who have least.
        """
        _, healths, heats, cells, occupied, _, _, ground = position
        under, standing, per_heat = ground.surfaces.get, self.opponent.standing, self.opponent.heat
        total = 0
        for sign, health, heat, cell, harms in zip(
            self.signs, healths, heats, cells, self._harms, strict=False
        ):
            if health:
                health -= harms[under(cell)]
                fit = isqrt(health * _HEALTH_SCALE) if health > 0 else 0
                total += sign * (standing + fit + heat * per_heat)
        if occupied & self._ours and occupied & self._theirs:
            return total
        won = bool(occupied & self._ours) - bool(occupied & self._theirs)
        return total + won * VICTORY * (1 + turns_to_spare)

    def best(self, moves: Sequence[AttackStats] | None = None) -> Verdict:
        """Of these moves, or of all. The first turn is searched in full whatever the budget."""
        model, start = self.model, self.model.start
        after = {move: model.act(start, move) for move in moves or model.moves(start)}
        ranked = sorted(after, key=lambda move: -self.worth(after[move]))
        self.positions += len(ranked)
        self._budget = self.opponent.positions
        choice, value, done = ranked[0], self.worth(after[ranked[0]]), 1
        try:
            for depth in range(2, self.opponent.depth + 1):
                alpha = -_BEYOND
                # The last best goes first, so whatever beats it is sound even if the budget ends.
                for move in sorted(ranked, key=choice.__ne__):
                    self.positions += 1
                    found = self._value(model.next_turn(after[move]), depth - 1, alpha, _BEYOND)
                    if found > alpha:
                        choice, value, alpha = move, found, found
                done = depth
        except _Spent:
            pass
        return Verdict(choice, value, done, self.positions)

    def _value(self, position: Position, depth: int, alpha: int, beta: int) -> int:
        model = self.model
        if model.over(position):
            return self.worth(position, depth)
        if self.positions >= self._budget:
            raise _Spent
        low, high, first = -_BEYOND, _BEYOND, None
        if entry := self._table.get(position):
            first = entry[3]
            if entry[0] == depth:
                low, high = entry[1:3]
                if low >= beta or low == high:
                    return low
                if high <= alpha:
                    return high
        history, sign = self._history[position.turn], self.signs[position.turn]
        moves = model.moves(position, last=depth == 1)
        moves.sort(key=history.__getitem__)
        if first in moves:
            moves.remove(first)
            moves.insert(0, first)
        # From here, as the side that moves sees it.
        floor, ceiling = (alpha, beta) if sign > 0 else (-beta, -alpha)
        best, choice = -_BEYOND, WAIT
        for move in moves:
            self.positions += 1
            after = model.act(position, move)
            if depth == 1:
                found = sign * self.worth(after)
            elif sign > 0:
                found = self._value(model.next_turn(after), depth - 1, floor, ceiling)
            else:
                found = -self._value(model.next_turn(after), depth - 1, -ceiling, -floor)
            if found > best:
                best, choice = found, move
                if best >= ceiling:
                    break
                floor = max(floor, best)
        value = sign * best
        if value > alpha:
            low = value
        if value < beta:
            high = value
        if best >= ceiling or alpha < value < beta:
            history[choice] = min(history.values()) - 1
        self._table[position] = depth, low, high, choice
        return value
