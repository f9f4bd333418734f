"""Mudlet gets rooms and pages as its own scripts read them, and other clients as they are."""

import pytest

from mush.display.mudlet import ROOM_ZERO
from tests.table import Table


def room(player):
    return player.received("Room.Info")[-1]


@pytest.mark.parametrize("name", ["MUDLET", "Mudlet 4.18.5"])
def test_room_zero_has_a_number_that_the_mapper_takes(name):
    table = Table()
    ann, bo = table.player("Ann", client=name), table.player("Bo")
    assert [room(ann)[key] for key in ("num", "id", "area")] == [ROOM_ZERO, "#0", "Segment"]
    assert room(bo)["num"] == 0
    arena = room(ann)["exits"]["Arena"]
    ann("arena")
    bo("arena")
    assert room(ann)["num"] == room(bo)["num"] == arena
    assert (room(ann)["exits"]["out"], room(bo)["exits"]["Out"]) == (ROOM_ZERO, 0)


def test_a_late_hello_brings_the_room_again():
    ann = (table := Table()).player("Ann")
    ann.connection.gmcp_received("Core.Hello", {"client": "Mudlet"})
    table.settle()
    assert room(ann)["num"] == ROOM_ZERO


def test_exits_go_by_a_direction_that_can_be_typed():
    ways = ["North;n", "Kitchen;k;EAST;e", "West", "SW", "Shop;s", "Pantry;east;e"]
    wizard = Table().player("Wizard", client="MUDLET")
    wizard("@dig/teleport Hall", *(f"@open {way}=#0" for way in ways), "@open Down;d")
    hall = room(wizard)
    assert hall["exits"] == dict.fromkeys(["n", "e", "west", "sw", "Shop", "Kitchen"], ROOM_ZERO)
    for key in hall["exits"]:
        wizard(f"@teleport me={hall['id']}", key)
        assert room(wizard)["num"] == ROOM_ZERO


def test_the_area_is_the_zone_only_if_that_is_public():
    wizard = Table().wizard("@create Docks", "@chzone here=Docks", "look")
    assert room(wizard)["area"] == "Segment"
    wizard("@set Docks=VISUAL", "arena", "out")
    assert room(wizard)["area"] == "Docks"


def test_a_page_is_a_tell():
    table = Table()
    ann, bo = table.player("Ann", client="MUDLET"), table.player("Bo")
    bo("say hello", "page Ann=psst")
    for player, paged in ((ann, "tell"), (bo, "page")):
        chat = player.received("Comm.Channel.Text")
        assert [line["channel"] for line in chat[-2:]] == ["say", paged]
