"""The `magnum` mode, on a small map that has some of everything."""

from mush.engine.inputs import LEAVE, MAP, SETUP, Arrange, Edit, Order
from mush.ground.layout import read_layout
from mush.modes import load_mode
from tests.modes.random_fight import NAMES, Cast
from tests.statuses import status_in

GROUND = ["..*.#..F", ".s..+...", "..-;#x..", ".>..L...", "..||#..*"]
GANTRY = ["________", "________", "________", "_==_____", "________"]
TABLE = read_layout({"levels": [{"tiles": GROUND}, {"tiles": GANTRY}]}).table
TILES = [*(f"{column}-{row}" for column in "ABCDEFGH" for row in range(1, 6)), "B-4^1", "Z-9", ""]
SIDES = ["red", "blue", "green", None]


class MagnumCast(Cast):
    seeds = 6

    def mode(self, rng):
        options = {"constant": rng.choice([122, 144]), "incapacitated_at": rng.choice([0, 20])}
        self._mode = load_mode("magnum", options)
        return self._mode

    def arrangements(self, rng):
        return [Arrange(MAP, TABLE), Arrange(SETUP, {"first": rng.choice(SIDES[:3])})]

    def description(self, rng):
        book = self._mode.book
        guns = [key for key, weapon in book.weapons.items() if not weapon.is_melee]
        description = {
            "side": rng.choice(SIDES),
            "place": rng.choice([None, *TILES[:40]]),
            "level": rng.randint(1, 60),
            "attributes": {name: rng.randint(1, 10) for name in ("STR", "WIL", "AGI", "PER")},
            "weapon": rng.choice([None, *guns]),
            "sidearm": rng.choice([None, "pistol"]),
            "armour": rng.choice(list(book.armour)),
            "items": {key: rng.randint(0, 2) for key in book.items},
        }
        return {key: value for key, value in description.items() if value is not None}

    def edit(self, rng, fight, who):
        if status_in(fight, who)["state"] == "out":
            return Edit(who, "harm", [rng.choice([5, 5, -30]), 0])
        sheet = fight.export(who)["sheet"] | {"level": rng.randint(1, 60)}
        change, value = rng.choice(
            [
                ("harm", [rng.choice([3, 200]), rng.choice([0, 500])]),
                ("harm", [200, 0]),
                ("modifier", [rng.choice(self._mode.modifiers), rng.randint(-20, 20)]),
                ("side", rng.choice(SIDES)),
                ("stand_down", None),
                ("sheet", sheet),
            ]
        )
        return Edit(who, change, value)

    def wild_order(self, rng, mode, who):
        return Order(
            who,
            rng.choice([*mode.verbs, *mode.verbs, LEAVE, "cancel", *["move", "sneak"] * 8]),
            rng.choice([None, *NAMES]),
            rng.choice([rng.choice(TILES), rng.choice(["", "frag", "pistol", "armour", "?"])]),
            rng.choice([()] * 8 + [("burst",), ("aim", "burst"), ("spur",)]),
            repeat=rng.random() < 0.05,
            terms={"at": rng.choice(TILES)} if rng.random() < 0.2 else None,
        )

    def deeds(self, events):
        """A blast that kills its thrower still hurts the others in it."""
        return [event for event in super().deeds(events) if event.action != "blast"]

    def floors(self, status):
        return {"hp": 0, "ap": 0, "morale": -120}


CAST = MagnumCast()
