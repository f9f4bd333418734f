"""A Magnum bot's own unit: what it carries, whom it heeds, and how it gets about."""

from collections.abc import Iterable

from mush.engine.inputs import FighterId, Order
from mush.ground.layout import Cell
from mush.ground.paths import route, step
from mush.rules.magnum.moving import step_cost
from mush.rules.magnum.shooting import ap_for
from mush.rules.magnum.view import View

GUARD, PATROL = "guard", "patrol"
_SENTRY_TILES = 14  # A guard or a patrol leaves trouble that is further off to others.


class Soldier:
    """A bot's view of its own unit, with the helpers that build its orders."""

    def __init__(self, view: View) -> None:
        self.view, self.me, self.ground, self.book = view, view.me, view.ground, view.book
        me, book = view.me, view.book
        self.costs = book.costs
        self.gun = me.gun if me.gun and me.gun.loaded else None
        self.weapon = me.weapon if self.gun else None
        self.blade = book.weapons[me.sheet.melee or "fists"]
        self.attack_ap = ap_for(book, me, ()) if self.gun else self.blade.ap
        self.step_cost = step_cost(book, me)
        self.blocked = (view.blocked | view.hazards) - {me.cell}
        ours = (goal for goal in view.goals if goal.side == me.side and goal.cells)
        self.goals = [] if me.role in (GUARD, PATROL) else list(ours)  # To reach or destroy.
        in_sights = {shot.target for shot in view.shots}
        foes = [f for f in view.foes if f.seen and (f.id in in_sights or self.heeds(f.cell))]
        self.foes = sorted(foes, key=lambda foe: (self.tiles_to(foe.cell), foe.id))

    def heeds(self, cell: Cell) -> bool:
        return self.me.role not in (GUARD, PATROL) or self.tiles_to(cell) <= _SENTRY_TILES

    def tiles_to(self, cell: Cell) -> int:
        return self.ground.distance(self.me.cell, cell)

    def carried(self, kind: str) -> list[str]:
        items = self.book.items
        return [key for key, n in sorted(self.me.items.items()) if n and items[key].kind == kind]

    def order(self, verb: str, target: FighterId | None = None, argument: str = "") -> Order:
        return Order(self.me.id, verb, target, argument)

    def on(self, verb: str, cell: Cell) -> Order:
        return self.order(verb, argument=self.ground.layout.name_of(cell))

    def at(self, verb: str, cell: Cell, argument: str = "") -> Order:
        terms = {"at": self.ground.layout.name_of(cell)}
        return Order(self.me.id, verb, argument=argument, terms=terms)

    def paying(self, ap: int, order: Order) -> Order | None:
        return order if self.me.ap >= ap else None

    def beside(self, cell: Cell) -> list[Cell]:
        return [near for near in self.ground.around(cell) if near != cell]

    def way_to(self, goals: Iterable[Cell]) -> list[Cell] | None:
        steps = route(self.ground, self.me.cell, goals, self.blocked, doors=True)
        return None if steps is None else [step.cell for step in steps]

    def follow(self, way: list[Cell], keep: int = 0, sneak: bool = False) -> Order | None:
        """As far as leaves `keep` AP, or up to a shut door, which is opened next."""
        budget, here = float(self.me.ap - keep), self.me.cell
        cost = step_cost(self.book, self.me, sneak)
        for cell in way:
            if not self.ground.footings[cell].walkable:
                if here == self.me.cell and budget >= self.costs.door:
                    return self.on("open", cell)
                break
            taken = step(self.ground, here, cell)
            if taken is None or (budget := budget - cost(taken)) < 0:
                break
            here = cell
        return None if here == self.me.cell else self.on("sneak" if sneak else "move", here)

    def go(self, goals: Iterable[Cell], keep: int = 0) -> Order | None:
        return self.follow(self.way_to(goals) or [], keep)
