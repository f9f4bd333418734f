"""The ground as one fighter's side knows it, for bots."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from mush.engine.inputs import FighterId, Order
from mush.ground.layout import Cell
from mush.rules.hero import orders
from mush.rules.hero.attack_stats import AttackStats
from mush.rules.hero.fighter import Fighter
from mush.rules.hero.map import plans, verbs

if TYPE_CHECKING:
    from mush.rules.hero.map.arena import Arena


class MapView:
    def __init__(self, arena: "Arena", me: Fighter) -> None:
        self._arena = arena
        self._me = me
        self.layout = arena.layout
        self.known = arena.known(me)
        self.cell = arena.cell_of(me)

    def _seen(self, who: FighterId) -> Fighter | None:
        arena = self._arena
        return arena.fight.fighters[who] if arena.side_sees(self._me.team, who) else None

    def cell_of(self, who: FighterId) -> Cell | None:
        return None if (other := self._seen(who)) is None else self._arena.cell_of(other)

    def distance(self, who: FighterId) -> int | None:
        cell = self.cell_of(who)
        return None if cell is None else self._arena.ground.distance(self.cell, cell)

    def last_known(self) -> dict[FighterId, Cell]:
        traces = self._arena.ground.fog.last_known(self._me.team).items()
        return {who: cell for who, cell in traces if (foe := self._seen(who)) is None or foe.up}

    def bodies(self) -> set[Cell]:
        """The tiles that the side knows to be taken."""
        return self._arena.ground.fog.blocked(self._me.team)

    def hazards(self) -> set[Cell]:
        return self._arena.hazards(self._me)

    def would_learn(self, ally: FighterId, foe: FighterId) -> bool:
        """Whether calling out would give an ally an aim that they lack."""
        fog, far = self._arena.ground.fog, self.distance(ally)
        hears = far is not None and far <= self.known.optics.signals[verbs.CALLOUT].tiles
        return hears and fog.seen_by(self._me.id, foe) and not fog.may_aim(ally, foe)

    def destinations(self, verb: str = verbs.MOVE) -> dict[Cell, float]:
        return plans.destinations(self._arena, self._me, verb)

    def can(self, order: Order) -> bool:
        return orders.can_afford(self._arena.fight, self._me, order)

    def may_aim(self, who: FighterId) -> bool:
        return self._arena.may_aim(self._me, who)

    def in_reach(self, move: AttackStats | None, who: FighterId, cell: Cell | None = None) -> bool:
        other = self._seen(who)
        return other is not None and self._arena.in_reach(self._me, move, other, cell)

    def ocv_parts(
        self, move: AttackStats, who: FighterId, cell: Cell | None = None
    ) -> dict[str, int]:
        other = self._seen(who)
        return {} if other is None else self._arena.ocv_parts(self._me, move, other, cell)

    def toward(self, cell: Cell, verb: str = verbs.SPRINT) -> Order | None:
        """One Phase of the way to a tile, or to beside it if someone or something is on it."""
        way = plans.toward(self._arena, self._me, verb, cell)
        if way in ("tile_taken", "no_footing"):
            way = plans.beside(self._arena, self._me, verb, cell)
        if isinstance(way, str) or way.end is None or self._me.restrained:
            return None
        return Order(self._me.id, verb, argument=self.layout.name_of(way.end))

    def conceivable_orders(self) -> Iterator[Order]:
        me, name_of = self._me, self.layout.name_of
        walked = self.destinations(verbs.MOVE)
        yield from (Order(me.id, verbs.MOVE, argument=name_of(cell)) for cell in walked)
        for cell in self.destinations(verbs.SPRINT):
            if cell not in walked:
                yield Order(me.id, verbs.SPRINT, argument=name_of(cell))
        yield from self.deeds()

    def deeds(self) -> Iterator[Order]:
        """What might be done here, other than walking."""
        me, known = self._me, self.known
        if me.target is not None:
            yield Order(me.id, verbs.CHARGE, me.target)
        yield from (Order(me.id, v) for v in (verbs.TIPTOE, verbs.JUMP, verbs.STAND, verbs.CALLOUT))
        for cell in known.around(self.cell, 1):
            things = (verbs.OPEN, verbs.CLOSE, verbs.SMASH) if known.feature(cell) else ()
            for verb in (verbs.CLIMB, *things):
                yield Order(me.id, verb, argument=self.layout.name_of(cell))
