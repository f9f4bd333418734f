"""How a Magnum bot with an objective gets there unnoticed, by what its side knows."""

from collections.abc import Collection, Iterable
from functools import cached_property

from mush.bots.magnum.soldier import Soldier
from mush.engine.inputs import Order
from mush.ground.layout import Cell
from mush.ground.paths import reachable, route
from mush.ground.scene import scene_of
from mush.rules.magnum.moving import step_cost

_WATCHED_TILES = 12  # A foe who is further off seldom notices.
_CLOSE_TILES = 7  # Within this, nor does sneaking help much.
_WARY_TILES = 7  # From the objective, where guards are expected though none is known.
_FOES_WEIGHED = 8  # Each costs a view.
# It remembers nothing, so its patience goes by the round's number. One round in so many:
_LOOKS_AGAIN = 2  # it comes out to see whether a foe has moved on,
_RISKS_IT = 8  # and it tries to slip past one who has not.
_HURRIED_ROUNDS = 5  # With no more left than these, it waits for nobody.


class Sneaking:
    """Picks a way round the known foes, and the gait for each part of it."""

    def __init__(self, soldier: Soldier) -> None:
        self.soldier, self.me, self.ground = soldier, soldier.me, soldier.ground
        known = sorted(soldier.view.foes, key=lambda foe: soldier.tiles_to(foe.cell))
        self.foes = known[:_FOES_WEIGHED]

    def _overlooked(self, posts: Iterable[Cell], tiles: int) -> set[Cell]:
        """The ground within so many tiles of these, and in their view."""
        scene, feet = scene_of(self.ground), self.soldier.book.tactics.standing_feet
        views = ((post, scene.view(scene.eye(post, feet))) for post in posts)
        return {c for post, view in views for c in self.ground.around(post, tiles) if view >> c & 1}

    @cached_property
    def watched(self) -> set[Cell]:
        return self._overlooked((foe.cell for foe in self.foes), _WATCHED_TILES)

    @cached_property
    def exposed(self) -> set[Cell]:
        return self._overlooked((foe.cell for foe in self.foes), _CLOSE_TILES)

    @cached_property
    def suspect(self) -> set[Cell]:
        """In view of where the map starts other sides, as far as that ground is known."""
        starts = self.ground.layout.starts
        own = set(starts.get(self.me.side.casefold(), ()))
        theirs = [cells for cells in starts.values() if own and cells and own.isdisjoint(cells)]
        posts = {cells[len(cells) // 2] for cells in theirs}
        return self._overlooked(filter(self.ground.has_seen, posts), _WATCHED_TILES)

    def way_round(self, goals: Collection[Cell], shunned: set[Cell]) -> list[Cell] | None:
        """It is free to leave where it is, and to come up to where it is going."""
        ends = {near for end in (self.me.cell, *goals) for near in self.ground.around(end, 1)}
        blocked = self.soldier.blocked | (shunned - ends)
        steps = route(self.ground, self.me.cell, goals, blocked, doors=True)
        return None if steps is None else [step.cell for step in steps]

    def unseen_way(self, goals: Collection[Cell]) -> list[Cell] | None:
        return self.way_round(goals, self.watched | self.suspect)

    def way_to(self, goals: Collection[Cell]) -> list[Cell] | None:
        """Out of all sight if it can be, or else at a distance, or else the shortest."""
        if not (shortest := self.soldier.way_to(goals)):
            return shortest
        return self.unseen_way(goals) or self.way_round(goals, self.exposed) or shortest

    def follow(self, way: list[Cell], keep: int) -> Order | None:
        """Upright for as long as nobody could see or hear that, and then low."""
        soldier, around = self.soldier, self.ground.around
        if not way or self._saves_up(way[0]):
            return None
        earshot = soldier.book.tactics.walk_heard
        risky = {*self.watched, *around(way[-1], _WARY_TILES)}
        risky.update(cell for foe in self.foes for cell in around(foe.cell, earshot))
        if safe := next((n for n, cell in enumerate(way) if cell in risky), len(way)):
            return soldier.follow(way[:safe], keep)
        low = way[: next((n for n, cell in enumerate(way) if cell not in risky), len(way))]
        shunned = self._too_close()
        if self.me.cell in shunned and not shunned.isdisjoint(low):
            return self._withdraw(shunned)
        clear = next((n for n, cell in enumerate(low) if cell in shunned), len(low))
        return soldier.follow(low[:clear], sneak=True)

    @property
    def _hurried(self) -> bool:
        view = self.soldier.view
        return view.last_round is not None and view.last_round - view.round < _HURRIED_ROUNDS

    def _saves_up(self, cell: Cell) -> bool:
        """Whether to wait at a shut door, out of sight, for the AP to deal with what is behind."""
        me, most = self.me, self.soldier.costs.bank
        shut = not self.ground.footings[cell].walkable
        short = me.ap < min(2 * me.max_ap, most)
        return shut and short and not self._hurried and me.cell not in self.watched

    def _too_close(self) -> set[Cell]:
        """The ground to keep off this round, in the hope that a patrol moves on."""
        view = self.soldier.view
        if self._hurried or not view.round % _RISKS_IT:
            return set()
        heeded = (foe.cell for foe in self.foes if foe.seen or view.round % _LOOKS_AGAIN)
        return self._overlooked(heeded, _CLOSE_TILES)

    def _withdraw(self, shunned: set[Cell]) -> Order | None:
        """To the nearest tile that is not shunned, or else it keeps still."""
        soldier, me = self.soldier, self.me
        cost = step_cost(soldier.book, me, sneak=True)
        costs = reachable(self.ground, me.cell, me.ap, soldier.blocked, cost)
        if refuges := [cell for cell in costs if cell not in shunned]:
            return soldier.on("sneak", min(refuges, key=costs.__getitem__))
        return None
