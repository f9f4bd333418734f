"""Rooms with a map, before, between and after their fights."""

import pytest

from mush.engine.inputs import MAP
from tests.table import Table

CELL = {"name": "Cell", "levels": [{"tiles": [".."]}]}


@pytest.fixture
def table():
    return Table()


def room_fight_of(player):
    return player.table.game.fighters.room_fight_of(player.obj)


def place_of(table, name):
    obj = next(obj for obj in table.game.world.objects.values() if obj.name == name)
    return (room_fight := table.game.fighters.room_fight_of(obj)) and room_fight.fight.export(
        obj.ref
    )["place"]


def brawl(table):
    ann, bo = table.player("Ann", "ruins"), table.player("Bo", "ruins")
    ann("strike Bo")
    table.tick_until(lambda: room_fight_of(ann).fight.begun)
    return ann, bo


def test_standing_on_a_map_is_not_a_fight(table):
    ann = table.player("Ann", "foundry")
    table.tick(150)
    assert ann.read() == ""
    assert place_of(table, "Stoker") == "P-11"
    assert "fighting" not in ann("WHO")
    assert "no fight" in ann("+watch")
    assert "on side red" in ann("+side red")
    assert "undone" not in ann("out")
    table.tick()
    assert not table.game.fighters.room_fights
    assert not table.disk.fights


def test_one_can_leave_or_quit_a_real_map_at_once(table):
    table.wizard("foundry", "@combat open")
    ann, bo = table.player("Ann", "foundry"), table.player("Bo", "foundry")
    assert "The Lobby" in ann("out")
    bo.drop_link()
    assert place_of(table, "Bo") is None


def test_a_restart_leaves_nobody_standing_there(table):
    table.player("Ann", "foundry"), table.player("Bo", "foundry")
    table = table.restart()
    table.player("Ann")
    table.tick()
    assert place_of(table, "Ann")
    assert place_of(table, "Bo") is None


def test_move_with_a_tile_is_an_order_and_without_one_is_still_go(table):
    ann = table.player("Ann", "foundry")
    ann("move/repeat J-15 = strolls.")
    table.tick(24)
    assert place_of(table, "Ann") == "J-15"
    assert "The Lobby" in ann("move out")
    assert ann("move J-15") == "You can't go that way."


def test_an_idle_record_is_bounded_and_everyone_keeps_their_tile(table, monkeypatch):
    monkeypatch.setattr("mush.combat.room_setup.MOST_IDLE_STEPS", 40)
    ann = table.player("Ann", "foundry", "move/repeat J-15")
    table.tick(24)
    ann.read()
    table.tick(100)
    assert len(room_fight_of(ann).input_log.steps) <= 41
    assert place_of(table, "Ann") == "J-15"
    assert ann.read() == ""


def test_spawned_npcs_get_places_until_the_map_is_full(table):
    wizard = table.wizard("arena")
    table.game.world.objects[wizard.obj.location].data[MAP] = CELL
    assert "The map is full: Thug 2 waits" in wizard("out", "arena", "@spawn 2 thug")
    assert place_of(table, "Thug 1")
    assert "map is full" in wizard("strike Thug 2")
    wizard("@despawn Thug 1")
    table.tick()
    assert place_of(table, "Thug 2")


def test_a_mock_fight_on_a_map_is_undone_and_its_bots_go_back_to_their_posts(table):
    ann, _ = brawl(table)
    wizard = table.wizard("+gm/damage Ruins/Ann=5/3", "+gm/damage Ruins/Looter=5/3")
    table.tick(12)
    wizard("+gm/end Ruins")
    table.tick(table.game.settings.game.mock_reset_segments + 2)
    assert place_of(table, "Looter") == "M-13"
    assert ann.read().count("Looter is as good as new") == 1
    assert "harm is undone" in ann("out")
    assert ann.vitals["body"] == ann.vitals["maxbody"]


def test_a_fight_can_be_undone_after_the_map_is_set_up_again(table):
    ann, _ = brawl(table)
    fought = room_fight_of(ann)
    wizard = table.wizard("+gm/end Ruins")
    table.tick(3)
    assert room_fight_of(ann).idle
    cy = table.player("Cy", "ruins")
    assert "undoes the last ruling" in wizard("+gm/undo Ruins")
    assert room_fight_of(ann) is fought
    wizard("+gm/resume Ruins")
    table.tick()
    assert room_fight_of(cy) is fought


def test_a_posed_map_is_walked_freely_until_the_first_attack(table):
    table.wizard("foundry", "@mode posed", "out")
    ann, bo = table.player("Ann", "foundry"), table.player("Bo", "foundry")
    assert room_fight_of(ann).fight.timed
    ann("strike Bo")
    assert not room_fight_of(ann).fight.timed
    assert "Waiting for: you" in bo("+round")
