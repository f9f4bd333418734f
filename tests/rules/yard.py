"""Tiny Hero fights on a map."""

import attrs

from mush.engine.inputs import MAP, Arrange
from mush.engine.order_syntax import parse_order
from mush.names import NoMatch
from tests.rules.arena import Arena

OPEN = ["." * 14] * 7


def at(tile, described):
    return described | {"state": described["state"] | {"place": tile}}


class Yard(Arena):
    """An `Arena` on these rows of tiles, or with None in an open room. Everyone has a Phase."""

    def __init__(self, rows=OPEN, level=None, options=None, **cast):
        super().__init__(options=options, Ann=None, Bo=None)
        if rows:
            table = {"name": "yard", "levels": [{"tiles": rows} | (level or {})]}
            self.apply(Arrange(MAP, table))
        for who, described in cast.items():
            self.add(who, described)
        self.to(1, 12)

    def order(self, who, line, **dice):
        def named(name, takes):
            if name not in self.fight.fighters:
                raise NoMatch(name)
            return name

        return attrs.evolve(parse_order(self.mode, who, line, named), dice=dice or None)

    def type(self, who, line, **dice):
        """Give an order with a Phase in hand and the target already chosen."""
        while not self.fight.fighters[who].holds_phase(self.fight.now):
            self.tick()
        order = self.order(who, line, **dice)
        self.fight.fighters[who].target = order.target or self.fight.fighters[who].target
        return self.apply(order)

    def place(self, who):
        return self.fight.fighters[who].place
