"""A room's policy holds on its map, and in its rounds."""

import pytest

from mush.engine.inputs import MAP
from tests.statuses import status_of
from tests.table import Table

YARD = {"name": "Yard", "levels": [{"tiles": ["...", "...", ".F."]}], "starts": {"any": "A-2:C-2"}}


def yard(policy, *commands):
    table = Table()
    wizard = table.wizard("dojo", f"@combat {policy}", *commands)
    room = table.game.world.objects[wizard.obj.location]
    wizard("out")
    room.data[MAP] = YARD
    return table, *(table.player(name, "dojo") for name in ("Ann", "Bo", "Cy"))


def agree(one, other):
    one(f"+consent {other.obj.name}"), other(f"+consent {one.obj.name}")


def blow_up(table, player):
    told = player("+species gorn", "smash/repeat B-3")
    table.tick(120)
    assert "explodes" in told + player.read()


@pytest.mark.parametrize(
    "line", ["strike Bo", "charge Cy", "mark Bo with strike", "strike nearest enemy"]
)
def test_nothing_hostile_starts_in_a_safe_room(line):
    table, ann, *_ = yard("safe", "@mode posed")
    assert "no fighting here" in ann(line)
    assert table.game.fighters.room_fight_of(ann.obj).idle


@pytest.mark.parametrize("line", ["strike Cy", "mark Cy with strike", "strike Bo else Cy"])
def test_everyone_named_must_have_agreed(line):
    _, ann, bo, _ = yard("consent", "@mode posed")
    agree(ann, bo)
    assert "Cy has not agreed" in ann(line)


def test_nearest_passes_over_one_who_has_not_agreed():
    table, ann, bo, cy = yard("consent", "@mode posed")
    agree(ann, cy)
    ann("strike nearest enemy"), bo("pass"), cy("pass")
    assert status_of(table.game, ann.obj)["target"] == cy.obj.ref


@pytest.mark.parametrize(("policy", "hurt"), [("safe", []), ("consent", ["Ann", "Bo"])])
def test_an_explosion_obeys_the_room(policy, hurt, monkeypatch):
    table, ann, bo, _ = yard(policy)
    agree(ann, bo)
    harmed, report = [], table.game.fights.report

    def note(events, room_fight):
        harmed.extend(table.game.fighters.obj(e.who).name for e in events if e.type == "harmed")
        report(events, room_fight)

    monkeypatch.setattr(table.game.fights, "report", note)
    blow_up(table, ann)
    assert harmed == hurt


def test_a_standing_attack_stops_when_the_room_is_made_safe():
    table, ann, *_ = yard("open")
    ann("strike/repeat Bo")
    table.wizard("dojo", "@combat safe")
    table.tick(12)
    assert "does not let you attack Bo" in ann.read()


def test_the_room_comes_before_its_sightings_and_names_its_map_once():
    _, ann, bo, _ = yard("open")
    ann("out"), bo.read()
    shown = ann("dojo")
    assert shown.count("on a map") == 1
    assert shown.index("Dojo") < shown.index("Bo comes into view")
    assert "Ann comes into view" in bo.read()
