"""The shipped missions, played from the lobby by typing what the briefing says."""

import pytest

from mush.combat.missions.file import Catalogue
from mush.ground.layout import load_map, read_layout
from tests.table import Table

WON = "The Depot is won."


class Raid:
    def __init__(self, seed=1):
        self.table = Table(game__seed=seed)
        self.player = self.table.player("Ann", "depot")
        self.screen = self.player("+mission/start")
        self.fight = self.table.game.fighters.fight_around(self.player.obj).fight

    def type(self, line):
        self.screen += "\n" + (answer := self.player(line))
        return answer

    def next_round(self):
        now = self.fight.round
        if self.fight.phase == "squad":
            self.type("end")
        self.table.tick_until(
            lambda: self.fight.over or (self.fight.round > now and self.fight.phase == "squad")
        )
        self.screen += "\n" + self.player.read()

    def keep_at(self, who, order, done):
        """Repeat an order, into further rounds when the AP run out."""
        unit = self.fight.units[who]
        for _ in range(20):
            if done() or self.fight.over:
                return
            before = unit.ap
            self.type(f"{who}: {order}")
            if not done() and unit.ap in (before, 0):
                self.next_round()
        raise AssertionError(f"{who} could not {order}:\n{self.screen}")

    def go(self, who, gait, tile):
        self.keep_at(who, f"{gait} {tile}", lambda: self.fight.units[who].place == tile)

    def unlock(self, who, way, tile):
        cell = self.fight.field.layout.cell(tile)
        self.keep_at(who, f"{way} {tile}", lambda: not self.fight.field.is_locked(cell))

    def open(self, who, tile):
        cell = self.fight.field.layout.cell(tile)
        self.keep_at(who, f"open {tile}", lambda: self.fight.field.is_open(cell))

    def plant(self, who, tile):
        items = self.fight.units[who].items
        carried = items["dynamite"]
        self.keep_at(who, f"plant {tile}", lambda: items.get("dynamite", 0) < carried)

    def standing(self, side):
        return sum(unit.up for unit in self.fight.units.values() if unit.side == side)


def by_stealth(raid):
    raid.go("Wren", "move", "Z-1")
    while raid.fight.round < 6:
        raid.next_round()
    assert raid.fight.units["Pike"].place == "U-14"
    raid.go("Wren", "sneak", "AB-5")
    raid.open("Wren", "AA-5")
    raid.go("Wren", "sneak", "Z-5")


def by_lock(raid):
    raid.go("Finch", "move", "F-1")
    raid.go("Finch", "move", "U-2")
    raid.unlock("Finch", "pick", "U-3")
    while raid.fight.units["Finch"].ap < 40:
        raid.next_round()
    raid.open("Finch", "U-3")
    raid.go("Finch", "move", "V-9")
    raid.unlock("Finch", "hack", "W-9")
    raid.open("Finch", "W-9")
    raid.go("Finch", "move", "X-9")


def by_demolition(raid):
    for stand, tile in (("P-18", "P-17"), ("P-17", "P-16")):
        raid.go("Boone", "move", stand)
        raid.plant("Boone", tile)
        raid.go("Boone", "move", "K-18")
        while raid.fight.things["charges"]:
            raid.next_round()


def test_it_is_won_by_stealth_with_no_shot_fired():
    by_stealth(raid := Raid())
    assert WON in raid.screen
    assert not raid.player.events("attack") and "noticed" not in raid.screen
    assert raid.fight.units["Wren"].place == "Z-5"


def test_it_is_won_by_picking_one_lock_and_hacking_another():
    by_lock(raid := Raid())
    assert WON in raid.screen
    assert raid.fight.units["Finch"].place == "X-9"
    assert raid.standing("garrison") == 5


def test_it_is_won_by_blowing_up_the_tanks_through_their_wall():
    by_demolition(raid := Raid())
    field = raid.fight.field
    assert WON in raid.screen
    assert not any(field.feature(field.layout.cell(tile)) for tile in ("P-17", "P-16", "Q-16"))
    assert raid.standing("garrison")


def test_the_plans_show_the_ground_but_no_guard_and_outlast_a_restart():
    raid = Raid()
    drawn = raid.table.restart().player("Ann")("map")
    assert "strongroom door" in drawn and "fuel tank" in drawn
    assert "Sarge" not in drawn and "Gorse" not in drawn


def test_an_order_for_another_shows_what_they_have_left():
    raid = Raid()
    assert "<Wren: HP 54/54 AP 20/21" in raid.type("wren: move E-7")
    assert "Type select Wren first" in raid.type("wren: +odds")


def test_the_way_north_stays_outside_the_wall_with_a_comrade_on_it():
    raid = Raid()
    raid.type("finch: move U-2")
    raid.type("wren: move Z-1")
    assert raid.fight.units["Wren"].place.endswith(("-1", "-2"))


def test_a_squad_that_stays_at_its_start_is_left_alone():
    raid = Raid()
    for _ in range(6):
        raid.next_round()
    assert raid.fight.round == 7
    assert not raid.player.events("attack")


@pytest.mark.parametrize("tile", ["AA-5", "U-3", "W-9", "P-17"])
def test_the_briefing_names_the_tiles_that_these_plays_use(tile):
    assert tile in Catalogue(None).load("depot").header.briefing


def test_the_skirmish_is_the_same_from_either_end():
    layout = read_layout(load_map("crossing", None), "crossing")
    last = len(layout.tiles) - 1
    assert list(layout.tiles) == list(reversed(layout.tiles))
    assert [last - cell for cell in layout.starts["red"]] == list(layout.starts["blue"])
    squads = {"red": [], "blue": []}
    for role in Catalogue(None).load("skirmish").roles.values():
        assert role.seat
        squads[role.side].append({**role.description, "side": None})
    assert squads["red"] == squads["blue"]
