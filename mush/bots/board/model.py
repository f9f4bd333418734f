"""The board's rules over small immutable positions, with the dice replaced by their averages.

Pathing, reactions and the arithmetic of blows are the fight's own. A test holds the rest equal.
"""

from functools import cache
from typing import NamedTuple

import attrs

from mush.bots.board.surfaces import Ground, Grounds, Strikes
from mush.engine.inputs import PASS, Order
from mush.rules.board import blows
from mush.rules.board.book import Book
from mush.rules.board.pathing import routes
from mush.rules.board.shape import cells_of, name_of
from mush.rules.board.tables import MOVE, SHIELD, Effect
from mush.rules.board.view import View

POINT = 100  # Health is in hundredths, since averages are not whole.
GONE = -1  # The cell of one who has fallen, and of a move that needs none.

AttackStats = tuple[str, int]  # A verb and a cell.
WAIT: AttackStats = (PASS, GONE)


class Position(NamedTuple):
    """Fighters are numbered as the view lists them. Masks are of cells."""

    turn: int
    health: tuple[int, ...]
    heat: tuple[int, ...]
    cells: tuple[int, ...]
    occupied: int
    shields: int
    stunned: int
    ground: Ground


class Luck:
    """What the dice come to: expected damage, and a stun only if it is likelier than not."""

    def __init__(self, book: Book) -> None:
        self.book = book

    def blow(self, harm: blows.Harm, to_hit: int, defence: int) -> int:
        return round(POINT * blows.expected(self.book, harm, to_hit, defence))

    def healing(self, harm: blows.Harm) -> int:
        return round(POINT * blows.mean(self.book, harm))

    def strike(self, effect: Effect) -> tuple[int, bool]:
        return POINT * (effect.die + 1) // 2 if effect.die else 0, effect.stun > 50


