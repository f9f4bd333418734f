"""The `hero` mode on a small map that has some of everything."""

import attrs

from mush.engine.inputs import MAP, Arrange, Order
from mush.ground.layout import read_layout
from mush.rules.hero.map.verbs import NAMES as MAP_VERBS
from tests.modes.cast_hero import HeroCast

GROUND = {
    "tiles": ["..*.#.", ".s..+.", "..-;#x", ".>...."],
    "heights": ["000000", "000000", "000000", "00008k"],
}
GANTRY = {"tiles": ["______", "______", "______", "_==___"]}
TABLE = read_layout({"levels": [GROUND, GANTRY], "starts": {"any": "A-1:D-3"}}).table
TILES = [*(f"{column}-{row}" for column in "ABCDEF" for row in range(1, 5)), "B-4^1", "Z-9", ""]


class OnAMap:
    """Goes before a Hero cast."""

    seeds = 8
    steps = 160

    def arrangements(self, rng):
        return [Arrange(MAP, TABLE)]

    def description(self, rng):
        where = {"place": rng.choice(TILES[:16])} if rng.random() < 0.7 else {}
        return super().description(rng) | where | {"height": rng.choice([4, 5.5, 7])}

    def wild_order(self, rng, mode, who):
        order, roll = super().wild_order(rng, mode, who), rng.random()
        if roll < 0.3:
            verb = rng.choice([*sorted(MAP_VERBS), *["move", "sprint"] * 3])
            return Order(who, verb, None, rng.choice(TILES), repeat=order.repeat)
        if roll < 0.35:
            kind = rng.choice(["horn", "flare", "marker"])
            return Order(who, "signal", None, kind, terms={"at": rng.choice(TILES)})
        if roll < 0.45:
            return attrs.evolve(order, terms={"at": rng.choice(TILES)})
        return order


class MappedCast(OnAMap, HeroCast):
    pass


CAST = MappedCast()
