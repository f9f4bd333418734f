"""The `board` mode, over three encounters whose boards differ."""

from mush.engine.inputs import LEAVE, SETUP, Arrange, Edit, Order
from mush.modes import load_mode
from tests.modes.random_fight import NAMES, Cast
from tests.statuses import status_in

SLOTS = [f"{column}-{row}" for column in "ABCDEFGH" for row in range(1, 5)]
SIDES = ["red", "red", "blue", "blue", "green"]
ENCOUNTERS = [
    {"surfaces": {"D-2": "oil", "E-2": "oil", "E-3": "water", "F-3": "water", "C-1": "ice"}},
    {"left": "3x2", "right": "2x4", "surfaces": {"D-2": "fire"}, "text": "A hall."},
    {"left": "2x3", "right": "4x1"},
]


class BoardCast(Cast):
    seeds = 18
    steps = 200

    def mode(self, rng):
        self._mode = load_mode("board")
        self._recruited = 0
        return self._mode

    def arrangements(self, rng):
        return [Arrange(SETUP, {"party": "red", "supplies": 1, "encounters": ENCOUNTERS})]

    def description(self, rng):
        book = self._mode.book
        side = ["red", "blue", "red", "blue", "red", "green"][self._recruited % 6]
        self._recruited += 1
        key, kinds = ("archetype", book.archetypes) if side == "red" else ("monster", book.monsters)
        description = {
            "side": side,
            key: rng.choice(list(kinds)),
            "place": rng.choice([None, rng.choice(SLOTS)]),
            "level": rng.randint(1, 3),
            "weapon": rng.choice([None, *book.weapons]),
            "actions": rng.choice([None, rng.sample([*book.actions, "shield"], 5)]),
            "encounter": 1 if side == "red" else self._recruited // 2,
        }
        return {key: value for key, value in description.items() if value is not None}

    def edit(self, rng, fight, who):
        if status_in(fight, who)["state"] == "out":
            return Edit(who, "harm", [rng.choice([5, -30]), 0])
        change, value = rng.choice(
            [
                ("harm", [rng.choice([3, -3]), rng.choice([-5, 500])]),
                ("harm", [200, 0]),
                ("modifier", [rng.choice(self._mode.modifiers), rng.randint(-3, 3)]),
                ("side", rng.choice([*SIDES, None])),
                ("stand_down", None),
                ("sheet", fight.export(who)["sheet"] | {"level": rng.randint(1, 5)}),
            ]
        )
        return Edit(who, change, value)

    def wild_order(self, rng, mode, who):
        return Order(
            who,
            rng.choice([*mode.verbs, *mode.verbs, LEAVE, "cancel", "dance", *["move"] * 8]),
            rng.choice([None, None, *NAMES]),
            rng.choice(["", "", "?", rng.choice(SLOTS)]),
            rng.choice([()] * 12 + [("hard",)]),
            repeat=rng.random() < 0.05,
            terms={"at": rng.choice(SLOTS)} if rng.random() < 0.2 else None,
        )

    def floors(self, status):
        return {"health": 0, "heat": 0}


CAST = BoardCast()