class Model:
    """Plays moves on a position, so that a bot can search ahead."""

    def __init__(self, view: View, luck: Luck | None = None) -> None:
        self.book, self.shape, self.fighters = view.book, view.shape, view.fighters
        self.luck = luck or Luck(view.book)
        self.grounds = Grounds(view.book, view.shape)
        self.halves = [view.shape.halves[fighter.half] for fighter in view.fighters]
        self._full = [POINT * fighter.max_health for fighter in view.fighters]
        self._actions = [
            [(key, view.book.actions[key]) for key in fighter.kind.actions if key != SHIELD]
            for fighter in view.fighters
        ]
        # By fighter and surface: the damage of its strike, and whether it stuns.
        self.struck = [
            {
                name: self.luck.strike(blows.effect_on(view.book, fighter, name))
                for name in (None, *view.book.reactions.surfaces)
            }
            for fighter in view.fighters
        ]
        self._damage = cache(self._work_out_damage)
        self._healing = cache(self._work_out_healing)
        self._blow = cache(self.luck.blow)
        cells = tuple(GONE if f.cell is None else f.cell for f in view.fighters)
        placed = list(zip(view.fighters, cells, strict=True))
        self.start = Position(
            0,
            tuple(POINT * fighter.health for fighter in view.fighters),
            tuple(fighter.heat for fighter in view.fighters),
            cells,
            sum(1 << cell for cell in cells),
            sum(fighter.shielding << cell for fighter, cell in placed),
            sum(fighter.stunned << cell for fighter, cell in placed),
            self.grounds.of(view.surfaces),
        )

    def order(self, move: AttackStats) -> Order:
        """For a move from the start."""
        (verb, cell), me = move, self.fighters[0].id
        if cell == GONE:
            return Order(me, verb)
        if verb == MOVE:
            return Order(me, verb, argument=name_of(cell))
        if cell in self.start.cells:
            return Order(me, verb, self.fighters[self.start.cells.index(cell)].id)
        return Order(me, verb, terms={"at": name_of(cell)})

    def over(self, position: Position) -> bool:
        left, right = self.shape.halves
        return not (position.occupied & left and position.occupied & right)

    def moves(self, position: Position, last: bool = False) -> list[AttackStats]:
        """Those at fighters come first.

        If it is the `last` turn looked at, leave out what can change nobody's health, nor the
        harm underfoot: none of that can be worth more than a pass.
        """
        turn, health, heat, cells, occupied, shields, _, ground = position
        origin, own = cells[turn], self.halves[turn]
        friends, foes = occupied & own, occupied & ~own
        means = heat[turn] * POINT + health[turn]
        direct: list[AttackStats] = []
        others: list[AttackStats] = []
        for key, action in self._actions[turn]:
            if action.heat * POINT >= means:
                continue
            if action.aim == "friend":
                heals_only = action.effect == "heal" and not action.surface
                direct += [
                    (key, cell)
                    for cell, now, full in zip(cells, health, self._full, strict=True)
                    if now and own >> cell & 1 and not (heals_only and now == full)
                ]
                continue
            anywhere = action.aim == "slot"
            if last and action.surface:
                stir = self.grounds.stir(action.surface, ground.present)
                if not stir.harms and action.effect == "none":
                    continue
                anywhere = anywhere and stir.harms and (stir.spreads or action.area != "slot")
            reach = routes(self.shape, action.pathing, origin, friends, foes, shields & foes)
            for cell in reach:
                if foes >> cell & 1:
                    direct.append((key, cell))
                elif anywhere:
                    others.append((key, cell))
        if not last and SHIELD in self.fighters[turn].kind.actions:
            direct.append((SHIELD, GONE))
        direct.append(WAIT)
        if not last or self.struck[turn][ground.surfaces.get(origin)][0]:
            direct += [(MOVE, cell) for cell in cells_of(self.shape.around[origin] & ~occupied)]
        return direct + others

    def act(self, position: Position, move: AttackStats) -> Position:
        """The position after a move, before the next turn starts."""
        verb, cell = move
        if verb == PASS:
            return position
        turn, health, heat, cells, occupied, shields, stunned, ground = position
        origin = cells[turn]
        if verb == SHIELD:
            shields |= 1 << origin
            return Position(turn, health, heat, cells, occupied, shields, stunned, ground)
        if verb == MOVE:
            cells = (*cells[:turn], cell, *cells[turn + 1 :])
            occupied ^= 1 << origin | 1 << cell
            return Position(turn, health, heat, cells, occupied, shields, stunned, ground)
        action, left = self.book.actions[verb], list(health)
        if action.heat:
            spare = heat[turn] - action.heat
            if spare < 0:
                left[turn] += spare * POINT
                spare = 0
            heat = (*heat[:turn], spare, *heat[turn + 1 :])
        if action.effect != "none" and occupied >> cell & 1:
            target, under = cells.index(cell), ground.surfaces.get
            if action.effect == "heal":
                healed = left[target] + self._healing(turn, verb, under(origin))
                left[target] = min(healed, self._full[target])
            else:
                friends = occupied & self.halves[turn]
                foes = occupied ^ friends
                reach = routes(self.shape, action.pathing, origin, friends, foes, shields & foes)
                passed, raised = reach[cell].passed.bit_count(), shields >> cell & 1
                left[target] -= self._damage(
                    turn, verb, under(origin), target, under(cell), passed, raised
                )
        strikes: Strikes = ()
        if action.surface:
            ground, strikes = ground.laid(action, cell)
        return self._after(strikes, turn, left, heat, cells, occupied, shields, stunned, ground)

    def next_turn(self, position: Position) -> Position:
        """Start turns until someone can act, or the encounter is over."""
        for _ in range(self.book.rules.most_rounds * len(self.fighters)):
            if self.over(position):
                break
            turn, health, heat, cells, occupied, shields, stunned, ground = position
            turn = (turn + 1) % len(cells)
            while cells[turn] == GONE:
                turn = (turn + 1) % len(cells)
            cell = cells[turn]
            shields &= ~(1 << cell)
            ground, strikes = ground.settled()
            under = ground.surfaces.get(cell)
            if under and self.struck[turn][under] != (0, False):
                strikes += ((cell, under),)
            if strikes:
                position = self._after(
                    strikes, turn, list(health), heat, cells, occupied, shields, stunned, ground
                )
            else:
                position = Position(turn, health, heat, cells, occupied, shields, stunned, ground)
            if position.stunned >> cell & 1:
                position = position._replace(stunned=position.stunned ^ 1 << cell)
            elif position.occupied >> cell & 1:
                break
        return position

    def _after(
        self,
        strikes: Strikes,
        turn: int,
        health: list[int],
        heat: tuple[int, ...],
        cells: tuple[int, ...],
        occupied: int,
        shields: int,
        stunned: int,
        ground: Ground,
    ) -> Position:
        """Surfaces strike, and the fallen leave the board."""
        for cell, surface in strikes:
            if occupied >> cell & 1:
                who = cells.index(cell)
                damage, stuns = self.struck[who][surface]
                health[who] -= damage
                stunned |= stuns << cell
        if min(health) <= 0:
            for who, cell in enumerate(cells):
                if health[who] <= 0 and cell != GONE:
                    health[who] = 0
                    cells = (*cells[:who], GONE, *cells[who + 1 :])
                    occupied ^= 1 << cell
            stunned &= occupied
        shields &= occupied & ~stunned
        return Position(turn, tuple(health), heat, cells, occupied, shields, stunned, ground)

    def _work_out_damage(
        self,
        who: int,
        verb: str,
        under: str | None,
        target: int,
        under_target: str | None,
        passed: int,
        raised: int,
    ) -> int:
        book, fighter, action = self.book, self.fighters[who], self.book.actions[verb]
        foe = attrs.evolve(self.fighters[target], shielding=bool(raised))
        return self._blow(
            blows.harm_of(book, fighter, action, under),
            blows.total(blows.hit_terms(book, fighter, action, under)),
            blows.total(blows.defence_terms(book, foe, under_target, passed)),
        )

    def _work_out_healing(self, who: int, verb: str, under: str | None) -> int:
        action = self.book.actions[verb]
        return self.luck.healing(blows.harm_of(self.book, self.fighters[who], action, under))
