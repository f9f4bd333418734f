"""Tiny posed fights, with orders as they are typed."""

import attrs

from mush.engine.inputs import MODE, Arrange, Timeout
from mush.engine.order_syntax import parse_order
from mush.names import NoMatch
from tests.rules.arena import Arena, human, of


class Scene(Arena):
    """Ann (DEX 14) and Bo (DEX 12) are foes with SPD 3, who target each other."""

    def __init__(self, **cast):
        foes = {"Ann": human(DEX=14, SPD=3, side="red"), "Bo": human(DEX=12, SPD=3, side="blue")}
        super().__init__(**foes | cast)
        self.pace("posed")

    def pace(self, name):
        return self.apply(Arrange(MODE, name))

    def say(self, who, line, automatic=False, **dice):
        def find(name, takes):
            if " " in name:
                raise NoMatch(name)
            return name

        order = parse_order(self.mode, who, line, find)
        return self.apply(attrs.evolve(order, automatic=automatic, dice=dice or None))

    def time_out(self):
        return self.apply(Timeout())

    @property
    def waiting(self):
        return list(self.fight.waiting_for())


def blows(events):
    return [(event.who, event.target) for event in of(events, "attack")]
