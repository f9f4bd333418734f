"""The `posed` mode's cast."""

import attrs

from mush.engine.count import moment_of
from mush.engine.inputs import PASS, Order
from mush.rules.hero.posed.mode import PosedMode
from tests.modes.cast_hero import ACTIONS, STRUGGLES, HeroCast
from tests.modes.random_fight import NAMES


class PosedCast(HeroCast):
    def mode(self, rng):
        book = super().mode(rng).book
        return PosedMode(attrs.evolve(book, options=attrs.evolve(book.options, idle_rounds=20)))

    def wild_order(self, rng, mode, who):
        order, roll, other = super().wild_order(rng, mode, who), rng.random(), rng.choice(NAMES)
        if roll < 0.1:
            return Order(who, PASS)
        if roll < 0.2:
            return Order(who, "mark", other, terms={"with": rng.choice(["strike", "shoot", "x"])})
        conditions = [
            {"else": other},
            {"nearest": rng.choice(["enemy", "human", "toad"])},
            {"heal": rng.choice([who, other]), "below": rng.choice(["15", "9 body", "lots"])},
            {"favor": "target"},
        ]
        return attrs.evolve(order, terms=rng.choice(conditions)) if roll < 0.5 else order

    def actions(self, events):
        """A sprung mark was paid for as it was set, and aim is paid for after the blow."""
        owed = {(e.who, e.turn, e.segment) for e in events if e.type == "aim_owed"}
        ahead, swung = {}, None
        for event in events:
            now, kind = moment_of(event.turn, event.segment), event.type
            if kind in ("abort", "aim_owed"):
                ahead[event.who] = (event.at_segment - event.segment - 1) % 12 + 1
            if kind == "marked" and event.outcome == "sprung":
                swung = event.who, now
            elif kind == "attack":  # An area is one attack.
                if swung != (event.who, now) and event.action != "haymaker":
                    yield event, now
                swung = event.who, now
            elif kind == "target" and (event.who, event.turn, event.segment) in owed:
                swung = None
            elif (
                kind in (*ACTIONS, "support", "aim_owed")
                or (kind == "marked" and event.outcome == "set")
                or (kind == "freed" and event.outcome in STRUGGLES)
            ):
                yield event, now + ahead.pop(event.who, 0)


CAST = PosedCast()
