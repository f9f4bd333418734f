"""The depot and the crypt, with latecomers, undos and sheets that the data has outgrown."""

import pytest

from mush.display.status_line import status_line
from mush.engine.shown import FighterStatus
from mush.text import width
from tests.table import Table


def started(room):
    table = Table()
    ann = table.player("Ann", room, "+mission/start")
    return table, ann, table.game.fighters.fight_around(ann.obj)


def test_an_undo_past_a_latecomers_arrival_leaves_them_the_fighter_they_replaced():
    table, ann, room_fight = started("depot")
    ann("crouch", "+mission/open")
    bo = table.player("Bo", "depot", "+mission/join")
    assert {"Finch", "Boone"} < {*room_fight.fight.members()}  # They are essential.
    bo("+mission/give Boone=Ann")
    assert room_fight.seats[bo.obj.id] == ["Bo"]
    table.wizard("depot", "+gm/undo")
    assert room_fight.seats[bo.obj.id] == ["Wren"] and "Wren" not in room_fight.seats[ann.obj.id]


@pytest.mark.parametrize(("room", "mission"), [("depot", "skirmish"), ("crypt", "mirror")])
def test_nobody_brings_their_own_character_to_an_even_match(room, mission):
    table = Table()
    table.player("Ann", room, f"+mission/start {mission}", "+mission/open")
    bo = table.player("Bo", room, "+mission/join blue")
    room_fight = table.game.fighters.fight_around(bo.obj)
    assert room_fight.seats[bo.obj.id] and "Bo" not in room_fight.fight.members()


def test_undoing_onward_brings_the_party_back_to_its_rest():
    table, ann, room_fight = started("crypt")
    gm = table.wizard("crypt")
    table.tick_until(lambda: room_fight.fight.begun)
    for foe in ("Rat", "Slime", "Goblin", "Gnawer"):
        gm(f"+gm/damage {foe}=99")
    resting = room_fight.fight.picture("Ann")
    assert "Encounter 2 of 4" in ann("onward")
    while room_fight.fight.picture("Ann")["encounter"][0] == 2:
        assert "undoes" in gm("+gm/undo")
    assert room_fight.fight.picture("Ann") == resting
    gm("+gm/resume")
    assert "Encounter 2 of 4" in ann("onward")


@pytest.mark.parametrize(("room", "mode"), [("depot", "magnum"), ("crypt", "board")])
def test_gear_that_the_game_no_longer_has_is_left_behind(room, mode):
    table = Table()
    ann = table.player("Ann", room)
    fresh = table.game.mode_named(mode).career.fresh()
    ann.obj.data["sheets"] = {mode: fresh | {"weapon": "blunderbuss"}}
    assert "You command Ann" in ann("+mission/start")


@pytest.mark.parametrize("conditions", [(), ("noticed",), ("crouched", "bleeding", "noticed")])
def test_a_squads_status_line_fits_80_columns_and_keeps_its_warnings(conditions):
    vitals = {"hp": 58, "maxhp": 58, "ap": 19, "maxap": 19, "morale": 48, "maxmorale": 48}
    line = status_line(
        vitals, FighterStatus("ok", conditions, True, "ready", "ammo 20/20", "blue", True), "Boone"
    )
    assert width(f"[Rnd 12] {line}") <= 80
    assert all(word.upper() in line for word in conditions)
    assert conditions or "/58" in line
