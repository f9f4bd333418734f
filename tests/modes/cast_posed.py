"""The `posed` mode's cast. Its fights switch to the clock and back."""

import attrs

from mush.engine.inputs import MODE, PASS, Arrange, Order
from mush.modes import mode_from_data
from tests.modes.cast_hero import HeroCast
from tests.modes.random_fight import NAMES


class PosedCast(HeroCast):
    seeds = 8

    def mode(self, rng):
        return mode_from_data("posed", super().mode(rng).data())

    def switch(self, rng, fight):
        if fight.timed or rng.random() < 0.3:
            return Arrange(MODE, "posed" if fight.timed else "hero")
        return None

    def actions(self, events):
        """A new target is attacked in the round of aiming, and the Phase is paid afterwards."""
        owing = {(e.who, e.turn, e.segment) for e in events if e.type == "aim_owed"}
        for event, moment in super().actions(events):
            if event.type != "target" or (event.who, event.turn, event.segment) not in owing:
                yield event, moment

    def wild_order(self, rng, mode, who):
        if rng.random() < 0.1:
            return Order(who, PASS)
        order = super().wild_order(rng, mode, who)
        clauses = [
            {"else": rng.choice(NAMES)},
            {"favour": rng.choice(["target", "position", "x"])},
            {"nearest": rng.choice(["enemy", "ally"])},
            {"below": rng.choice(["10", "x"])},
            {"with": rng.choice(["strike", "shoot", "dodge"])},
        ]
        return attrs.evolve(order, terms=rng.choice(clauses)) if rng.random() < 0.3 else order


CAST = PosedCast()
